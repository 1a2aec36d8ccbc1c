"""Shopify's translations CSV: a row for each resource, field, locale and market. Only filled rows are written."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO, NamedTuple

from catalog_pipeline.feeds.columns import Columns, Rule, first_filled, listed
from catalog_pipeline.feeds.json_cells import CellText, json_fill, json_texts
from catalog_pipeline.feeds.locale_codes import platform_code, with_territory
from catalog_pipeline.feeds.model import Existing, Field, Outline, Record, Writer
from catalog_pipeline.feeds.table import RecordWriter, Table, TableFeed
from catalog_pipeline.feeds.values import Fill, Texts, defuse, fold, is_text, limit_for

_COLUMNS = ("Type", "Identification", "Field", "Locale", "Default content", "Translated content")
_USUAL_TYPES = ("PRODUCT", "PRODUCT_OPTION", "PRODUCT_OPTION_VALUE", "PRODUCT_VARIANT", "COLLECTION")
_OTHER_TYPES = (
    *("ARTICLE", "BLOG", "FILTER", "LINK", "MEDIA_IMAGE", "MENU", "METAFIELD", "METAOBJECT"),
    *("ONLINE_STORE_THEME", "PAGE", "SHOP", "SHOP_POLICY"),
)
_OPTION_VALUE = Rule("attribute:option", max_length=255)
_RULES = {
    "title": Rule("title", max_length=255),
    "meta_title": Rule("seo_title", max_length=70),
    "meta_description": Rule("seo_description", max_length=320),
    "product_type": Rule("category", max_length=255),
    "alt": Rule("alt", max_length=512),
    "PRODUCT_OPTION.name": Rule("label", max_length=255),
    **dict.fromkeys(("body_html", "summary_html", "body"), Rule("description", html=True)),
    **dict.fromkeys(("PRODUCT_OPTION_VALUE.name", "option1", "option2", "option3"), _OPTION_VALUE),
}
_LOCALE = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8}){0,3}")
_ADDRESS_FIELD = re.compile(r"(?:^|[._])(?:handle|url|link)(?::|$)")
_SETTING_VALUE = re.compile(r"[a-z0-9_.:/-]+")


class _Entry(NamedTuple):
    type: str
    id: str
    field: str
    locale: str
    """In lower case."""
    source: str
    translation: str
    market: str
    outdated: bool

    @property
    def product(self) -> str:
        return self.id if self.type == "PRODUCT" else f"{self.type}/{self.id}"


class _Survey(NamedTuple):
    rows: Counter[tuple[str, str]]
    """How many there are of each locale and market, the commonest for all markets first."""
    fields: dict[tuple[str, str], None]


@dataclass(slots=True)
class _Record(Record):
    cells: list[str]
    entry: _Entry
    fill: Fill | None
    """Set where the content is JSON."""
    adoptable: bool
    """Whether the row's own translation can be matched with its fields."""


class ShopifyTranslations(TableFeed):
    format = "shopify-translations"

    @staticmethod
    def recognizes(table: Table, columns: Columns) -> bool:
        return len(columns.find_all("Identification", "Default content", "Translated content")) >= 2

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._at = [self.columns.require(name) for name in _COLUMNS]
        self._market, self._status = self.columns.find_all("Market"), self.columns.find_all("Status")

    def _entries(self) -> Iterator[tuple[int, list[str], _Entry]]:
        for number, cells, _ in self.table.rows():
            kind, identification, field, locale, source, translation = (cells[column] for column in self._at)
            if identification.strip() and self.is_data(cells):
                if (locale := locale.strip().lower()) and not _LOCALE.fullmatch(locale):
                    raise self.source.error(f"{locale!r} is not a locale. Write a code such as de or pt-BR.", number)
                names = kind.strip().upper(), identification.strip().removeprefix("'"), field.strip(), locale
                outdated = "outdated" in first_filled(cells, self._status).lower()
                yield number, cells, _Entry(*names, source, translation, first_filled(cells, self._market), outdated)

    @cached_property
    def _survey(self) -> _Survey:
        survey = _Survey(Counter(), {})
        for _, _, entry in self._entries():
            survey.rows[entry.locale, entry.market] += 1
            survey.fields[entry.type, entry.field] = None
        return survey

    @cached_property
    def _chosen(self) -> set[tuple[str, str]]:
        """The settings name a type (`METAFIELD`), a field (`meta_title`) or both (`PAGE.title`)."""
        options, fields = self.source.options, self._survey.fields
        types = list(dict.fromkeys(kind for kind, _ in fields))
        known = {name.lower() for name in (*_USUAL_TYPES, *_OTHER_TYPES, *_RULES)}.union(*map(_names, fields))
        for name in (*(options.text or ()), *options.include, *options.exclude):
            if name.strip().lower() not in known:
                raise self.source.error(
                    f"catalog.toml names {name!r}, which is no type or field. The types are {listed(types)}."
                )
        wanted = {name.strip().lower() for name in (*(options.text or _USUAL_TYPES), *options.include)}
        if fields and not any(_names(pair) & wanted for pair in fields):
            raise self.source.error(
                f"it holds only {listed(types)}, and such types are translated on request. "
                f"Export the products too, or name the types {self.source.setting(include=types)}"
            )
        unwanted = {name.strip().lower() for name in options.exclude}
        return {
            pair
            for pair in fields
            if _names(pair) & wanted and not _names(pair) & unwanted and not _ADDRESS_FIELD.search(pair[1].lower())
        }

    def outline(self) -> Outline:
        fields, types = self._survey.fields, {kind for kind, _ in self._chosen}
        locales = listed(dict.fromkeys(locale for locale, _ in self._survey.rows))
        return Outline(
            id=tuple(self.columns.names[column] for column in self._at[:2]),
            category=(),
            translated=tuple(".".join(pair) for pair in fields if pair in self._chosen),
            untouched=tuple(
                dict.fromkeys(
                    ".".join(pair) if pair[0] in types else pair[0] for pair in fields if pair not in self._chosen
                )
            ),
            notes=(
                f"The file has rows for {locales}; other locales get the same rows under their own code, and "
                "importing those with overwriting replaces any translations that the store has for them.",
                'To translate another type, set include = ["METAFIELD"].',
            ),
        )

    def _translatable(self) -> Iterator[tuple[int, list[str], _Entry]]:
        for number, cells, entry in self._entries():
            # A market falls back on the row for all markets, and text of its own is somebody's choice.
            for_one_market = entry.market and (entry.locale, "") in self._survey.rows
            no_option = entry.type.startswith("PRODUCT_") and fold(entry.source) in ("Title", "Default Title")
            if (entry.type, entry.field) in self._chosen and not for_one_market and not no_option:
                yield number, cells, entry

    def records(self) -> Iterator[Record]:
        for number, cells, entry in self._translatable():
            rule = _RULES.get(f"{entry.type}.{entry.field.lower()}") or _RULES.get(entry.field.lower())
            texts = None if rule else json_texts(entry.source)
            fill, adoptable = None, True
            if texts is not None:
                fill = json_fill(entry.source, texts)
                adoptable = bool(_matched(entry))
            elif is_text(entry.source) and (rule or not _SETTING_VALUE.fullmatch(entry.source.strip())):
                texts = [CellText("", 0, 0, entry.source)]
            kind, html, limit = rule or Rule("description")
            fields = [
                Field(entry.product, entry.field, entry.market + item, text, kind, "", "", html, limit_for(text, limit))
                for item, _, _, text in texts or ()
            ]
            if fields:
                yield _Record(number, fields, cells, entry, fill, adoptable)

    def _code_for(self, locale: str) -> str:
        default = with_territory(locale) if locale.lower().startswith("zh") else locale
        in_file = {code for code, _ in self._survey.rows}
        return platform_code(self.source.options, locale, in_file, default.replace("_", "-"))

    def existing(self, locales: Sequence[str]) -> Iterator[Existing]:
        locale_of = {self._code_for(locale).lower(): locale for locale in locales}
        for _, _, entry in self._translatable():
            if entry.locale in locale_of and entry.translation.strip():
                locale = locale_of[entry.locale]
                for item, text in _matched(entry):
                    yield Existing(entry.product, entry.field, entry.market + item, locale, text, entry.outdated)

    @contextmanager
    def writer(self, locale: str, output: BinaryIO) -> Iterator[Writer]:
        code, rows = self._code_for(locale), self._survey.rows
        in_file = any(known == code.lower() for known, _ in rows)
        pattern = max(rows, key=lambda group: (not group[1], rows[group]), default=None)
        _, _, _, locale_column, _, translation_column = self._at

        def write(record: _Record, texts: Texts) -> None:
            entry, cells = record.entry, record.cells.copy()
            if in_file:
                keeps_its_own = entry.translation.strip() and (
                    None in texts or not (record.adoptable or entry.outdated)
                )
                if entry.locale != code.lower() or keeps_its_own:
                    return
            elif (entry.locale, entry.market) == pattern:
                cells[locale_column] = code
                for column in (*self._market, *self._status):
                    cells[column] = ""
            else:
                return
            if text := record.fill(texts) if record.fill else texts[0]:
                cells[translation_column] = defuse(text, entry.source)
                write_row(cells)

        with self.table.creator(output, self.table.header) as write_row:
            yield RecordWriter(write)


def _names(pair: tuple[str, str]) -> set[str]:
    return {name.lower() for name in (*pair, ".".join(pair))}


def _matched(entry: _Entry) -> list[tuple[str, str]]:
    """The item and text of each part of a row's translation, if its parts are those of the source."""
    sources = None if entry.field.lower() in _RULES else json_texts(entry.source)
    if sources is None:
        return [("", entry.translation)]
    translations = json_texts(entry.translation) or []
    return [(one.item, one.text) for one in translations] if len(translations) == len(sources) else []
