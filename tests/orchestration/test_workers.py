"""PostgreSQL, Redis and two Celery workers under a real daemon, set up as docs/workers.md says."""

import asyncio
import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.orchestration.daemon import ENDED, Daemon
from tests.orchestration.products import PRODUCTS, SECOND_PROMPT, cells, on_second_prompt, repriced
from tests.support.ports import free_port

pytestmark = pytest.mark.services

CELERY_HOME = Path(__file__).parents[2] / "deploy/celery"
PASSWORD = "s3cr%25et-word"
SENSOR = """{ sensorOrError(sensorSelector: {repositoryLocationName: "catalog_pipeline",
  repositoryName: "__repository__", sensorName: "changed_files"}) { ... on Sensor { id } } }"""
SCHEDULE = """{ scheduleOrError(scheduleSelector: {repositoryLocationName: "catalog_pipeline",
  repositoryName: "__repository__", scheduleName: "daily_refresh"}) { ... on Schedule { id } } }"""
BACKFILL = """mutation { launchPartitionBackfill(backfillParams:
  {assetSelection: [{path: ["translations"]}], allPartitions: true}) { __typename } }"""


@pytest.fixture
def start(shop, tmp_path):
    """Starts a program in the shop's environment, with its output in NAME.log."""
    with contextlib.ExitStack() as stack:

        def run(name, *command, **variables):
            env = {key: value for key, value in (os.environ | shop.env | variables).items() if value is not None}
            with (tmp_path / f"{name}.log").open("w") as log:
                options = {"stdout": log, "stderr": log, "cwd": tmp_path, "env": env, "start_new_session": True}
                process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(kill, process)
            return process

        yield run


def kill(process):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def test_a_scheduled_run_a_backfill_and_the_loss_of_one_of_two_workers(shop, model, postgres, start, tmp_path):
    shop.configure(schedule={"cron": "* * * * *", "settle_seconds": 0})
    shop.env["CATALOG_DATABASE_URL"] = postgres.new_database().replace("@", f":{PASSWORD}@")
    feed = shop.write_products(PRODUCTS)
    shop.cli("run")
    model.reset()
    model.grave_if = SECOND_PROMPT
    shop.bump("v2", SECOND_PROMPT)
    feed.unlink()
    daemon, workers = start_cluster(shop, start, tmp_path)

    sensor = daemon.query(SENSOR)["sensorOrError"]["id"]
    daemon.query("mutation($id: String) { stopSensor(id: $id) { __typename } }", id=sensor)
    shop.write_products(repriced("12.50"))
    daemon.wait_for(lambda: cells(shop, "fr", "Variant Price")["hat"] == "12.50")
    schedule = daemon.query(SCHEDULE)["scheduleOrError"]["id"]
    daemon.query("mutation($id: String) { stopRunningSchedule(id: $id) { __typename } }", id=schedule)
    ingests = [run for run in daemon.runs() if run["jobName"] == "ingest"]
    assert {run["tags"].get("dagster/schedule_name") for run in ingests} == {"daily_refresh"}
    assert (model.requests, on_second_prompt(shop)) == ([], set())

    async def hold_until_both_workers_ask(*_):
        while len(model.requests) < 2:
            await asyncio.sleep(0.1)

    # Each worker takes one run at a time, and each locale fits in one request.
    model.script = hold_until_both_workers_ask
    assert daemon.query(BACKFILL)["launchPartitionBackfill"]["__typename"] == "LaunchBackfillSuccess"
    daemon.wait_for(lambda: len(on_second_prompt(shop)) == 6)
    assert len(model.requests) == 2
    assert all("dagster-celery/task_id" in run["tags"] for run in daemon.runs() if run["status"] == "SUCCESS")
    assert all("Backfilling 3 partitions" in (tmp_path / f"{name}.log").read_text() for name in ("one", "two"))

    lose_a_worker_in_mid_backfill(shop, model, daemon, workers["one"])

    assert "s3cr" not in daemon.query("{ instance { info } }")["instance"]["info"]
    assert daemon.stop() == 0
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in written if path.suffix in (".db", ".sqlite") or b"s3cr" in path.read_bytes()] == []


def lose_a_worker_in_mid_backfill(shop, model, daemon, worker):
    """Its run fails and is followed by a publish. The other worker's run, just as long without a reply, goes on."""
    daemon.wait_for(lambda: all(run["status"] in ENDED for run in daemon.runs()))
    model.reset()
    answering = threading.Event()

    async def hold(*_):
        while not answering.is_set():
            await asyncio.sleep(0.1)

    model.script = hold
    shop.bump("v3", "Be brief.")
    before = len(daemon.runs())
    daemon.query(BACKFILL)
    daemon.wait_for(lambda: len(model.requests) == 2)
    with daemon.until_published() as runs:
        kill(worker)
        daemon.wait_for(lambda: "FAILURE" in {run["status"] for run in daemon.runs()[before:]})
        answering.set()
    assert {run["status"] for run in runs} == {"SUCCESS"}
    assert sorted(run["status"] for run in daemon.runs()[before : before + 2]) == ["FAILURE", "SUCCESS"]
    assert len({one["locale"] for one in shop.status()["other_generations"]}) == 1

    model.reset()
    shop.cli("backfill", "--yes")
    assert (len(model.requests), shop.status()["other_generations"]) == (1, [])


def start_cluster(shop, start, tmp_path):
    port = free_port()
    start("redis", "redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "")
    shop.env |= dict.fromkeys(("CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"), f"redis://127.0.0.1:{port}/0")
    shop.env |= {"PYTHONDONTWRITEBYTECODE": None}
    shutil.copy(CELERY_HOME / "dagster.yaml", shop.path)
    workers = {}
    for name in ("one", "two"):
        home = shutil.copytree(CELERY_HOME, tmp_path / name)
        worker = ["-A", "dagster_celery.app", "worker", "-n", name, "--concurrency=1", "--disable-prefetch"]
        variables = {"DAGSTER_HOME": str(home), "CATALOG_PROJECT": str(shop.path)}
        workers[name] = start(name, sys.executable, "-m", "celery", *worker, **variables)
    return Daemon(shop), workers
