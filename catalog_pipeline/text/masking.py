"""Replaces a sentence's markup with markers, and puts it back into a translation."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from catalog_pipeline.text.markers import MARKER, split_markers
from catalog_pipeline.text.normalization import normalize
from catalog_pipeline.text.sentences import STOPS, WIDE_STOPS
from catalog_pipeline.text.tags import CLOSE, GAP, OPEN, SILENT, SPACE, TEXT, WORD, Kind, Token
from catalog_pipeline.text.wording import has_words


class Masked(NamedTuple):
    text: str
    written: str
    """The text before normalization."""
    raw: str
    markup: Mapping[str, str]
    """What each marker, closing ones included, stands for."""
    markers: Mapping[int, str]
    gaps: frozenset[str]
    """Markers whose markup brings its own white space."""
    before_stop: str = ""
    """The closing tags of markup that wraps all but the final stop."""

    def restore(self, translation: str, escape: Callable[[str], str]) -> str:
        """A translation with damaged markers gives the source."""
        if not (self.markup or self.before_stop or "<" in translation or ">" in translation or "＜" in translation):
            return escape(translation)
        wrapped = translation[:-1] if self.before_stop and translation[-1:] in STOPS + WIDE_STOPS else translation
        parts = split_markers(wrapped, self.markup, self.text)
        if parts is None:
            return self.raw
        for at in range(1, len(parts), 2):
            if parts[at] in self.gaps:
                parts[at - 1], parts[at + 1] = parts[at - 1].rstrip(), parts[at + 1].lstrip()
        pieces = [self.markup[part] if at % 2 else escape(part) for at, part in enumerate(parts)]
        return "".join([*pieces, self.before_stop, translation[len(wrapped) :]])


_NO_MARKUP: Mapping[str, str] = {}
_NO_MARKERS: Mapping[int, str] = {}
_NO_GAPS: frozenset[str] = frozenset()


def mask(
    tokens: list[Token], start: int, end: int, partners: Mapping[int, int], decode: Callable[[str], str]
) -> Masked | None:
    """None if these tokens hold nothing to translate."""
    span = tokens[start:end]
    raw = "".join([token[1] for token in span])
    if all(token[0] is TEXT or token[0] is SPACE for token in span):
        text = normalize(written := decode(raw))
        if not has_words(text) or ("<" in text and MARKER.search(text)):
            return None
        return Masked(text, written, raw, _NO_MARKUP, _NO_MARKERS, _NO_GAPS)
    pieces, gaps = [], set()
    opened: list[int] = []
    markup: dict[str, str] = {}
    markers: dict[int, str] = {}
    for kind, group in _merge(tokens, start, end, partners):
        if kind is TEXT:
            pieces.append(decode("".join(group)))
            continue
        if kind is CLOSE:
            marker = f"</{opened.pop()}>"
            markup[marker] = "".join(group)
        else:
            number = len(markers) + 1
            marker = f"<{number}>" if kind is OPEN else f"<{number}/>"
            markers[number] = markup[marker] = "".join(group)
            if kind is OPEN:
                opened.append(number)
            elif kind is GAP:
                gaps.add(marker)
        pieces.append(f" {marker} " if kind is GAP else marker)
    text = normalize(written := "".join(pieces))
    words, count = MARKER.subn(" ", text)
    if count != len(markup) or not has_words(words):
        return None
    return Masked(text, written, raw, markup, markers, frozenset(gaps))


def _merge(tokens: list[Token], start: int, end: int, partners: Mapping[int, int]) -> list[tuple[Kind, list[str]]]:
    """Joins neighbouring tokens that can move only together."""
    groups: list[tuple[Kind, list[str]]] = []
    previous = None
    for at in range(start, end):
        kind, raw, _ = tokens[at]
        if kind is SPACE:
            kind = TEXT
        if kind is OPEN or kind is CLOSE:
            joins = previous is SILENT or (kind is previous and partners.get(at - 1) == partners[at] + 1)
        elif kind is SILENT:
            joins = previous is not None and previous is not TEXT
        else:
            joins = kind is previous or (previous is SILENT and kind in (WORD, GAP))
        if not joins:
            groups.append((previous := kind, [raw]))
            continue
        if previous is SILENT:
            groups[-1] = (previous := kind), groups[-1][1]
        groups[-1][1].append(raw)
    return groups
