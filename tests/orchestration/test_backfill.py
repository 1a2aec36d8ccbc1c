"""A person's launch moves partitions to the configured generation; nothing else does."""

import pytest

from tests.orchestration.loop import failure, recorded
from tests.orchestration.products import SECOND_PROMPT, on_second_prompt, translated


@pytest.fixture
def bumped(loop, shop, model):
    loop.turn()
    model.reset()
    model.grave_if = SECOND_PROMPT
    shop.bump("v2", SECOND_PROMPT)
    loop.turn()
    return loop


def test_a_launch_moves_its_partitions_and_a_rollback_returns_them(bumped, shop, model):
    before = shop.files()
    assert (model.requests, bumped.check("on_current_generation")["partitions_behind"]) == ([], 6)

    assert set(recorded(bumped.launch("Hats|de", "Hats|fr"))) == {"Hats|de", "Hats|fr"}
    assert bumped.turn() == ["publish"]
    assert on_second_prompt(shop) == {("de", "hat"), ("fr", "hat")}
    behind = bumped.check("on_current_generation")["behind"]
    assert [(row["locale"], row["partitions"], "Hats" in row["categories"]) for row in behind] == [
        ("de", 2, False),
        ("fr", 2, False),
    ]

    model.reset()
    shop.configure(prompt_version="v1")
    bumped.turn()
    assert (shop.files(), model.requests) == (before, [])
    assert [figures["generation"][:2] for figures in recorded(bumped.last("translate")).values()] == ["v1", "v1"]
    assert bumped.check("on_current_generation")["passed"]


def test_automation_that_selects_partitions_only_fills(bumped, model):
    for tag in ("schedule_name", "sensor_name", "auto_materialize"):
        assert bumped.launch("Hats|de", "Hats|fr", **{tag: "theirs"}).success
    assert bumped.execute("translate").success
    assert model.requests == []


def test_the_runs_of_a_backfill_share_one_cap(bumped, shop):
    shop.configure(budget={"max_tokens": 550})
    assert bumped.launch("(none)|de", "Hats|de", backfill="first").success
    capped = bumped.launch("(none)|fr", "Hats|fr", backfill="first")
    assert "spend cap" in failure(capped)
    assert "Hats|fr" not in recorded(capped)
    assert bumped.launch("(none)|fr", "Hats|fr", backfill="second").success


def test_a_partition_that_no_product_has_is_recorded_as_empty(loop):
    loop.turn()
    loop.instance.add_dynamic_partitions("catalog_categories", ["Gone"])
    assert recorded(loop.launch("Gone|de", "Gone|de")) == {"Gone|de": {"fields": 0}}


class TestBatches:
    @pytest.fixture
    def model(self):
        from tests.support.batch_server import BatchStandIn

        server = BatchStandIn()
        server.start()
        yield server
        server.stop()

    def test_a_fill_ends_at_once_and_the_sensor_collects(self, loop, shop, model):
        shop.configure(model={"batch": True})
        model.ending = None
        assert loop.turn() == ["ingest", "translate", "publish"]
        assert (translated(shop, "de"), recorded(loop.last("translate"))) == (set(), {})
        model.ending = "completed"
        assert loop.turn() == ["translate", "publish"]
        assert translated(shop, "de") == {"hat", "bag", "mug"}
        assert len(recorded(loop.last("translate"))) == 6

    def test_a_backfill_moves_once_its_batch_is_in(self, bumped, shop, model):
        shop.configure(model={"batch": True})
        bumped.turn()
        model.ending = None
        launched = bumped.launch("Hats|de", "Hats|de")
        assert launched.success
        assert recorded(launched)["Hats|de"]["state"] == "waiting-for-batch"
        bumped.turn()
        assert on_second_prompt(shop) == set()
        model.ending = "completed"
        assert bumped.turn() == ["translate", "publish"]
        assert on_second_prompt(shop) == {("de", "hat")}
        assert list(recorded(bumped.last("translate"))) == ["Hats|de"]
