"""Feeds through `inspect` and `run`."""

import json

import pytest

from tests.feeds.helpers import SAMPLES

GERMAN = "Art.-Nr.;Beschreibung;Preis\n" + "".join(
    f"{at};Diese warme Mütze ist aus reiner Wolle und hält auch im tiefsten Winter die Ohren warm.;9,90\n"
    for at in range(3)
)


def add_feed(shop, name, content):
    (shop.path / "feeds" / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def test_inspect_describes_the_job_and_spends_nothing(shop, model):
    add_feed(shop, "a.csv", GERMAN)
    report = json.loads(shop.cli("inspect", "a.csv", "--json").stdout)
    assert (report["format"], report["id"], report["translated"]) == ("table", ["Art.-Nr."], ["Beschreibung"])
    assert (report["products"], report["fields"], report["segments"], report["distinct_segments"]) == (3, 3, 3, 1)
    assert 15 < report["tokens"] < 30
    assert 'the source locale is en. If so, set source_locale = "de"' in shop.cli("inspect", "feeds/a.csv").stdout
    assert not model.requests
    assert not (shop.path / ".catalog").exists()


def test_inspect_follows_the_settings_and_works_without_them(shop):
    add_feed(shop, "a.csv", GERMAN.encode("cp1252"))
    shop.configure(feeds={"*.csv": {"encoding": "cp1252", "source_locale": "de"}})
    assert "seems to be de, which is the source locale" in shop.cli("inspect", "a.csv").stdout
    (shop.path / "catalog.toml").unlink()
    assert 'encoding = "cp1252"' in shop.cli("inspect", "feeds/a.csv", expect=2).stderr
    assert "is not a file" in shop.cli("inspect", "b.csv", expect=2).stderr


def test_inspect_and_run_refuse_a_repeated_id_with_different_text(shop):
    add_feed(shop, "a.csv", "sku,name\n1,Wool hat\n2,Tin mug\n2,Tin mug\n1,Straw hat\n")
    for command in (["inspect", "a.csv"], ["run"]):
        assert "a.csv, row 5: '1'" in shop.cli(*command, expect=2).stderr


def test_a_bad_feed_keeps_its_output_and_holds_back_no_other(shop):
    add_feed(shop, "a.xml", SAMPLES["google_rss.xml"])
    shop.cli("run")
    published = shop.files()["de/a.xml"]
    add_feed(shop, "a.xml", SAMPLES["google_rss.xml"][:-100])
    add_feed(shop, "b.csv", SAMPLES["supplier.csv"])
    add_feed(shop, "~$b.xlsx", "locked")
    assert "a.xml, line " in shop.cli("run", expect=2).stderr
    assert shop.files()["de/a.xml"] == published
    assert shop.output("de", "b.csv")[0]["Product name"] == "Wóól hát"


def test_values_that_come_out_alike_stay_distinct_in_parent_and_variation(shop):
    shop.write_glossary([("Red", "de", "Bunt"), ("Blue, dark", "de", "Bunt")])
    add_feed(shop, "a.csv", SAMPLES["woocommerce.csv"].replace(b'"Red, Blue\\, dark"', b'"Blue\\, dark, Red"'))
    shop.cli("run")
    variation, parent, _ = shop.output("de", "a.csv")
    blue, red = parent["Attribute 1 value(s)"].rsplit(", ", 1)
    assert blue != red == variation["Attribute 1 value(s)"] == parent["Attribute 1 default"]


def test_a_google_item_with_a_refused_title_is_reported(shop, model):
    def spoil(body, message):
        answer = json.dumps(model.usual_answer(message), ensure_ascii=False)
        return json.loads(answer.replace("Tín múg", "Tín múg 7"))

    model.script = spoil
    add_feed(shop, "a.tsv", SAMPLES["google.tsv"])
    shop.cli("run")
    assert [line[:5] for line in shop.files()["de/a.tsv"].splitlines()[1:]] == [b"00123"]
    assert shop.status()["withheld"]["de"]["products"] == 1


@pytest.mark.parametrize("name", SAMPLES)
def test_a_corrected_output_can_be_adopted(shop, name):
    shop.configure(locales=["de"])
    add_feed(shop, name, SAMPLES[name])
    shop.cli("run")
    corrected = shop.files()[f"de/{name}"].replace("Tín múg".encode(), b"Blechbecher")
    (shop.path / name).write_bytes(corrected)
    shop.cli("review", "adopt", name, "--locale", "de")
    shop.cli("run")
    assert b"Blechbecher" in corrected
    assert shop.files()[f"de/{name}"] == corrected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("magento.csv", SAMPLES["magento.csv"] + b"00124,de,,,,Blechbecher\n"),
        ("akeneo.csv", SAMPLES["akeneo.csv"].replace(b"Tin mug;", b"Tin mug;Blechbecher")),
        ("shopify.csv", SAMPLES["shopify_translations.csv"].replace(b"Tin mug,", b"Tin mug,Blechbecher")),
    ],
    ids=["magento", "akeneo", "shopify"],
)
def test_a_translation_in_the_file_is_kept_and_not_paid_for(shop, model, name, content):
    shop.configure(locales=["de"])
    add_feed(shop, name, content)
    shop.cli("run")
    assert b"Blechbecher" in shop.files()[f"de/{name}"]
    assert "Wool hat" in model.sent
    assert "Tin mug" not in model.sent


def test_a_shopify_row_that_contradicts_its_product_is_named(shop):
    add_feed(shop, "a.csv", "Handle,Title,Option1 Value\nhat,Wool hat,Red\nhat,,Blue\nhat,Straw hat,Tan\n")
    assert "a.csv, row 4: 'hat' repeats row 2" in shop.cli("run", expect=2).stderr
