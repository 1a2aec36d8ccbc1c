"""Reads glossary.csv as people save it."""

import difflib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from catalog_pipeline.errors import ConfigError, FeedError
from catalog_pipeline.feeds.columns import attribute, key
from catalog_pipeline.feeds.delimited import DelimitedTable
from catalog_pipeline.feeds.model import KINDS, FeedOptions
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.project.glossary_matching import fold
from catalog_pipeline.project.locales import canonical_locale
from catalog_pipeline.text.markers import MARKER
from catalog_pipeline.text.normalization import normalize

MAX_CHARACTERS = 200

_COLUMNS = ("term", "locale", "translation", "kind", "brand")
_OTHER_NAMES = {"source": "term", "language": "locale", "target": "translation", "vendor": "brand", "fieldkind": "kind"}
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks", "context", "description", "definition")
_QUOTED_AFTER_SPACE = re.compile(r'^ +"([^"]*)" *$')
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_KINDS = {key(kind): kind for kind in KINDS}


class Row(NamedTuple):
    term: str
    locale: str
    translation: str
    kind: str
    brand: str


class _GlossarySource(Source):
    """The settings that a feed's messages point to do not apply to the glossary."""

    def setting(self, **values: object) -> str:
        return "or save the glossary as CSV UTF-8."

    def encoding_error(self, found: bytes) -> FeedError:
        return self.error(
            f"this is not {self.encoding} text: it holds {repr(found)[1:]}. "
            "Save it as CSV UTF-8, or set glossary_encoding."
        )


def read_rows(path: Path, encoding: str) -> list[Row]:
    try:
        source = _GlossarySource(path, path.name, FeedOptions(encoding=encoding, text=(*_COLUMNS, *_OTHER_NAMES)), "")
        with source.text() as file:
            if not any(line.strip('\ufeff,;|" \t\r\n') for line in file):
                return []
        return list(_distinct(source, _rows(source)))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise ConfigError(f"{path.name}: cannot be read ({error.strerror}). Make it a readable CSV file.") from None
    except FeedError as error:
        raise ConfigError(str(error)) from None


def _rows(source: Source) -> Iterator[tuple[int, Row]]:
    table = DelimitedTable(source)
    names = _column_names(source, table.header)
    for number, cells, _ in table.rows():
        cells = [normalize(_QUOTED_AFTER_SPACE.sub(r"\1", cell)) for cell in cells]
        if any(cell and not name for name, cell in zip(names, cells, strict=True)):
            raise source.error("a filled cell has no column name. Name the column, or empty the cell.", number)
        values = dict(zip(names, cells, strict=True))
        row = Row(*(values.get(column, "") for column in _COLUMNS))
        if any(row):
            try:
                yield number, _checked(row)
            except ValueError as error:
                raise source.error(str(error), number) from None


def _column_names(source: Source, header: list[str]) -> list[str]:
    names = [_OTHER_NAMES.get(key(name), key(name)) for name in header]
    if "term" not in names:
        raise source.error("there is no `term` column. Start the file with the line: term,locale,translation")
    if "locale" in names and "translation" not in names and set(names) <= {"", *_COLUMNS, *_REMARKS}:
        raise source.error("there is no `translation` column. Add it, and leave it empty for terms to keep.")
    for written, name in zip(header, names, strict=True):
        if name in _COLUMNS and names.count(name) > 1:
            raise source.error(f"two columns hold the {name}. Remove one.")
        if name and name not in _COLUMNS and name not in _REMARKS:
            raise source.error(
                f"the column {written.strip()!r} is unknown. {_choices(name, (*_COLUMNS, 'note'))} "
                "Each locale's translation goes in a row of its own."
            )
    return names


def _checked(row: Row) -> Row:
    if not row.term:
        raise ValueError("the term is empty. Fill it in, or remove the row.")
    for text in row.term, row.translation:
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"{text[:30]!r}… is longer than the limit of {MAX_CHARACTERS} characters. Shorten it.")
        if _CONTROL.search(text):
            raise ValueError(f"{text[:30]!r} holds a control character. Remove it.")
        if marker := MARKER.search(text):
            raise ValueError(f"{marker[0]} would be read as a marker. Leave it out of the entry.")
    return row._replace(locale=_locale(row.locale), kind=_kind(row.kind))


@cache
def _locale(written: str) -> str:
    if written.lower() in ("", "*", "all"):
        return ""
    try:
        return canonical_locale(written, "")
    except ConfigError:
        raise ValueError(
            f"{written!r} is not a locale. Write one code, such as de or de-AT, or leave it empty for every locale."
        ) from None


def _kind(written: str) -> str:
    name, _, which = written.partition(":")
    if key(name) == "attribute" and which.strip():
        return attribute(which)
    if written and key(written) not in _KINDS:
        raise ValueError(f"{written!r} is not a field kind. {_choices(written.lower(), (*KINDS, 'attribute:<name>'))}")
    return _KINDS.get(key(written), "")


def _choices(written: str, known: tuple[str, ...]) -> str:
    near = difflib.get_close_matches(written, known, 1)
    return f"Did you mean {near[0]!r}?" if near else f"Use one of: {', '.join(known)}."


def _distinct(source: Source, rows: Iterator[tuple[int, Row]]) -> Iterator[Row]:
    """A name to keep and an ordinary word may differ by case alone: `Apple` and `apple`."""
    seen: dict[tuple[str, ...], list[tuple[int, Row]]] = {}
    for number, row in rows:
        same = seen.setdefault((fold(row.term), row.locale, row.kind, fold(row.brand)), [])
        for first, other in same:
            ours, theirs = row.translation or row.term, other.translation or other.term
            if row.term == other.term and ours == theirs:
                break
            both_rendered = ours != row.term and theirs != other.term
            if row.term == other.term or (both_rendered and fold(ours) != fold(theirs)):
                raise source.error(
                    f"{row.term!r} becomes {ours!r} here but {theirs!r} in row {first}. "
                    "Remove one row, or limit one to a locale, kind or brand.",
                    number,
                )
        else:
            same.append((number, row))
            yield row
