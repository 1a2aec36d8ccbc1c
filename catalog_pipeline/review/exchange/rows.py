"""A field as a row of a review file, whatever the file's type."""

import re
from pathlib import Path
from typing import NamedTuple

from catalog_pipeline.errors import ReviewError
from catalog_pipeline.review.fields import FieldView, Version
from catalog_pipeline.review.spelling import plain

XLIFF = (".xlf", ".xliff", ".sdlxliff", ".mqxliff")
TABLES = (".csv", ".tsv", ".txt", ".xlsx")
_REFERENCE = re.compile(r"([a-z0-9-]{2,35}):([0-9a-f]{16}):(v[0-9a-f]{12}-[0-9]{1,19}(?:-[0-9a-f]{8}){2})")
_ERROR_VALUE = re.compile(r"#[^\s?!]{1,20}[?!]|#N/A|Err:\d{3}")
_LOST_LETTER = re.compile(r"\?[?A-Za-z]|\ufffd")


class Row(NamedTuple):
    locale: str = ""
    product: str = ""
    title: str = ""
    field: str = ""
    state: str = ""
    problem: str = ""
    source: str = ""
    translation: str = ""
    decision: str = ""
    note: str = ""
    reference: str = ""
    source_locale: str = ""
    number: int = 0
    """The row as a spreadsheet shows it, or the unit's position."""


COLUMNS = Row._fields[:-2]


class Reference(NamedTuple):
    """Ties a row to its field, since a spreadsheet may rewrite a product's id as a number or a date."""

    locale: str
    field_id: int
    version: Version

    def __str__(self) -> str:
        return f"{self.locale}:{self.field_id.to_bytes(8, signed=True).hex()}:{self.version}"

    @classmethod
    def of(cls, view: FieldView) -> "Reference":
        return cls(view.locale, view.place.id, Version.read(view.version))

    @classmethod
    def read(cls, cell: str) -> "Reference":
        """The locale comes back in lower case."""
        if not (match := _REFERENCE.fullmatch(cell.strip().lower())):
            raise ReviewError("Its reference is missing or damaged. Copy it from the exported file.")
        return cls(match[1], int.from_bytes(bytes.fromhex(match[2]), signed=True), Version.read(match[3]))


def require_intact(row: Row, view: FieldView, *, override: bool) -> None:
    """Damage from a spreadsheet program would otherwise pass for an edit."""
    if row.source.strip() and plain(row.source) != plain(view.text.source):
        raise ReviewError(
            "Its source is not the one that was exported, so the row may be damaged or out of line. "
            "Put the source back, sort whole rows only, and save as XLSX or UTF-8."
        )
    if override or plain(row.translation) == plain(view.suggestion):
        return
    if _ERROR_VALUE.fullmatch(row.translation.strip()):
        raise ReviewError("Its translation was run as a formula. Type it again after an apostrophe.")
    if len(_LOST_LETTER.findall(row.translation)) > len(_LOST_LETTER.findall(view.text.source)):
        raise ReviewError("Its translation seems to have lost letters to “?”. Save the file as XLSX or UTF-8.")


def is_xliff(path: Path) -> bool:
    if path.suffix.lower() not in (*XLIFF, *TABLES):
        raise ReviewError(f"{path.name}: a review file's name ends in .csv, .xlsx or .xliff.")
    return path.suffix.lower() in XLIFF
