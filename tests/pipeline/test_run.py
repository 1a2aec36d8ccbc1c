"""The promises of a daily run, through the command and the real openai client."""

import json

import pytest

from tests.support.model import unaccent

BODY = (
    "<p>Holds <b>750 ml</b> of water.</p>\n"
    + '<ul><li>Dishwasher safe</li><li>See the <a href="/care">care guide</a></li></ul>'
)
KETTLE = {"handle": "kettle", "title": "Steel kettle", "body": BODY, "type": "Kitchen", "sku": "007"}
FLASK = {"handle": "flask", "title": "Steel flask", "body": "<ul><li>Dishwasher safe</li></ul>", "type": "Outdoor"}


@pytest.fixture
def translated(shop, model):
    shop.write_products([KETTLE, FLASK])
    shop.cli("run")
    model.reset()
    return shop


def test_only_text_cells_change_and_a_shared_block_is_sent_once(shop, model):
    feed = shop.write_products([KETTLE, FLASK])
    result = shop.cli("run")
    assert unaccent(shop.files()["de/products.csv"].decode()) == feed.read_bytes().decode()
    assert shop.output("fr")[0]["Title"] == "Stéél kéttlé"
    assert model.sent.count("Dishwasher safe") == 2  # Once for each locale.
    assert not any("<li>" in text or "href" in text for text in model.sent)
    assert f"{model.counts['tokens_in']:,} tokens in" in result.stdout
    expected = {"fields": 6, "translated": 6, "approved": 0, "stale": 0, "needs_review": 0, "missing": 0}
    assert shop.status()["locales"] == {"de": expected, "fr": expected}


def test_a_noisy_upload_costs_nothing_needs_no_key_and_publishes_its_prices(translated, model):
    noisy = KETTLE | {"title": " Steel\u00a0 kettle ", "body": BODY.replace("of water", "of  water"), "price": "12.50"}
    translated.write_products([FLASK, noisy])
    translated.env["OPENAI_API_KEY"] = None
    assert "12 reused" in translated.cli("run").stdout
    assert model.requests == []
    row = translated.output("de")[1]
    assert (row["Title"].strip(), row["Variant Price"]) == ("Stéél kéttlé", "12.50")


def test_an_edit_sends_its_own_block_only(translated, model):
    translated.write_products([KETTLE | {"body": BODY.replace("750", "900")}, FLASK])
    translated.cli("run")
    assert model.sent == ["Holds <1>900 ml</1> of water."] * 2


def test_a_product_leaves_the_output_and_returns_for_free(translated, model):
    before = translated.files()
    translated.write_products([FLASK])
    assert "shrunk from 2 to 1" in translated.cli("run").stderr
    assert [row["Handle"] for row in translated.output("de")] == ["flask"]
    translated.write_products([KETTLE, FLASK])
    translated.cli("run")
    assert (translated.files(), model.requests) == (before, [])


def test_the_translation_of_an_older_source_is_never_served(translated, model):
    model.faults = {"quota": 1}
    translated.write_products([KETTLE | {"body": BODY.replace("750", "900")}, FLASK])
    translated.cli("run", expect=1)
    body = translated.output("de")[0]["Body (HTML)"]
    assert body.startswith("<p>Holds <b>900 ml</b> of water.</p>")
    assert "Díshwáshér sáfé" in body


def test_a_deleted_or_damaged_output_is_written_again(translated):
    before = translated.files()
    (translated.path / "out/de/products.csv").unlink()
    (translated.path / "out/fr/products.csv").write_text("damaged")
    translated.cli("run")
    assert translated.files() == before


def test_feeds_share_translations_and_a_removed_feed_is_withdrawn(translated, model):
    second = translated.write_products([KETTLE], "outlet.csv")
    translated.cli("run")
    assert (translated.output("de", "outlet.csv")[0]["Title"], model.requests) == ("Stéél kéttlé", [])
    second.unlink()
    assert "Deleted out/de/outlet.csv" in translated.cli("run").stdout
    assert list(translated.files()) == ["de/products.csv", "fr/products.csv"]
    assert translated.status()["locales"]["de"]["fields"] == 6


def test_a_feed_with_nothing_to_translate_says_so_and_is_published(shop, model):
    feed = shop.write_products([{"handle": "a", "title": "{{ name }}"}])
    summary = shop.cli("run").stdout
    assert "No field holds words" in summary
    assert "Published 2 files" in summary
    assert (shop.files()["de/products.csv"], model.requests) == (feed.read_bytes(), [])


def test_one_locale_can_be_run_alone(shop):
    shop.write_products([KETTLE])
    shop.cli("run", "--locale", "DE")
    assert list(shop.files()) == ["de/products.csv"]
    assert shop.status()["locales"]["fr"]["missing"] == 3
    assert "Choose from 'de', 'fr'" in shop.cli("run", "--locale", "it", expect=2).stderr


def test_an_option_value_is_keyed_by_its_option(shop, model):
    shop.write_products(
        [{"handle": "a", "title": "Fizzy drink", "options": {"Color": ["Orange"], "Flavor": ["Orange"]}}]
    )
    shop.cli("run", "--locale", "de")
    assert model.sent.count("Orange") == 2
    assert {"option color", "option flavor"} <= set(json.loads(model.requests[0]["messages"][1]["content"])["fields"])


def test_option_values_that_would_read_the_same_stay_apart(shop, model):
    shop.write_products([{"handle": "a", "title": "Shirt", "options": {"Color": ["Purple", "Violet"]}}])
    twins = {"Purple": "Lila", "Violet": "Lila"}
    model.script = lambda _, message: {name: twins.get(text, text) for name, text in message["segments"].items()}
    shop.cli("run", "--locale", "de")
    assert [row["Option1 Value"] for row in shop.output("de")] == ["Lila", "Violet"]
    assert shop.status()["locales"]["de"]["needs_review"] == 1
    assert "also “Lila”" in shop.cli("explain", "--product", "a", "--field", "Option1 Value", "--locale", "de").stdout


def test_the_formatter_writes_copied_numbers_for_the_locale(shop):
    shop.write_products([{"handle": "a", "title": "Kettle of 1.5 L with 1,299 W and Bluetooth 5.3"}])
    shop.cli("run", "--locale", "de")
    assert unaccent(shop.output("de")[0]["Title"]) == "Kettle of 1,5 L with 1.299 W and Bluetooth 5.3"


def test_a_text_that_is_too_long_is_asked_for_again_and_never_cut(shop, model):
    shop.configure(feeds={"*": {"max_length": {"title": 20}}})
    shop.write_products([{"handle": "a", "title": "Steel kettle"}, {"handle": "b", "title": "Steel flask"}])

    def wordy(_, message):
        short = {name for name in message.get("limits", ()) if "kettle" in message["segments"][name]}
        return {name: "Stahlkessel" if name in short else "Gefäß aus rostfreiem Stahl" for name in message["segments"]}

    model.script = wordy
    shop.cli("run", "--locale", "de")
    assert [row["Title"] for row in shop.output("de")] == ["Stahlkessel", "Steel flask"]
    assert shop.status()["locales"]["de"]["needs_review"] == 1
    model.reset()
    shop.cli("run", "--locale", "de")
    assert model.requests == []


def test_a_feed_in_a_target_language_is_copied(shop, model):
    shop.configure(feeds={"products.csv": {"source_locale": "de"}})
    feed = shop.write_products([{"handle": "a", "title": "Kessel aus Stahl"}])
    shop.cli("run")
    assert shop.files()["de/products.csv"] == feed.read_bytes()
    assert ["German to French" in body["messages"][0]["content"] for body in model.requests] == [True]


def test_the_language_check_holds_a_reply_that_was_not_translated(shop, model):
    shop.configure(checks=None)
    text = "This kettle is made of steel and keeps your water hot for the whole day."
    shop.write_products([{"handle": "a", "title": "X1", "body": text}])
    model.script = lambda _, message: message["segments"]
    shop.cli("run", "--locale", "de")
    assert list(shop.status()["violations"][0]["checks"]) == ["language"]
    model.reset()
    shop.configure(checks={"disable": ["language"]})
    shop.cli("run", "--locale", "de")
    assert (shop.status()["locales"]["de"]["needs_review"], model.requests) == (0, [])


def test_a_stored_translation_that_fails_a_newer_check_is_bought_again(shop, model):
    shop.configure(checks={"disable": ["language", "number"]})
    shop.write_products([{"handle": "a", "title": "Set of 3 bowls"}])
    model.faults = {"digit": 1}
    shop.cli("run", "--locale", "de")
    assert "6" in shop.output("de")[0]["Title"]
    model.faults = {}
    shop.configure(checks={"disable": ["language"]})
    shop.cli("run", "--locale", "de")
    assert unaccent(shop.output("de")[0]["Title"]) == "Set of 3 bowls"
    assert shop.status()["locales"]["de"]["translated"] == 1


def test_a_bare_metric_measure_is_sent_only_where_its_symbol_differs(shop, model):
    shop.configure(locales=["de", "ru"])
    shop.write_products([{"handle": "a", "title": "X1", "options": {"Size": ["167.5mm"]}}])
    shop.cli("run")
    assert (shop.output("de")[0]["Option1 Value"], model.sent.count("167.5mm")) == ("167,5mm", 1)


def test_dimensions_after_a_label_are_formatted_without_being_sent(shop, model):
    shop.write_products([{"handle": "a", "title": "X1", "body": "<p>Top: 120.5 x 60 cm</p><p>Top: 90-95cm</p>"}])
    shop.cli("run", "--locale", "de")
    assert shop.output("de")[0]["Body (HTML)"] == "<p>Tóp: 120,5 x 60 cm</p><p>Tóp: 90-95cm</p>"
    assert model.sent == ["Top:"]


def test_a_translation_too_long_for_an_excel_cell_is_queued(shop, model):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["sku", "description"], ["a", "<p>Warm wool</p>" * 2000]):
        book.active.append(row)
    book.save(shop.path / "feeds/supplier.xlsx")
    model.script = lambda _, message: dict.fromkeys(message["segments"], "Warme Wolle")
    shop.cli("run", "--locale", "de")
    assert shop.status()["locales"]["de"]["needs_review"] == 1


@pytest.mark.parametrize("second_process_works", [True, False])
def test_a_second_process_writes_the_same_files(shop, monkeypatch, second_process_works):
    from catalog_pipeline.publish import publishing, second_process

    shop.configure(locales=["de", "fr", "es", "it"])
    shop.write_products([KETTLE, FLASK])
    shop.cli("run")
    expected, written_here, write_drafts = shop.files(), [], publishing._write_drafts

    def watched(catalog, stored, feed, outputs, *rest):
        written_here.extend(output.locale for output in outputs)
        write_drafts(catalog, stored, feed, outputs, *rest)

    monkeypatch.setattr(publishing, "_write_drafts", watched)
    monkeypatch.setattr(second_process, "_WORTHWHILE_BYTES", 1)
    monkeypatch.setattr(second_process.os, "cpu_count", lambda: 2)
    if not second_process_works:
        monkeypatch.setattr(second_process, "__name__", "no_such_module")
    shop.write_products([KETTLE | {"price": "77.00"}, FLASK | {"price": "77.00"}])
    assert "Published 4 files" in shop.cli("run").stdout
    assert shop.files() == {name: content.replace(b"10.00", b"77.00") for name, content in expected.items()}
    assert len(written_here) == (2 if second_process_works else 4)
