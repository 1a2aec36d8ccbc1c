"""Finding a table's header among its first rows."""

from collections.abc import Sequence
from typing import NamedTuple

from catalog_pipeline.feeds.columns import key
from catalog_pipeline.feeds.model import FeedOptions
from catalog_pipeline.feeds.usual_names import ALL_NAMES

ROWS_SEARCHED = 50


class Candidate(NamedTuple):
    """Of two candidates, the greater is the likelier header."""

    known_names: int
    filled: int
    row: int


def find_header(rows: Sequence[Sequence[str]], options: FeedOptions) -> Candidate:
    """The row that names the most known columns, else the first that is about as full as those below.

    >>> find_header([["Price list"], [], ["SKU", "Name"], ["1", "Title"]], FeedOptions()).row
    2
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not (fullest := max(filled, default=0)):
        return Candidate(0, 0, 0)
    ids = [options.id] if isinstance(options.id, str) else options.id or ()
    known = ALL_NAMES | {key(name) for name in (*ids, *(options.text or ()))}
    candidates = [
        Candidate(len(known & {key(cell) for cell in row if len(cell) < 100}), filled[at], at)
        for at, row in enumerate(rows[: filled.index(fullest) + 1])
    ]
    return max(candidates, key=lambda one: (one.known_names, one.filled * 2 > fullest, -one.row))
