"""From a changed file to the published catalogs."""

import pytest

from catalog_pipeline.errors import CatalogError
from catalog_pipeline.orchestration.assets import feeds
from catalog_pipeline.orchestration.materialize import materialize_all
from tests.orchestration.loop import failure, plain, recorded
from tests.orchestration.products import PRODUCTS, cells, repriced, translated
from tests.support.model import HttpError

REFRESH = ["ingest", "translate", "publish"]
EVERY_PRODUCT = {"hat", "bag", "mug"}


def test_only_partitions_that_changed_are_recorded(loop, shop, model):
    assert loop.turn() == REFRESH
    assert translated(shop, "de") == translated(shop, "fr") == EVERY_PRODUCT
    first = recorded(loop.last("translate"))
    assert len(first) == 6
    assert first["(none)|de"]["hit_rate"] == 0
    assert first["(none)|de"]["run_requests"] == len(model.requests)
    assert recorded(loop.last("publish"))["fr"]["translated"] == shop.status()["locales"]["fr"]["fields"]

    model.reset()
    shop.write_products(repriced("12.50"))
    assert loop.turn() == REFRESH
    assert (recorded(loop.last("translate")), model.requests) == ({}, [])
    assert cells(shop, "de", "Variant Price")["hat"] == "12.50"
    [summary] = loop.last("translate").asset_observations_for_node("translations")
    assert plain(summary.metadata)["hit_rate"] == 1

    shop.write_products([PRODUCTS[0] | {"title": "Thin cotton cap"}, *PRODUCTS[1:]])
    loop.turn()
    assert {key: figures["hit_rate"] for key, figures in recorded(loop.last("translate")).items()} == {
        "Hats|de": 0.5,
        "Hats|fr": 0.5,
    }


def test_partitions_follow_the_settings_and_the_feed(loop, shop):
    loop.turn()
    shop.configure(locales=["de", "es"])
    shop.write_products([PRODUCTS[0], {"handle": "pan", "title": "Iron pan", "type": "Kitchen"}])
    assert loop.turn() == REFRESH
    assert translated(shop, "es") == {"hat", "pan"}
    assert loop.instance.get_dynamic_partitions("catalog_locales") == ["de", "es"]
    assert loop.instance.get_dynamic_partitions("catalog_categories") == ["Hats", "Kitchen"]


def test_a_bad_feed_fails_its_run_and_holds_back_no_other(loop, shop):
    (shop.path / "feeds/cut.csv").write_text('Handle,Title,Body (HTML)\npan,"Iron')
    assert loop.turn() == ["ingest!", "translate", "publish"]
    assert "cut.csv" in failure(loop.last("ingest"))
    assert [row["feed"] for row in loop.check("feeds_readable")["unreadable"]] == ["cut.csv"]
    assert translated(shop, "de") == EVERY_PRODUCT


def test_a_removed_feed_leaves_the_output(loop, shop):
    extra = shop.write_products([{"handle": "pan", "title": "Iron pan"}], "extra.csv")
    loop.turn()
    assert "de/extra.csv" in shop.files()
    extra.unlink()
    assert loop.turn() == REFRESH
    assert sorted(shop.files()) == ["de/products.csv", "fr/products.csv"]


def test_a_failed_translation_is_still_published(loop, shop, model):
    loop.turn()
    model.script = lambda *_: HttpError(429, "insufficient_quota")
    shop.write_products([*repriced("12.50"), {"handle": "pan", "title": "Iron pan", "type": "Kitchen"}])
    assert loop.turn() == ["ingest", "translate!", "publish"]
    assert recorded(loop.last("translate")) == {}
    assert cells(shop, "de", "Variant Price")["hat"] == "12.50"
    check = loop.check("nothing_missing")
    assert not check["passed"]
    assert {(row["locale"], row["product"]) for row in check["products"]} == {("de", "pan"), ("fr", "pan")}


def test_a_wrong_key_leaves_the_published_files(loop, shop, model):
    loop.turn()
    before = shop.files()
    model.script = lambda *_: HttpError(401, "invalid_api_key")
    shop.write_products([{"handle": "pan", "title": "Iron pan"}])
    assert loop.turn() == ["ingest", "translate!"]
    assert "OPENAI_API_KEY" in failure(loop.last("translate"))
    assert shop.files() == before


@pytest.mark.parametrize("ending", ["report_run_failed", "report_run_canceled"])
def test_a_run_that_dies_before_its_first_step_is_followed_by_a_publish(loop, ending):
    from catalog_pipeline.definitions import defs

    loop.execute("ingest")
    [request] = loop.ask("next_step").run_requests
    run = loop.instance.create_run_for_job(defs.resolve_job_def("translate"), tags=request.tags)
    getattr(loop.instance, ending)(run)
    assert [request.job_name for request in loop.ask("next_step").run_requests] == ["publish"]


def test_the_runs_of_a_refresh_share_one_cap(loop, shop, model, monkeypatch):
    monkeypatch.setattr(feeds, "_TEXTS_WORTH_A_RUN", 1)
    shop.configure(locales=["de", "fr", "es", "it", "nl", "pt"], budget={"max_tokens": 900})
    runs = loop.turn()
    assert runs[1] == "translate"
    assert runs[-2:] == ["translate!", "publish"]
    assert "spend cap" in failure(loop.last("translate"))
    assert sum(row["tokens_in"] + row["tokens_out"] for row in shop.status()["spend"]) <= 900
    assert translated(shop, "de") == EVERY_PRODUCT


def test_checks_warn_of_a_halved_feed_and_of_the_review_rate(loop, shop, model):
    loop.turn()
    assert loop.check("feeds_not_halved")["passed"]
    assert loop.check("review_rate")["passed"]
    model.faults = {"digit": 1}
    shop.write_products([{"handle": "flask", "title": "Steel flask for 750 ml"}])
    assert loop.turn() == REFRESH
    assert loop.check("feeds_not_halved") == {
        "passed": False,
        "shrunk": [{"feed": "products.csv", "before": 3, "now": 1}],
    }
    review = loop.check("review_rate")
    assert (review["passed"], review["highest_rate"]) == (False, 1)
    assert {(row["product"], row["field"]) for row in review["products"]} == {("flask", "Title")}
    [by_check] = recorded(loop.last("publish"))["de"]["violations"]
    assert (by_check["failed"], by_check["mended"]) == (1, 0)

    shop.configure(review={"warn_above": 1})
    loop.turn()
    assert loop.check("review_rate")["passed"]


def test_materialize_all_publishes_quietly_and_then_raises(loop, shop, capfd):
    (shop.path / "feeds/cut.csv").write_text('Handle,Title,Body (HTML)\npan,"Iron')
    with pytest.raises(CatalogError, match=r"cut\.csv"):
        materialize_all(shop.path)
    assert translated(shop, "fr") == EVERY_PRODUCT
    assert capfd.readouterr() == ("", "")
