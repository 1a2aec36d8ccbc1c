"""Every text of every sample feed, judged by an independent HTML parser."""

import csv
import subprocess
import sys
import unicodedata
from html.parser import HTMLParser
from pathlib import Path

import pytest

from catalog_pipeline.text import align, fingerprint, parse
from catalog_pipeline.text.normalization import layout_digest

ROOT = Path(__file__).parents[2]
FEEDS = ROOT.parent / "shared" / "data" / "feeds"
TABLES = {
    "shopify_apparel.csv": ",",
    "shopify_bicycles.csv": ",",
    "shopify_fashion.csv": ",",
    "shopify_snowdevil.csv": ",",
    "shopify_spanish_electrical.csv": ",",
    "shopify_translations_arabic.csv": ",",
    "magento_luma.csv": ",",
    "woocommerce_cosmetics.csv": ",",
    "akeneo_icecat_products.csv": ";",
}
ACCENTS = str.maketrans("aeiou", "áéíóú")

pytestmark = pytest.mark.shared


class Reading(HTMLParser):
    """Tags and the words between them, without accents."""

    def __init__(self, text):
        super().__init__()
        self.events = []
        self.feed(text)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.events.append((tag, [(k, bare(v or "") if k in ("alt", "title") else v) for k, v in attrs]))

    def handle_endtag(self, tag):
        self.events.append(("/", tag))

    def handle_data(self, data):
        self.events += bare(data)


def bare(text):
    return unicodedata.normalize("NFD", text).replace("\u0301", "").split()


def cells(name):
    with (FEEDS / name).open(newline="", encoding="utf-8-sig") as file:
        return sorted({cell for row in csv.reader(file, delimiter=TABLES[name]) for cell in row if " " in cell})


@pytest.mark.parametrize("name", TABLES)
def test_accented_output_says_what_the_input_said(name):
    changed = 0
    for source in cells(name):
        is_html = "</" in source
        document = parse(source, is_html, "en")
        output = document.assemble([segment.text.translate(ACCENTS) for segment in document.segments])
        assert document.assemble([None] * len(document.segments)) == source
        if is_html or "&" in source:
            assert Reading(output).events == Reading(source).events
        else:
            assert list(map(bare, output.splitlines())) == list(map(bare, source.splitlines()))
        changed += output != source
    assert changed > 20


def test_a_description_aligns_with_itself():
    for source in cells("shopify_bicycles.csv"):
        document = parse(source, True, "en")
        outputs = align(document, source, "en")
        for segment, output in zip(document.segments, outputs, strict=True):
            assert (output or "").split() == segment.text.split() or (segment.attribute and output is None)


def test_a_noisy_upload_has_the_same_identities(tmp_path):
    def texts(path):
        with path.open(newline="", encoding="utf-8-sig") as file:
            return {row[column] for row in csv.DictReader(file) for column in ("Title", "Body (HTML)")}

    def identities(sources):
        return {(layout_digest(source), fingerprint(source)) for source in sources}

    feed, noisy = FEEDS / "shopify_fashion.csv", tmp_path / "noisy.csv"
    subprocess.run([sys.executable, ROOT / "benchmarks" / "vary_feed.py", "resend", feed, noisy], check=True)
    assert texts(noisy) != texts(feed)
    assert identities(texts(noisy)) == identities(texts(feed))
