"""A private PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.ports import free_port

USER = "catalog"


class Postgres:
    def __init__(self):
        self.port = free_port()
        self._programs = _programs_folder()
        self._names = (f"test_{number}" for number in itertools.count(1))
        # PostgreSQL refuses to run as root, and pytest's own folders are closed to other users.
        self._owner = "nobody" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="catalog-postgres-"))
        if self._owner:
            shutil.chown(self._folder, self._owner)
        self._run("initdb", "-D", "data", "-U", USER, "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\nfsync=off\n")

    def start(self):
        self._control("start")

    def stop(self):
        """Drop every connection and close the port."""
        self._control("stop", "--mode=fast")

    def restart(self):
        self._control("restart", "--mode=fast")

    def new_database(self):
        """Create an empty database and return its URL."""
        name = next(self._names)
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", USER, name)
        return f"postgresql://{USER}@127.0.0.1:{self.port}/{name}"

    def close(self):
        if (self._folder / "data/postmaster.pid").exists():
            self._control("stop", "--mode=immediate")
        shutil.rmtree(self._folder)

    def _control(self, *args):
        self._run("pg_ctl", "-D", "data", "--log=server.log", "--wait", *args)

    def _run(self, program, *args):
        command = [self._programs / program, *args]
        done = subprocess.run(command, cwd=self._folder, user=self._owner, capture_output=True, text=True)
        assert done.returncode == 0, f"{program} failed:\n{done.stdout}{done.stderr}"


def _programs_folder():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    assert initdb, "These tests need PostgreSQL's server programs: install postgresql, or put initdb on PATH."
    return Path(initdb).resolve().parent
