"""Translations that a shop already has are neither paid for nor overwritten."""

import csv
import json

import pytest

from catalog_pipeline.review import adoption
from catalog_pipeline.store import reviews
from tests.review.desk import BODY, COAT, COAT_IN_GERMAN, MUG
from tests.support.model import unaccent


class Platform:
    """Exports titles with their translations, and reads our German ones back."""

    def __init__(self, shop, format):
        self.shop, self.format, self.name = shop, format, "export.csv"
        self.field = {"shopify": "title", "magento": "name", "akeneo": "name-en_US"}[format]

    def export(self, titles):
        """`titles` has (source, German, French) by id."""
        with (self.shop.path / "feeds" / self.name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=";" if self.format == "akeneo" else ",").writerows(self._rows(titles))

    def _rows(self, titles):
        if self.format == "akeneo":
            yield "sku", "family", "name-en_US", "name-de_DE", "name-fr_FR"
            yield from ((sku, "clothes", *(*texts, "")[:3]) for sku, texts in titles.items())
        elif self.format == "magento":
            yield "sku", "store_view_code", "name"
            for sku, texts in titles.items():
                yield from ((sku, view, text) for view, text in zip(("", "de", "fr"), texts, strict=False))
        else:
            yield "Type", "Identification", "Field", "Locale", "Status", "Default content", "Translated content"
            for sku, (source, *texts) in titles.items():
                for locale, text in zip(("de", "fr"), texts, strict=False):
                    status = "outdated" * text.startswith("~")
                    yield "PRODUCT", f"'{sku}", "title", locale, status, source, text.removeprefix("~")

    def run(self, titles):
        self.export(titles)
        self.shop.cli("run")
        with (self.shop.path / "out/de" / self.name).open(newline="", encoding="utf-8") as file:
            _, *rows = csv.reader(file, delimiter=";" if self.format == "akeneo" else ",")
        return {row[self.format == "shopify"].lstrip("'"): row[-1] for row in rows}


@pytest.fixture(params=["shopify", "magento", "akeneo"])
def platform(request, shop, desk):
    return Platform(shop, request.param)


def decisions(desk, product, field):
    return json.loads(desk.do("history", product, field, "--json").stdout)["decisions"]


def test_existing_translations_are_adopted_queued_or_passed_over(shop, desk, platform, model):
    titles = {"1": ("Wool coat", "Wollmantel"), "2": ("Jug, 2 l", "Krug, 3 l"), "3": ("Stone mug", "Stone  mug")}
    platform.export(titles)
    assert json.loads(shop.cli("plan", "--json").stdout)["segments"] == 1
    published = platform.run(titles)
    assert model.sent == ["Stone mug"]
    assert (published["1"], published.get("2", "Krug, 3 l")) == ("Wollmantel", "Krug, 3 l")
    assert desk.counts() == {"approved": 1, "needs_review": 1, "translated": 1}
    assert [row["translation"] for row in desk.export()] == ["Krug, 3 l"]
    shop.bump("v2", "Be brief.")
    shop.cli("backfill", "--yes")
    platform.run(titles | {"4": ("Red cap", "")})
    assert set(model.sent) == {"Stone mug", "Red cap"}
    assert [one["imported"] for one in decisions(desk, "1", platform.field)] == [True]


def test_our_own_output_stays_machine_output_whatever_has_changed_since(shop, desk, platform, model):
    first = platform.run({"1": ("Wool coat", ""), "2": ("Stone mug", "")})
    model.script = lambda _, message: dict.fromkeys(message["segments"], "Zweiter Versuch")
    shop.bump("v2", "Be brief.")
    shop.cli("backfill", "--yes")
    (shop.path / "feeds" / platform.name).unlink()
    platform.name = "tuesday.csv"
    published = platform.run({"1": ("Wool coat", first["1"] + " "), "2": ("Clay mug", first["2"])})
    assert (published, desk.counts()) == (dict.fromkeys("12", "Zweiter Versuch"), {"translated": 2})


def test_a_text_that_we_published_for_another_field_is_still_the_shops_own(desk, platform):
    ours = platform.run({"1": ("Blue coat", "")})["1"]
    assert platform.run({"1": ("Blue coat", ours), "2": ("Navy coat", ours)})["2"] == ours
    assert desk.counts() == {"approved": 1, "translated": 1}


def test_an_unchanged_translation_is_not_adopted_for_a_changed_source(desk, platform):
    platform.run({"1": ("Wool coat", "Wollmantel"), "2": ("Stone mug", "Stone mug")})
    published = platform.run({"1": ("Silk coat", "Wollmantel"), "2": ("Clay mug", "Stone mug")})
    assert [unaccent(text) for text in published.values()] == ["Silk coat", "Clay mug"]
    assert desk.counts() == {"stale": 1, "translated": 1}
    assert platform.run({"1": ("Silk coat", "Seidenmantel")}) == {"1": "Seidenmantel"}
    assert desk.counts() == {"approved": 1}


def test_the_shop_may_change_its_mind_but_does_not_overrule_a_reviewer(desk, platform):
    for text in ("Wollmantel", "Mantel", "Wollmantel"):
        assert platform.run({"1": ("Wool coat", text)}) == {"1": text}
    desk.set("1", platform.field, "Wintermantel")
    assert platform.run({"1": ("Wool coat", "Jacke")}) == {"1": "Wintermantel"}


def test_a_locale_added_later_is_adopted_and_an_unchanged_feed_is_not_read(shop, platform, model, monkeypatch):
    platform.run({"1": ("Wool coat", "Wollmantel", "Manteau de laine")})
    shop.configure(locales=["de", "fr"])
    shop.cli("run")
    assert (model.sent, shop.status()["locales"]["fr"]["approved"]) == ([], 1)
    monkeypatch.delattr(adoption, "open_snapshot")
    shop.cli("run")


def test_what_shopify_marks_outdated_waits_until_the_mark_is_gone(shop, desk, model):
    platform = Platform(shop, "shopify")
    assert platform.run({"1": ("Wool coat", "~Baumwollmantel")}) == {}
    assert "earlier source" in desk.export()[0]["problem"]
    assert platform.run({"1": ("Wool coat", "Baumwollmantel")}) == {"1": "Baumwollmantel"}
    assert (model.sent, desk.counts()) == ([], {"approved": 1})


def test_an_adoption_that_was_cut_off_is_finished_before_anything_is_bought(
    shop, desk, model, monkeypatch, database_url
):
    shop.configure(database_url=database_url)
    titles = {name: (f"Wool {name}", f"{name} aus Wolle") for name in ("coat", "cap", "sock")}
    platform, append = Platform(shop, "magento"), reviews.append

    def append_then_fail(*arguments):
        append(*arguments)
        raise OSError("Power cut")

    platform.export(titles)
    with monkeypatch.context() as patch:
        patch.setattr(adoption, "_BATCH", 2)
        patch.setattr(reviews, "append", append_then_fail)
        shop.cli("run", expect=1)
    assert platform.run(titles) == {name: german for name, (_, german) in titles.items()}
    assert (model.sent, [len(decisions(desk, name, "name")) for name in titles]) == ([], [1, 1, 1])


def translated_copy(shop, products):
    return shop.write_products(products, "german.csv").rename(shop.path / "german.csv")


def test_a_translated_copy_is_adopted_with_its_option_values(shop, desk, model):
    shop.write_products([COAT, MUG])
    coat = COAT | {"title": "Wollmantel", "body": COAT_IN_GERMAN, "options": {"Farbe": ["Marine", "Blau"]}}
    path = translated_copy(shop, [coat, MUG | {"title": "Becher, 2 Stück"}, {"handle": "other", "title": "Anderes"}])
    header, first, second, *rest = path.read_text().splitlines()
    first, second = (
        first.replace("Marine", "Blau").replace("coat-1", "coat-2"),
        second.replace("Blau", "Marine").replace("coat-2", "coat-1"),
    )
    path.write_text("\n".join([header, first, second, *rest]))
    told = shop.cli("review", "adopt", path, "--locale", "de").stdout
    assert "5 adopted, 1 queued for review, 1 the same as the source, 1 for no field" in told
    assert "6 adopted before" in shop.cli("review", "adopt", path, "--locale", "de").stdout
    shop.cli("run")
    assert sorted(model.sent) == ["Holds tea.", "Wash at 30 degrees."]
    assert [row["Option1 Value"] for row in shop.output("de")] == ["Marine", "Blau", ""]
    assert (desk.cell("coat", BODY), desk.queue()) == (COAT_IN_GERMAN, [("mug", "Title", "needs_review")])


def test_option_values_without_a_variant_to_tie_them_are_queued(shop, desk):
    shop.write_products([COAT | {"sku": " "}])
    path = translated_copy(shop, [{"handle": "coat", "sku": " ", "options": {"Farbe": ["Blau", "Marine"]}}])
    assert "1 adopted, 2 queued" in shop.cli("review", "adopt", path, "--locale", "de").stdout
    assert [row["Option1 Value"] for row in shop.output("de")] == ["Navy", "Blue"]


def test_our_own_file_from_an_earlier_generation_is_not_adopted(shop, desk, model):
    desk.stock(MUG)
    old = (shop.path / "out/de/products.csv").rename(shop.path / "old.csv")
    model.script = lambda _, message: {key: f"{text} Ja" for key, text in model.usual_answer(message).items()}
    shop.bump("v2", "Be brief.")
    shop.cli("backfill", "--yes")
    assert "2 published by this project" in shop.cli("review", "adopt", old, "--locale", "de").stdout
    assert desk.counts() == {"translated": 2}


def test_a_platforms_export_is_adopted_only_for_the_source_that_it_names(shop, desk, platform):
    platform.export({"1": ("Wool coat", "Wollmantel"), "2": ("Stone mug", "Steinbecher")})
    path = (shop.path / "feeds" / platform.name).rename(shop.path / "last-year.csv")
    platform.export({"1": ("Wool coat", ""), "2": ("Clay mug", "")})
    assert "1 adopted, 1 queued" in shop.cli("review", "adopt", path, "--locale", "de").stdout


def test_a_file_for_other_products_or_inside_feeds_is_refused(shop, desk):
    feed = shop.write_products([COAT])
    path = translated_copy(shop, [MUG])
    assert "same product ids" in shop.cli("review", "adopt", path, "--locale", "de", expect=2).stderr
    assert "read as a feed" in shop.cli("review", "adopt", feed, "--locale", "de", expect=2).stderr
