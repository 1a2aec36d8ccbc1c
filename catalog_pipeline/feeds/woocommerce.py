"""WooCommerce's product CSV. A variation takes its attributes' translations from its parent, so the two match."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from catalog_pipeline.feeds import woocommerce_columns
from catalog_pipeline.feeds.columns import Rule, attribute, first_filled
from catalog_pipeline.feeds.model import Field, Outline
from catalog_pipeline.feeds.table import LabelledRecord, Table, TableFeed
from catalog_pipeline.feeds.values import (
    Span,
    escape_breaks,
    fold,
    is_text,
    limit_for,
    list_items,
    splice,
    unescape_breaks,
)
from catalog_pipeline.feeds.woocommerce_columns import AttributeColumns

_RULES = {
    "name": Rule("title"),
    "short_description": Rule("description", html=True),
    "description": Rule("description", html=True),
    "purchase_note": Rule("description", html=True),
    "button_text": Rule("label"),
}
_ON_REQUEST = {"categories": Rule("category"), "tags": Rule("keywords")}
_GUARD = re.compile(r"'(?=[=+@-])")
"""The exporter's apostrophe, which keeps a cell from being a formula."""
_ITEM = re.compile(r"(?:\\,|[^,])++")
_CATEGORY_LEVEL = re.compile(r"(?:\\,|[^,>])++")
_GLOBAL_NAME_LIMIT = 27
"""A global attribute's name becomes a taxonomy's, and the importer rejects a longer one."""


class _Attribute(NamedTuple):
    columns: AttributeColumns
    name: str
    values: tuple[str, ...]
    is_global: bool


class _Product(NamedTuple):
    id: str
    category: str
    brand: str
    attributes: tuple[_Attribute, ...]


class WooCommerce(TableFeed):
    format = "woocommerce"
    recognizes = staticmethod(woocommerce_columns.recognizes)

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        columns = self.columns
        found = woocommerce_columns.find_columns(table, columns)

        def having(*names: str) -> list[int]:
            return [found[name] for name in names if name in found]

        self._ids = columns.configured("id") or having("id", "sku", "name") or [columns.require("SKU")]
        self._id, self._sku, self._parent, self._type = having("id"), having("sku"), having("parent"), having("type")
        self._categories = columns.configured("category") or having("categories")
        self._brands = columns.configured("brand") or having("brands")
        self._descriptions = having("short_description", "description")
        self._attributes = woocommerce_columns.find_attributes(columns)
        of_attributes = {
            column: Rule("attribute") for one in self._attributes for column in (one.name, one.values, *one.default)
        }
        self._rules = columns.choose(
            {found[name]: rule for name, rule in _RULES.items() if name in found} | of_attributes,
            {found[name]: rule for name, rule in _ON_REQUEST.items() if name in found},
            never=having("id", "sku", "type", "parent"),
        )
        self._own_columns = [column for column in self._rules if column not in of_attributes]

    def outline(self) -> Outline:
        return self.columns.outline(self._ids[:2], self._categories, self._rules, *self.table.notes)

    @cached_property
    def _parents(self) -> dict[str, _Product]:
        """Variable products, by what a variation may call them. An export may list them after their variations."""
        parents: dict[str, _Product] = {}
        shared: dict[tuple[_Attribute, ...], tuple[_Attribute, ...]] = {}
        for _, cells, _ in self.table.rows() if self._parent else ():
            kind = first_filled(cells, self._type).lower()
            if "variable" in kind or (not kind and not first_filled(cells, self._parent)):
                product = self._product(cells)
                product = product._replace(attributes=shared.setdefault(product.attributes, product.attributes))
                parents[f"id:{first_filled(cells, self._id).removesuffix('.0')}"] = parents[
                    first_filled(cells, self._sku).lower()
                ] = product
        parents.pop("", None)
        return parents

    def _product(self, cells: list[str]) -> _Product:
        attributes = tuple(
            _Attribute(
                one,
                fold(_unguard(cells[one.name])),
                tuple(text for _, _, text in _items(cells[one.values])),
                first_filled(cells, one.is_global) == "1",
            )
            for one in self._attributes
            if cells[one.name].strip()
        )
        product = first_filled(cells, self._ids[:2] if first_filled(cells, self._parent) else self._ids)
        if self._id and product == first_filled(cells, self._id):
            product = product.removesuffix(".0")  # As a data frame saves a column of numbers with gaps.
        if not product:  # A variation needs neither id nor SKU.
            product = "/".join(
                [first_filled(cells, self._parent), *(text for one in attributes for text in one.values)]
            )
        category = next((text for _, _, text in _items(first_filled(cells, self._categories))), "")
        return _Product(product, category, first_filled(cells, self._brands), attributes)

    def records(self) -> Iterator[LabelledRecord]:
        for row in self.table.rows():
            record, cells = LabelledRecord(row[0], [], [row]), row[1]
            if self.is_data(cells):
                product = self._product(cells)
                parent = self._parents.get(first_filled(cells, self._parent).lower(), product)
                self._add_texts(record, cells, product._replace(category=parent.category, brand=parent.brand))
                self._add_attributes(record, cells, product, parent)
                record.slots.sort(key=lambda slot: slot[1])
            yield record

    def _field(self, product: _Product, column: int, item: str, text: str, rule: Rule) -> Field:
        name, limit = self.columns.names[column], limit_for(text, rule.max_length)
        return Field(product.id, name, item, text, rule.kind, product.category, product.brand, rule.html, limit)

    def _add_texts(self, record: LabelledRecord, cells: list[str], product: _Product) -> None:
        for column in self._own_columns:
            cell, rule = cells[column], self._rules[column]
            if not is_text(cell):
                continue
            escape: Callable[[str], str] = str
            if rule.kind in ("category", "keywords"):
                items = _items(cell, _CATEGORY_LEVEL if rule.kind == "category" else _ITEM)
                spans = [
                    Span(a, b, record.add(self._field(product, column, fold(one), one, rule))) for a, b, one in items
                ]
                escape = _escape_level if rule.kind == "category" else _escape_item
            else:
                text = _unguard(cell)
                if column in self._descriptions:
                    text, escape = unescape_breaks(text), partial(escape_breaks, like=cell)
                spans = [Span(0, len(cell), record.add(self._field(product, column, "", text, rule)))]
            _fill(record, column, cell, spans, escape)

    def _add_attributes(self, record: LabelledRecord, cells: list[str], product: _Product, parent: _Product) -> None:
        """All of the parent's names and values are fields here too, so that they are kept apart in the same way."""
        names: dict[str, int] = {}
        values: dict[tuple[str, str], int] = {}
        for columns, name, texts, is_global in parent.attributes:
            if columns.name in self._rules and is_text(name) and name.casefold() not in names:
                rule = Rule("label", max_length=_GLOBAL_NAME_LIMIT * is_global)
                names[name.casefold()] = record.add(self._field(parent, columns.name, "", name, rule))
            for text in texts if columns.values in self._rules else ():
                if (pair := (name.casefold(), fold(text).casefold())) not in values:
                    field = self._field(parent, columns.values, fold(text), text, Rule(attribute(name)))
                    values[pair] = record.add(field._replace(distinct=True))
        self.check_option_values(record, len(values))
        record.labels = tuple(names.values())
        for columns, name, _, _ in product.attributes:
            if (name := name.casefold()) in names:
                _fill(record, columns.name, cell := cells[columns.name], [Span(0, len(cell), names[name])], str)
            for column in (columns.values, *columns.default):
                cell = cells[column]
                whole = [(0, len(cell), _unguard(cell))]  # Older exports do not escape a comma in a single value.
                spans = [
                    [
                        Span(a, b, values[pair])
                        for a, b, text in items
                        if (pair := (name, fold(text).casefold())) in values
                    ]
                    for items in (whole * (parent is not product or column != columns.values), _items(cell))
                ]
                _fill(record, column, cell, spans[0] or spans[1], _escape_item)


def _fill(record: LabelledRecord, column: int, cell: str, spans: list[Span], escape: Callable[[str], str]) -> None:
    fill = splice(cell, spans, escape)
    if _GUARD.match(cell):
        record.slots.append((0, column, lambda texts: (text := fill(texts)) and re.sub("^(?=[=+@-])", "'", text)))
    elif spans:
        record.slots.append((0, column, fill))


def _unguard(text: str) -> str:
    return text[1:] if _GUARD.match(text) else text


def _items(cell: str, item: re.Pattern[str] = _ITEM) -> list[tuple[int, int, str]]:
    return [(start, end, _unguard(text).replace("\\,", ",")) for start, end, text in list_items(cell, item)]


def _escape_item(text: str) -> str:
    return text.replace(",", "\\,")


def _escape_level(text: str) -> str:
    return _escape_item(text).replace(">", "&gt;")
