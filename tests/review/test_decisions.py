"""Decisions stick to the source that they were made for."""

import json

import pytest

from tests.review.desk import BODY, COAT, COAT_IN_GERMAN, MUG
from tests.support.model import unaccent


def test_approval_outlives_noise_a_backfill_and_the_glossary_but_not_an_edit(shop, desk, model, database_url):
    shop.configure(database_url=database_url)
    desk.stock(COAT, MUG)
    desk.set("coat", "Title", "Wollmantel")
    assert desk.cell("coat", "Title") == "Wollmantel"
    model.reset()

    desk.stock(MUG, COAT | {"title": " Wool\u00a0 coat ", "price": "99.00"})
    shop.bump("v2", "Be brief.")
    shop.cli("backfill", "--yes")
    shop.write_glossary([("coat", "de", "Jacke")])
    shop.cli("run")
    assert desk.cell("coat", "Title") == "Wollmantel"
    assert desk.counts() == {"approved": 1, "translated": 6}
    assert "Stone mug" in model.sent
    assert "Wool coat" not in model.sent

    desk.stock(MUG, COAT | {"title": "Cotton cape"})
    assert unaccent(desk.cell("coat", "Title")) == "Cotton cape"
    assert desk.counts() == {"stale": 1, "translated": 6}
    [queued] = desk.export()
    assert queued["source"] == "Cotton cape"
    assert "Earlier source: Wool coat" in queued["problem"]

    desk.stock(MUG, COAT)
    assert desk.cell("coat", "Title") == "Wollmantel"
    assert desk.counts() == {"approved": 1, "translated": 6}
    assert "Wool coat" not in model.sent


def test_set_works_before_any_run_and_the_field_is_never_bought(shop, desk, model):
    shop.write_products([COAT])
    shop.env["OPENAI_API_KEY"] = None
    desk.set("coat", "title", "Wollmantel")
    assert (desk.cell("coat", "Title"), desk.counts()) == ("Wollmantel", {"approved": 1, "missing": 4})
    shop.env["OPENAI_API_KEY"] = "key"
    shop.cli("run")
    assert "Navy" in model.sent
    assert "Wool coat" not in model.sent


def test_a_decision_holds_for_one_field_of_one_product_in_one_locale(shop, desk):
    shop.configure(locales=["de", "fr"])
    desk.stock(COAT, COAT | {"handle": "twin"})
    machine = desk.cell("coat", "Title")
    desk.set("coat", "Title", "Wollmantel")
    assert [desk.cell("twin", "Title"), desk.cell("coat", "Title", "fr")] == [machine, machine]


def test_a_decision_follows_a_renamed_feed(shop, desk):
    desk.stock(COAT)
    desk.set("coat", "Title", "Wollmantel")
    (shop.path / "feeds/products.csv").rename(shop.path / "feeds/tuesday.csv")
    shop.cli("run")
    assert shop.output("de", "tuesday.csv")[0]["Title"] == "Wollmantel"
    desk.do("undo", "coat", "Title")
    assert unaccent(shop.output("de", "tuesday.csv")[0]["Title"]) == "Wool coat"


def test_only_the_changed_bullet_of_an_edit_is_bought(desk, model):
    desk.stock(COAT)
    desk.set("coat", BODY, COAT_IN_GERMAN)
    model.reset()
    desk.stock(COAT | {"body": COAT["body"].replace("2 kg", "3 kg")})
    assert model.sent == ["Weighs 3 kg."]
    assert unaccent(desk.cell("coat", BODY)) == COAT_IN_GERMAN.replace("Wiegt 2", "Weighs 3")
    assert desk.queue() == [("coat", BODY, "stale")]
    desk.do("approve", "coat", BODY)
    assert desk.queue() == []
    assert "Warmes Futter" in desk.cell("coat", BODY)


def test_undo_steps_back_and_the_history_keeps_everything(desk):
    desk.stock(COAT)
    machine = desk.cell("coat", "Title")
    desk.set("coat", "Title", "Wollmantel", "--who", "ann")
    desk.set("coat", "Title", "Wollmantel", "--who", "ann")
    desk.do("keep", "coat", "Title", "--who", "bo")
    seen = [desk.cell("coat", "Title")]
    for _ in range(2):
        desk.do("undo", "coat", "Title", "--who", "cy")
        seen.append(desk.cell("coat", "Title"))
    assert seen == ["Wool coat", "Wollmantel", machine]
    assert "nothing to undo" in desk.do("undo", "coat", "Title", expect=2).stderr
    decisions = json.loads(desk.do("history", "coat", "Title", "--json").stdout)["decisions"]
    assert [(one["action"], one["who"], one["undone"]) for one in decisions] == [
        ("edit", "ann", True),
        ("keep", "bo", True),
        ("undo", "cy", False),
        ("undo", "cy", False),
    ]
    assert "edit by ann, undone\n  Wollmantel" in desk.do("history", "coat", "Title").stdout


def test_reject_withdraws_the_text_and_asks_once_more_with_the_note(shop, desk, model):
    desk.stock(COAT, COAT | {"handle": "twin"})
    machine = desk.cell("coat", "Title")
    desk.do("reject", "coat", "Title", "--note", "It is an overcoat")
    assert desk.cell("coat", "Title") == "Wool coat"
    model.reset()
    model.script = lambda _, message: dict.fromkeys(message["segments"], "Wollmantel")
    shop.cli("run")
    shop.cli("run")
    assert model.sent == ["Wool coat"]
    assert "It is an overcoat" in json.dumps(model.requests)
    assert [desk.cell("coat", "Title"), desk.cell("twin", "Title")] == ["Wollmantel", machine]


def test_a_correction_reaches_every_product_and_later_ones(desk, careless):
    desk.stock(COAT, MUG)
    assert "segment 2: Wash at 30 degrees." in desk.do("history", "mug", BODY).stdout
    desk.do("correct", "mug", BODY, "--segment", 2, "--text", "Bei 60 Grad waschen.", expect=2)
    desk.do("correct", "mug", BODY, "--segment", 2, "--text", "Bei 30 Grad & sanft waschen.")
    careless.reset()
    desk.stock(COAT, MUG, {"handle": "cap", "body": "<p>Wash at 30 degrees.</p>"})
    assert all("Bei 30 Grad &amp; sanft waschen." in desk.cell(name, BODY) for name in ("coat", "mug", "cap"))
    assert (careless.sent, desk.queue()) == ([], [])
    desk.do("undo", "cap", BODY, "--segment", 1)
    assert [product for product, *_ in desk.queue()] == ["cap", "coat", "mug"]


def test_one_of_several_texts_is_chosen_by_its_source(shop, desk):
    desk.stock(COAT)
    assert "“Navy” in products.csv" in desk.set("coat", "Option1 Value", "Marine", expect=2).stderr
    assert "no text “Red”" in desk.set("coat", "Option1 Value", "Rot", "--source", "Red", expect=2).stderr
    desk.set("coat", "Option1 Value", "Blau", "--source", "blue")
    assert [unaccent(row["Option1 Value"]) for row in shop.output("de")] == ["Navy", "Blau"]


def test_one_of_several_feeds_is_chosen_by_its_name(shop, desk):
    shop.write_products([COAT | {"title": "Winter coat"}], "outlet.csv")
    desk.stock(COAT)
    desk.set("coat", "Title", "Wintermantel", expect=2)
    desk.set("coat", "Title", "Wintermantel", "--feed", "outlet.csv")
    assert shop.output("de", "outlet.csv")[0]["Title"] == "Wintermantel"
    assert desk.counts() == {"approved": 1, "translated": 9}


@pytest.mark.parametrize(
    ("product", "field", "more", "message"),
    [
        ("cot", "Title", [], "coat"),
        ("coat", "Titel", [], "Title"),
        ("coat", "Title", ["--locale", "it"], "not a locale"),
        ("coat", "Title", ["--who", " "], "name"),
    ],
)
def test_a_wrong_name_is_explained(shop, desk, product, field, more, message):
    shop.write_products([COAT])
    assert message in desk.set(product, field, "Wollmantel", *more, expect=2).stderr
    assert shop.files() == {}
