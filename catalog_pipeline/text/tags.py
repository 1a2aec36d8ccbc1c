"""HTML tags as they are written. A tree parser would repair the shop's markup, which must come back unchanged."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Final, NamedTuple


class Kind(Enum):
    TEXT = auto()
    SPACE = auto()
    BLOCK = auto()
    """Ends a block: a block-level tag or a line break."""
    OPEN = auto()
    CLOSE = auto()
    WORD = auto()
    """Stands for a word that is not translated: a placeholder, an address, code."""
    SILENT = auto()
    """Has no part in the sentence: an image, a comment, a tag without its partner."""
    GAP = auto()
    """Markup that is also the space between two words."""


# Looking a member up on its class is slow enough to show in the parser's loops.
TEXT, SPACE, BLOCK, OPEN, CLOSE, WORD, SILENT, GAP = Kind

Token = tuple[Kind, str, str]
"""Its kind, its text in the source, and the name by which it pairs up."""


class Tag(NamedTuple):
    token: Token
    depth: int = 0
    """1 if it opens an element, -1 if it closes one."""
    verbatim: bool = False
    """The element's content is not translated."""
    labelled: bool = False
    """It has an `alt` or `title` attribute."""


class Attribute(NamedTuple):
    start: int
    end: int
    quote: str


# A branch that can fail reads only a bounded way past the next `<`, so the scan is linear.
TAG: Final = re.compile(
    r"""(<(?:
        (?i:script)(?=[\s>])(?:.*?</(?i:script)\s*+>|.*)
      | (?i:style)(?=[\s>])(?:.*?</(?i:style)\s*+>|.*)
      | /?[A-Za-z](?:[^<>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=){0,200}+>
      | /?[A-Za-z](?:[^<>]*+|[^>}]{0,200}+)>
      | !--(?:-?>|.*?-->|.*)
      | !\[CDATA\[
      | [!?][^<>]*+>
    )|\]\]>)""",
    re.VERBOSE | re.DOTALL,
)
_NAME = re.compile(r"</?([^\s/>]*)")
_ATTRIBUTE = re.compile(r"""([^\s=/<>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names(
    "address article aside audio blockquote body br button caption center col colgroup dd details dialog dir div dl "
    "dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe legend li main menu "
    "nav noscript object ol optgroup option p pre section select summary table tbody td textarea tfoot th thead title "
    "tr ul video xml"
)
_VOID = _names("area base br col embed hr img input link meta param script source style track wbr")
_VERBATIM = _names("code kbd math samp svg var xml")
_INLINE = _names(
    "a abbr b bdi bdo big cite del dfn em font i ins label mark nobr picture q rp rt ruby s small span strike strong "
    "sub sup time tt u"
)
# `Enter <code>` is prose. As markup, these elements come with a closing tag.
_ELEMENTS = (_BLOCKS | _VOID | _INLINE) - _names("address details label link option source summary time title")


def read_tag(raw: str) -> Tag:
    return _read_cached(raw) if len(raw) < 500 else _read(raw)


def _read(raw: str) -> Tag:
    if raw[1] in "!?]":
        return Tag((SILENT, raw, ""))
    name = _name(raw)
    depth = -1 if raw[1] == "/" else 0 if name in _VOID or (raw.endswith("/>") and "=/>" not in raw) else 1
    kind = BLOCK if name in _BLOCKS else (SILENT, OPEN, CLOSE)[depth]
    values = {match[1].lower(): (match[2] or match[3] or match[4] or "").lower() for match in _attributes(raw)}
    verbatim = name in _VERBATIM or values.get("translate") == "no" or "notranslate" in values.get("class", "").split()
    labelled = not verbatim and bool(values.get("alt") or values.get("title"))
    return Tag((kind, raw, name), 0 if name == "br" else depth, verbatim and depth > 0, labelled)


_read_cached = lru_cache(maxsize=4096)(_read)


def is_markup(raw: str) -> bool:
    """Tells a tag from words in angle brackets, for text that is not declared to be HTML.

    >>> [is_markup(raw) for raw in ("<BR>", "<my-icon size=2>", "<Limited edition>", "<a must have>")]
    [True, True, False, False]
    """
    if raw[1] in "/!?" or "=" in raw or raw.endswith("/>"):
        return raw[1] != "]"
    name = _name(raw)
    return name in ("script", "style") or (name in _ELEMENTS and not raw[len(name) + 1 : -1].strip())


def labels(raw: str) -> Iterator[Attribute]:
    """Where a tag's `alt` and `title` values stand."""
    for match in _attributes(raw):
        if match[1].lower() in ("alt", "title") and (group := match.lastindex or 1) > 1:
            yield Attribute(*match.span(group), ('"', "'", "")[group - 2])


def without_labels(raw: str) -> str:
    """Markup without the parts that a translator may change, for comparing two spellings of it."""

    def strip(tag: re.Match[str]) -> str:
        text = tag[0]
        for start, end, quote in reversed(list(labels(text))):
            text = text[: start - len(quote)] + text[end + len(quote) :]
        return text

    return "".join(TAG.sub(strip, raw).split())


def _name(raw: str) -> str:
    return match[1].lower() if (match := _NAME.match(raw)) else ""


def _attributes(raw: str) -> Iterator[re.Match[str]]:
    name = _name(raw)
    return iter(()) if name in ("", "script", "style") else _ATTRIBUTE.finditer(raw, len(name) + 1)
