"""Runs Dagster's UI and daemon on one project."""

import os
import runpy
import signal
import socket
import sys
import time
import warnings
from contextlib import chdir, suppress
from importlib.resources import files
from pathlib import Path

import dagster as dg
from dagster._check import CheckError

from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.errors import ConfigError, StoppedError
from catalog_pipeline.orchestration import storage
from catalog_pipeline.orchestration.schedule import daily_refresh
from catalog_pipeline.store.locks import named_lock

HOST = "127.0.0.1"
_WORKSPACE = "load_from: [python_module: {module_name: catalog_pipeline.definitions, location_name: catalog_pipeline}]"
_LAUNCHED_HERE = ".dagster/grpc_info"
"""On runs of the default launcher; not on those of Celery or of a command line."""
_CANCEL_SECONDS = 30
_LEFT_RUNNING = [dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]


def serve(root: Path, port: int) -> None:
    """Returns once interrupted. The project's own dagster.yaml, if it has one, replaces ours."""
    with open_catalog(root) as catalog:
        catalog.verify()
        daily_refresh(catalog.settings.schedule)
        lock = named_lock(catalog.store, "dagster daemon")
        if not lock.acquire():
            raise ConfigError("`catalog-pipeline ui` is already running on this project. Use that one, or stop it.")
        try:
            _require_free(port)
            home = _prepare_home(catalog.project.root)
            with _open_instance() as instance:
                end_local_runs(instance)
                print(f"Starting Dagster at http://{HOST}:{port} (Ctrl-C stops it).", file=sys.stderr)
                try:
                    _run_dagster(home, port)
                finally:
                    end_local_runs(instance)
        finally:
            lock.release()


def _require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise ConfigError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from None


def _prepare_home(root: Path) -> Path:
    home = storage.dagster_folder(root)
    home.mkdir(parents=True, exist_ok=True)
    own = root / "dagster.yaml"
    settings = own if own.is_file() else files(__package__) / "dagster.yaml"
    (home / "dagster.yaml").write_bytes(settings.read_bytes())
    (home / "workspace.yaml").write_text(_WORKSPACE, encoding="utf-8")
    os.environ["DAGSTER_HOME"] = str(home)
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
    os.environ[storage.PROJECT_VARIABLE] = str(root)
    os.environ[storage.LOCATION_VARIABLE] = storage.prepare_storage(root)
    return home


def _open_instance() -> dg.DagsterInstance:
    try:
        return dg.DagsterInstance.get()
    except (dg.DagsterInvalidConfigError, CheckError) as error:
        raise ConfigError(f"The project's dagster.yaml cannot be used. {error}") from None


def end_local_runs(instance: dg.DagsterInstance) -> None:
    """A run that outlived the daemon would go on spending; one that died with it would hold its slot for ever."""
    runs = [
        run.run_id for run in instance.get_runs(dg.RunsFilter(statuses=_LEFT_RUNNING)) if _LAUNCHED_HERE in run.tags
    ]
    alive = []
    for run_id in runs:
        with suppress(dg.DagsterError):
            alive += [run_id] if instance.run_launcher.terminate(run_id) else []
    deadline = time.monotonic() + _CANCEL_SECONDS
    while alive and instance.get_runs_count(dg.RunsFilter(alive, statuses=_LEFT_RUNNING)):
        if time.monotonic() > deadline:
            break
        time.sleep(0.2)
    for run in instance.get_runs(dg.RunsFilter(runs, statuses=_LEFT_RUNNING)) if runs else ():
        instance.report_run_failed(run, "Dagster was stopped during this run. What was paid for is kept.")


def _run_dagster(home: Path, port: int) -> None:
    interrupted = False

    def stop(*_: object) -> None:
        """Only once, so that a second Ctrl-C cannot cut the shutdown short and leave processes behind."""
        nonlocal interrupted
        if not interrupted:
            interrupted = True
            raise KeyboardInterrupt

    # Also undoes the ignored SIGINT that a script's background job inherits.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)
    warnings.filterwarnings("ignore", category=dg.SupersessionWarning)
    sys.argv = ["dagster", "dev", "--host", HOST, "--port", str(port), "--log-level", "warning"]
    with chdir(home), suppress(SystemExit, KeyboardInterrupt):
        runpy.run_module("dagster")
    if not interrupted:
        raise StoppedError("Dagster stopped by itself. The lines above say why.")
