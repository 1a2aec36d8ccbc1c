"""Text cut into pieces for a template: words, highlights and chips. No piece is ever markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from catalog_pipeline.review.web.words import readable
from catalog_pipeline.text import Segment
from catalog_pipeline.text.markers import MARKER

Span = tuple[int, int]

_ELEMENT = re.compile(r"<([A-Za-z][A-Za-z0-9]*)")
_ELEMENTS = {
    "a": "link",
    **dict.fromkeys(("img", "svg", "picture"), "image"),
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    "u": "underline",
    "sup": "raised",
    "sub": "lowered",
    "br": "line break",
}
_LONGEST_LABEL = 28
_TOKEN = re.compile(r"[\u3040-\u9fff]|\w+(?:[.,]\d+)*|\s+|.", re.DOTALL)
_MOST_COMPARED = 3000


class Chip(NamedTuple):
    marker: str
    label: str
    shape: str
    """`open`, `close` or `single`."""


class Piece(NamedTuple):
    text: str
    marked: bool = False
    chip: Chip | None = None


def chips_of(segment: Segment) -> dict[str, Chip]:
    """
    >>> segment = Segment("<1>Hi</1> <2/>, <3>see</3>", 0, {1: "<b>", 2: "{name}", 3: "<strong>"})
    >>> [chip.label for chip in chips_of(segment).values()]
    ['bold 1', 'bold 1', '{name}', 'bold 2', 'bold 2']
    """
    labels = {number: _label(markup) for number, markup in segment.markers.items()}
    alike: dict[str, list[int]] = {}
    for number, label in labels.items():
        alike.setdefault(label, []).append(number)
    for label, numbers in alike.items():
        if len(numbers) > 1:
            labels |= {number: f"{label} {count}" for count, number in enumerate(numbers, 1)}
    return {
        marker: Chip(marker, labels[int(marker.strip("</>"))], _shape(marker))
        for marker in MARKER.findall(segment.text)
    }


def _shape(marker: str) -> str:
    return "close" if marker[1] == "/" else "single" if marker[-2] == "/" else "open"


def _label(markup: str) -> str:
    names = {name.lower() for name in _ELEMENT.findall(markup)}
    label = next((label for name, label in _ELEMENTS.items() if name in names), None) or readable(markup) or "format"
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def in_words(message: str, chips: Mapping[str, Chip]) -> str:
    """A check's message, with markers under the names that the reviewer sees."""
    return MARKER.sub(lambda match: chips[match[0]].label if match[0] in chips else "unknown", message)


def spans_of(text: str, needles: Iterable[str]) -> list[Span]:
    """A number is not looked for inside a longer one, nor inside a marker.

    >>> spans_of("<5>5 of 15 or 5.5</5>", ["5", ""])
    [(3, 4)]
    """
    patterns = [
        (r"(?<!\d)(?<!\d[.,])" if needle[0].isdigit() else "")
        + re.escape(needle).replace(r"\ ", r"\s")
        + (r"(?![.,]?\d)" if needle[-1].isdigit() else "")
        for needle in sorted(set(filter(None, needles)), key=len, reverse=True)
    ]
    found = re.finditer(f"(?P<needle>{'|'.join(patterns)})|{MARKER.pattern}", text) if patterns else ()
    return [match.span() for match in found if match["needle"]]


def pieces_of(text: str, spans: Iterable[Span] = (), chips: Mapping[str, Chip] | None = None) -> list[Piece]:
    """With `chips`, the text is masked."""
    marked = bytearray(len(text))
    for start, end in spans:
        marked[start:end] = b"\1" * (end - start)
    pieces, at = [], 0
    for index, part in enumerate([text] if chips is None else MARKER.split(text)):
        flags = marked[at : at + len(part)]
        if index % 2 and chips is not None:
            pieces.append(Piece(part, any(flags), chips.get(part) or Chip(part, "unknown", _shape(part))))
        else:
            pieces += [Piece(part[slice(*run.span())], run[0][0] == 1) for run in re.finditer(b"\0+|\1+", flags)]
        at += len(part)
    return pieces


def excerpt(pieces: Sequence[Piece], length: int = 160) -> list[Piece]:
    """From a little before the first highlight.

    >>> "".join(piece.text for piece in excerpt([Piece("one two three four "), Piece("5", True), Piece(" six")], 15))
    '…four 5 six'
    """
    first = sum(len(one.text) for one in pieces[: next((at for at, one in enumerate(pieces) if one.marked), 0)])
    total = sum(len(one.text) for one in pieces)
    start = first - length // 3 if total > length and first > length * 2 // 3 else 0
    kept, at = [Piece("…")] * (start > 0), 0
    for piece in pieces:
        if shown := piece.text[max(start - at, 0) : max(start + length - at, 0)]:
            kept.append(piece._replace(text=shown))
        at += len(piece.text)
    return kept + [Piece("…")] * (total > start + length)


def changes(old: str, new: str) -> tuple[list[Piece], list[Piece]]:
    """Both texts, with the words marked that the other lacks.

    >>> [[piece.text for piece in side if piece.marked] for side in changes("Holds 1.5 l of tea", "Holds 1.8 l")]
    [['1.5', ' of tea'], ['1.8']]
    """
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    head = _shared(before, after)
    tail = _shared(before[head:][::-1], after[head:][::-1])
    ours, theirs = before[head : len(before) - tail], after[head : len(after) - tail]
    # Comparing takes quadratic time, so a long rewritten stretch is marked whole.
    short = max(len(ours), len(theirs)) <= _MOST_COMPARED
    blocks = SequenceMatcher(str.isspace, ours, theirs, autojunk=False).get_matching_blocks() if short else []
    sides = []
    for side, tokens in enumerate((before, after)):
        same = {head + block[side] + step for block in blocks for step in range(block.size)}
        runs = groupby(range(len(tokens)), lambda at: head <= at < len(tokens) - tail and at not in same)  # noqa: B023
        sides.append([Piece("".join(tokens[at] for at in run), changed) for changed, run in runs])
    return sides[0], sides[1]


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
