"""Settings to suggest for a supplier's file, judged by its first rows. They never choose anything by themselves."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from catalog_pipeline.feeds.json_cells import json_texts
from catalog_pipeline.feeds.values import Cells, fold, is_text

_ROWS = 5_000
_CELLS = 500_000
_ID_CHARACTERS = 200
_PROSE_WORDS = 3


class Sample:
    def __init__(self, rows: Iterable[Cells], width: int) -> None:
        self._columns = range(width)
        self._rows = [
            [fold(cells[column]) for column in self._columns] for cells in islice(rows, min(_ROWS, _CELLS // width))
        ]

    def prose(self) -> list[int]:
        """The columns in which most filled cells hold several words."""

        def holds_prose(column: int) -> bool:
            cells = [row[column] for row in self._rows if row[column]]
            return 2 * sum(map(_is_prose, cells)) > len(cells)

        return list(filter(holds_prose, self._columns))

    def is_varied(self, column: int) -> bool:
        return 2 * len({row[column] for row in self._rows}) > len(self._rows)

    def identifies(self, ids: Sequence[int], texts: Collection[int]) -> bool:
        """Whether rows that agree in these columns agree in their text."""
        seen: dict[tuple[str | int, ...], str] = {}
        return all(
            seen.setdefault((*product, column), row[column]) == row[column]
            for row in self._rows
            if any(product := [row[column] for column in ids])
            for column in texts
            if row[column]
        )

    def id_among(self, likely: Sequence[int], texts: Collection[int]) -> list[int]:
        """One of the likely columns, or else the first of them and any other, that tells the products apart."""
        short = [column for column in self._columns if all(len(row[column]) <= _ID_CHARACTERS for row in self._rows)]
        likely = [column for column in likely if column in short]
        choices = [[column] for column in likely] + [[first, other] for first in likely[:1] for other in short]
        return next((ids for ids in choices if self.identifies(ids, texts)), [])


def _is_prose(cell: str) -> bool:
    words = cell.split(maxsplit=_PROSE_WORDS)
    return sum(map(is_text, words)) >= _PROSE_WORDS and json_texts(cell) != []
