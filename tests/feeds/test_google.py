import io
from xml.etree import ElementTree

import pytest

from tests.feeds.helpers import SAMPLES, fields_of, texts_of, written

G = "{http://base.google.com/ns/1.0}"
NAMES = ["google.tsv", "google_rss.xml", "google_atom.xml"]


def rss(item, declaration=""):
    return f'{declaration}<rss xmlns:g="{G[1:-1]}"><channel><item><g:id>1</g:id>{item}</item></channel></rss>'


@pytest.mark.parametrize("name", NAMES)
def test_an_item_without_a_translated_title_is_withheld(feed_of, name):
    feed, output = feed_of(SAMPLES[name], name), io.BytesIO()
    with feed.writer("de", output) as writer:
        kept = [
            writer.write(record, [{"Tin mug": "Becher"}.get(field.source) for field in record.fields])
            for record in feed.records()
        ]
    assert kept == [False, True]
    assert {product for product, _ in texts_of(feed_of(output.getvalue(), name))} == {"00124"}


@pytest.mark.parametrize("name", NAMES)
def test_limits_hold_even_where_the_source_exceeds_them(feed_of, name):
    fields = fields_of(feed_of(SAMPLES[name].replace(b"Wool hat", b"hat " * 50), name))
    assert [field.max_length for field in fields[:2]] == [150, 5000]


def test_tab_separated_cells_stay_on_one_line(feed_of):
    output = written(feed_of(SAMPLES["google.tsv"], "a.tsv"), lambda source: 'A\t12"\r\nhat')
    assert output.splitlines()[1].startswith(b'00123\tA 12" hat\tA 12" hat\thttps://shop.example/hat\t')


def test_highlights_stay_as_many(feed_of):
    feed = feed_of('id\tlink\ttitle\tproduct_highlight\n1\t\tHat\tWarm, "Soft, light"\n', "a.txt")
    output = written(feed, {"Hat": "Hut", "Warm": "Warm, dick", "Soft, light": "Weich"})
    assert texts_of(feed_of(output, "a.txt")) == [("1", "Hut"), ("1", "Warm, dick"), ("1", "Weich")]


def test_repeated_attributes_are_told_apart(feed_of):
    item = "<title>Hat</title><g:title>Hat</g:title><g:product_type>Hats</g:product_type>"
    feed = feed_of(rss(item + "<g:product_type>Sale</g:product_type>"), "a.xml")
    assert [field[1:4] for field in fields_of(feed)] == [
        *[("title", "", "Hat")] * 2,
        ("product_type", "", "Hats"),
        ("product_type", "Sale", "Sale"),
    ]


def test_generated_text_is_declared_on_request(feed_of):
    output = written(feed_of(SAMPLES["google_rss.xml"], "a.xml", ai_label=True))
    item = ElementTree.fromstring(output).find("channel/item")
    assert item.find(f"{G}title") is None
    assert [part.text for part in item.find(f"{G}structured_title")] == ["trained_algorithmic_media", "WOOL HAT"]
    assert texts_of(feed_of(output, "a.xml"))[:2] == [("00123", "WOOL HAT"), ("00123", "WARM, SOFT & CAFÉ BROWN.")]

    output = written(feed_of(SAMPLES["google.tsv"], "a.tsv", ai_label=True), {"Tin mug": 'Becher 4"'})
    header, row = (line.split("\t")[:3] for line in output.decode().splitlines())
    assert header == ["id", "structured_title", "structured_description"]
    assert row == ["00124", 'trained_algorithmic_media:"Becher 4"""', 'default:"Holds 350 ml."']
    assert texts_of(feed_of(output, "a.tsv"))[0] == ("00124", 'Becher 4"')


def test_the_declared_encoding_is_read_and_corrected(feed_of):
    content = rss("<title>Café</title>", '\n<?xml version="1.0" encoding="ISO-8859-1"?>').encode("latin-1")
    feed = feed_of(content, "a.xml")
    assert texts_of(feed) == [("1", "Café")]
    assert ElementTree.fromstring(written(feed, lambda source: "咖啡")).findtext("channel/item/title") == "咖啡"


def test_html_written_as_elements_stays_well_formed(feed_of):
    feed = feed_of(rss("<description>A <b>warm</b> hat</description>"), "a.xml")
    assert texts_of(feed) == [("1", "A <b>warm</b> hat")]
    assert b">Ein <b>Hut</b><" in written(feed, lambda source: "Ein <b>Hut</b>")
    assert ElementTree.fromstring(written(feed, lambda source: "<br>\x0b")).findtext(".//description") == "<br>"


def test_items_are_found_across_chunks(feed_of):
    items = "</item><item>".join(f"<g:id>{at}</g:id><title>Größe {at}</title><a/>" for at in range(5000))
    content = rss(f"</item><item>{items}").encode()
    assert written(feed_of(content, "a.xml"), lambda source: f"Ü{source}") == content.replace(b">Gr", ">ÜGr".encode())
