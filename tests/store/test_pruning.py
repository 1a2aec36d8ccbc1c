import json

import pytest

from catalog_pipeline.cli import store as commands
from catalog_pipeline.store import tables
from catalog_pipeline.text.keys import Generation
from tests.support.workload import Gate, decide, finish, products, store_of


@pytest.fixture
def moved(shop, database_url):
    """On v2, with v1 behind it."""
    shop.configure(database_url=database_url)
    shop.write_products(products(6))
    shop.cli("run")
    decide(shop, "item-1", "Von Hand")
    shop.bump("v2", "Be brief.")
    shop.cli("backfill", "--yes")
    return shop


def stored(shop):
    rows = (line.split() for line in shop.cli("store", "prune").stdout.splitlines()[1:])
    return {row[0].partition("/")[0]: int(row[1]) for row in rows}


def test_it_shows_asks_and_removes_only_what_was_named(moved, model):
    before, files, status = stored(moved), moved.files(), moved.status()
    assert before["v1"] > 0
    for answer in ("n\n", ""):
        assert f"{before['v1']}  de, fr" in moved.cli("store", "prune", "v1", input=answer, expect=1).stdout
    assert stored(moved) == before
    moved.cli("store", "prune", "v1", input="y\n")
    assert stored(moved) == before | {"v1": 0}
    (moved.path / "out/de/products.csv").unlink()
    model.reset()
    moved.cli("run")
    assert (moved.files(), model.sent, moved.status()["spend"]) == (files, [], status["spend"])
    assert moved.output("de")[1]["Title"] == "Von Hand"


def test_a_pruned_generation_is_no_free_rollback(moved, model):
    moved.cli("store", "prune", "v1", "--yes")
    files = moved.files()
    moved.configure(prompt_version="v1")
    model.reset()
    moved.cli("run")
    assert (moved.files(), model.sent, len(moved.status()["other_generations"])) == (files, [], 6)
    planned = json.loads(moved.cli("plan", "--json").stdout)["segments"]
    moved.cli("backfill", "--yes")
    assert len(model.sent) == planned > 0


@pytest.mark.parametrize("database_url", [None], ids=["sqlite"])
def test_what_is_served_or_configured_stays(moved):
    moved.bump("v3", "Be kind.")
    moved.cli("backfill", "--yes", "--locale", "de")
    before = stored(moved)
    assert "3 slices serve it" in moved.cli("store", "prune", "v1", "v2", "--yes", expect=2).stderr
    assert "catalog.toml names it" in moved.cli("store", "prune", "v3", "--yes", expect=2).stderr
    assert "no generation" in moved.cli("store", "prune", "v9", "--yes", expect=2).stderr
    assert stored(moved) == before


@pytest.mark.parametrize("database_url", [None], ids=["sqlite"])
def test_a_rollback_while_the_question_waits_is_respected(moved, monkeypatch):
    def roll_back(question):
        moved.configure(prompt_version="v1")
        moved.cli("run")
        moved.configure(prompt_version="v2")
        return True

    monkeypatch.setattr(commands, "agrees", roll_back)
    assert "slices serve it" in moved.cli("store", "prune", "v1", expect=2).stderr


def test_what_a_backfill_is_buying_stays(moved, model):
    moved.bump("v3", "Be kind.")
    gate = Gate(model)
    backfill = moved.spawn("backfill", "--yes")
    gate.wait_for(1, backfill)
    moved.configure(prompt_version="v2")
    assert "a running backfill" in moved.cli("store", "prune", "v3", "--yes", expect=2).stderr
    gate.open()
    finish(backfill)


def test_what_a_batch_is_buying_stays(moved):
    with store_of(moved) as store:
        batch = {"name": "1", "run": "1", "generation_id": Generation("v1", "openai", "stand-in").id, "at": 0}
        store.execute(tables.batch.insert(), [batch])
    assert "a submitted batch" in moved.cli("store", "prune", "v1", "--yes", expect=2).stderr
