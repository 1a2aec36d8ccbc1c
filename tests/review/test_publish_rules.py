"""The `[[publish]]` settings."""

from tests.review.desk import BODY, COAT, COAT_IN_GERMAN, MUG
from tests.support.model import unaccent

CAP = {"handle": "cap", "title": "Wool cap"}


def test_approved_only_holds_for_its_locale_and_kind(shop, desk):
    shop.configure(locales=["de", "fr"], publish=[{"locales": ["de"], "kinds": ["title"], "approved_only": True}])
    desk.stock(MUG)
    machine = desk.cell("mug", "Title", "fr")
    assert desk.cell("mug", "Title") == "Stone mug" != machine
    assert desk.cell("mug", BODY) == desk.cell("mug", BODY, "fr") != MUG["body"]
    assert [(row["locale"], row["translation"]) for row in desk.export()] == [("de", machine)]
    desk.do("approve", "mug", "Title")
    assert desk.cell("mug", "Title") == machine
    desk.stock(MUG | {"title": "Clay mug"})
    assert (desk.cell("mug", "Title"), desk.queue()) == ("Clay mug", [("mug", "Title", "stale")])


def test_a_later_rule_overrides_an_earlier_one(shop, desk):
    shop.configure(publish=[{"approved_only": True}, {"kinds": ["attribute"], "approved_only": False}])
    desk.stock(COAT)
    assert [field for _, field, _ in desk.queue()] == [BODY, "Option1 Name", "Title"]


def test_the_segment_the_field_or_the_product_is_held_back(shop, desk, careless):
    desk.stock(COAT, CAP)
    assert unaccent(desk.cell("coat", BODY)) == COAT["body"] != desk.cell("coat", BODY)
    careless.reset()

    shop.configure(publish=[{"hold": "field"}])
    shop.cli("run")
    assert desk.cell("coat", BODY) == COAT["body"]
    assert desk.cell("coat", "Title") != COAT["title"]

    shop.configure(publish=[{"hold": "product"}])
    shop.cli("run")
    assert [row["Handle"] for row in shop.output("de")] == ["cap"]
    assert shop.status()["withheld"] == {"de": {"products": 1, "examples": ["coat"]}}

    desk.set("coat", BODY, COAT_IN_GERMAN)
    assert [row["Handle"] for row in shop.output("de")] == ["coat", "coat", "cap"]
    assert careless.sent == []


def test_a_product_waits_for_its_approvals(shop, desk):
    shop.configure(publish=[{"approved_only": True, "hold": "product"}])
    desk.stock(CAP, MUG)
    desk.do("approve", "mug", "Title")
    desk.do("keep", "cap", "Title")
    assert [row["Handle"] for row in shop.output("de")] == ["cap"]
