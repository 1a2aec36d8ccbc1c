"""Run catalog-pipeline or a peer as a whole process against the stand-in model, and read the meter."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
COMMAND = Path(sys.executable).with_name("catalog-pipeline")
OURS = "ours"
SETTINGS = """\
source_locale = "en"
locales = {locales}
prompt_version = "v1"

[model]
name = "stand-in"
base_url = "http://127.0.0.1:{port}/v1"
concurrency = 64

[checks]
disable = ["language"]
"""


class Reading(NamedTuple):
    bill: int
    seconds: float


def timed(*command: object, cwd: Path | None = None) -> float:
    """Seconds that the process took. A failed run is no measurement, so it ends the benchmark."""
    arguments = [str(part) for part in command]
    started = time.perf_counter()
    done = subprocess.run(
        arguments, cwd=cwd, env=os.environ | {"OPENAI_API_KEY": "unused"}, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{' '.join(arguments)} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - started


def read_meter(port: int) -> dict[str, int]:
    """The counters since the last reading."""
    with urllib.request.urlopen(urllib.request.Request(f"http://127.0.0.1:{port}/meter", method="DELETE")) as reply:
        return json.load(reply)


@contextlib.contextmanager
def stand_in(*options: str) -> Iterator[int]:
    """Serve meter.py in a process of its own, and yield its port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, HERE / "meter.py", "--port", str(port), *options]) as server:
        try:
            while True:
                with contextlib.suppress(OSError):
                    read_meter(port)
                    break
                if server.poll() is not None:
                    sys.exit("The stand-in model did not start.")
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


@dataclass(frozen=True)
class Contestant:
    """Ours or a peer, with a folder in which it keeps its cache from one upload to the next."""

    name: str
    folder: Path
    port: int
    locales: list[str]
    lingo: Path | None = None

    def translate(self, feed: Path, *peer_options: str) -> Reading:
        read_meter(self.port)
        seconds = self._ours(feed) if self.name == OURS else self._peer(feed, peer_options)
        return Reading(read_meter(self.port).get("bill", 0), seconds)

    def _ours(self, feed: Path) -> float:
        if not self.folder.exists():
            timed(COMMAND, "init", self.folder)
            settings = SETTINGS.format(locales=json.dumps(self.locales), port=self.port)
            (self.folder / "catalog.toml").write_text(settings, encoding="utf-8")
        shutil.copyfile(feed, self.folder / "feeds/products.csv")
        return timed(COMMAND, "run", cwd=self.folder)

    def _peer(self, feed: Path, options: tuple[str, ...]) -> float:
        options += ("--port", str(self.port), "--locales", ",".join(self.locales))
        if self.lingo:
            options += ("--lingo", str(self.lingo))
        return timed(sys.executable, HERE / "peers.py", self.name, feed, self.folder, *options)
