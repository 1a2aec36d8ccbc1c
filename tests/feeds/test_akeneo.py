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


def test_a_locale_in_use_never_gets_a_blank_that_the_export_does_not_show(feed_of, caplog):
    feed = feed_of(
        "sku;name-en_US;name-de_DE;care-en_US;story-en_US\n1;Hat;;Wash cold;Since May\n2;Mug;;Rinse;\n3;Cap;;;\n"
    )
    assert written(feed) == b"sku;name-de_DE;care-de_DE\n1;HAT;WASH COLD\n2;MUG;RINSE\n"
    assert "lacks 'story-de_DE', where blank cells could clear text" in caplog.text
    assert "lacks 'care-de_DE', so products that would clear it are withheld. Add the locale" in caplog.text


def test_blanks_in_a_locale_that_the_export_lacks_are_announced(shop, caplog):
    (shop.path / "feeds/a.csv").write_text("sku;name-en_US;care-en_US\n1;Wool hat;Wash cold\n2;Tin mug;\n")
    shop.cli("run")
    assert "blank in 'care-de_DE' where the source is. Import it only if" in caplog.text
    assert len(shop.files()["de/a.csv"].splitlines()) == 3


def test_a_source_that_needs_no_translation_is_repeated_rather_than_blank(feed_of, caplog):
    feed = feed_of("sku;name-en_US;care-en_US\n1;Hat;Wash cold\n2;501;Rinse\n")
    assert written(feed).endswith(b"2;501;RINSE\n")
    assert not caplog.text


def test_what_a_person_entered_comes_back_even_if_it_fails_a_check_or_its_source_is_a_size(shop):
    header = "sku;name-en_US;name-de_DE;care-en_US;care-de_DE;fit-en_US;fit-de_DE\n"
    (shop.path / "feeds/a.csv").write_text(f"{header}1;Wool hat;;Wash at 30;Bei 40 waschen;XL;Weit\n")
    shop.cli("run")
    assert shop.files()["de/a.csv"].endswith(b";Bei 40 waschen;Weit\n")


def test_an_export_without_localized_columns_is_not_translated_in_place(feed_of):
    content = "sku;categories;enabled;family;groups;name\n1;hats;1;hats;;Hat\n"
    with pytest.raises(FeedError, match=r'(?s)would replace the source text.*format = "table"'):
        feed_of(content)
    assert texts_of(feed_of(content, format="table")) == [("1", "Hat")]
