"""The spelling of markers: `<1>…</1>` around words, `<2/>` by itself."""

import re
from collections.abc import Collection

MARKER = re.compile(r"(<(?:/[0-9]{1,6}|[0-9]{1,6}/?)>)")
LOOSE_MARKER = re.compile(r"[<＜]\s*+(/?)\s*+([0-9]{1,6})\s*+(/?)\s*+[>＞]")
_PIECE = re.compile(rf"{LOOSE_MARKER.pattern}|<\s?/\s?[0-9]|[0-9]\s?/\s?>")


def split_markers(masked: str, expected: Collection[str], source: str) -> list[str] | None:
    """Text and markers in turn; None unless these are the expected markers, once each, nested and undamaged.

    >>> split_markers("a <1>b</1>", {"<1>", "</1>"}, "<1>c</1> d"), split_markers("a <1>b", {"<1>", "</1>"}, "")
    (['a ', '<1>', 'b', '</1>', ''], None)
    """
    parts = MARKER.split(masked)
    found = parts[1::2]
    if len(found) != len(expected) or set(found) != set(expected) or _pieces(masked) > _pieces(source):
        return None
    opened: list[str] = []
    for marker in found:
        if marker[1] == "/":
            if not opened or opened.pop() != marker[2:]:
                return None
        elif marker[-2] != "/":
            opened.append(marker[1:])
    return parts


def _pieces(masked: str) -> int:
    return len(_PIECE.findall(MARKER.sub("\0", masked)))
