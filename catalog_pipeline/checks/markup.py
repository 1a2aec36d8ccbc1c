"""Tags and markers: the same ones, well nested, around the same kind of text."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from catalog_pipeline.checks.violation import Violation, not_copied, quoted

# Every branch matches once it has begun, so the scan is linear however sloppy the HTML is.
TAG = re.compile(
    r"""<(?:
        /?\d{1,6}/?>
      | !--(?:.*?-->|.*)
      | !\[CDATA\[
      | (?i:script)\b(?:.*?</(?i:script)\s*>|.*)
      | (?i:style)\b(?:.*?</(?i:style)\s*>|.*)
      | [/!?]?[A-Za-z\[](?:[^<>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>?
    )""",
    re.VERBOSE | re.DOTALL,
)
_NAME = re.compile(r"<(/?)([^\s/<>]*)")
_ATTRIBUTE = re.compile(r"""([^\s=/<>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""")
_MARKER_PIECE = re.compile(r"[<＜]\s{0,3}/\s{0,3}\d{0,6}|(?<!\d)\d{1,6}\s{0,3}/\s{0,3}[>＞]|&lt;/?\d{1,6}/?&gt;")
_HALF_MARKER = re.compile(r"[<＜]\s{0,3}(\d{1,6})(?![\d.,]|\s\d{3})|(?<![\d.,])(\d{1,6})\s{0,3}[>＞]")
_WORD = re.compile(r"[^\W_]")
_TRANSLATABLE = frozenset({"alt", "title"})
_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr|script|style|[!?].*")
_BLOCK = re.compile(r"p|div|[uod]l|li|d[td]|h[1-6]|table|t[rdh]|t(?:head|body|foot)|section|article|blockquote|pre")


class Tag(NamedTuple):
    text: str
    start: int
    end: int
    name: str
    closing: bool
    identity: tuple[object, ...]

    @property
    def opens(self) -> bool:
        return not (self.closing or self.text.endswith("/>") or _VOID.fullmatch(self.name))


def without_tags(text: str, filler: str) -> str:
    """The text that a reader sees, `alt` and `title` values included, with `filler` where a tag stood."""

    def replace(match: re.Match[str]) -> str:
        tag = match[0]
        name = _split_name(tag)[1]
        if name.isdigit():
            return filler
        if _is_prose(tag, name):
            return tag
        if "=" not in tag or name in ("script", "style") or name.startswith("!"):
            return "\n" if name == "br" or _BLOCK.fullmatch(name) else filler
        shown = [value for key, value in _attributes(tag) if key in _TRANSLATABLE and value]
        return "\n".join(["", *shown, ""]) if shown or _BLOCK.fullmatch(name) else filler

    return TAG.sub(replace, text) if "<" in text else text


def tags_violations(source: str, target: str) -> list[Violation]:
    """Compare the tags themselves and their nesting."""
    if "<" not in target and "<" not in source:
        return []
    if _raw_tags(source) == TAG.findall(target):
        return []
    ours, theirs = _source_tags(source), _tags(target)
    if [tag.identity for tag in ours] == [tag.identity for tag in theirs]:
        return []
    missing, added = _surplus(ours, theirs), _surplus(theirs, ours)
    if missing or added:
        return not_copied("markup", "tag", missing, added)
    if crossed := _pair_up(theirs)[1] - _pair_up(ours)[1]:
        tag = next(tag.text for tag in theirs if tag.name in crossed)
        return [Violation("markup", f"The tag {quoted(tag)} is not opened and closed in order.", "", tag)]
    if _blocks(ours) != _blocks(theirs):
        return [Violation("markup", "Paragraphs, lists and tables must stay in the order of the source.")]
    return []


def markup_violations(source: str, target: str) -> list[Violation]:
    """Compare the tags, and also the text that they enclose and what is left of damaged markers."""
    found = tags_violations(source, target)
    if "<" not in source:
        return found + list(_marker_pieces(source, target)) if "/" in target else found
    return [*(found or _coverage(source, target)), *_marker_pieces(source, target)]


@lru_cache(maxsize=256)
def _raw_tags(source: str) -> list[str]:
    return TAG.findall(source)


@lru_cache(maxsize=256)
def _source_tags(source: str) -> list[Tag]:
    return _tags(source)


def _tags(text: str) -> list[Tag]:
    return [Tag(match[0], match.start(), match.end(), *_describe(match[0])) for match in TAG.finditer(text)]


@lru_cache(maxsize=4096)
def _describe(tag: str) -> tuple[str, bool, tuple[object, ...]]:
    closing, name = _split_name(tag)
    if name.isdigit() or name in ("script", "style") or name.startswith(("!", "?")):
        return name, closing, (tag,)
    if _is_prose(tag, name):
        return "!", False, ("words in angle brackets", tag.endswith(">"))
    attributes = sorted((key, "" if key in _TRANSLATABLE else value) for key, value in _attributes(tag))
    return name, closing, (name, closing, tag.endswith(">"), *attributes)


def _split_name(tag: str) -> tuple[bool, str]:
    match = _NAME.match(tag)
    assert match is not None
    return bool(match[1]), match[2].lower()


def _attributes(tag: str) -> list[tuple[str, str]]:
    found = _ATTRIBUTE.findall(tag)[1:]
    return [(key.lower(), html.unescape(double or single or bare)) for key, double, single, bare in found]


def _is_prose(tag: str, name: str) -> bool:
    """Whether this is text such as `<Limited edition>` or `a<b`, which may be translated."""
    if "=" in tag or not name[:1].isalpha() or tag[1] == "/":
        return False
    return not tag.endswith(">") or not (name in _elements() or ":" in name or "-" in name or tag.endswith("/>"))


@cache
def _elements() -> frozenset[str]:
    from lxml.html.defs import tags  # type: ignore[import-untyped, unused-ignore]

    return frozenset(tags) | {"svg", "math", "template", "picture", "main", "marquee", "plaintext", "xmp", "noembed"}


def _surplus(tags: list[Tag], others: list[Tag]) -> list[str]:
    spare = Counter(tag.identity for tag in others)
    surplus = []
    for tag in tags:
        spare[tag.identity] -= 1
        if spare[tag.identity] < 0:
            surplus.append(tag.text)
    return surplus


def _blocks(tags: list[Tag]) -> list[tuple[object, ...]]:
    return [tag.identity for tag in tags if _BLOCK.fullmatch(tag.name)]


def _pair_up(tags: list[Tag]) -> tuple[list[tuple[Tag, Tag]], Counter[str]]:
    """The pairs, and the names of tags that are left open, closed twice or crossed."""
    pairs = []
    faults: Counter[str] = Counter()
    stack: list[Tag] = []
    depth: Counter[str] = Counter()
    for tag in tags:
        if tag.opens:
            stack.append(tag)
            depth[tag.name] += 1
        elif tag.closing and not depth[tag.name]:
            faults[tag.name] += 1
        elif tag.closing:
            while (opener := stack.pop()).name != tag.name:
                depth[opener.name] -= 1
                faults[opener.name] += 1
            depth[tag.name] -= 1
            pairs.append((opener, tag))
    faults.update(tag.name for tag in stack)
    return pairs, faults


def _reach(text: str, tags: list[Tag]) -> tuple[Counter[tuple[object, ...]], set[tuple[object, ...]]]:
    """How many pairs of each kind hold no words, and which pairs hold all of them."""
    worded, position, before = 0, 0, {}
    for tag in tags:
        worded += bool(_WORD.search(html.unescape(text[position : tag.start])))
        before[tag.start] = worded
        position = tag.end
    worded += bool(_WORD.search(html.unescape(text[position:])))
    held = [(opener.identity, before[closer.start] - before[opener.start]) for opener, closer in _pair_up(tags)[0]]
    return Counter(kind for kind, count in held if not count), {kind for kind, count in held if 0 < count == worded}


def _coverage(source: str, target: str) -> Iterator[Violation]:
    ours = _source_tags(source)
    if not any(tag.closing for tag in ours):
        return
    empty_before, whole_before = _reach(source, ours)
    empty_now, whole_now = _reach(target, _tags(target))
    emptied, shrunk = empty_now - empty_before, whole_before - whole_now
    for kind, text in {tag.identity: tag.text for tag in ours}.items():
        if kind in emptied:
            yield Violation("markup", f"{quoted(text)} came back empty. Put the translated words in it.", text, text)
        elif kind in shrunk:
            yield Violation("markup", f"{quoted(text)} must enclose the whole text, as in the source.", text, text)


def _marker_pieces(source: str, target: str) -> Iterator[Violation]:
    markers = {tag.strip("</>") for tag in _raw_tags(source) if tag.strip("</>").isdigit()}

    def pieces(text: str) -> list[str]:
        rest = TAG.sub("\n\n\n\n", text)
        halves = [match[0] for match in _HALF_MARKER.finditer(rest) if (match[1] or match[2]) in markers]
        return _MARKER_PIECE.findall(rest) + halves

    if found := pieces(target):
        for piece in found[len(pieces(source)) :][:1]:
            yield Violation("markup", f"{quoted(piece)} is a piece of a damaged marker. Copy markers whole.", "", piece)
