"""What every format must do."""

import gzip
import io
import time
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catalog_pipeline.errors import FeedError
from tests.feeds.helpers import SAMPLES, as_workbook, fields_of, rows_of, texts_of, written

FILES = SAMPLES | {
    "supplier.xlsx": as_workbook(rows_of(SAMPLES["supplier.csv"])),
    "akeneo.xlsx": as_workbook(rows_of(SAMPLES["akeneo.csv"], ";")),
}
FORMATS = {
    "shopify_translations": "shopify-translations",
    "supplier.json": "json",
    "supplier": "table",
    **{name: name for name in ("shopify", "woocommerce", "magento", "akeneo", "google")},
}
SAME_FILE = [name for name in SAMPLES if not name.startswith(("magento", "akeneo", "shopify_translations"))]
AWKWARD = 'Größe 1,5 "x"; <b>&amp;</b> ]]> \\ _x0041_ 日本 \u2028😀|'

every_format = pytest.mark.parametrize("name", FILES)


def translations_in(feed):
    """What `review adopt` finds in our own output."""
    existing = [(one.product, one.text) for one in feed.existing(["de"])]
    return list(dict.fromkeys(existing)) or texts_of(feed)


def title_as(text):
    return lambda source: text if source == "Wool hat" else source


@every_format
def test_is_recognized_without_settings(feed_of, name):
    feed = feed_of(FILES[name], name)
    assert feed.format == next(format for start, format in FORMATS.items() if name.startswith(start))
    titles = [field.source for field in fields_of(feed) if field.kind == "title"]
    assert {"Wool hat", "Tin mug"} <= set(titles)
    assert {field.name for field in fields_of(feed)}.isdisjoint(feed.outline().untouched)


@every_format
def test_output_holds_each_translation_under_its_product(feed_of, name):
    feed = feed_of(FILES[name], name)
    output = feed_of(written(feed, lambda source: f"Ü {source}"), name)
    assert output.format == feed.format
    assert translations_in(output) == [(product, f"Ü {source}") for product, source in texts_of(feed)]


@every_format
def test_awkward_text_comes_back(feed_of, name):
    output = feed_of(written(feed_of(FILES[name], name), title_as(AWKWARD)), name)
    assert AWKWARD in [text for _, text in translations_in(output)]


@every_format
@settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(text=st.text("ab ,;\"'<>&\\n{}[]é_x0|", max_size=12))
def test_any_text_comes_back(feed_of, name, text):
    output = feed_of(written(feed_of(FILES[name], name), title_as(f"Hut{text}.")), name)
    assert f"Hut{text}." in [text for _, text in translations_in(output)]


@pytest.mark.parametrize("name", SAME_FILE)
def test_nothing_but_the_texts_changes(feed_of, name):
    output = written(feed_of(FILES[name], name), lambda source: f"Ü{source}")
    assert "Ü".encode() in output
    assert output.replace("Ü".encode(), b"") == FILES[name]


@every_format
def test_bytes_do_not_depend_on_the_clock_or_on_other_writers(feed_of, name, monkeypatch):
    feed = feed_of(FILES[name], name)
    alone = written(feed)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    german, french = io.BytesIO(), io.BytesIO()
    with feed.writer("fr", french) as first, feed.writer("de", german) as second:
        for record in feed.records():
            first.write(record, [field.source.lower() for field in record.fields])
            second.write(record, [field.source.upper() for field in record.fields])
    assert german.getvalue() == alone != french.getvalue()


@every_format
@pytest.mark.parametrize("left_out", ["Wool hat", "Tin mug"])
def test_a_record_that_is_not_written_is_left_out(feed_of, name, left_out):
    feed, output, kept = feed_of(FILES[name], name), io.BytesIO(), []
    with feed.writer("de", output) as writer:
        for record in feed.records():
            if left_out not in (sources := [field.source for field in record.fields]):
                writer.write(record, sources)
                kept += [field.source for field in record.fields if field.kind == "title"]
    texts = {text for _, text in translations_in(feed_of(output.getvalue(), name))}
    assert left_out not in texts
    assert texts >= set(kept) != set()


@pytest.mark.parametrize("name", SAMPLES)
def test_gzip_gives_the_same_file_packed(feed_of, name):
    packed = written(feed_of(gzip.compress(FILES[name]), f"{name}.GZ"))
    assert gzip.decompress(packed) == written(feed_of(FILES[name], name))
    assert packed[4:8] == bytes(4), "the header holds a time"


@pytest.mark.parametrize("name", SAMPLES)
def test_a_byte_order_mark_changes_nothing_and_stays(feed_of, name):
    mark = b"\xef\xbb\xbf"
    assert written(feed_of(mark + FILES[name], name)) == mark + written(feed_of(FILES[name], name))


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_needs_its_setting(feed_of, name, encoding):
    content = FILES[name].decode().encode(encoding)
    with pytest.raises(FeedError, match=rf"(?s)^{name}: this is not utf-8 text.*encoding = "):
        fields_of(feed_of(content, name))
    feed = feed_of(content, name, encoding=encoding)
    assert fields_of(feed) == fields_of(feed_of(FILES[name], name))
    output = feed_of(written(feed, title_as("帽子")), name, encoding=encoding)
    assert "帽子" in [text for _, text in translations_in(output)]


@pytest.mark.parametrize("name", SAMPLES)
def test_utf8_is_not_garbled_by_an_old_encoding_setting(feed_of, name):
    with pytest.raises(FeedError, match="this file is UTF-8"):
        fields_of(feed_of(FILES[name], name, encoding="cp1252"))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_text_of_a_megabyte_is_ordinary(feed_of, name):
    long = "Tin mug" + " and more" * 120_000
    feed = feed_of(FILES[name].replace(b"Tin mug", long.encode()), name)
    assert long.upper() in [text for _, text in translations_in(feed_of(written(feed), name))]


@every_format
def test_a_damaged_file_is_read_or_refused_but_never_crashes(feed_of, name):
    random, refused = Random(name), 0
    for _ in range(60):
        at = random.randrange(len(FILES[name]))
        sign = random.choice([b"", b'"', b",", b"\n", b"<", b"{", b"\\", b"\xff"])
        try:
            written(feed_of(FILES[name][:at] + sign + FILES[name][at + random.randrange(20) :], name))
        except FeedError as error:
            refused += str(error).startswith(name)
    assert refused
