import json

import pytest

HOODIE = {"handle": "h", "title": "Grey hoodie", "body": "<p>A warm hoodie.</p><p>Blanket (fleece), approx. 2 m</p>"}


@pytest.fixture
def translated(shop, model):
    shop.write_products([HOODIE])
    shop.cli("run")
    model.reset()
    return shop


def test_an_edit_refreshes_the_segments_that_hold_the_term_and_undoing_it_is_free(translated, model):
    before = translated.files()
    translated.write_glossary([("hoodie", "de", "Kapuzenpullover"), ("unused", "", "")])
    translated.cli("run")
    assert model.sent == ["Grey hoodie", "A warm hoodie."]
    assert json.loads(model.requests[0]["messages"][1]["content"])["terms"] == {"hoodie": "Kapuzenpullover"}
    assert translated.output("de")[0]["Title"] == "Gréy Kapuzenpullover"
    assert translated.files()["fr/products.csv"] == before["fr/products.csv"]
    model.reset()
    translated.write_glossary([])
    translated.cli("run")
    assert (translated.files(), model.requests) == (before, [])
    history = json.loads(translated.cli("glossary", "Hoodie", "--json").stdout)
    assert [revision["change"] for revision in history] == ["added", "removed"]


def test_the_earlier_output_stands_while_a_refresh_is_pending(translated, model):
    before = translated.files()
    translated.write_glossary([("hoodie", "de", "Kapuzenpullover")])
    model.faults = {"quota": 1}
    translated.cli("run", expect=1)
    assert translated.files() == before
    model.faults = {}
    translated.cli("run")
    assert "Kapuzenpullover" in translated.output("de")[0]["Title"]


def test_terms_beside_punctuation_reach_the_request(translated, model):
    translated.write_glossary([("approx.", "de", "ca."), ("fleece", "de", "Vlies")])
    translated.cli("run")
    assert json.loads(model.requests[0]["messages"][1]["content"])["terms"] == {"approx.": "ca.", "fleece": "Vlies"}


@pytest.mark.parametrize(("reply", "passes"), [("Grauer Hoodie", False), ("Des grauen Kapuzenpullovers", True)])
def test_an_absent_rendering_is_held_and_an_inflected_one_is_not(shop, model, reply, passes):
    shop.write_products([{"handle": "h", "title": "Grey hoodie"}])
    shop.write_glossary([("hoodie", "de", "Kapuzenpullover")])
    model.script = lambda *_: {"1": reply}
    shop.cli("run", "--locale", "de")
    assert shop.output("de")[0]["Title"] == (reply if passes else "Grey hoodie")
    assert passes or "Kapuzenpullover" in str(json.loads(model.requests[1]["messages"][1]["content"])["corrections"])


def test_the_brand_is_kept_and_a_term_can_be_limited_to_a_kind(shop):
    (shop.path / "glossary.csv").write_text("term,locale,translation,kind\nMint,,,title\n")
    shop.write_products(
        [{"handle": "b", "title": "Alpina Mint board", "vendor": "Alpina", "options": {"Color": ["Mint"]}}]
    )
    shop.cli("run")
    row = shop.output("de")[0]
    assert (row["Title"], row["Option1 Value"]) == ("Alpina Mint bóárd", "Mínt")


def test_a_regional_locale_pays_only_where_its_own_terms_apply(translated, model):
    translated.configure(locales=["de", "de-AT"], reuse={"de-AT": "de"})
    translated.write_glossary([("Blanket", "de-AT", "Tuchent")])
    translated.cli("run")
    assert model.sent == ["Blanket (fleece), approx. 2 m"]
    austrian, german = translated.output("de-AT")[0], translated.output("de")[0]
    assert austrian["Title"] == german["Title"]
    assert ("Tuchent" in austrian["Body (HTML)"], "Tuchent" in german["Body (HTML)"]) == (True, False)
