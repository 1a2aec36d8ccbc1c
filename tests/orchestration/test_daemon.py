"""`catalog-pipeline ui` with its real daemon, and a real browser. One daemon serves the whole story."""

import asyncio
from urllib.parse import urlencode

import pytest

from tests.orchestration.daemon import Daemon, steps
from tests.orchestration.products import PRODUCTS, SECOND_PROMPT, cells, on_second_prompt, translated

pytestmark = pytest.mark.services

STALE = """query($key: String) {
  assetNodeOrError(assetKey: {path: ["translations"]}) { ... on AssetNode { staleStatus(partition: $key) } } }"""
LAUNCH_FRENCH = """mutation { launchRun(executionParams: {
  selector: {repositoryLocationName: "catalog_pipeline", repositoryName: "__repository__", jobName: "translate"},
  executionMetadata: {tags: [{key: "dagster/asset_partition_range_start", value: "(none)|fr"},
                             {key: "dagster/asset_partition_range_end", value: "Hats|fr"}]}}) { __typename } }"""


def test_from_a_dropped_file_to_backfills_launched_in_the_browser(shop, model, browser_page):
    shop.configure(schedule={"settle_seconds": 1, "cron": "0 0 29 2 *"})
    model.grave_if = SECOND_PROMPT
    daemon = Daemon(shop)
    assert "already running" in shop.cli("ui", expect=2).stderr

    with daemon.until_published() as runs:
        shop.write_products(PRODUCTS)
    assert steps(runs) == [("ingest", "SUCCESS"), ("translate", "SUCCESS"), ("publish", "SUCCESS")]
    assert translated(shop, "de") == translated(shop, "fr") == {"hat", "bag", "mug"}

    with daemon.until_published() as runs:
        shop.cli("review", "set", "--product", "mug", "--field", "Title", "--locale", "fr", "--text", "Tasse")
    assert [run["tags"]["dagster/sensor_name"] for run in runs] == ["new_decisions"]
    assert cells(shop, "fr", "Title")["mug"] == "Tasse"

    assert not is_unsynced(daemon, "Hats|de")
    model.reset()
    shop.bump("v2", SECOND_PROMPT)
    daemon.wait_for(lambda: is_unsynced(daemon, "Hats|de"))
    assert model.requests == []
    launch_backfill(browser_page, daemon, "Hats|de", widen="category")
    launch_backfill(browser_page, daemon, "Hats|de", widen="locale")
    moved = {("de", "hat"), ("de", "bag"), ("de", "mug"), ("fr", "hat")}
    daemon.wait_for(lambda: on_second_prompt(shop) == moved)
    assert len([run for run in daemon.runs() if "dagster/backfill" in run["tags"]]) == 2
    assert [is_unsynced(daemon, key) for key in ("Hats|de", "Hats|fr", "(none)|fr")] == [False, False, True]
    assert [one["locale"] for one in shop.status()["other_generations"]] == ["fr", "fr"]

    model.reset()
    model.script = lambda *_: asyncio.sleep(900)
    daemon.query(LAUNCH_FRENCH)
    daemon.wait_for(lambda: model.requests)
    assert daemon.stop() == 0, "A run in progress must end with the daemon."
    assert not list(shop.path.rglob(".telemetry"))


def is_unsynced(daemon, key):
    return daemon.query(STALE, key=key)["assetNodeOrError"]["staleStatus"] == "STALE"


def launch_backfill(page, daemon, key, widen):
    """Open a partition, then select all of one dimension."""
    page.set_default_timeout(120_000)
    page.goto(f"{daemon.url}/assets/translations?{urlencode({'view': 'partitions', 'partition': key})}")
    page.get_by_text("Unsynced").wait_for()
    page.get_by_role("button", name="Materialize").first.click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="All", exact=True).nth(["category", "locale"].index(widen)).click()
    with page.expect_response(lambda response: "LaunchPartitionBackfill" in response.url):
        dialog.get_by_role("button", name="Launch").click()
    page.goto("about:blank")
