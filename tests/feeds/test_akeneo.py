import pytest

from catalog_pipeline.errors import FeedError
from tests.feeds.helpers import SAMPLES, fields_of, rows_of, texts_of, written

SAMPLE = SAMPLES["akeneo.csv"]


def test_writes_the_id_and_the_text_columns_in_the_target_locale(feed_of):
    assert rows_of(written(feed_of(SAMPLE), locale="sv"), ";") == [
        ["sku", "name-sv_SE", "description-sv_SE-mobile"],
        ["00123", "WOOL HAT", "WARM, SOFT AND CAFÉ BROWN."],
        ["00124", "TIN MUG", "HOLDS 350 ML."],
    ]


def test_a_cell_without_a_translation_never_clears_what_akeneo_holds(feed_of):
    feed = feed_of(
        "code;name-en_GB;name-de_CH;care-en_GB;care-de_CH\na;Hat;;Wash cold;Kalt\nb;Mug;;;Spülen\nc;Cap;;;\n"
    )
    assert [one[:5] for one in feed.existing(["de"])] == [
        ("a", "care-en_GB", "", "de", "Kalt"),
        ("b", "care-en_GB", "", "de", "Spülen"),
    ]
    titles = {"Hat": "Hut", "Mug": "Becher"}
    assert written(feed, titles) == "code;name-de_CH;care-de_CH\na;Hut;Kalt\nb;Becher;Spülen\n".encode()
    assert written(feed, titles, "fr") == b"code;name-fr_FR;care-fr_FR\nb;Becher;\n"


def test_codes_images_and_units_are_not_text(feed_of):
    content = "sku;fit-en_US;photo-en_US;size-en_US;size-en_US-unit;name-en_US\n1;slim,tall;files/a b.jpg;4;Inch;hat\n"
    assert texts_of(feed_of(content)) == [("1", "hat")]
    assert texts_of(feed_of(content, include=("fit-en_US",))) == [("1", "slim,tall"), ("1", "hat")]


def test_an_escaped_line_break_stays_escaped(feed_of):
    feed = feed_of("sku;description-en_US\n1;Warm\\nsoft\n")
    assert texts_of(feed) == [("1", "Warm\nsoft")]
    assert written(feed).endswith(b"1;WARM\\nSOFT\n")


def test_option_labels_keep_both_parts_of_their_id(feed_of):
    feed = feed_of("code;attribute;label-en_US\nred;color;Red\nred;wine;Red wine\n")
    assert written(feed) == b"attribute;code;label-de_DE\ncolor;red;RED\nwine;red;RED WINE\n"


def test_a_file_without_the_source_locale_names_those_it_has(feed_of):
    with pytest.raises(FeedError, match=r"(?s)the locales are 'en_US', 'de_DE'.*source_locale = \"en-US\""):
        fields_of(feed_of(SAMPLE, locale="fr"))


def test_the_source_columns_are_never_the_target(feed_of):
    with pytest.raises(FeedError, match="would replace the source text"):
        written(feed_of(SAMPLE), locale="en-US")
