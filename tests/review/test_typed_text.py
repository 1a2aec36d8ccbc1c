"""What people type is checked, and never changed."""

import json

import pytest

from catalog_pipeline.review.deciding import ChecksFailedError, check_text, decide
from tests.review.desk import BODY, COAT, COAT_IN_GERMAN


@pytest.mark.parametrize(
    ("field", "text", "check"),
    [
        (BODY, COAT_IN_GERMAN.replace("2 kg", "3 kg"), "number"),
        (BODY, COAT_IN_GERMAN.replace("</b>", ""), "markup"),
        (BODY, COAT_IN_GERMAN.replace("<b>", "<b onclick='go()'>"), "markup"),
        ("Title", "Mantel <img src=x onerror=go()>", "markup"),
        ("Title", "Wolljacke", "glossary"),
        ("Title", "=Mantel(A1)", "formula"),
        ("SEO Title", "Mantel aus reiner Wolle für kalte Tage, lange Abende und weite Wege im Winter", "length"),
    ],
)
def test_failing_text_is_saved_only_with_a_recorded_override(shop, desk, field, text, check):
    shop.write_glossary([("coat", "de", "Mantel")])
    shop.write_products([COAT | {"seo_title": "A coat of pure wool for cold days and long walks in winter"}])
    assert f"{check}: " in desk.set("coat", field, text, expect=2).stderr
    assert "approved" not in desk.counts()
    desk.set("coat", field, text, "--override")
    assert desk.cell("coat", field).strip() == text
    [decision] = json.loads(desk.do("history", "coat", field, "--json").stdout)["decisions"]
    assert any(violation.startswith(check) for violation in decision["violations"])


def test_markup_is_checked_even_where_the_model_is_trusted_with_it(shop, desk):
    shop.configure(checks={"disable": ["language", "markup"]})
    shop.write_products([COAT])
    assert "markup: " in desk.set("coat", "Title", "Mantel<script>go()</script>", expect=2).stderr


def test_numbers_may_not_swap_lines(shop, desk):
    shop.write_products([{"handle": "kit", "body": "<p>Comes with 2 cups.</p><p>Comes with 6 forks.</p>"}])
    assert "number: " in desk.set("kit", BODY, "<p>Mit 6 Tassen.</p><p>Mit 2 Gabeln.</p>", expect=2).stderr


def test_typed_text_is_not_reformatted(shop, desk):
    shop.write_products([{"handle": "jug", "title": "Jug, 1,500 ml"}])
    desk.set("jug", "Title", "Krug,  1500\u00a0ml")
    assert desk.cell("jug", "Title") == "Krug,  1500\u00a0ml"


@pytest.mark.parametrize(
    ("text", "cause"), [(" ", "empty"), ("Man\0tel", "U+0000"), ("Mantel " * 9999, "limit")], ids=len
)
def test_no_override_saves_what_a_feed_cannot_hold(shop, desk, text, cause):
    shop.write_products([COAT])
    assert cause in desk.set("coat", "Title", text, "--override", expect=2).stderr


def test_two_values_or_names_of_options_may_not_read_the_same(shop, desk):
    shop.write_products([COAT | {"options": {"Color": ["Navy", "Blue"], "Shade": ["Dark"]}}])
    desk.set("coat", "Option1 Value", "Blau", "--source", "Navy")
    assert "distinct: " in desk.set("coat", "Option1 Value", "blau", "--source", "Blue", expect=2).stderr
    desk.set("coat", "Option2 Value", "Blau")
    desk.set("coat", "Option1 Name", "Farbe")
    assert "distinct: " in desk.set("coat", "Option2 Name", "Farbe", expect=2).stderr


def test_a_rejected_or_missing_translation_is_not_approved_as_it_is(shop, desk, careless):
    shop.write_products([COAT])
    assert "no translation yet" in desk.do("approve", "coat", "Title", expect=2).stderr
    shop.cli("run")
    assert "number: " in desk.do("approve", "coat", BODY, expect=2).stderr


def test_segments_are_plain_text_between_their_markers(desk):
    desk.stock(COAT)
    rest = ["Wiegt 2 kg.", "Bei 30 Grad waschen."]
    with desk.open("coat", BODY) as field:
        assert [one.check for one in check_text(*field, segments=["Warmes <1>Merino.", *rest])] == ["markup"]
        with pytest.raises(ChecksFailedError):
            decide(*field, "edit", who="ann", segments=["Warmes <1>Merino.", *rest], override=True)
        saved = decide(*field, "edit", who="ann", segments=["Warm & <1>weich</1> <i>.", *rest], override=True)
    assert saved.text.startswith("<ul><li>Warm &amp; <b>weich</b> &lt;i&gt;.</li>")
