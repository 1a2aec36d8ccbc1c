"""Akeneo's exports, whose columns carry a locale: `name-en_US`, or `description-en_US-mobile` with a channel."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO, NamedTuple

from catalog_pipeline.feeds import usual_names
from catalog_pipeline.feeds.columns import Columns, Rule, attribute, first_filled, key, listed
from catalog_pipeline.feeds.locale_codes import platform_code, with_territory
from catalog_pipeline.feeds.model import Existing, Field, Outline, Record, Writer
from catalog_pipeline.feeds.table import RecordWriter, Table, TableFeed
from catalog_pipeline.feeds.values import Texts, defuse, escape_breaks, fold, is_text, limit_for, unescape_breaks

_LOCALIZED = re.compile(r"(\w+)-([a-z]{2,3})(_[a-z]{4})?(_[a-z]{2})(-\w+)?", re.IGNORECASE)
_IDS = ("sku", "identifier", "code", "uuid")
_OPTION_CODES = re.compile(r"[a-z0-9_,]+|[A-Za-z0-9,]*+_[A-Za-z0-9_,]*+")
_KNOWN = {**usual_names.RULES, **usual_names.RULES_ON_REQUEST, "label": Rule("label")}
_TEXT_LIMIT = 255
"""Of a text attribute, as names are. A text area holds more."""
_PRODUCT_COLUMNS = ("categories", "enabled", "family", "groups")
_REMEDY = "Add the locale to Akeneo's export profile, export again and run."

_log = logging.getLogger(__name__)


class _Name(NamedTuple):
    attribute: str
    locale: str
    channel: str
    """With its hyphen, or empty."""

    def spelled_for(self, locale: str) -> str:
        return f"{self.attribute}-{locale}{self.channel}"


@dataclass(slots=True)
class _Record(Record):
    cells: list[str]
    columns: list[int]


def _localized(columns: Columns) -> dict[int, _Name]:
    matches = {column: match for column, name in enumerate(columns.names) if (match := _LOCALIZED.fullmatch(name))}
    if not matches:
        return {}
    from babel.localedata import exists

    return {
        column: _Name(name, language.lower() + (script or "").title() + territory.upper(), channel or "")
        for column, match in matches.items()
        for name, language, script, territory, channel in [match.groups()]
        if exists(language.lower()) and (channel or "").lower() != "-unit"
    }


class Akeneo(TableFeed):
    format = "akeneo"

    @staticmethod
    def recognizes(table: Table, columns: Columns) -> bool:
        return bool(_localized(columns)) or len(columns.find_all(*_PRODUCT_COLUMNS)) == len(_PRODUCT_COLUMNS)

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        columns = self.columns
        self._localized = _localized(columns)
        if not self._localized:
            raise self.source.error(
                "no column has a locale, as name-en_US does, so importing a translation into Akeneo would replace the "
                "source text. Export localizable attributes, with codes as headers. For a copy with its text replaced, "
                f"set the format {self.source.setting(format='table')}"
            )
        self._locales = list(dict.fromkeys(name.locale for name in self._localized.values()))
        self._source_code = self._code_for(self.source.locale)
        self._ids = columns.configured("id", *_IDS)
        self._id_has_parts = self.source.options.id is not None
        if not self._id_has_parts and len(option := columns.find_all("attribute", "code")) == 2:
            self._ids, self._id_has_parts = option, True
        if not self._ids:
            setting = self.source.setting(id=columns.names[0])
            raise self.source.error(f"it is unclear which column identifies a product. Name it, for example {setting}")
        self._categories = columns.configured("category", "categories", "family")
        self._brands = columns.configured("brand", "brand")

    def _code_for(self, locale: str) -> str:
        return platform_code(self.source.options, locale, self._locales, with_territory(locale))

    def _rows(self) -> Iterator[tuple[int, str, list[str]]]:
        for number, cells, _ in self.table.rows():
            if self.is_data(cells) and (product := first_filled(cells, self._ids)):
                yield number, "/".join(fold(cells[at]) for at in self._ids) if self._id_has_parts else product, cells

    @cached_property
    def _rules(self) -> dict[int, Rule]:
        """The source locale's columns that hold text. The header does not tell text from option codes or images."""
        rules = {at: _rule(name) for at, name in self._localized.items() if name.locale == self._source_code}
        if not rules:
            setting = self.source.setting(source_locale=(self._locales or ["en_US"])[0].replace("_", "-"))
            raise self.source.error(
                f"no column is in the source locale, {self._source_code}; the locales are {listed(self._locales)}. "
                f"Export that locale too, or name the source {setting}"
            )
        named = {column for column in rules if not rules[column].kind.startswith("attribute:")}
        undecided = set(rules)
        for _, _, cells in self._rows():
            undecided -= {
                column
                for column in undecided
                if is_text(cells[column]) and (column in named or not _OPTION_CODES.fullmatch(cells[column].strip()))
            }
            if not undecided:
                break
        usual = {column: rule for column, rule in rules.items() if column not in undecided}
        return self.columns.choose(usual, rules, never=set(range(len(self.columns.names))) - rules.keys())

    def outline(self) -> Outline:
        notes = (
            f"Only columns in {self._source_code} that hold text are translated: not option codes, nor empty ones.",
            f"Translations in {listed(self._locales)} are in the export and are kept. In any other locale, the import "
            "replaces or clears what Akeneo holds, so export every target locale that has translations.",
        )
        ids = self._ids if self._id_has_parts else self._ids[:1]
        return self.columns.outline(ids, self._categories, self._rules, *notes, *self.table.notes)

    def records(self) -> Iterator[Record]:
        is_translation = len(self._locales) == 1 and len(self._ids) + len(self._localized) == len(self.columns.names)
        if is_translation and self._source_code not in self._locales:
            return  # A file like those that we write holds no source text.
        rules, names = self._rules, self.columns.names
        for number, product, cells in self._rows():
            record = _Record(number, [], cells, [column for column in rules if is_text(cells[column])])
            category, brand = first_filled(cells, self._categories).split(",")[0], first_filled(cells, self._brands)
            for column in record.columns:
                text, (kind, html, limit) = unescape_breaks(cells[column]), rules[column]
                limit = limit_for(text, limit)
                record.fields.append(Field(product, names[column], "", text, kind, category, brand, html, limit))
            yield record

    def existing(self, locales: Sequence[str]) -> Iterator[Existing]:
        locale_of = {code: locale for locale in locales if (code := self._code_for(locale)) != self._source_code}
        held = {}
        for column, name in self._localized.items():
            if name.locale in locale_of:
                source = self.columns.find(spelled := name.spelled_for(self._source_code))
                held[column] = spelled if source is None else self.columns.names[source], locale_of[name.locale]
        for _, product, cells in self._rows() if held else ():
            for column, (source_name, locale) in held.items():
                if is_text(cells[column]):
                    yield Existing(product, source_name, "", locale, unescape_breaks(cells[column]))

    @contextmanager
    def writer(self, locale: str, output: BinaryIO) -> Iterator[Writer]:
        code = self._code_for(locale)
        if code == self._source_code:
            raise self.source.error(
                f"the locale {locale} would replace the source text, which is in {code} too. "
                f"Name Akeneo's code for it {self.source.setting(locale_codes={locale: code[:-2] + 'XX'})}"
            )
        names = {column: self._localized[column].spelled_for(code) for column in self._rules}
        held = {column: self.columns.find(name) for column, name in names.items()}
        # Where the export shows that the locale is in use, no blank is risked. Where it does not, the locale is usually
        # new, and one header cannot serve products that fill different columns without blanks.
        in_use = code in self._locales
        if in_use and (sparse := self._sparse([column for column in held if held[column] is None])):
            left_out = listed(names.pop(column) for column in sparse)
            self._warn(
                f"the export lacks {left_out}, where blank cells could clear text, so the {locale} file does too."
            )
        blanks: Counter[str] = Counter()

        def write(record: _Record, texts: Texts) -> bool:
            """A blank cell clears what Akeneo holds, as does one that a short row leaves off."""
            cells, translated = record.cells, dict(zip(record.columns, texts, strict=True))
            row = {column: _cell(cells, column, held[column], translated) for column in names}
            unknown = [column for column, cell in row.items() if held[column] is None and not cell.strip()]
            if not translated.keys().isdisjoint(unknown):
                return False
            if any(translated.get(column) for column in names):
                blanks.update(names[column] for column in unknown)
                if in_use and unknown:
                    return False
                write_row([*(cells[column] for column in self._ids), *row.values()])
            return True

        header = [*(self.columns.names[column] for column in self._ids), *names.values()]
        with self.table.creator(output, header) as write_row:
            yield RecordWriter(write)
        if blanks and in_use:
            self._warn(f"the export lacks {listed(blanks)}, so products that would clear it are withheld.")
        elif blanks:
            self._warn(
                f"the export has no {code} columns, and the {locale} file is blank in {listed(blanks)} where the "
                f"source is. Import it only if Akeneo has no {code} text yet, since a blank cell clears what is there."
            )

    def _sparse(self, columns: list[int]) -> list[int]:
        """Those that most products leave blank: less is lost by leaving out the column than by leaving out the rows."""
        balance = dict.fromkeys(columns, 0)
        for _, _, cells in self._rows() if columns else ():
            if any(is_text(cells[column]) for column in self._rules):
                for column in columns:
                    balance[column] += 1 if cells[column].strip() else -1
        return [column for column in columns if balance[column] < 0]

    def _warn(self, message: str) -> None:
        _log.warning("Warning: %s: %s %s", self.source.name, message, _REMEDY)


def _cell(cells: list[str], source: int, target: int | None, translated: dict[int, str | None]) -> str:
    """Without a translation, a cell repeats what the export holds, or else a source that needs none, as a number."""
    old = "" if target is None else cells[target]
    if source not in translated:
        return old or cells[source]
    text = translated[source]
    if text is None or text == unescape_breaks(old):
        return old
    return defuse(escape_breaks(text, cells[source]), cells[source])


def _rule(name: _Name) -> Rule:
    words = name.attribute.split("_")
    rule = _KNOWN.get(key(name.attribute)) or _KNOWN.get(key(words[-1])) or Rule(attribute(name.attribute))
    return rule._replace(max_length=_TEXT_LIMIT) if rule.kind == "title" else rule
