import json

import pytest

from catalog_pipeline.errors import FeedError
from tests.feeds.helpers import SAMPLES, as_csv, dicts_of, fields_of, texts_of, written

HEADER = ["Type", "Identification", "Field", "Locale", "Market", "Status", "Default content", "Translated content"]


def test_product_fields(feed_of):
    assert [field[:5] for field in fields_of(feed_of(SAMPLES["shopify.csv"]))] == [
        ("wool-hat", "Title", "", "Wool hat", "title"),
        ("wool-hat", "Body (HTML)", "", '<p>Warm, soft and "café" brown.</p>', "description"),
        ("wool-hat", "Type", "", "Hats", "category"),
        ("wool-hat", "Option1 Name", "", "Color", "label"),
        ("wool-hat", "Option1 Value", "Red", "Red", "attribute:color"),
        ("wool-hat", "Image Alt Text", "https://shop.example/a.jpg", "A red hat", "alt"),
        ("wool-hat", "Option1 Value", "Blue", "Blue", "attribute:color"),
        ("tin-mug", "Title", "", "Tin mug", "title"),
        ("tin-mug", "Body (HTML)", "", "<p>Holds 350 ml.</p>", "description"),
        ("tin-mug", "Type", "", "Mugs", "category"),
    ]


def test_an_option_linked_to_a_metafield_is_left_alone(feed_of):
    rows = dicts_of(written(feed_of(SAMPLES["shopify_new.csv"])))
    assert [(row["Option1 name"], row["Option1 value"]) for row in rows] == [
        ("Color", "red"),
        ("", "blue"),
        ("SIZE", "LARGE"),
    ]


def test_option_values_share_a_record_even_when_their_rows_lie_apart(feed_of):
    feed = feed_of("Handle,Title,Option1 Name,Option1 Value\na,Hat,Color,Navy\nb,Mug,,\na,,,Marine\n")
    *_, last = feed.records()
    assert [(field.source, field.kind, field.distinct) for field in last.fields] == [
        ("Navy", "attribute:color", True),
        ("Marine", "attribute:color", True),
    ]


def test_two_options_never_get_one_name(feed_of):
    feed = feed_of("Handle,Option1 Name,Option1 Value,Option2 Name,Option2 Value\na,Colour,Red,Paint,Matt\n")
    assert written(feed, {"Colour": "Farbe", "Paint": "farbe", "Red": "Rot"}).endswith(b"a,Colour,Rot,Paint,Matt\n")


def test_a_limit_that_the_source_exceeds_is_dropped(feed_of):
    feed = feed_of(f"URL handle,SEO title\na,{'x' * 70}\nb,{'x' * 71}\n")
    assert [field.max_length for field in fields_of(feed)] == [70, 0]


def test_tags_are_translated_on_request_and_gain_no_comma(feed_of):
    output = written(feed_of(SAMPLES["shopify.csv"], include=("tags",)), {"winter": "kalt, nass", "wool": "Wolle"})
    assert dicts_of(output)[0]["Tags"] == "kalt nass, Wolle"


def translations(*rows):
    return as_csv([HEADER, *rows])


def filled(content):
    return [(row["Identification"], row["Locale"], row["Translated content"]) for row in dicts_of(content)]


def test_translations_cover_products_options_and_collections(feed_of):
    assert texts_of(feed_of(SAMPLES["shopify_translations.csv"])) == [
        ("00123", "Wool hat"),
        ("00123", "<p>Warm, soft and café brown.</p>"),
        ("00124", "Tin mug"),
        ("PRODUCT_OPTION_VALUE/9", "Red"),
        ("COLLECTION/00123", "Winter"),
    ]


def test_only_filled_rows_are_written(feed_of):
    assert filled(written(feed_of(SAMPLES["shopify_translations.csv"]), {"Tin mug": "Becher"})) == [
        ("'00124", "de", "Becher")
    ]


def test_each_locale_gets_its_own_rows_or_else_a_copy(feed_of):
    feed = feed_of(
        translations(
            ["PRODUCT", "'1", "title", "de", "", "outdated", "Hat", "Kappe"],
            ["PRODUCT", "'1", "title", "de", "Austria", "", "Hat", "Haube"],
            ["PRODUCT", "'1", "title", "pt-BR", "", "", "Hat", "Chapéu"],
        )
    )
    assert [(one.locale, one.text, one.outdated) for one in feed.existing(["de", "pt", "fr"])] == [
        ("de", "Kappe", True),
        ("pt", "Chapéu", False),
    ]
    assert filled(written(feed, locale="de")) == [("'1", "de", "HAT")]
    assert filled(written(feed, locale="pt")) == [("'1", "pt-BR", "HAT")]
    assert written(feed, locale="zh-Hant") == translations(["PRODUCT", "'1", "title", "zh-TW", "", "", "Hat", "HAT"])


def test_an_export_for_one_market_is_filled(feed_of):
    feed = feed_of(translations(["PRODUCT", "'1", "title", "de", "Austria", "", "Hat", ""]))
    assert written(feed) == translations(["PRODUCT", "'1", "title", "de", "Austria", "", "Hat", "HAT"])


def test_a_row_with_no_locale_code_is_refused(feed_of):
    with pytest.raises(FeedError, match=r"row 2: 'german' is not a locale"):
        fields_of(feed_of(translations(["PRODUCT", "'1", "title", "German", "", "", "Hat", ""])))


def rich_text(*texts):
    link = {"type": "link", "url": "shopify://pages/care", "children": [{"type": "text", "value": texts[-1]}]}
    children = [*({"type": "text", "value": text, "bold": True} for text in texts[:-1]), link]
    return json.dumps({"type": "root", "children": [{"type": "paragraph", "children": children}]})


def test_metafields_keep_their_structure_and_machine_values(feed_of):
    values = [
        rich_text("Wash cold. ", 'See "care"'),
        '["Wool", "42"]',
        '{"unit": "kg"}',
        "gid://shopify/Image/1",
        "new",
    ]
    rows = [["METAFIELD", f"'{at}", "value", "de", "", "", value, ""] for at, value in enumerate(values)]
    assert filled(written(feed_of(translations(*rows), include=("metafield",)))) == [
        ("'0", "de", rich_text("WASH COLD. ", 'SEE "CARE"')),
        ("'1", "de", '["WOOL", "42"]'),
    ]


def test_existing_rich_text_is_adopted_by_part_or_left_alone(feed_of):
    source = rich_text("Wash", "Care")
    content = translations(
        ["METAFIELD", "'1", "value", "de", "", "", source, rich_text("Waschen", "Pflege")],
        ["METAFIELD", "'2", "value", "de", "", "", source, rich_text("Ganz anders")],
    )
    feed = feed_of(content, include=("METAFIELD.value",))
    assert [(one.product, one.item, one.text) for one in feed.existing(["de"])] == [
        ("METAFIELD/1", "#1", "Waschen"),
        ("METAFIELD/1", "#2", "Pflege"),
    ]
    assert filled(written(feed)) == [("'1", "de", rich_text("WASH", "CARE"))]
    assert filled(written(feed, {"Wash": "Waschen"})) == []
