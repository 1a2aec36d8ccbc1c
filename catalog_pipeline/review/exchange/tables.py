"""Review files as CSV and XLSX. They are read as feeds are, so they may come back in any layout that a feed may."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from catalog_pipeline.errors import ReviewError
from catalog_pipeline.feeds.columns import Columns
from catalog_pipeline.feeds.delimited import DelimitedTable
from catalog_pipeline.feeds.model import FeedOptions
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.table import Table
from catalog_pipeline.review.exchange.rows import COLUMNS, Row

CELL_CHARACTERS = 32_767
"""Spreadsheet programs cut off the rest."""

_ALIVE = re.compile(r"'*+(?:[\t\r]|\s*+[=+\-@＝＋－＠]|[\d\s.,:/%]++\Z)")
_ESCAPE = re.compile(r"_x[0-9A-Fa-f]{4}_")
_WIDTHS = {"title": 24, "field": 16, "problem": 36, "source": 60, "translation": 60, "note": 30, "product": 18}


class _ReviewFile(Source):
    def setting(self, **values: object) -> str:
        return "with " + " ".join(f"--{name} {value}" for name, value in values.items())


def fits(row: Row) -> bool:
    return all(len(guard(text).encode("utf-16-le")) <= 2 * CELL_CHARACTERS for text in (row.source, row.translation))


def guard(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell, or from reading it as a number or a date.

    >>> [guard(text) for text in ("=1+1", "'=1+1", "1/2", "'s avonds")]
    ["'=1+1", "''=1+1", "'1/2", "'s avonds"]
    """
    return f"'{text}" if _ALIVE.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _ALIVE.match(cell, 1) else cell


def write_csv(file: BinaryIO, rows: Iterable[Row], delimiter: str) -> None:
    """Every cell is quoted, so that a program which expects another separator finds no formula inside one."""
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    writer.writerows(map(guard, _texts(row)) for row in rows)
    text.detach()


def write_xlsx(file: BinaryIO, rows: Iterable[Row]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    book.add_named_style(NamedStyle("heading", font=Font(name="Calibri", size=11, bold=True)))
    wrapped = Alignment(wrap_text=True, vertical="top")
    book.add_named_style(NamedStyle("text", font=Font(name="Calibri", size=11), alignment=wrapped, number_format="@"))
    sheet = book.create_sheet("Review")
    sheet.freeze_panes = "A2"
    for at, name in enumerate(COLUMNS, 1):
        sheet.column_dimensions[get_column_letter(at)].width = _WIDTHS.get(name, 13)
    sheet.column_dimensions[get_column_letter(len(COLUMNS))].width = 64

    def append(texts: Iterable[str], style: str) -> None:
        # Guarded here too, since the sheet may be saved as CSV and opened again.
        cells = [WriteOnlyCell(sheet, _ESCAPE.sub(r"_x005F\g<0>", guard(text))) for text in texts]
        for cell in cells:
            cell.data_type, cell.style = "s", style
        sheet.append(cells)

    append(COLUMNS, "heading")
    for row in rows:
        append(_texts(row), "text")
    book.save(file)


def _texts(row: Row) -> list[str]:
    return [getattr(row, name) for name in COLUMNS]


def read(path: Path, encoding: str, sheet: str | None) -> Iterator[Row]:
    source = _ReviewFile(path, path.name, FeedOptions(encoding=encoding, sheet=sheet, text=COLUMNS), "")
    table: Table
    if source.extension == ".xlsx":
        from catalog_pipeline.feeds.xlsx import XlsxTable

        table = XlsxTable(source)
    else:
        table = DelimitedTable(source)
    columns = Columns(source, table.header)
    found = {name: at for name in COLUMNS if (at := columns.find(name)) is not None}
    for name in ("reference", "translation", "decision", "source"):
        if (count := columns.keys.count(name)) > 1 or (not count and name in ("reference", "translation")):
            raise ReviewError(f"{path.name} needs one column named {name!r}, as `review export` writes it.")
    for number, cells, _ in table.rows():
        if cells != table.header:
            yield Row(number=number, **{name: unguard(cells[at]) for name, at in found.items()})
