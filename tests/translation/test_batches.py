import json

import pytest

from catalog_pipeline import pipeline
from catalog_pipeline.catalog import open_catalog
from tests.support.batch_server import BatchStandIn
from tests.support.model import HttpError, unaccent

PRODUCTS = [
    {"handle": "kettle", "title": "Steel kettle", "body": "<p>Holds 750 ml of water.</p>", "type": "Kitchen"},
    {"handle": "socks", "title": "Woollen socks", "body": "<p>Warm and soft.</p>", "type": "Clothes"},
]


@pytest.fixture
def model():
    stand_in = BatchStandIn()
    stand_in.start()
    yield stand_in
    stand_in.stop()
    assert not stand_in.script_errors


@pytest.fixture(autouse=True)
def _batched(shop):
    shop.configure(model={"batch": True}, prices={"stand-in": {"input": 1000, "output": 4000}})
    shop.write_products(PRODUCTS)


def test_a_batch_gives_the_translations_at_half_the_price(shop, model):
    planned = json.loads(shop.cli("plan", "--json").stdout)
    shop.cli("run")
    assert shop.output("de")[0]["Title"] == "Stéél kéttlé"
    assert len(model.batches) == 1
    paid = sum(row["cost"] for row in shop.status()["spend"])
    assert paid == pytest.approx(model.counts["bill"] / 1000 / 2)
    assert planned["cost"] == pytest.approx(paid, rel=0.1)


def test_a_restart_picks_the_batch_up_and_publishes_prices_meanwhile(shop, model):
    model.ending = None
    assert "collect" in shop.cli("run", "--no-wait", expect=1).stderr
    shop.write_products([product | {"price": "99.00"} for product in PRODUCTS])
    shop.cli("run", "--no-wait", expect=1)
    shop.cli("run", "--no-batch", expect=1)
    assert shop.output("de")[0]["Variant Price"] == "99.00"
    assert (len(model.batches), model.requests) == (1, [])
    model.ending = "completed"
    shop.cli("run")
    assert len(model.batches) == 1
    assert shop.status()["locales"]["fr"]["missing"] == 0


def test_a_batch_whose_confirmation_was_lost_is_found_again(shop, model):
    model.lose_confirmation = True
    shop.cli("run", "--no-wait", expect=1)
    shop.cli("run")
    assert len(model.batches) == 1
    assert shop.status()["locales"]["de"]["missing"] == 0


def test_a_failed_check_gets_one_retry_in_a_second_batch(shop, model):
    model.faults = {"digit": 1}
    shop.cli("run", "--locale", "de")
    assert len(model.batches) == 2
    assert model.sent.count("Holds 750 ml of water.") == 2
    assert "750" in json.dumps(json.loads(model.requests[-1]["messages"][-1]["content"])["corrections"])
    assert shop.output("de")[0]["Body (HTML)"] == PRODUCTS[0]["body"]
    assert shop.status()["locales"]["de"]["needs_review"] == 1


def test_a_refused_segment_is_found_by_splitting(shop, model):
    model.refuse = "Woollen"
    shop.cli("run", "--locale", "de")
    assert [row["Title"] for row in shop.output("de")] == ["Stéél kéttlé", "Woollen socks"]
    assert shop.status()["locales"]["de"]["needs_review"] == 1


@pytest.mark.parametrize(("ending", "said"), [("expired", "batch_expired"), ("failed", "Enqueued token limit")])
def test_unanswered_lines_are_gaps_for_the_next_run(shop, model, ending, said):
    model.ending = ending
    assert said in shop.cli("run", expect=1).stderr
    assert len(model.batches) == 1
    model.ending = "completed"
    shop.cli("run")
    assert model.sent.count("Steel kettle") == 2  # Once for each locale.
    assert shop.status()["locales"]["fr"]["missing"] == 0


def test_a_rejected_line_is_a_gap_although_its_error_is_null(shop, model):
    model.script = lambda body, message: HttpError(400, "unsupported_parameter")
    assert "unsupported_parameter" in shop.cli("run", expect=1).stderr
    assert shop.status()["locales"]["de"]["translated"] == 0


def test_collecting_finishes_a_backfill(shop, model, monkeypatch):
    shop.cli("run")
    before = shop.files()
    shop.bump("v2", "Be grave.")
    model.grave_if, model.ending = "Be grave.", None
    shop.cli("backfill", "--locale", "de", "--category", "Kitchen", "--yes", "--no-wait", expect=1)
    assert shop.files() == before
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    with open_catalog(shop.path) as catalog:
        assert not pipeline.batches_ready(catalog)
        model.ending = "completed"
        assert pipeline.batches_ready(catalog)
        pipeline.publish_locales(catalog, pipeline.collect_batches(catalog))
        assert pipeline.pending_batches(catalog) == 0
    assert [row["Title"] for row in shop.output("de")] == ["Stèèl kèttlè", "Wóóllén sócks"]


def test_the_cap_holds_across_batches(shop, model):
    shop.write_products([{"handle": f"p{n}", "title": f"Kettle number {n} in steel"} for n in range(200)])
    assert "spend cap" in shop.cli("run", "--max-tokens", 3000, expect=1).stderr
    assert 0 < model.counts["tokens_in"] + model.counts["tokens_out"] <= 3000
    assert all(unaccent(row["Title"]).startswith("Kettle") for row in shop.output("de"))
