"""Magento 2's product CSV. A translation is a row for a store view, whose blank cells leave the store as it is."""

import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import BinaryIO, NamedTuple

from catalog_pipeline.feeds.columns import Columns, Rule, first_filled, listed
from catalog_pipeline.feeds.locale_codes import configured_code, platform_code
from catalog_pipeline.feeds.model import Existing, Field, Outline, Record, Writer
from catalog_pipeline.feeds.table import RecordWriter, Table, TableFeed
from catalog_pipeline.feeds.values import Texts, defuse, is_text, limit_for

_IMAGES = ("base_image", "small_image", "thumbnail_image", "image", "thumbnail", "swatch_image")
_RULES = {
    "name": Rule("title", max_length=255),
    "description": Rule("description", html=True),
    "short_description": Rule("description", html=True),
    "meta_title": Rule("seo_title", max_length=255),
    "meta_keywords": Rule("keywords"),
    "meta_keyword": Rule("keywords"),
    "meta_description": Rule("seo_description", max_length=255),
    **{f"{image}_label": Rule("alt", max_length=255) for image in _IMAGES},
}
_REPEATED = ("attribute_set_code", "product_type")
_FIXED = (
    *("sku", "store_view_code", *_REPEATED, "url_key", "visibility", "categories"),
    *("additional_attributes", "configurable_variations"),
)
_MANUFACTURER = re.compile(r'(?:^|,)(?:manufacturer|brand)="?([^,"]+)')


class _Survey(NamedTuple):
    source_views: dict[str, tuple[str, str]]
    """By SKU in lower case: its spelling, and the store view whose row holds the source text."""
    url_keys: dict[tuple[str, str], str]
    """The keys that store views have of their own, by SKU in lower case and view."""
    views: list[str]


@dataclass(slots=True)
class _Record(Record):
    sku: str
    view: str
    cells: list[str]
    columns: list[int]


class Magento(TableFeed):
    format = "magento"

    @staticmethod
    def recognizes(table: Table, columns: Columns) -> bool:
        # Magento imports no workbook, so one without store views is a supplier's that borrows the names.
        by_type = table.source.extension != ".xlsx" and len(columns.find_all(*_REPEATED)) == len(_REPEATED)
        return bool(columns.find_all("sku") and (by_type or columns.find_all("store_view_code")))

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        columns = self.columns
        self._sku = columns.require("sku")
        self._view, self._url_key = columns.find_all("store_view_code"), columns.find_all("url_key")
        self._categories = columns.configured("category", "categories")
        self._brands = columns.configured("brand", "manufacturer", "brand")
        self._others, self._name = columns.find_all("additional_attributes"), columns.find_all("name")
        self._rules = columns.choose(columns.rules(_RULES), never=columns.find_all(*_FIXED))
        self._source_view = (configured_code(self.source.options, self.source.locale) or "").lower()

    def _rows(self) -> Iterator[tuple[str, str, int, list[str]]]:
        """SKU, store view, number and cells. A row without a SKU continues the product above it."""
        sku = ""
        for number, cells, _ in self.table.rows():
            view = sys.intern(first_filled(cells, self._view).lower())
            if self.is_data(cells) and (cells[self._sku].strip() or (sku and view)):
                sku = cells[self._sku].strip() or sku
                yield sku, view, number, cells

    @cached_property
    def _survey(self) -> _Survey:
        language = _language(self.source.locale)

        def rank(view: str) -> tuple[bool, ...]:
            return view in ("", "admin"), view == self._source_view, view == "default", _language(view) == language

        source_views: dict[str, tuple[str, str]] = {}
        url_keys: dict[tuple[str, str], str] = {}
        views: dict[str, None] = {}
        for sku, view, _, cells in self._rows():
            known = source_views.get(sku.lower())
            if known is None or rank(view) > rank(known[1]):
                source_views[sku.lower()] = sku, view
            if view:
                views[view] = None
                if url_key := first_filled(cells, self._url_key):
                    url_keys[sku.lower(), view] = url_key
        return _Survey(source_views, url_keys, list(views))

    def _view_for(self, locale: str) -> str:
        return platform_code(self.source.options, locale, self._survey.views, locale.lower().replace("-", "_"))

    def outline(self) -> Outline:
        notes = [
            "Each locale goes to the store view of its own name in lower case, such as de or pt_br. "
            'For other codes, set locale_codes = { de = "german" }.'
        ]
        if views := sorted({view for _, view in self._survey.source_views.values()} - {""}):
            notes.append(f"Products with no default row take their source text from the store view {listed(views)}.")
        return self.columns.outline([self._sku], self._categories, self._rules, *notes, *self.table.notes)

    def _is_translation(self) -> bool:
        """A file like those that we write, for one store view of another language, holds no source text."""
        from babel.localedata import exists

        written = {self._sku, *self._view, *self._url_key, *self.columns.find_all(*_REPEATED), *self._rules}
        views = {view for _, view in self._survey.source_views.values()}
        if len(written) < len(self.columns.names) or len(views) != 1 or self._source_view in views:
            return False
        language = _language(view := views.pop())
        is_named = view in map(str.lower, self.source.options.locale_codes.values())
        return is_named or (language != _language(self.source.locale) and exists(language))

    def records(self) -> Iterator[Record]:
        if self._is_translation():
            return
        for lower_sku, group in groupby(self._rows(), lambda row: row[0].lower()):
            rows = list(group)
            sku, source_view = self._survey.source_views[lower_sku]
            overrides = [cells for _, view, _, cells in rows if view and view == self._source_view]
            for _, view, number, cells in rows:
                if view == source_view:
                    for override in overrides[:1]:
                        cells = [new or old for new, old in zip(override, cells, strict=True)]
                    yield self._record(number, sku, view, cells)

    def _record(self, number: int, sku: str, view: str, cells: list[str]) -> _Record:
        record = _Record(number, [], sku, view, cells, [column for column in self._rules if is_text(cells[column])])
        category = first_filled(cells, self._categories).split(",")[0].strip()
        manufacturer = _MANUFACTURER.search(first_filled(cells, self._others))
        brand = first_filled(cells, self._brands) or (manufacturer[1] if manufacturer else "")
        for column in record.columns:
            name, text, (kind, html, limit) = self.columns.names[column], cells[column], self._rules[column]
            record.fields.append(Field(sku, name, "", text, kind, category, brand, html, limit_for(text, limit)))
        return record

    def existing(self, locales: Sequence[str]) -> Iterator[Existing]:
        locale_of = {self._view_for(locale).lower(): locale for locale in locales}
        if locale_of.keys().isdisjoint(self._survey.views):
            return
        for sku, view, _, cells in self._rows():
            if view in locale_of:
                product = self._survey.source_views[sku.lower()][0]
                for column in self._rules:
                    if is_text(cells[column]):
                        yield Existing(product, self.columns.names[column], "", locale_of[view], cells[column])

    @contextmanager
    def writer(self, locale: str, output: BinaryIO) -> Iterator[Writer]:
        view, names = self._view_for(locale), self.columns.names
        repeated = {name: column for name in _REPEATED for column in self.columns.find_all(name)}

        def write(record: _Record, texts: Texts) -> bool:
            if view.lower() in (record.view, self._source_view):
                return False  # The import would replace the source text.
            if any(texts):
                cells, translated = record.cells, dict(zip(record.columns, texts, strict=True))
                row = [record.sku, view, *(cells[column] for column in repeated.values())]
                row += [self._url_key_of(record, view) for _ in self._url_key]
                write_row(row + [defuse(translated.get(column) or "", cells[column]) for column in self._rules])
            return True

        header = ["sku", "store_view_code", *repeated, *("url_key" for _ in self._url_key)]
        with self.table.creator(output, header + [names[column].lower() for column in self._rules]) as write_row:
            yield RecordWriter(write)

    def _url_key_of(self, record: _Record, view: str) -> str:
        """The key that the store view has today. Beside a blank one, Magento would make a new one from the name."""
        own = self._survey.url_keys.get((record.sku.lower(), view.lower()))
        return own or first_filled(record.cells, self._url_key) or _slug(first_filled(record.cells, self._name))


def _language(code: str) -> str:
    return code.lower().replace("-", "_").partition("_")[0]


def _slug(name: str) -> str:
    """
    >>> _slug("Café Mug, 12 oz")
    'cafe-mug-12-oz'
    """
    return "-".join(
        re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower())
    )
