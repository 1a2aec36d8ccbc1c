"""WooCommerce's columns, whose headers are in the language of whoever exported them."""

import re
from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from catalog_pipeline.feeds.columns import Columns
from catalog_pipeline.feeds.table import Table

_NAMES = {
    "type": "Type|Typ|Tipo|Тип|Rodzaj|Tür|Tyyppi",
    "id": "ID|Identyfikator|Kimlik",
    "sku": "SKU|UGS|Artikelnummer|Artikelnr|COD|REF|Артикул|Varenummer|Stok kodu (SKU)|Tuotetunnus (SKU)",
    "name": "Name|Product name|Nom|Nombre|Nome|Naam|Nazwa|Namn|Navn|Nimi|İsim|Имя|Название|Назва|Ім'я",
    "short_description": "Short description|Product short description|Kurzbeschreibung|Description courte"
    "|Descripción corta|Breve descrizione|Descrizione breve|Descrição curta|Descrição breve|Korte beschrijving"
    "|Korte omschrijving|Krótki opis|Kort beskrivning|Kort beskrivelse|Lyhyt kuvaus|Kısa açıklama|Краткое описание"
    "|Короткое описание|Короткий опис",
    "description": "Description|Product description|Beschreibung|Descripción|Descrizione|Descrição"
    "|Beschrijving|Omschrijving|Opis|Beskrivning|Beskrivelse|Kuvaus|Açıklama|Описание|Опис",
    "purchase_note": "Purchase note|Hinweis zum Kauf|Note de commande|Nota de compra|Nota di acquisto"
    "|Observação de compra|Aankoopnotitie|Примечание к покупке",
    "price": "Regular price|Regulärer Preis|Tarif régulier|Precio normal|Prezzo di listino|Preço normal"
    "|Reguliere prijs|Cena regularna|Ordinarie pris|Базовая цена",
    "categories": "Categories|Product categories|Kategorien|Catégories|Categorías|Categorie"
    "|Categorieën|Kategorie|Kategorier|Категории",
    "tags": "Tags|Product tags|Schlagwörter|Étiquettes|Etiquetas|Tag|Tagi|Метки",
    "parent": "Parent|Übergeordnetes Produkt|Superior|Principal|Genitore|Ascendente|Hoofd|Element nadrzędny"
    "|Nadrzędny|Родительский",
    "button_text": "Button text|Button-Text|Libellé du bouton|Texto del botón|Testo del pulsante|Texto do botão"
    "|Knop tekst|Tekst przycisku|Текст кнопки",
    "brands": "Brands|Marken|Marques|Marcas|Marchi|Merken|Marki|Бренды",
}
_TYPES = frozenset({"simple", "variable", "variation", "grouped", "external"})
_VISIBILITIES = frozenset({"visible", "catalog", "search", "hidden"})
_ROWS_SAMPLED = 30
# The exporter's order is the same in every language.
_FROM_VISIBILITY = {"name": -3, "short_description": 1, "description": 2}
_FROM_HEIGHT = {"purchase_note": 2, "categories": 5, "tags": 6, "parent": 11, "button_text": 16}

_ATTRIBUTE = re.compile(
    "att?r[iy]bu|атрибут|egenska|eigenscha|ominais|nitelik|özellik|tulajdons|vlastnost|ιδιότητ|χαρακτηριστικ"
    "|thuộc tính|属性|屬性|속성|คุณสมบัติ|คุณลักษณะ|السمة|سمة|תכונה|ویژگی|صفت"
)
_PARTS = {
    "default": re.compile("default|standa|défaut|defecto|predet|predef|padrão|domyśl|умолчан"),
    "values": re.compile(r"val(ue|eur|or)|wert|waarde|wartoś|värde|значен"),
    "is_global": re.compile("glob|глоб"),
    "name": re.compile("nam|nom|naam|nazw|navn|назв|имя"),
}
_EXPORTED_ORDER = ("name", "values", "visible", "is_global", "default")
_META = re.compile(r"^[^\d:]+:\s*\S+$")


class AttributeColumns(NamedTuple):
    name: int
    values: int
    is_global: tuple[int, ...]
    default: tuple[int, ...]


def recognizes(table: Table, columns: Columns) -> bool:
    named = _by_name(columns)
    if {"type", "sku", "name", "price"} <= named.keys() or "Attribute 1 value(s)" in columns.names:
        return True
    if _type_column(columns, _sample(table)) is None:
        return False
    return not find_columns(table, columns).keys().isdisjoint(("name", "short_description", "description"))


def find_columns(table: Table, columns: Columns) -> dict[str, int]:
    """By their names where the language is known, and otherwise by their places in a full export."""
    named, rows = _by_name(columns), _sample(table)
    placed: dict[str, int] = {}
    if _type_column(columns, rows) == 1:
        placed |= {"id": 0, "type": 1}
        visibility = next((at for at in (6, 7) if _holds_only(rows, at, _VISIBILITIES)), None)
        if visibility is not None:
            placed |= {"sku": 2} | {name: visibility + offset for name, offset in _FROM_VISIBILITY.items()}
            # Weight, length, width and height state their units in brackets.
            brackets = "".join("u" if name.endswith((")", "）")) else "-" for name in columns.names)
            if (weight := brackets.find("uuuu-", visibility)) > 0:
                placed |= {name: weight + 3 + offset for name, offset in _FROM_HEIGHT.items()}
    # A file with English names may be any selection of columns.
    if columns.find("Name") is not None and columns.find("Type") is not None:
        return named
    return {name: at for name, at in placed.items() if at < len(columns.names) and at not in named.values()} | named


def find_attributes(columns: Columns) -> list[AttributeColumns]:
    by_number: dict[str, list[int]] = defaultdict(list)
    for column, name in enumerate(columns.names):
        if (number := re.search(r"\d+", name)) and _ATTRIBUTE.search(name.lower()) and not _META.match(name):
            by_number[number[0]].append(column)
    found = []
    for group in by_number.values():
        parts = {
            next((part for part, words in _PARTS.items() if words.search(columns.names[column].lower())), ""): column
            for column in group
        }
        if not {"name", "values"} <= parts.keys():
            parts = dict(zip(_EXPORTED_ORDER, group, strict=False)) if len(group) >= 4 else {}
        elif len(group) == len(_EXPORTED_ORDER):
            parts.setdefault("default", group[-1])
        if parts:
            is_global, default = ((parts[part],) if part in parts else () for part in ("is_global", "default"))
            found.append(AttributeColumns(parts["name"], parts["values"], is_global, default))
    return found


def _by_name(columns: Columns) -> dict[str, int]:
    return {name: at for name, words in _NAMES.items() if (at := columns.find(*words.split("|"))) is not None}


def _sample(table: Table) -> list[list[str]]:
    return [cells for _, cells, _ in islice(table.rows(), _ROWS_SAMPLED) if cells != table.header]


def _holds_only(rows: list[list[str]], column: int, values: frozenset[str]) -> bool:
    """True if most filled cells start with one of the values; extensions add others."""
    found = [cells[column].split(",")[0].strip().lower() for cells in rows if cells[column:] and cells[column].strip()]
    return sum(value in values for value in found) * 2 > len(found)


def _type_column(columns: Columns, rows: list[list[str]]) -> int | None:
    named = _by_name(columns).get("type", 1)
    return named if _holds_only(rows, named, _TYPES) else None
