import pytest

from tests.feeds.helpers import SAMPLES, as_csv, dicts_of, fields_of, rows_of, texts_of, written

SAMPLE = SAMPLES["woocommerce.csv"]
ATTRIBUTE = ["Attribute 1 name", "Attribute 1 value(s)", "Attribute 1 default"]


def test_a_variation_and_the_default_match_the_parent(feed_of):
    output = written(feed_of(SAMPLE), {"Color": "Farbe", "Red": "Rot, hell", "Blue, dark": "Blau"})
    variation, parent, _ = ([row[name] for name in ATTRIBUTE] for row in dicts_of(output))
    assert parent == ["Farbe", r"Rot\, hell, Blau", r"Rot\, hell"]
    assert variation == ["Farbe", r"Rot\, hell", ""]


@pytest.mark.parametrize("parent", ["00123", "id:11"])
def test_a_variation_has_the_fields_of_its_parent(feed_of, parent):
    variation, variable, _ = feed_of(SAMPLE.replace(b",,00123,Color,Red", f",,{parent},color,red".encode())).records()
    assert variation.fields[1:] == variable.fields[2:]
    assert [(field.product, field.item, field.distinct) for field in variation.fields[1:]] == [
        ("11", "", False),
        ("11", "Red", True),
        ("11", "Blue, dark", True),
    ]
    assert variation.fields[0].category == "Clothing > Hats"


def test_variations_may_order_attributes_differently_and_have_no_id(feed_of):
    feed = feed_of(
        "Type,SKU,Name,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)\n"
        'variable,a,Hat,,Color,"Red, Blue",Size,"38, Large"\n'
        "variation,,Hat one,a,Size,38,Color,Blue\n"
        "variation,,Hat two,a,Size,Large,Color,Red\n"
    )
    assert [row[4:] for row in rows_of(written(feed))[2:]] == [
        ["SIZE", "38", "COLOR", "BLUE"],
        ["SIZE", "LARGE", "COLOR", "RED"],
    ]
    assert len({field.product for field in fields_of(feed) if field.name == "Name"}) == 3


def test_line_breaks_and_the_formula_guard_are_undone_and_redone(feed_of):
    feed = feed_of("ID,Type,Name,Description\n1,simple,'90s hat,'- Wool\\n- In C:\\\\new\n")
    assert texts_of(feed) == [("1", "'90s hat"), ("1", "- Wool\n- In C:\\new")]
    output = written(feed, lambda source: source.replace("Wool", "Wolle"))
    assert output.endswith(b"'90s hat,'- Wolle\\n- In C:\\\\new\n")


def test_categories_are_translated_on_request_level_by_level(feed_of):
    output = written(feed_of(SAMPLE, include=("Categories",)), {"Clothing": "Mode, mehr", "Hats": "Hüte"})
    assert dicts_of(output)[1]["Categories"] == r"Mode\, mehr > Hüte"


@pytest.mark.parametrize(
    "header",
    [
        "ID,Typ,Artikelnummer,Name,Beschreibung,Regulärer Preis,Kategorien,Übergeordnetes Produkt,"
        "Attribut 1 Name,Attribut 1 Wert(e),Attribut 1 Sichtbar,Attribut 1 Global,Attribut 1 Standard",
        "ID,Tipo,SKU,Nombre,Descripción,Precio normal,Categorías,Superior,Nombre del atributo 1,"
        "Valor(es) del atributo 1,Atributo visible 1,Atributo global 1,Atributo por defecto 1",
        "ID,Тип,Артикул,Имя,Описание,Базовая цена,Категории,Родительский,Название атрибута 1,"
        "Значения атрибутов 1,Видимость атрибута 1,Глобальный атрибут 1,Атрибут по умолчанию 1",
    ],
)
def test_localized_headers_give_the_same_rows(feed_of, header):
    output = written(feed_of(as_csv([header.split(","), *rows_of(SAMPLE)[1:]])))
    assert rows_of(output) == [header.split(","), *rows_of(written(feed_of(SAMPLE)))[1:]]


def test_a_full_export_in_an_unknown_language_is_read_by_position(feed_of):
    header = ["ID", *(f"列{chr(0x4E00 + at)}" for at in range(1, 39))]
    header[18:22] = ["重量 (kg)", "長さ (cm)", "幅 (cm)", "高さ (cm)"]
    header += [f"属性 1 {part}" for part in ("の名前", "の値", "を表示", "のグローバル")]
    parent = {0: "1", 1: "variable", 3: "Hat", 6: "visible", 7: "Warm", 11: "taxable", 23: "Thanks", 26: "Hats"}
    parent |= {39: "Color", 40: "Red, Blue"}
    variation = {0: "2", 1: "variation", 6: "visible", 32: "id:1", 39: "Color", 40: "Red"}
    feed = feed_of(as_csv([header, *([row.get(at, "") for at in range(43)] for row in (parent, variation))]))
    assert texts_of(feed) == [("1", text) for text in ("Hat", "Warm", "Thanks", "Color", "Red", "Blue")]
    assert {field.category for field in fields_of(feed)} == {"Hats"}


def test_a_supplier_with_a_type_column_is_not_woocommerce(feed_of):
    assert feed_of("SKU,Type,Name,Short description\n1,Hats,Hat,Warm\n").format == "table"


def test_an_export_plugins_names_for_the_texts_are_known(feed_of):
    feed = feed_of("ID,Product Name,Product description,Type,Sku,Regular Price\n7,Hat,Warm,simple,H1,9\n")
    assert (feed.format, feed.outline().translated) == ("woocommerce", ("Product Name", "Product description"))
