"""A catalog's life, from the command line, on each database."""

import json

import pytest

from tests.support.model import unaccent
from tests.support.workload import decide, products, unbroken_run


@pytest.fixture(autouse=True)
def _database(shop, database_url):
    shop.configure(database_url=database_url)


def test_edits_removals_and_returns_cost_only_what_is_new(shop, model):
    first = products(12)
    shop.write_products(first)
    shop.write_products(products(2, seed=2), "outlet.csv")
    shop.cli("run")
    shop.write_products([first[0] | {"title": "A new name"}, *first[1:8]])
    (shop.path / "feeds/outlet.csv").unlink()
    shop.write_glossary([("hand", "de", "Handarbeit")])
    model.reset()
    shop.cli("run")
    assert sorted(model.sent) == ["A new name", "A new name", "Wash it by hand."]
    shop.write_glossary([])
    shop.write_products(first)
    expected, _ = unbroken_run(shop, model)
    shop.cli("run")
    assert (shop.files(), model.sent) == (expected, [])
    assert [one["change"] for one in json.loads(shop.cli("glossary", "--json").stdout)] == ["added", "removed"]


def test_backfill_and_rollback_keep_a_decision(shop, model):
    shop.write_products(products(6))
    shop.cli("run")
    decide(shop, "item-1", "Von Hand")
    shop.bump("v2", "Be brief.")
    planned = json.loads(shop.cli("plan", "--json").stdout)["segments"]
    model.reset()
    shop.cli("backfill", "--yes")
    assert len(model.sent) == planned > 0
    shop.configure(prompt_version="v1")
    model.reset()
    shop.cli("run")
    status = shop.status()
    assert (model.sent, status["other_generations"], status["locales"]["de"]["approved"]) == ([], [], 1)
    assert shop.output("de")[1]["Title"] == "Von Hand"


@pytest.mark.parametrize("reply", ["Becher\0 9", "Becher \ud800 9"])
def test_any_rejected_reply_can_be_stored(shop, model, reply):
    def spoil(node):
        return {key: spoil(value) for key, value in node.items()} if isinstance(node, dict) else reply

    shop.write_products([{"handle": "mug", "title": "Mug with 2 handles"}])
    model.script = lambda body, message: json.dumps(spoil(message["segments"]))
    shop.cli("run")
    assert shop.status()["locales"]["de"]["needs_review"] == 1
    model.script = None
    shop.cli("run", "--retry-failed")
    assert unaccent(shop.output("de")[0]["Title"]) == "Mug with 2 handles" != shop.output("de")[0]["Title"]
