"""After each fault, a rerun gives the files of an unbroken run and pays again only for what was in flight."""

import random
import resource
import signal
import time

import pytest
from sqlalchemy import text

from catalog_pipeline.ingest import snapshots
from catalog_pipeline.store import database
from tests.support.tripwire import spawn_tripped
from tests.support.workload import Gate, decide, finish, products, store_of, unbroken_run, wait_until

IN_FLIGHT = 4 * 5


def test_kill_9_in_every_phase(busy, model, database_url, reader):
    pick = random.Random(f"kill {bool(database_url)}").randint
    busy.configure(database_url=database_url)
    expected, sent = unbroken_run(busy, model)
    with reader() as seen:
        for step, count, paid_again in (
            ("CREATE (TABLE|INDEX)", pick(2, 25), 0),
            (r"os.rename .*snapshots", 1, 0),
            (r"INSERT INTO (text|field|category|feed)\b", pick(1, 4), 0),
            ("INSERT INTO (translation|spend|lease)", pick(10, 60), IN_FLIGHT),
            (r"os.rename .*/out/", 2, 0),
            ("INSERT INTO (publication|tally)", pick(1, 2), 0),
        ):
            spawn_tripped(busy, signal.SIGKILL, step, count, "run")
            sent += paid_again
        busy.cli("run")
    assert busy.files() == expected
    assert seen
    assert seen <= set(expected.values())
    assert len(model.sent) <= sent
    assert busy.status()["locales"]["fr"]["missing"] == 0
    assert len(list((busy.path / ".catalog/snapshots").iterdir())) == 1


def test_a_killed_daily_run_loses_no_decision_and_no_file(busy, model, database_url):
    busy.configure(database_url=database_url)
    busy.cli("run")
    decide(busy, "item-1", "Von Hand")
    before = busy.files()
    busy.write_products(products(50))
    model.reset()
    spawn_tripped(
        busy, signal.SIGKILL, "DELETE FROM (field|text|rendering|feed)", random.Random(3).randint(1, 4), "run"
    )
    assert (busy.files(), busy.status()["feeds"][0]["products"]) == (before, 60)
    busy.cli("run")
    assert (len(busy.output("de")), busy.output("de")[1]["Title"], model.sent) == (50, "Von Hand", [])


def test_ctrl_c_keeps_the_replies_received(busy, model):
    expected, sent = unbroken_run(busy, model)
    gate = Gate(model, passes=10)
    run = busy.spawn("run")
    gate.wait_for(4, run)
    run.send_signal(signal.SIGINT)
    assert "Interrupted" in finish(run, expect=1)
    gate.open()
    busy.cli("run")
    assert (busy.files(), len(model.sent)) == (expected, sent + gate.held_segments)


def test_a_run_outlasts_the_model_server_going_and_coming_back(busy, model):
    expected, sent = unbroken_run(busy, model)
    gate = Gate(model, passes=10)
    run = busy.spawn("run")
    gate.wait_for(4, run)
    model.stop()
    gate.open()
    time.sleep(1)
    model.start()
    finish(run)
    assert (busy.files(), len(model.sent)) == (expected, sent + gate.held_segments)


@pytest.mark.services
def test_two_runs_outlast_a_restart_of_postgres(busy, model, postgres):
    busy.configure(database_url=postgres.new_database())
    expected, sent = unbroken_run(busy, model)
    gate = Gate(model, passes=10)
    buying = busy.spawn("run")
    gate.wait_for(4, buying)
    gate.let_others_pass()
    waiting = busy.spawn("run")
    wait_until(lambda: len(model.sent) == sent)
    # The waiting run reconnects first, and must not take the other for dead.
    buying.send_signal(signal.SIGSTOP)
    postgres.stop()
    gate.open()
    postgres.start()
    time.sleep(1)
    buying.send_signal(signal.SIGCONT)
    finish(buying)
    finish(waiting)
    assert (busy.files(), len(model.sent)) == (expected, sent)


@pytest.mark.services
@pytest.mark.parametrize("step", ["INSERT INTO field", "open .*/out/de/"], ids=["reading", "publishing"])
def test_a_restart_of_postgres_under_a_lock_starts_that_step_again(busy, model, postgres, step):
    busy.configure(database_url=postgres.new_database())
    expected, sent = unbroken_run(busy, model)
    run = spawn_tripped(busy, signal.SIGSTOP, step, 1, "run")
    postgres.restart()
    run.send_signal(signal.SIGCONT)
    finish(run)
    assert (busy.files(), len(model.sent)) == (expected, sent)


@pytest.mark.services
def test_a_run_stops_when_postgres_stays_away(busy, model, postgres, monkeypatch):
    busy.configure(database_url=postgres.new_database())
    expected, sent = unbroken_run(busy, model)
    monkeypatch.setattr(database, "RECONNECT_SECONDS", 0.5)
    model.script = lambda body, message: postgres.stop() if len(model.requests) == 10 else None
    try:
        assert "Run again once it works" in busy.cli("run", expect=1).stderr
    finally:
        postgres.start()
    busy.cli("run")
    assert busy.files() == expected
    assert len(model.sent) <= sent + IN_FLIGHT


def fill_disk(process, size):
    """Writes past this size in any file fail, as they do on a full disk."""
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_while_publishing_leaves_the_earlier_files(busy, model):
    busy.cli("run")
    before = busy.files()
    # Padding that is published but not stored, so that the files meet the limit and the store does not.
    busy.write_products([one | {"Variant Barcode": "0" * 40_000} for one in products(61)])
    expected, _ = unbroken_run(busy, model)
    run = spawn_tripped(busy, signal.SIGSTOP, "open .*/out/de/", 1, "run")
    fill_disk(run, 2_000_000)
    run.send_signal(signal.SIGCONT)
    assert "could not be published" in finish(run, expect=1)
    assert busy.files() == before
    model.reset()
    busy.cli("run")
    assert (busy.files(), model.sent) == (expected, [])


def test_a_full_disk_while_storing_stops_the_spending(busy, model):
    expected, sent = unbroken_run(busy, model)
    gate = Gate(model, passes=10)
    run = busy.spawn("run")
    gate.wait_for(4, run)
    fill_disk(run, 4096)
    gate.open()
    assert "The store at" in finish(run, expect=1)
    assert len(model.requests) == 14
    busy.cli("run")
    assert (busy.files(), len(model.sent)) == (expected, sent + gate.held_segments)


@pytest.mark.services
@pytest.mark.parametrize("condition", ["disk_full", "read_only_sql_transaction"])
def test_a_postgres_that_cannot_write_stops_the_spending(busy, model, postgres, condition):
    busy.configure(database_url=postgres.new_database())
    expected, sent = unbroken_run(busy, model)
    with store_of(busy) as store:
        store.execute(
            text(f"CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE {condition}; END' LANGUAGE plpgsql")
        )
        store.execute(text("CREATE TRIGGER t AFTER INSERT ON spend FOR ROW WHEN (NEW.id > 10) EXECUTE FUNCTION fail()"))
        assert condition in busy.cli("run", expect=1).stderr
        store.execute(text("DROP FUNCTION fail CASCADE"))
    busy.cli("run")
    assert busy.files() == expected
    assert sent < len(model.sent) <= sent + IN_FLIGHT


@pytest.mark.parametrize("step", ["open .*/snapshots/.*tmp", "INSERT INTO text"], ids=["copying", "parsing"])
def test_a_feed_rewritten_while_it_is_read_is_never_mixed(busy, model, step):
    old, _ = unbroken_run(busy, model)
    run = spawn_tripped(busy, signal.SIGSTOP, step, 1, "run")
    busy.write_products(products(40, seed=2))
    new, _ = unbroken_run(busy, model)
    run.send_signal(signal.SIGCONT)
    finish(run)
    assert busy.files() == (new if "snapshots" in step else old)
    busy.cli("run")
    assert busy.files() == new


def test_a_feed_that_is_still_arriving_is_not_taken(busy, monkeypatch):
    busy.cli("run")
    before, feed = busy.files(), busy.path / "feeds/products.csv"
    rows = feed.read_bytes().splitlines(keepends=True)
    feed.write_bytes(b"".join(rows[:5]))
    copy, rest = snapshots._copy, iter(rows[5:])

    def copy_while_a_row_arrives(*arguments):
        copied = copy(*arguments)
        with feed.open("ab") as file:
            file.write(next(rest))
        return copied

    monkeypatch.setattr(snapshots, "_copy", copy_while_a_row_arrives)
    assert "keeps changing" in busy.cli("run", expect=2).stderr
    assert busy.files() == before
