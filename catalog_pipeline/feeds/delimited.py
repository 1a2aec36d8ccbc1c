"""CSV and TSV. Rows keep their text, so that only translated cells are written anew."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, TextIO

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import limits
from catalog_pipeline.feeds.header import ROWS_SEARCHED, Candidate, find_header
from catalog_pipeline.feeds.source import BOM, Source
from catalog_pipeline.feeds.table import Row, TableRecord, check_width
from catalog_pipeline.feeds.values import Fill, Texts, defuse

_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 2**19
_QUOTED_WORD = re.compile(r"""(?:^|\t)"(?:[^"\t]|"")*+"[^\t\r\n]""")
_DOCUMENT = re.compile(r"""\s*(?:(?P<xml><\?xml|<rss|<feed)|(?P<json>(?:\[\s*)?\{\s*"))""")
_UNDOUBLED_QUOTE = re.compile(r"""\\"(?:"")*+[^"\r\n]""")
_LEAD = re.compile(rf"(?:\s*{BOM})*")

_Template = tuple[list[str], list[tuple[int, int | Fill, bool]]]
"""A record's text in pieces, and for each slot its piece, what fills it and whether it was quoted."""


class DelimitedTable:
    notes: tuple[str, ...] = ()

    def __init__(self, source: Source) -> None:
        self.source = source
        self._backslashes = False
        """Whether a row was met in which a quote after a backslash is not doubled, as PHP writes."""
        # The limit is global to the process, and other readers may have raised it further.
        csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
        with source.text() as file:
            sample = file.read(_SAMPLE_CHARACTERS)
        if "\0" in sample[:4]:  # UTF-16 of plain letters is valid UTF-8 too.
            raise source.encoding_error(source.head(12))
        self._lead = lead[0] if (lead := _LEAD.match(sample)) else ""
        sample = sample[len(self._lead) :]
        if document := _DOCUMENT.match(sample):
            raise source.error(f"this is a document, not a table. Rename it to end in .{document.lastgroup}.")
        found = {delimiter: self._try(sample, delimiter) for delimiter in self._delimiters()}
        self.delimiter = max(found, key=lambda delimiter: found[delimiter][0][:2])
        header, rows = found[self.delimiter]
        if not header.filled:
            raise source.error("the file is empty. Export it again.")
        self.header, self._header_text = rows[header.row]
        self._above = self._lead + "".join(text for _, text in rows[: header.row])
        self._header_row = self._lead.count("\n") + header.row + 1
        if len(self.header) > limits.COLUMNS or len(self._header_text) == _SAMPLE_CHARACTERS:
            raise source.error(f"the header is longer than the limit of {limits.COLUMNS:,} columns.", self._header_row)
        if self._header_text.count('"') % 2 and len(self._header_text.splitlines()) > 1:
            raise self._syntax_error(csv.Error(), self._header_row)
        self._spaced = self._header_text.count(f"{self.delimiter} ") >= max(len(self.header) - 1, 1)
        self.line_end = self._header_text[len(self._header_text.rstrip("\r\n")) :] or "\n"

    def _delimiters(self) -> str:
        delimiter = self.source.options.delimiter
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
            raise self.source.error(f"`delimiter` must be one character, as {self.source.setting(delimiter=';')}")
        return delimiter or _DELIMITERS

    def _try(self, sample: str, delimiter: str) -> tuple[Candidate, list[tuple[list[str], str]]]:
        file, rows, start = io.StringIO(sample, newline=""), [], 0
        with suppress(csv.Error):
            for cells in islice(csv.reader(file, delimiter=delimiter, skipinitialspace=True), ROWS_SEARCHED):
                rows.append((cells, sample[start : (start := file.tell())]))
        return find_header([cells for cells, _ in rows], self.source.options), rows

    def rows(self) -> Iterator[Row]:
        width, number = len(self.header), self._header_row
        with self.source.text() as file:
            file.read(len(self._above) + len(self._header_text))
            try:
                for cells, text in self._parse(file):
                    number += 1
                    if len(cells) != width:
                        check_width(self.source, number, cells, width)
                        cells = cells[:width] + [""] * (width - len(cells))
                    yield number, cells, text
            except csv.Error as error:
                raise self._syntax_error(error, number + 1) from None

    def _parse(self, file: TextIO) -> Iterator[tuple[list[str], str]]:
        delimiter, spaced = self.delimiter, self._spaced
        lines = iter(partial(file.readline, limits.RECORD_CHARACTERS), "")
        held: list[str] = []

        def more_lines() -> Iterator[str]:
            for line in lines:
                if "\\" in line:
                    line = self._double_quotes(line)
                held.append(line)
                yield line

        for line in lines:
            if len(line) == limits.RECORD_CHARACTERS:
                raise csv.Error("field limit")
            if not spaced and ('"' not in line or self._quotes_are_text(line)):
                cells, text = line.rstrip("\r\n").split(delimiter), line
            else:
                if "\\" in line:
                    line = self._double_quotes(line)
                held = [line]
                reader = csv.reader(
                    chain([line], more_lines()), delimiter=delimiter, skipinitialspace=spaced, strict=True
                )
                cells, text = next(reader), "".join(held)
            if len(text) > limits.CELL_CHARACTERS and max(map(len, cells)) > limits.CELL_CHARACTERS:
                raise csv.Error("field limit")
            yield cells, text

    def _double_quotes(self, line: str) -> str:
        if all(found[-1] == self.delimiter for found in _UNDOUBLED_QUOTE.findall(line)):
            return line
        self._backslashes = True
        return line.replace('\\"', '\\""')

    def _as_quoted(self, text: str) -> str:
        """Undoes `_double_quotes`, for the importer that reads what its exporter wrote."""
        return text.replace('\\""', '\\"') if self._backslashes else text

    def _quotes_are_text(self, line: str) -> bool:
        """Tab-separated files are often written without quoting, and a title may begin with a quoted word."""
        return self.delimiter == "\t" and line.count("\t") == len(self.header) - 1 and bool(_QUOTED_WORD.search(line))

    def _syntax_error(self, error: csv.Error, row: int) -> FeedError:
        if "field limit" in str(error):
            return self.source.error(
                f"a cell is longer than the limit of {limits.CELL_CHARACTERS:,} characters. "
                "Shorten it, or close the quote that opens it.",
                row,
            )
        return self.source.error(
            "a quoted cell is not closed where it should be. If the file was cut off, export it again; "
            'otherwise close the quote, and write a quote inside a cell twice ("").',
            row,
        )

    @contextmanager
    def editor(
        self, output: BinaryIO, header: Sequence[str] | None = None
    ) -> Iterator[Callable[[TableRecord, Texts], None]]:
        delimiter = self.delimiter
        bare_quotes = delimiter == "\t"  # Many readers of such files know no quoting.

        def edit(record: TableRecord, texts: Texts) -> None:
            if record.template is None:
                record.template = self._cut(record)
            pieces, slots = record.template
            pieces = pieces.copy()
            for at, fill, quoted in slots:
                text = texts[fill] if isinstance(fill, int) else fill(texts)
                if text is not None:
                    if text[:1] in "=@+-":
                        text = defuse(text, pieces[at].removeprefix('"'))
                    if (
                        quoted
                        or delimiter in text
                        or "\n" in text
                        or "\r" in text
                        or '"' in (text[:1] if bare_quotes else text)
                    ):
                        text = '"' + text.replace('"', '""') + '"'
                    pieces[at] = text
            write(self._as_quoted("".join(pieces)))

        with self.source.output(output, mark=True) as write:
            write(self._above + (self._header_text if header is None else self._line(header)))
            yield edit

    def _cut(self, record: TableRecord) -> _Template:
        pieces: list[str] = []
        slots = []
        text = "".join([row[2] for row in record.rows])
        done = row_start = at = current_row = current_column = 0
        for row, column, fill in record.slots:
            while current_row < row:
                at = row_start = row_start + len(record.rows[current_row][2])
                current_row, current_column = current_row + 1, 0
            _, cells, line = record.rows[row]
            literal = not self._spaced and self._quotes_are_text(line)
            for cell in cells[current_column : column + 1]:
                while self._spaced and text[at : at + 1] == " ":
                    at += 1
                start = at
                quoted = text[at : at + 1] == '"' and not literal
                at += len(cell) + (cell.count('"') + 3 if quoted else 1)
            current_column = column + 1
            pieces += text[done:start], text[start : at - 1]
            slots.append((len(pieces) - 1, fill, quoted))
            done = at - 1
        pieces.append(text[done:])
        return pieces, slots

    @contextmanager
    def creator(self, output: BinaryIO, header: Sequence[str]) -> Iterator[Callable[[list[str]], object]]:
        with self.source.output(output, mark=True) as write:
            write(BOM * (BOM in self._lead) + self._line(header))
            yield lambda cells: write(self._as_quoted(self._line(cells)))

    def _line(self, cells: Sequence[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self.delimiter).writerow(cells)
        return line.getvalue()[:-2] + self.line_end
