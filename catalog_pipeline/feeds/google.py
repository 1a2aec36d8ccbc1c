"""Google Merchant's attributes, and its feeds as tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from catalog_pipeline.feeds.columns import Columns, Rule, first_filled
from catalog_pipeline.feeds.model import Field, Outline, Record, Writer
from catalog_pipeline.feeds.table import RecordWriter, Table, TableFeed, TableRecord
from catalog_pipeline.feeds.values import Cells, Fill, Span, Texts, fold, is_text, list_items, splice

GENERATED = "trained_algorithmic_media"
_TITLE, _DESCRIPTION = Rule("title", max_length=150), Rule("description", max_length=5000)
_RULES = {
    **dict.fromkeys(("title", "short_title", "structured_title", "structured_title.content"), _TITLE),
    **dict.fromkeys(("description", "summary", "content"), _DESCRIPTION),
    **dict.fromkeys(("structured_description", "structured_description.content"), _DESCRIPTION),
    "product_type": Rule("category", max_length=750),
    "product_highlight": Rule("description", max_length=150),
    "color": Rule("attribute:color", max_length=100),
    "colour": Rule("attribute:color", max_length=100),
    "material": Rule("attribute:material", max_length=200),
    "pattern": Rule("attribute:pattern", max_length=100),
}
_ON_REQUEST = {
    "size": Rule("attribute:size", max_length=100),
    "product_detail.section_name": Rule("label", max_length=140),
    "product_detail.attribute_name": Rule("label", max_length=140),
    "product_detail.attribute_value": Rule("attribute:detail", max_length=1000),
}
_FIXED = (
    *("id", "item_group_id", "gtin", "mpn", "link", "price", "sale_price", "google_product_category"),
    *("availability", "condition", "gender", "age_group", "size_type", "size_system", "adult"),
)
_STRUCTURED = re.compile(rf'\s*(?:{GENERATED}|default)?:(?:"((?:[^"]|"")*+)"\s*|(.*))', re.DOTALL)
_HIGHLIGHT = re.compile(r'\s*"(?:[^"]|"")*+"|[^,]+')
_BREAK = re.compile(r"[\t\r\n]+")


class Attributes:
    """What a feed's attributes mean, whether they are columns or elements."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        for column, name in enumerate(columns.names):
            columns.alias(column, name.lower().removeprefix("g:"))
        self.ids = columns.configured("id") or [columns.require("id")]
        self._categories = columns.configured("category", "product_type", "google_product_category")
        self._brands = columns.configured("brand", "brand")
        self._titles = columns.find_all("title", "structured_title", "structured_title.content")
        self.rules = columns.choose(columns.rules(_RULES), columns.rules(_ON_REQUEST), columns.find_all(*_FIXED))
        self._title_names = {columns.names[column] for column in self._titles}
        plain = (
            {"title": ["title"], "description": ["description", "summary"]} if columns.source.options.ai_label else {}
        )
        self.labelled = {
            column: f"structured_{name}"
            for name, spellings in plain.items()
            for column in columns.find_all(*spellings)
            if column in self.rules
        }
        """The attributes to declare as generated text, with the names that they then go by."""

    def outline(self, *notes: str) -> Outline:
        withheld = "An item whose title is not translated is left out, since a feed has one language."
        return self.columns.outline(self.ids, self._categories, self.rules, withheld, *notes)

    def blank_field(self, cells: Cells) -> Field:
        """What all fields of an item have in common."""
        product = "/".join(fold(cells[column]) for column in self.ids) or first_filled(cells, self._titles)
        return Field(product, "", "", "", "", first_filled(cells, self._categories), first_filled(cells, self._brands))

    def field(self, blank: Field, column: int, text: str, *, several: bool = False, html: bool = False) -> Field:
        name, item, (kind, _, limit) = self.columns.names[column], fold(text) * several, self.rules[column]
        return Field(blank.product, name, item, text, kind, blank.category, blank.brand, html, limit)

    def withholds(self, record: Record, texts: Texts) -> bool:
        return None in texts and any(
            text is None and field.name in self._title_names for field, text in zip(record.fields, texts, strict=True)
        )


class GoogleTable(TableFeed):
    format = "google"

    @staticmethod
    def recognizes(table: Table, columns: Columns) -> bool:
        def has(*names: str) -> bool:
            return bool(columns.find_all(*names, *(f"g:{name}" for name in names)))

        tabs = getattr(table, "delimiter", "") == "\t"
        return has("id") and has("link") and (tabs or has("image_link", "availability", "google_product_category"))

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._attributes = Attributes(self.columns)
        self._structured = self.columns.find_all("structured_title", "structured_description")
        self._highlights = self.columns.find_all("product_highlight")
        for name in self._attributes.labelled.values():
            if self.columns.find(name) is not None:
                raise self.source.error(f"the feed has its own {name!r}. Remove `ai_label` from catalog.toml.")

    def outline(self) -> Outline:
        return self._attributes.outline(*self.table.notes)

    def records(self) -> Iterator[TableRecord]:
        for row in self.table.rows():
            record, cells = TableRecord(row[0], [], [row]), row[1]
            if self.is_data(cells):
                blank = self._attributes.blank_field(cells)
                for column in self._attributes.rules:
                    if fill := self._read(record, blank, column, cells[column]):
                        record.slots.append((0, column, fill))
            yield record

    def _read(self, record: TableRecord, blank: Field, column: int, cell: str) -> Fill | None:
        def add(text: str, several: bool = False) -> int:
            return record.add(self._attributes.field(blank, column, text, several=several))

        if column in self._attributes.labelled and cell.strip():
            at = add(cell)
            return lambda texts: f"{GENERATED if texts[at] else 'default'}:{_quote(texts[at] or cell)}"
        if not is_text(cell):
            return None
        if column in self._structured and (match := _STRUCTURED.fullmatch(cell)):
            text = match[2] if match[1] is None else match[1].replace('""', '"')
            return splice(cell, [Span(cell.index(":") + 1, len(cell), add(text))], _quote)
        if column in self._highlights:
            spans = [Span(start, end, add(_unquote(text), True)) for start, end, text in list_items(cell, _HIGHLIGHT)]
            return splice(cell, spans, lambda text: _quote(text) if "," in text else _one_line(text))
        return splice(cell, [Span(0, len(cell), add(cell))], _one_line)

    @contextmanager
    def writer(self, locale: str, output: BinaryIO) -> Iterator[Writer]:
        def write(record: TableRecord, texts: Texts) -> bool:
            if self._attributes.withholds(record, texts):
                return False
            edit(record, texts)
            return True

        labelled = self._attributes.labelled
        header = [labelled.get(column, name) for column, name in enumerate(self.table.header)]
        with self.table.editor(output, header if labelled else None) as edit:
            yield RecordWriter(write)


def _one_line(text: str) -> str:
    return _BREAK.sub(" ", text)


def _quote(text: str) -> str:
    return '"' + _one_line(text).replace('"', '""') + '"'


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if text[0] == text[-1] == '"' else text
