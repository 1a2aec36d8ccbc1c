"""Bad input gets file, row and remedy; input past a limit gets a refusal."""

import gzip
import io
import zipfile

import pytest

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import limits
from tests.feeds.helpers import SAMPLES, as_workbook, fields_of

RSS = '<rss xmlns:g="http://base.google.com/ns/1.0">\n<item><g:id>1</g:id>\n<title>{}</title></item></rss>'
MANY_VALUES = ",".join(f"Size {number}" for number in range(3002))
WORKBOOK = as_workbook([["sku", "name"], ["1", "Hat"]])


def repacked(change):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as old, zipfile.ZipFile(new := io.BytesIO(), "w", 8) as package:
        for name in old.namelist():
            package.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return new.getvalue()


CASES = [
    ("a.csv", "sku,name\n1,Hat\n2,Mug, large\n", "a.csv, row 3: .*more filled cells.*Put quotes"),
    ("a.csv", 'sku,name\n1,"Hat\n2,Mug\n', "a.csv, row 2: .*not closed.*close the quote"),
    ("a.csv", 'sku,name\n1,"Hat\n2,"Mug"\n', "a.csv, row 2: .*not closed"),
    ("a.csv", 'sku,"name\n1,Hat\n', "a.csv, row 1: .*not closed"),
    ("a.csv", "Handle,Option1 Value\n" + "a," + MANY_VALUES.replace(",", "\na,"), "row 2: .*3,000 option values"),
    ("a.csv", f'SKU,Attribute 1 name,Attribute 1 value(s)\n1,Size,"{MANY_VALUES}"', "row 2: .*option values. Split"),
    ("a.csv", "\n\n", "a.csv: the file is empty"),
    ("a.csv", "Label,Name\nx,Hat\n", r'(?s)which column identifies.*\[feeds."a.csv"\]\s+id = "Name"'),
    ("a.csv", "sku,name_fr,price\n1,Hat,2\n", r'(?s)which columns to translate.*text = \["name_fr"\]'),
    ("a.txt", RSS.format("Hat, red"), "a.txt: .*not a table. Rename it to end in .xml"),
    ("a.csv", '[\n {"id": 1, "name": "Hat"}]', "Rename it to end in .json"),
    ("a.csv", "Shop code,Name\nA,Hat\nB,Hat\n", '(?s)which column identifies.*id = "Shop code"'),
    ("a.csv", "Group code,Name\nA,Hat\nA,Mug\n", '(?s)which column identifies.*id = "Name"'),
    ("a.csv", "Name,Size,Details\nHat,S,Snug\nHat,L,Roomy\n", r'(?s)identifies.*id = \["Name", "Size"\]'),
    ("a.csv", "sku,blurb,photo\n1,A warm wool hat,a.jpg\n", r'(?s)columns to translate.*text = \["blurb"\]'),
    (
        "a.csv",
        "Type,Identification,Field,Locale,Default content,Translated content\nPAGE,1,title,de,About us,\n",
        r'(?s)holds only .PAGE.*include = \["PAGE"\]',
    ),
    ("a.csv.gz", gzip.compress(b"sku,name\n1,Hat\n")[:-6], "not a whole gzip file"),
    ("a.xls", "", "a.xls: .*Save it as .csv"),
    ("a.xlsx", WORKBOOK[:100] + WORKBOOK[-1000:], "not a whole XLSX workbook. Save"),
    ("a.xlsx", WORKBOOK[:-40], "a.xlsx: .*not a whole XLSX workbook"),
    ("a.xlsx", repacked(lambda sheet: sheet[:-30]), "a.xlsx, xl/worksheets/sheet1.xml, line 1: .*not well-formed"),
    ("a.xlsx", repacked(lambda sheet: sheet.replace(b'r="B2"', b'r="ZZZZZZ2"')), "not a whole XLSX workbook"),
    ("a.xlsx", repacked(lambda sheet: b'<!DOCTYPE a [<!ENTITY a "b">]>' + sheet), "entity 'a' is not resolved"),
    ("a.xml", RSS.format("Salt & pepper"), "a.xml, line 3: .*not well-formed.*&amp;"),
    ("a.xml", RSS.format("Hat")[:-3], "a.xml, line 3: .*cut off"),
    ("a.xml", '<!DOCTYPE rss [<!ENTITY a "b">]>' + RSS.format("&a;"), "line 1: the entity 'a' is not resolved"),
    ("a.xml", '<!DOCTYPE rss [<!ENTITY a SYSTEM "other.txt">]>' + RSS.format("&a;"), "'a' is not resolved"),
    ("a.xml", '<!DOCTYPE rss SYSTEM "rss.dtd">' + RSS.format("&a;"), "line 3: the entity 'a' is not resolved"),
    ("a.xml", RSS.format("<b>" * 100), "line 3: .*nested deeper than the limit"),
    ("a.xml", "<products><product/></products>", "not a Google Merchant feed"),
    ("a.json", '[{"id": 1, "name": "Hat"},\n{"id": 2, "name": "Mu', "a.json, line 2: .*cut off"),
    ("a.json", '[{"id": 1, "name": "Hat"}\n', "a.json, line 2: .*cut off"),
    ("a.json", '[{"id": 1, "name": "Hat"}]\n[]', "line 2: .*more follows"),
    ("a.json", '[{"id": 1, "name": "Hat"},\n"Mug"]', "line 2: a product must be a JSON object"),
    ("a.json", "[]", "holds no products"),
    ("a.json", '{"hats": [{"id": 1}], "mugs": [{"id": 2}]}', '(?s)unclear which of.*items = "hats"'),
    ("a.json", '[{"id": ' + "[" * 100 + "]" * 100 + "}]", "nested deeper than the limit"),
    ("a.json", "[" * 100_000, "nested deeper than the limit"),
    ("a.json", '{"a":' * 100_000, "nested deeper than the limit"),
    ("a.jsonl", '{"id": 1, "name": "Hat"}\n\n{"id": 2 "name": "Mug"}\n', "a.jsonl, line 3: .*not valid JSON"),
]


@pytest.mark.parametrize(("name", "content", "message"), CASES, ids=[f"{case[0]} {case[2]}" for case in CASES])
def test_names_the_cause(feed_of, name, content, message):
    with pytest.raises(FeedError, match=message):
        fields_of(feed_of(content, name))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("supplier.csv", {"text": ("Descriptoin",)}, "`text`.*Did you mean 'Description'"),
        ("supplier.csv", {"encoding": "utf-9"}, "'utf-9' is unknown"),
        ("supplier.csv", {"delimiter": "tab"}, "must be one character"),
        ("supplier.csv", {"format": "shopfy"}, "choose from .*shopify"),
        ("supplier.csv", {"format": "shopify"}, "needs the column 'Handle'"),
        ("supplier.json", {"items": "goods"}, "The lists are 'products', 'shops'"),
        ("shopify.csv", {"include": ("Handle",)}, "needs 'Handle' as it is"),
        ("google.tsv", {"include": ("availability",)}, "needs 'availability' as it is"),
        ("akeneo.csv", {"include": ("price-EUR",)}, "needs 'price-EUR' as it is"),
        ("shopify_translations.csv", {"include": ("METAFEILD",)}, "no type or field"),
    ],
)
def test_a_wrong_setting_is_named(feed_of, name, options, message):
    with pytest.raises(FeedError, match=message):
        fields_of(feed_of(SAMPLES[name], name, **options))


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("limit", ["CELL_CHARACTERS", "RECORD_CHARACTERS"])
def test_a_text_past_the_limit_is_refused(feed_of, monkeypatch, name, limit):
    monkeypatch.setattr(limits, limit, 140_000)
    monkeypatch.setattr("csv.field_size_limit", lambda *_: 0)  # The process keeps its own limit.
    with pytest.raises(FeedError, match=rf"{name}, (row|line) \d+: .*longer than the limit"):
        fields_of(feed_of(SAMPLES[name].replace(b"Tin mug", b"mug " * 100_000), name))


def test_a_file_that_unpacks_past_the_limit_is_refused(feed_of, monkeypatch):
    monkeypatch.setattr(limits, "UNPACK_ALLOWANCE", 1000)
    padding = b" " * 20_000_000
    for content, name in (gzip.compress(padding), "a.csv.gz"), (repacked(lambda sheet: sheet + padding), "a.xlsx"):
        with pytest.raises(FeedError, match="unpacks to more than its limit"):
            feed_of(content, name)


def test_a_file_past_the_limit_is_refused(feed_of, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(FeedError, match="larger than the limit of 100 bytes"):
        feed_of(SAMPLES["supplier.csv"])
