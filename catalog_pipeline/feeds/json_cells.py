"""The texts of a cell that holds JSON, whose keys and other values must stay as they are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from catalog_pipeline.feeds.json_items import DECODER, leaves, quote
from catalog_pipeline.feeds.values import Fill, Span, is_text, splice

_JSON_START = re.compile(r'\s*(?:\{\s*"|\[)')
_RICH_TEXT = re.compile(r"(?:children\.)+(?:value|title)")


class CellText(NamedTuple):
    item: str
    start: int
    end: int
    text: str


def json_texts(cell: str) -> list[CellText] | None:
    """The texts of rich text or of a list of strings; none of any other JSON; None for what is not JSON."""
    if not _JSON_START.match(cell):
        return None
    try:
        DECODER.decode(cell)
        strings = [leaf for leaf in leaves(cell) if leaf.is_string]
    except ValueError:
        return None
    except RecursionError:
        return []
    strings = [leaf for leaf in strings if not leaf.path or _RICH_TEXT.fullmatch(leaf.path)]
    strings = [leaf for leaf in strings if is_text(leaf.value)]
    return [CellText(f"#{at}", leaf.start, leaf.end, leaf.value) for at, leaf in enumerate(strings, 1)]


def json_fill(cell: str, texts: Sequence[CellText], first_field: int = 0) -> Fill:
    return splice(cell, [Span(one.start, one.end, at) for at, one in enumerate(texts, first_field)], quote)
