"""What the tabular formats share, whether their rows come from delimited text or from a workbook."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any, BinaryIO, NamedTuple, Protocol

from catalog_pipeline.feeds import limits
from catalog_pipeline.feeds.columns import Columns
from catalog_pipeline.feeds.model import Existing, Field, Record, Writer
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.values import Fill, Texts, is_text

_TOTALS = frozenset({"Total", "TOTAL", "Total:", "Grand Total", "Sum", "Summe", "Gesamt", "Totale", "Totaal", "Итого"})

Row = tuple[int, list[str], Any]
"""Its number as a spreadsheet shows it, a cell for every column, and the row as the table keeps it."""

Slot = tuple[int, int, int | Fill]
"""A cell to rewrite: the row within its record, the column, and the field or function that fills it."""


@dataclass(slots=True)
class TableRecord(Record):
    rows: list[Row]
    slots: list[Slot] = field(default_factory=list)
    """In the order of the file."""
    template: Any = None
    """What the table has worked out for writing this record, kept for the other locales."""

    def add(self, text: Field) -> int:
        self.fields.append(text)
        return len(self.fields) - 1


@dataclass(slots=True)
class LabelledRecord(TableRecord):
    labels: tuple[int, ...] = ()
    """The fields that name the product's options. If two would come out the same, all stay untranslated."""


class Table(Protocol):
    source: Source
    header: list[str]
    notes: tuple[str, ...]

    def rows(self) -> Iterator[Row]:
        """Every row below the header, empty ones included."""

    def editor(
        self, output: BinaryIO, header: Sequence[str] | None = None
    ) -> AbstractContextManager[Callable[[TableRecord, Texts], None]]:
        """Writes the same file with the records' slots filled, and with columns renamed if a header is given."""

    def creator(self, output: BinaryIO, header: Sequence[str]) -> AbstractContextManager[Callable[[list[str]], object]]:
        """Writes a new table of the same file type, row by row."""


class RecordWriter(NamedTuple):
    """A Writer made of a function, which takes its own format's kind of record."""

    function: Callable[[Any, Texts], bool | None]

    def write(self, record: Record, texts: Texts) -> bool:
        return self.function(record, texts) is not False


class TableFeed:
    """A table whose translation is, unless a format says otherwise, the same table with other cells."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.source = table.source
        self.columns = Columns(table.source, table.header)

    def is_data(self, cells: list[str]) -> bool:
        """False for a row of totals, and for the header where joined exports repeat it."""
        return cells != self.table.header and not (cells[0] in _TOTALS and not any(map(is_text, cells[1:])))

    def check_option_values(self, record: Record, count: int) -> None:
        if count > limits.OPTION_VALUES:
            message = f"a product has more than the limit of {limits.OPTION_VALUES:,} option values. Split it."
            raise self.source.error(message, record.row)

    def existing(self, locales: Sequence[str]) -> Iterator[Existing]:
        return iter(())

    @contextmanager
    def writer(self, locale: str, output: BinaryIO) -> Iterator[Writer]:
        def write(record: TableRecord, texts: Texts) -> None:
            if isinstance(record, LabelledRecord) and len(labels := record.labels) > 1:
                texts = _keep_apart(record, texts, labels)
            edit(record, texts)

        with self.table.editor(output) as edit:
            yield RecordWriter(write)


def _keep_apart(record: Record, texts: Texts, fields: Sequence[int]) -> Texts:
    if len({(texts[at] or record.fields[at].source).casefold() for at in fields}) == len(fields):
        return texts
    return [None if at in fields else text for at, text in enumerate(texts)]


def check_width(source: Source, number: int, cells: list[str], width: int) -> None:
    if any(cell.strip() for cell in cells[width:]):
        raise source.error(
            f"this row has more filled cells than the {width} of the header. "
            "Put quotes around any cell that holds the separator, or give every column a name.",
            number,
        )
