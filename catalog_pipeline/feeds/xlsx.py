"""A sheet of an XLSX workbook as a table. Only translated cells are written anew, so types and styles stay."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, NamedTuple

from catalog_pipeline.feeds.columns import key, listed
from catalog_pipeline.feeds.header import ROWS_SEARCHED, Candidate, find_header
from catalog_pipeline.feeds.limits import EXCEL_CELL_CHARACTERS
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.table import Row, TableRecord
from catalog_pipeline.feeds.values import Texts, fold
from catalog_pipeline.feeds.workbook import Sheet, Workbook, cells_of, new_workbook, text_cell
from catalog_pipeline.feeds.xml_items import Item

_SHARED_FORMULA = re.compile(r"""<((?:\w+:)?f) [^<>]*?\bsi=["'](\d+)["'][^<>]*?(?:/>|></\1>)""")


class _Top(NamedTuple):
    """A sheet down to its header."""

    sheet: Sheet
    likelihood: Candidate
    rows: list[Item]
    header: list[str]


class XlsxTable:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._book = Workbook(source)
        self._top = self._choose([self._read_top(sheet) for sheet in self._candidates()])
        self.header = self._top.header
        self._rest: bytes | None = None
        others = [sheet.name for sheet in self._book.sheets if sheet != self._top.sheet]
        self.notes: tuple[str, ...] = ()
        if others:
            self.notes = (f"The sheet {self._top.sheet.name!r} is translated, and not {listed(others)}.",)

    def _candidates(self) -> list[Sheet]:
        sheets, wanted = self._book.sheets, self.source.options.sheet
        if wanted is None:
            return [sheet for sheet in sheets if sheet.visible]
        if named := [sheet for sheet in sheets if fold(sheet.name).casefold() == fold(wanted).casefold()]:
            return named
        raise self.source.error(
            f"`sheet` in catalog.toml names {wanted!r}, but the sheets are {listed(sheet.name for sheet in sheets)}."
        )

    def _read_top(self, sheet: Sheet) -> _Top:
        with self._book.scan(sheet.part, "row") as scanner:
            rows = list(islice(scanner, ROWS_SEARCHED))
        texts = [self._book.texts(row) for row in rows]
        header = find_header(texts, self.source.options)
        return _Top(sheet, header, rows[: header.row + 1], texts[header.row] if texts else [])

    def _choose(self, tops: list[_Top]) -> _Top:
        if not (tops := [top for top in tops if top.header]):
            raise self.source.error("the workbook is empty. Export it again.")
        best = max(tops, key=lambda top: (top.likelihood.known_names, top.likelihood.filled > 1))
        alike = [top.sheet.name for top in tops if [*map(key, top.header)] == [*map(key, best.header)]]
        if len(alike) > 1:
            raise self.source.error(
                f"the sheets {listed(alike)} have the same columns, and a feed is one sheet. "
                f"Save each as a file of its own, or name one {self.source.setting(sheet=alike[0])}"
            )
        return best

    def rows(self) -> Iterator[Row]:
        width, number = len(self.header), 0
        with self._book.scan(self._top.sheet.part, "row") as scanner:
            for at, row in enumerate(scanner):
                stated = row.element.attributes.get("r", "")
                number = int(stated) if stated.isdecimal() else number + 1
                if at >= len(self._top.rows):
                    cells = self._book.texts(row, width)
                    yield number, cells + [""] * (width - len(cells)), row
            self._rest = scanner.rest

    @contextmanager
    def editor(
        self, output: BinaryIO, header: Sequence[str] | None = None
    ) -> Iterator[Callable[[TableRecord, Texts], None]]:
        replaced_formulas: set[str] = set()

        def write_row(row: Item, texts: dict[int, str]) -> None:
            cells = cells_of(row) if texts else {}
            pieces = row.cut(row.outer(cells[column]) for column in texts)
            for at, (column, text) in enumerate(texts.items()):
                cell = cells[column]
                pieces[2 * at + 1] = text_cell(text, cell.attributes, cell.prefix)
                if (formula := cell.find("f")) and formula.text and "si" in formula.attributes:
                    replaced_formulas.add(formula.attributes["si"])
            markup = "".join(pieces)
            if replaced_formulas:  # Cells that share a replaced formula keep their values.
                markup = _SHARED_FORMULA.sub(lambda found: "" if found[2] in replaced_formulas else found[0], markup)
            write(row.before + markup.encode())

        def edit(record: TableRecord, texts: Texts) -> None:
            changes: list[dict[int, str]] = [{} for _ in record.rows]
            for row, column, fill in record.slots:
                text = texts[fill] if isinstance(fill, int) else fill(texts)
                cell = record.rows[row][1][column]
                # Excel would call the whole workbook damaged for one cell that is too long.
                if text is not None and text != cell and not len(cell) <= EXCEL_CELL_CHARACTERS < len(text):
                    changes[row][column] = text
            for (_, _, item), changed in zip(record.rows, changes, strict=True):
                write_row(item, changed)

        with self._book.copy(output, self._top.sheet) as write:
            renamed = {column: name for column, name in enumerate(header or ()) if name != self.header[column]}
            for row in self._top.rows:
                write_row(row, renamed if row is self._top.rows[-1] else {})
            yield edit
            if self._rest is None:
                deque(self.rows(), 0)
            write(self._rest or b"")

    @contextmanager
    def creator(self, output: BinaryIO, header: Sequence[str]) -> Iterator[Callable[[list[str]], object]]:
        with new_workbook(output) as write:
            write(list(header))
            yield write
