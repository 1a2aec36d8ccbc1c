"""Shopify's product CSV, with the older headers (`Handle`, `Body (HTML)`) or the newer (`URL handle`)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from catalog_pipeline.feeds.columns import Columns, Rule, attribute, first_filled
from catalog_pipeline.feeds.model import Field, Outline
from catalog_pipeline.feeds.table import LabelledRecord, Row, Table, TableFeed, TableRecord
from catalog_pipeline.feeds.values import Span, fold, is_text, limit_for, list_items, splice

_OPTIONS = (1, 2, 3)
_RULES = {
    "Title": Rule("title", max_length=255),
    "Body (HTML)": Rule("description", html=True),
    "Description": Rule("description", html=True),
    "Type": Rule("category", max_length=255),
    "Image Alt Text": Rule("alt", max_length=512),
    "SEO Title": Rule("seo_title", max_length=70),
    "SEO Description": Rule("seo_description", max_length=320),
    **{f"Option{number} Name": Rule("label", max_length=255) for number in _OPTIONS},
    **{f"Option{number} Value": Rule("attribute", max_length=255) for number in _OPTIONS},
}
_TAGS = Rule("keywords", max_length=255)
_TAG = re.compile(r"[^,]+")
_NO_OPTION = "default title"


class _Option(NamedTuple):
    name: list[int]
    value: int
    link: list[int]


class _Product(NamedTuple):
    """What a product's later rows need to know of its earlier ones."""

    category: str
    brand: str
    option_kinds: tuple[str, ...]
    """Empty for an option that is left alone."""
    option_values: tuple[tuple[int, str], ...] = ()


class ShopifyProducts(TableFeed):
    format = "shopify"

    @staticmethod
    def recognizes(table: Table, columns: Columns) -> bool:
        telling = columns.find_all("URL handle", "Body (HTML)", "Option1 Value", "Variant SKU", "Image Src")
        return bool(telling and columns.find_all("Handle", "URL handle"))

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        columns = self.columns
        self._handle = (columns.configured("id") or [columns.require("Handle", "URL handle")])[0]
        self._title = columns.find_all("Title")
        self._categories = columns.configured("category", "Product Category", "Type")
        self._brands = columns.configured("brand", "Vendor")
        self._image = columns.find_all("Image Src", "Product image URL")
        self._rules = columns.choose(
            columns.rules(_RULES),
            dict.fromkeys(columns.find_all("Tags"), _TAGS),
            never=columns.find_all("Handle", "URL handle", "Variant SKU", "SKU"),
        )
        self._options = [
            _Option(columns.find_all(f"Option{number} Name"), value, columns.find_all(f"Option{number} Linked To"))
            for number in _OPTIONS
            for value in columns.find_all(f"Option{number} Value")
        ]
        self._option_of = {column: at for at, one in enumerate(self._options) for column in (*one.name, one.value)}
        self._variant_columns = set(columns.find_all(*(name for name in columns.names if "variant" in name.lower())))

    def outline(self) -> Outline:
        return self.columns.outline([self._handle], self._categories, self._rules, *self.table.notes)

    def records(self) -> Iterator[TableRecord]:
        earlier: dict[str, _Product] = {}
        shared: dict[_Product, _Product] = {}  # Most products are alike in this, so one copy serves many.
        for handle, rows in self._runs():
            while rows:
                record, product = self._record(handle, rows, earlier.get(handle) or self._product(rows))
                earlier[handle] = shared.setdefault(product, product)
                rows = rows[len(record.rows) :]
                yield record

    def _runs(self) -> Iterator[tuple[str, list[Row]]]:
        """Adjacent rows of one product. Shopify makes a missing handle from the title."""
        current = ""
        rows: list[Row] = []
        for row in self.table.rows():
            cells = row[1]
            handle = cells[self._handle].strip() or first_filled(cells, self._title) or current
            if handle != current and self.is_data(cells):
                if rows:
                    yield current, rows
                current, rows = handle, []
            rows.append(row)
        if rows:
            yield current, rows

    def _product(self, rows: list[Row]) -> _Product:
        cells = next((row[1] for row in rows if first_filled(row[1], self._title)), rows[0][1])
        kinds = []
        for option in self._options:
            # A linked option's values are handles of metaobjects.
            fixed = first_filled(cells, option.link) or fold(cells[option.value]).casefold() == _NO_OPTION
            kinds.append("" if fixed else attribute(first_filled(cells, option.name) or "option"))
        return _Product(first_filled(cells, self._categories), first_filled(cells, self._brands), tuple(kinds))

    def _record(self, handle: str, rows: list[Row], product: _Product) -> tuple[LabelledRecord, _Product]:
        record = LabelledRecord(rows[0][0], [], rows)
        fields, slots, names = record.fields, record.slots, self.columns.names
        category, brand, option_kinds, _ = product
        places: dict[tuple[int, str], int] = {}
        values: dict[tuple[int, str], None] = {}
        contradicting: list[int] = []

        def place(column: int, item: str, text: str, kind: str, distinct: bool = False) -> int:
            at = places.get((column, item))
            if at is None or fields[at].source != text:
                if at is not None and fold(fields[at].source) != fold(text):
                    contradicting.append(row)
                _, html, limit = self._rules[column]
                at = places[column, item] = len(fields)
                limit = limit_for(text, limit)
                fields.append(Field(handle, names[column], item, text, kind, category, brand, html, limit, distinct))
            return at

        # Values from rows elsewhere in the file must stay distinct from these too.
        for column, value in product.option_values:
            values[column, value] = None
            place(column, value, value, option_kinds[self._option_of[column]], True)
        for row, (_, cells, _) in enumerate(rows):
            if not self.is_data(cells):
                continue
            for column in [column for column in self._rules if cells[column]]:
                text, kind = cells[column], self._rules[column].kind
                if kind == "attribute":
                    kind, text = option_kinds[self._option_of[column]], fold(text)
                    if (column, text) in values:
                        slots.append((row, column, places[column, text]))
                    elif kind and is_text(text) and text.casefold() != _NO_OPTION:
                        values[column, text] = None
                        slots.append((row, column, place(column, text, text, kind, True)))
                elif not is_text(text):
                    continue
                elif kind == "label":
                    if column not in self._option_of or option_kinds[self._option_of[column]]:
                        slots.append((row, column, at := place(column, "", fold(text), kind)))
                        if at not in record.labels:
                            record.labels += (at,)
                elif kind == "keywords":
                    spans = [Span(a, b, place(column, fold(tag), tag, kind)) for a, b, tag in list_items(text, _TAG)]
                    slots.append((row, column, splice(text, spans, _without_commas)))
                elif kind == "alt":
                    item = first_filled(cells, self._image) or fold(text)
                    if (column, item) in places and fields[places[column, item]].source != text:
                        item += f" {fold(text)}"  # One image, listed twice with different words.
                    slots.append((row, column, place(column, item, text, kind)))
                else:
                    item = fold(text) if column in self._variant_columns else ""
                    slots.append((row, column, place(column, item, text, kind)))
        if contradicting:  # That row starts a record of its own, so that the refusal can name it.
            return self._record(handle, rows[: contradicting[0]], product)
        self.check_option_values(record, len(values))
        return record, _Product(category, brand, option_kinds, tuple(values))


def _without_commas(tag: str) -> str:
    """Shopify has no way to write a comma inside a tag."""
    return fold(re.sub(r"(?<=\d),(?=\d)", ".", tag).replace(",", " "))
