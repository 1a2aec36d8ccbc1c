"""Several processes on one store."""

import signal
import sys
import time

import pytest

from catalog_pipeline.store import database, limits, pulse
from tests.support.tripwire import spawn_tripped
from tests.support.workload import Gate, finish, products, store_of, unbroken_run

ONE_PART_OF_A_BACKFILL = """
import sys
from pathlib import Path
from catalog_pipeline import pipeline
from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.translation.purchase import Terms

with open_catalog(Path.cwd()) as catalog:
    pipeline.ingest(catalog)
    report, _ = pipeline.backfill_slices(catalog, list(catalog.slices([sys.argv[1]])), Terms(run="shared"))
    print(*report.problems, file=sys.stderr)
"""


@pytest.fixture(autouse=True)
def _database(busy, database_url):
    busy.configure(database_url=database_url)


@pytest.fixture
def impatient(monkeypatch):
    """Commands in this process take others for frozen sooner."""
    monkeypatch.setattr(pulse, "FROZEN_SECONDS", 3)


def parts_of_a_backfill(shop):
    return [shop.spawn(locale, program=[sys.executable, "-c", ONE_PART_OF_A_BACKFILL]) for locale in ("de", "fr")]


def test_runs_started_together_pay_once(busy, model, database_url, reader):
    expected, sent = unbroken_run(busy, model)
    count, gate = 4 if database_url else 2, Gate(model)
    with reader() as seen:
        runs = [busy.spawn("run") for _ in range(count)]
        gate.wait_for(4 * count, *runs)
        gate.open()
        for run in runs:
            finish(run)
    assert busy.files() == expected
    assert seen <= set(expected.values())
    assert sent <= len(model.sent) <= 1.02 * sent


def test_a_killed_workers_leases_go_to_the_run_that_waits_for_them(busy, model, monkeypatch):
    expected, sent = unbroken_run(busy, model)
    monkeypatch.setattr(pulse, "FROZEN_SECONDS", 1e6)
    gate = Gate(model)
    victim = busy.spawn("run")
    gate.wait_for(4, victim)
    model.script = lambda body, message: victim.kill() if len(model.sent) == sent else None
    busy.cli("run")
    assert (busy.files(), len(model.sent)) == (expected, sent + gate.held_segments)


def test_a_frozen_worker_loses_its_leases_and_a_slow_one_keeps_them(busy, model, impatient):
    expected, sent = unbroken_run(busy, model)
    slow_gate = Gate(model)
    slow = busy.spawn("run")
    slow_gate.wait_for(4, slow)
    frozen_gate = Gate(model)
    frozen = busy.spawn("run")
    frozen_gate.wait_for(4, frozen)
    frozen.send_signal(signal.SIGSTOP)
    # The slow worker, which has been waiting for longer, gets its replies only once all else has been asked.
    model.script = lambda body, message: slow_gate.open() if len(model.sent) == paid else None
    paid = sent + frozen_gate.held_segments
    busy.cli("run")
    finish(slow)
    frozen_gate.open()
    frozen.send_signal(signal.SIGCONT)
    finish(frozen)
    assert (busy.files(), len(model.sent)) == (expected, paid)


def test_a_run_frozen_in_a_transaction_cannot_block_others_for_ever(busy, model, database_url, impatient, monkeypatch):
    expected, _ = unbroken_run(busy, model)
    frozen = spawn_tripped(busy, signal.SIGSTOP, "INSERT INTO lease", 1, "run")
    if database_url:
        busy.cli("run")
        assert busy.files() == expected
    else:
        monkeypatch.setattr(database, "BUSY_SECONDS", 1)
        assert "resume or end it" in busy.cli("run", expect=1).stderr
    frozen.send_signal(signal.SIGCONT)
    finish(frozen)
    assert busy.files() == expected


@pytest.mark.parametrize(
    "step", ["SELECT field.id, field.spelling", "os.rename .*/out/"], ids=["reading", "publishing"]
)
def test_a_run_that_wakes_never_overwrites_a_newer_one(busy, model, impatient, step):
    frozen = spawn_tripped(busy, signal.SIGSTOP, step, 1, "run")
    busy.write_products(products(10, seed=2))
    expected, _ = unbroken_run(busy, model)
    busy.cli("run")
    status = busy.status()
    frozen.send_signal(signal.SIGCONT)
    finish(frozen)
    assert (busy.files(), busy.status()) == (expected, status)


@pytest.mark.parametrize("database_url", [None], ids=["sqlite"])
def test_a_slow_backfill_undoes_no_later_feed_glossary_or_generation(busy, model):
    busy.cli("run")
    busy.bump("v2", "Be brief.")
    gate = Gate(model)
    slow = busy.spawn("backfill", "--yes")
    gate.wait_for(4, slow)
    gate.let_others_pass()
    busy.bump("v3", "Be kind.")
    busy.write_products(products(10))
    busy.write_glossary([("hand", "de", "Handarbeit")])
    busy.cli("backfill", "--yes")
    newer = busy.files()
    gate.open()
    finish(slow)
    assert b"Handarbeit" in newer["de/products.csv"]
    assert (busy.files(), busy.status()["other_generations"]) == (newer, [])


def test_processes_of_one_backfill_share_one_cap(busy, model):
    busy.configure(budget={"max_tokens": 8000})
    errors = "".join(finish(part) for part in parts_of_a_backfill(busy))
    billed = model.counts["tokens_in"] + model.counts["tokens_out"]
    with store_of(busy) as store:
        assert 4000 < billed == limits.used(store, "shared")[0] <= 8000
    assert "spend cap" in errors


def test_processes_share_one_rate_limit(busy, model):
    busy.configure(model={"requests_per_minute": 600})
    gate, asked_at = Gate(model), []
    parts = parts_of_a_backfill(busy)
    gate.wait_for(8, *parts)
    model.script = lambda body, message: asked_at.append(time.monotonic())
    opened_at = time.monotonic()
    gate.open()
    for part in parts:
        finish(part)
    assert len(asked_at) > 30
    assert asked_at[-1] - opened_at >= 0.1 * (len(asked_at) - 1)
