"""The four real Shopify exports against the stand-in."""

import csv
import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

from tests.support.model import unaccent

pytestmark = pytest.mark.shared
ROOT = Path(__file__).parents[2]
FEEDS = ROOT.parent / "shared/data/feeds"
NAME = "products.csv"


def load(shop, name, locales=("de", "fr", "es")):
    shop.configure(locales=list(locales))
    return shutil.copy(FEEDS / f"shopify_{name}.csv", shop.path / "feeds" / NAME)


def vary(mode, feed):
    subprocess.run([sys.executable, ROOT / "benchmarks/vary_feed.py", mode, feed, feed], check=True)


def rows(path):
    with Path(path).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def said(cell):
    """Without accents, cosmetic white space, or the separators that the formatter writes for the locale."""
    return re.sub(r"(?:(?<!\d)0|)[.,](?=\d)|\s", "", unaccent(unescape(cell)))


@pytest.mark.parametrize("name", ["apparel", "bicycles", "fashion", "snowdevil"])
def test_the_output_says_what_the_input_said_and_only_edits_are_paid_for(shop, model, name):
    feed = load(shop, name)
    shop.cli("run")
    first = len(model.sent)
    for locale, counts in shop.status()["locales"].items():
        assert counts["translated"] >= 0.995 * counts["fields"]
        for theirs, ours in zip(rows(feed), shop.output(locale), strict=True):
            assert all(said(ours[column]) == said(cell) for column, cell in theirs.items() if ours[column] != cell)
    model.reset()
    vary("resend", feed)
    shop.cli("run")
    assert model.requests == []
    assert [row["Variant Price"] for row in shop.output("es")] == [row["Variant Price"] for row in rows(feed)]
    vary("edit", feed)
    shop.cli("run")
    assert 0 < len(model.sent) < first / 20
    assert all("really" in text for text in model.sent)


def test_plans_are_right_and_slices_together_cost_what_the_whole_does(shop, model):
    load(shop, "snowdevil", ["de"])
    shop.cli("run")
    shop.bump("v2", "Be formal.")
    whole = json.loads(shop.cli("plan", "--json").stdout)
    model.reset()
    for row in whole["slices"]:
        shop.cli("backfill", "--category", row["category"], "--yes")
    assert len(model.sent) == whole["segments"]
    assert model.counts["bill"] == pytest.approx(whole["tokens_in"] + 4 * whole["tokens_out"], rel=0.1)
