import datetime
import io
import json
import zipfile

import pytest

from catalog_pipeline.errors import FeedError
from tests.feeds.helpers import SAMPLES, as_csv, as_workbook, fields_of, load_workbook, rows_of, texts_of, written


def test_settings_name_the_columns(feed_of):
    content = "Style,Size,Line,Blurb,Name\n7,S,Hats,Warm,Nora\n"
    feed = feed_of(content, id=("style", "size"), category="line", text=("blurb",))
    assert [(field.product, field.category, field.source) for field in fields_of(feed)] == [("7/S", "Hats", "Warm")]


def test_usual_names_are_known_in_other_languages(feed_of):
    outline = feed_of("Art.-Nr.;BEZEICHNUNG;Warengruppe;Preis\n1;Hut;Hüte;1,50\n").outline()
    assert outline[:4] == (("Art.-Nr.",), ("Warengruppe",), ("BEZEICHNUNG",), ("Art.-Nr.", "Warengruppe", "Preis"))


def test_json_translates_the_products_own_texts(feed_of):
    fields = fields_of(feed_of(SAMPLES["supplier.json"], "a.json"))
    assert [(*field[:4], field.category) for field in fields] == [
        ("00123", "name", "", "Wool hat", "Hats"),
        ("00123", "features", "Warm", "Warm", "Hats"),
        ("00123", "features", "Café brown", "Café brown", "Hats"),
        ("00124", "name", "", "Tin mug", ""),
        ("00124", "attributes.color", "", "Red", ""),
    ]


def test_json_settings_reach_nested_keys(feed_of):
    feed = feed_of(SAMPLES["supplier.json"], "a.json", items="products", text=("reviews.title",))
    assert texts_of(feed) == [("00123", "Lovely")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{"id": 1, "name": "Hat", "images": [{"src": "a.jpg"}]}'),
        ("a.json", '{"id": 1, "name": "Hat"}\n{"id": 2}'),
        ("a.jsonl", '{"input": {"id": 1, "title": "Hat"}}'),
        ("a.json", '{"product": {"id": 1, "name": "Hat"}}'),
        ("a.json", '{"1": {"name": "Hat", "images": [{"src": "a.jpg"}]}}'),
        ("a.json", '{"shop": {"name": "Ours"}, "owner": {"name": "Ann"}, "hats": [{"id": 1, "name": "Hat"}]}'),
        ("a.json", '{"catalog": {"name": "Spring", "hats": [{"id": 1, "name": "Hat"}]}}'),
        ("a.json", '{"brands": {"a": {"name": "A"}, "b": {"name": "B"}}, "produkte": [{"id": 1, "name": "Hat"}]}'),
        ("a.jsonl", '[{"id": 1, "name": "Hat"}]'),
        ("a.json", '{"data": {"products": {"edges": [{"node": {"id": 1, "title": "Hat"}}]}}}'),
        ("a.json", '{"mützen": [{"id": 2}, {"id": 1, "n\\u0061me": "H\\u0061t\\ud83d"}]}'),
    ],
)
def test_json_in_other_shapes(feed_of, name, content):
    feed = feed_of(content, name)
    assert texts_of(feed) == [("1", "Hat")]
    assert texts_of(feed_of(written(feed), name)) == [("1", "HAT")]


@pytest.mark.parametrize("padding", range(8))
def test_json_is_read_across_chunks(feed_of, monkeypatch, padding):
    monkeypatch.setattr("catalog_pipeline.feeds.json_items.CHUNK", 7)
    products = [{"id": at, "name": f'é "hat" {at}', "new": True, "price": -1.5e-7} for at in range(30)]
    content = " " * padding + json.dumps({"count": 1234567.125e30, "products": products, "more": False}, indent=1)
    expected = [product | {"name": product["name"].upper()} for product in products]
    assert json.loads(written(feed_of(content, "a.json"))) == json.loads(content) | {"products": expected}


def test_a_workbook_keeps_types_styles_and_other_sheets(feed_of):
    row = [4006381333931, "Hat", 19.9, datetime.datetime(2024, 2, 1), True, "=C2*2", "007"]
    book = load_workbook(as_workbook([["Read me"]], [["SKU", "Name", "Price", "Since", "New", "Two", "Code"], row]))
    book["Sheet 2"]["B2"].style = "Good"
    book.save(content := io.BytesIO())
    feed = feed_of(content.getvalue(), "a.xlsx")
    assert texts_of(feed) == [("4006381333931", "Hat")]
    notes, sheet = load_workbook(written(feed, lambda source: "=HYPERLINK(A1)"))
    assert [cell.value for cell in sheet[2]] == [row[0], "=HYPERLINK(A1)", *row[2:]]
    assert [cell.data_type for cell in sheet[2]] == list("nsndbfs")
    assert (sheet["B2"].style, notes["A1"].value) == ("Good", "Read me")


def test_a_translation_too_long_for_a_workbook_cell_is_not_written(feed_of):
    feed = feed_of(as_workbook([["sku", "name", "description"], ["1", "Hat", "Warm"]]), "a.xlsx")
    output = written(feed, {"Hat": "Hut", "Warm": "w" * 32_768})
    assert list(load_workbook(output).active.values)[1] == ("1", "Hut", "Warm")


def test_sheets_with_the_same_columns_need_a_choice(feed_of):
    content = as_workbook([["sku", "name"], ["1", "Hat"]], [["SKU", "Name"], ["2", "Mug"]])
    with pytest.raises(FeedError, match=r'(?s)have the same columns.*sheet = "Sheet 1"'):
        feed_of(content, "a.xlsx")
    assert texts_of(feed_of(content, "a.xlsx", sheet="sheet 2")) == [("2", "Mug")]


def test_a_translated_formula_becomes_text_and_leaves_no_reference_behind(feed_of):
    runs = "<r><t>na</t></r><r><t>me</t></r><rPh sb='0' eb='1'><t>x</t></rPh>"
    sheet = f"""<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:sheetData>
    <x:row><x:c t="inlineStr"><x:is><x:t>sku</x:t></x:is></x:c><x:c t="inlineStr"><x:is>{runs}</x:is></x:c></x:row>
    <x:row><x:c><x:v>1.0</x:v></x:c><x:c t="str"><x:f t="shared" ref="B2:B3" si="0">C2</x:f><x:v>Hat</x:v></x:c></x:row>
    <x:row><x:c><x:v>2E0</x:v></x:c><x:c t="str"><x:f t="shared" si="0"/><x:v>Mug</x:v></x:c></x:row>
    </x:sheetData></x:worksheet>""".replace(runs, runs.replace("<", "<x:").replace("x:/", "/x:"))
    with zipfile.ZipFile(io.BytesIO(as_workbook([]))) as old, zipfile.ZipFile(content := io.BytesIO(), "w") as new:
        new.writestr("xl/calcChain.xml", "<calcChain/>")
        for name in old.namelist():
            new.writestr(name, sheet if "sheet1" in name else old.read(name))
    feed = feed_of(content.getvalue(), "a.xlsx")
    assert texts_of(feed) == [("1", "Hat"), ("2", "Mug")]
    output = written(feed, {"Hat": "Hut"})
    assert list(load_workbook(output).active.values)[1:] == [(1, "Hut"), (2, "Mug")]
    assert "xl/calcChain.xml" not in zipfile.ZipFile(io.BytesIO(output)).namelist()


def test_a_new_workbook_opens_in_a_spreadsheet_library(feed_of):
    output = written(feed_of(as_workbook([["sku", "name-en_US"], ["007", "Hat"]]), "a.xlsx"), lambda source: "Hut")
    assert list(load_workbook(output).active.values) == [("sku", "name-de_DE"), ("007", "Hut")]


@pytest.mark.parametrize("wrapper", ["{}", '{{"count": 3, "products": {}, "end": true}}'])
@pytest.mark.parametrize("chunk", [5, 4096])
def test_json_keyed_by_product_id(feed_of, monkeypatch, wrapper, chunk):
    monkeypatch.setattr("catalog_pipeline.feeds.json_items.CHUNK", chunk)
    products = """{"a.1": {"name": "Hat", "sizes": [{"eu": 58}]}, "gone": null,
        "b:\\u00e9" : {"name": "Mug", "sizes": [{"ml": 350}]}, "name 3": {"id": 7, "name": "Cap"}}"""
    feed = feed_of(content := wrapper.format(products), "a.json")
    assert texts_of(feed) == [("a.1", "Hat"), ("b:é", "Mug"), ("name 3", "Cap")]
    assert written(feed, {"Mug": "Becher"}) == content.replace("Mug", "Becher").encode()
    with feed.writer("de", output := io.BytesIO()) as writer:
        for record in list(feed.records())[1:]:
            writer.write(record, [None])
    assert texts_of(feed_of(output.getvalue(), "a.json")) == [("b:é", "Mug"), ("name 3", "Cap")]


def test_groups_of_products_are_not_taken_for_keyed_products(feed_of):
    content = json.dumps({group: {"title": group, "products": [{"id": 1, "name": "Hat"}]} for group in "ab"})
    with pytest.raises(FeedError, match=r"unclear which of 'a\.products', 'b\.products'"):
        feed_of(content, "a.json")


@pytest.mark.parametrize(
    ("header", "locale", "id_column", "translated"),
    [
        ("ID prodotto,Nome del prodotto,Descrizione breve,Nome fornitore", "it", "ID prodotto", [1, 2]),
        ("referencia,código,producto,detalles de producto", "es", "código", [2, 3]),
        ("EAN,productName,Bullet point 1,Bullet point 2,textColor,brand_name", "en", "EAN", [1, 2, 3]),
        ("url,sku,Product,Title", "en", "sku", [3]),
        ("sku,name_en,name_de,de_description,Description (English),title-en-GB", "en", "sku", [1, 4, 5]),
        ("sku,name,name_en,name_de", "en", "sku", [1]),
    ],
)
def test_usual_names_are_found_among_other_words(feed_of, header, locale, id_column, translated):
    outline = feed_of(header, locale=locale).outline()
    assert (outline.id, outline.translated) == ((id_column,), tuple(header.split(",")[at] for at in translated))


def test_a_cell_of_json_keeps_its_structure(feed_of):
    cells = ["1", "[New] hat", '["Warm", "Soft, light"]', '{"fit": "slim"}']
    output = written(feed_of(as_csv([["sku", "name", "features", "specifications"], cells])))
    assert rows_of(output)[1] == ["1", "[NEW] HAT", '["WARM", "SOFT, LIGHT"]', '{"fit": "slim"}']
    assert texts_of(feed_of(json.dumps([{"id": 1, "name": "Hat", "details": cells[3]}]), "a.json")) == [("1", "Hat")]


def test_the_outline_suggests_settings_from_the_rows(feed_of):
    notes = feed_of("ref,ean,name,story\nH,11,Hat,Knitted by our neighbours\nH,12,Cap,\n").outline().notes
    assert 'include = ["story"]' in notes[0]
    assert 'With id = "ean"' in notes[1]
