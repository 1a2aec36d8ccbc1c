from tests.feeds.helpers import SAMPLES, dicts_of, fields_of, rows_of, texts_of, written

SAMPLE = SAMPLES["magento.csv"]


def test_writes_store_view_rows_with_untranslated_cells_blank(feed_of):
    assert rows_of(written(feed_of(SAMPLE), {"Wool hat": "Chapéu"}, "pt-BR")) == [
        ["sku", "store_view_code", "attribute_set_code", "product_type", "url_key", "name", "description"],
        ["00123", "pt_br", "Default", "simple", "wool-hat", "Chapéu", ""],
    ]


def test_a_store_view_keeps_its_own_url_key(feed_of):
    assert [row["url_key"] for row in dicts_of(written(feed_of(SAMPLE), locale="it"))] == ["cappello", "tin-mug"]


def test_a_blank_url_key_is_not_rebuilt_from_the_translation(feed_of):
    output = written(feed_of("sku,store_view_code,name,url_key\n1,,Café mug,\n"), lambda source: "Becher")
    assert dicts_of(output)[0]["url_key"] == "cafe-mug"


def test_settings_map_locales_to_store_views(feed_of):
    feed = feed_of(SAMPLE.replace(b",it,", b",italy,"), locale_codes={"it": "italy"})
    assert [one[:5] for one in feed.existing(["it", "de"])] == [("00123", "name", "", "it", "Cappello di lana")]
    assert {row["store_view_code"] for row in dicts_of(written(feed, locale="it"))} == {"italy"}


def test_the_default_row_is_the_source_wherever_it_stands(feed_of):
    feed = feed_of("sku,store_view_code,name\nHAT,de,Hut\nmug,default,Mug\nhat,,Hat\n,fr,Chapeau\nmug,de,Becher\n")
    assert texts_of(feed) == [("mug", "Mug"), ("hat", "Hat")]
    assert [(one.product, one.text) for one in feed.existing(["de", "fr"])] == [
        ("hat", "Hut"),
        ("hat", "Chapeau"),
        ("mug", "Becher"),
    ]


def test_a_store_view_can_be_the_source(feed_of):
    feed = feed_of(SAMPLE, locale="it", locale_codes={"it": "it"})
    assert [field.source for field in fields_of(feed)][:2] == ["Cappello di lana", "<p>Warm, soft and café brown.</p>"]


def test_the_store_view_that_holds_the_source_is_never_overwritten(feed_of):
    assert dicts_of(written(feed_of("sku,store_view_code,name,price\n1,uk,Hat,9\n"), locale="uk")) == []


def test_our_own_output_is_not_taken_for_source_text(feed_of):
    assert fields_of(feed_of(written(feed_of(SAMPLE)))) == []
    assert texts_of(feed_of("sku,store_view_code,name\n1,en_gb,Hat\n")) == [("1", "Hat")]
