"""Telling text from machine values, and putting translations into a value that holds several texts."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

Cells = Sequence[str] | Mapping[int, str]
Texts = Sequence[str | None]
Fill = Callable[[Texts], str | None]
"""Makes a value from a record's translations; None when none of its texts is translated."""

_FORMULA = re.compile(r"[=@]|[+-][^(|!]*[(|!]")
_LETTER = re.compile(r"[^\W\d_]")
_MACHINE_VALUE = re.compile(
    r"""(?:[a-z][a-z0-9+.-]{0,20}:)?//\S+ | (?:www\.|mailto:|tel:|/)[!-~]+ | [\w.+-]{1,64}@[\w.-]+
    | (?:[!-~]{1,500}|files/.{1,500})\.(?:jpe?g|png|gif|webp|avif|svg|tiff?|pdf|mp4|zip)
    | \#[0-9a-f]{3,8} | \d{4}-\d\d-\d\dT[\d:.+-]+Z? | true | false | null | nan | n/a""",
    re.IGNORECASE | re.VERBOSE,
)


def is_text(value: str) -> bool:
    """
    >>> [is_text(value) for value in ("Red", "赤", " ", "4.5", "https://a.example/b", "img/a.jpg", "TRUE")]
    [True, True, False, False, False, False, False]
    """
    return bool(_LETTER.search(value)) and not _MACHINE_VALUE.fullmatch(value.strip())


def fold(value: str) -> str:
    return " ".join(value.split())


def limit_for(text: str, limit: int) -> int:
    """A limit that the platform's own export exceeds evidently does not bind."""
    return limit if len(text) <= limit else 0


def defuse(text: str, source: str) -> str:
    """A space keeps a translation from becoming a spreadsheet formula where its source was none.

    >>> defuse("=SUM(A1)", "Sum"), defuse("-20 %", "20% off"), defuse("- Wolle (rein)", "- Wool (pure)")
    (' =SUM(A1)', '-20 %', '- Wolle (rein)')
    """
    return f" {text}" if _FORMULA.match(text) and text[0] != source[:1] else text


def unescape_breaks(cell: str) -> str:
    r"""For formats in which `\n` is a line break, and `\\n` a backslash and an n."""
    return r"\n".join(part.replace(r"\n", "\n") for part in cell.split(r"\\n"))


def escape_breaks(text: str, like: str) -> str:
    """Writes line breaks as the source cell does."""
    text = text.replace(r"\n", r"\\n")
    return text.replace("\n", r"\n") if r"\n" in like else text


class Span(NamedTuple):
    """Where a value holds the text of a record's field."""

    start: int
    end: int
    field: int


def splice(value: str, spans: Sequence[Span], escape: Callable[[str], str]) -> Fill:
    """
    >>> splice("red, blue", [Span(0, 3, 0), Span(5, 9, 1)], str.upper)([None, "blau"])
    'red, BLAU'
    """

    def fill(texts: Texts) -> str | None:
        parts: list[str] = []
        at = 0
        for start, end, field in spans:
            if (text := texts[field]) is not None:
                parts += value[at:start], escape(text)
                at = end
        return "".join(parts) + value[at:] if parts else None

    return fill


def list_items(value: str, item: re.Pattern[str]) -> Iterator[tuple[int, int, str]]:
    """The start, end and text of each match, less the white space around it."""
    for match in item.finditer(value):
        if is_text(text := match[0].strip()):
            start = match.end() - len(match[0].lstrip())
            yield start, start + len(text), text
