"""Every real feed, end to end, with its output read by other parsers than ours."""

import csv
import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.feeds.helpers import load_workbook

pytestmark = pytest.mark.shared

FOLDER = Path(__file__).parents[3] / "shared/data/feeds"
SHOPIFY = r"(?i)title|body \(html\)|description|type|option\d (name|value)|image alt text|seo (title|description)"
WOOCOMMERCE = r"Name|(Short d|D)escription|Button text|Attribute \d (name|value\(s\))|Имя|Описание"
GOOGLE = "title|description|summary|product_type|color|material"
MAGENTO = r"name|(short_)?description|meta_\w+|\w+_image_label"
SAME_FILE = {
    **{f"shopify_{name}.csv": (SHOPIFY, {}) for name in ("apparel", "bicycles", "fashion", "snowdevil", "new_headers")},
    "shopify_spanish_electrical.csv": (SHOPIFY, {"source_locale": "es"}),
    "woocommerce_sample_products.csv": (WOOCOMMERCE, {}),
    "woocommerce_cosmetics.csv": (WOOCOMMERCE, {}),
    "woocommerce_russian_headers.csv": (WOOCOMMERCE, {"source_locale": "ru"}),
    **{f"google_{name}.xml": (GOOGLE, {}) for name in ("atom_example", "rss_example", "rss_resin_crafts")},
    "google_tsv_ski_shop.tsv": (GOOGLE, {}),
    "csv_german_textiles.csv": ("Artikelname|Beschreibung|Material(angaben)?", {"source_locale": "de"}),
    "csv_german_wholesale_cp1252.csv": (
        "Artikeltext1",
        {"source_locale": "de", "encoding": "cp1252", "id": "Artikeltext1"},
    ),
    "json_dummyjson.json": ("title|description", {}),
    "json_swedish_earrings.json": ("title|description", {"source_locale": "sv"}),
    "jsonl_japanese_merchandise.jsonl": ("title", {"source_locale": "ja", "id": ["id", "title"]}),
    "xlsx_magento_all_types.xlsx": (MAGENTO, {}),
    "xlsx_spanish_catalog.xlsx": ("Name|Sales Description", {"source_locale": "es"}),
}
ROWS_OF_THEIR_OWN = {
    **{f"magento_{name}.csv": MAGENTO + "|store_view_code|url_key" for name in ("luma", "all_types", "store_views")},
    **{f"akeneo_{name}.csv": r"\w+-it_IT(-\w+)?" for name in ("icecat_products", "product_models")},
    "shopify_translations_arabic.csv": "Locale|Translated content",
}


def publish(shop, model, name, settings):
    """The stand-in accents Latin vowels only, so Cyrillic text gets a change of its own."""
    if settings.get("source_locale") == "ru":
        model.script = lambda body, message: json.dumps(message["segments"], ensure_ascii=False).replace("о", "ó")
    shop.configure(locales=["it"], feeds={name: settings})
    (shop.path / "feeds" / name).write_bytes(source := (FOLDER / name).read_bytes())
    shop.cli("run")
    counts = shop.status()["locales"]["it"]
    assert counts["translated"] + counts["approved"] >= 0.95 * counts["fields"] > 0
    return source, shop.files()[f"it/{name}"]


def table(content, name, encoding="utf-8-sig"):
    delimiter = "\t" if "tsv" in name else ";" if name.startswith(("akeneo", "csv_german")) else ","
    text = io.StringIO(content.decode(encoding).lstrip(), newline="")
    return list(csv.DictReader(text, delimiter=delimiter))


def values(content, name, encoding="utf-8-sig"):
    """Every value of the file, in order, with the name of its column, key or element."""
    if name.endswith(".xml"):
        parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
        elements = ElementTree.fromstring(content, parser).iter()
        return [(str(one.tag).rpartition("}")[2], (one.text, one.attrib, one.tail)) for one in elements]
    if name.endswith(".xlsx"):
        sheets = [list(sheet.values) for sheet in load_workbook(content)]
        return [pair for rows in sheets for row in rows for pair in zip(rows[0], row, strict=True)]
    if "json" in name:
        products = json.loads(content) if name.endswith(".json") else map(json.loads, content.splitlines())
        return [pair for product in products for pair in product.items()]
    return [pair for row in table(content, name, encoding) for pair in row.items()]


def test_every_real_feed_is_covered():
    assert {path.name for path in FOLDER.iterdir()} == SAME_FILE.keys() | ROWS_OF_THEIR_OWN.keys()


@pytest.mark.parametrize("name", SAME_FILE)
def test_only_text_changes(shop, model, name):
    text_names, settings = SAME_FILE[name]
    source, output = publish(shop, model, name, settings)
    pairs = zip(values(source, name, settings.get("encoding", "utf-8-sig")), values(output, name), strict=True)
    changed = {column for before, after in pairs if before != after for column in (before[0], after[0])}
    assert changed
    assert [column for column in changed if not re.fullmatch(text_names, column)] == []


@pytest.mark.parametrize("name", ROWS_OF_THEIR_OWN)
def test_rows_repeat_ids_and_codes_as_they_are(shop, model, name):
    source, output = (table(content, name) for content in publish(shop, model, name, {}))
    kept = [column for column in output[0] if not re.fullmatch(ROWS_OF_THEIR_OWN[name], column)]
    rows = [tuple(row[column] for column in kept) for row in output]
    assert kept[0] in ("sku", "code", "Type")
    assert len(set(rows)) == len(rows)
    assert set(rows) <= {tuple(row[column] for column in kept) for row in source}
    assert sum(bool(re.search("[áéíóú]", "".join(row.values()))) for row in output) > 0.8 * len(output)
    url_keys = {row["sku"]: row["url_key"] for row in source if "url_key" in row}
    assert all(row["url_key"] == (url_keys[row["sku"]] or row["url_key"]) != "" for row in output if url_keys)
