"""A field's source as segments to translate, and the way back from their translations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from catalog_pipeline.text.blocks import blocks, tokenize
from catalog_pipeline.text.escaping import escaping_of, in_attribute
from catalog_pipeline.text.inline import cut
from catalog_pipeline.text.masking import Masked
from catalog_pipeline.text.sentences import WIDE_STOPS
from catalog_pipeline.text.tags import TEXT, Attribute, labels

VERSION = 1
"""Raised whenever the same source would be cut or assembled differently."""


class Segment(NamedTuple):
    text: str
    """Normalized, masked and unescaped."""
    block: int
    markers: Mapping[int, str]
    """The opening or self-standing markup of each marker."""
    attribute: bool = False
    """The text is an `alt` or `title` value."""


Parts = tuple[str | Masked, ...]
"""A block: untranslated text and segments in turn, beginning and ending with the former."""


class Label(NamedTuple):
    tag: str
    attribute: Attribute
    parts: Parts


class Document:
    """Segments are in reading order, followed by the attributes' segments, each of which is a block of its own."""

    def __init__(self, source: str, html: bool, language: str | None) -> None:
        self.source, self.html, self.language = source, html, language
        tokens, labelled = tokenize(source, html)
        has_tags = not html and "<" in source and any(token[0] is not TEXT and token[1][0] == "<" for token in tokens)
        decode, self._encode = escaping_of(source, html, has_tags)
        self.layout: list[str | Parts] = []
        self.labels: list[Label] = []
        segments = []
        number = 0
        for block in blocks(tokens):
            if isinstance(block, str):
                self.layout.append(block)
                continue
            parts = cut(block, decode, language)
            self.layout.append(parts)
            if len(parts) > 1:
                segments += [Segment(one.text, number, one.markers) for one in parts if isinstance(one, Masked)]
                number += 1
        for tag in dict.fromkeys(labelled):
            for attribute in labels(tag):
                value = tag[attribute.start : attribute.end]
                if value and len(parts := cut(((TEXT, value, ""),), decode, None)) > 1:
                    self.labels.append(Label(tag, attribute, parts))
                    segments += [
                        Segment(one.text, number, one.markers, True) for one in parts if isinstance(one, Masked)
                    ]
                    number += 1
        self.segments = tuple(segments)

    def assemble(self, outputs: Sequence[str | None]) -> str:
        """Each output is a masked translation, None for the segment's source, or "" for nothing.

        An output whose markers are not the segment's own counts as None.
        """
        if len(outputs) != len(self.segments):
            raise ValueError(f"{len(outputs)} outputs for {len(self.segments)} segments")
        remaining, encode = iter(outputs), self._encode
        text = "".join([one if isinstance(one, str) else _fill(one, remaining, encode) for one in self.layout])
        return self._relabel(text, remaining) if self.labels else text

    def _relabel(self, text: str, outputs: Iterator[str | None]) -> str:
        """Tags may have moved with their markers, so they are found again in the translated text."""
        pieces: dict[str, list[str]] = {}
        reached: dict[str, int] = {}
        for tag, (start, end, quote), parts in self.labels:
            value = _fill(parts, outputs, in_attribute(self._encode, quote or '"'))
            if value != tag[start:end]:
                pieces.setdefault(tag, []).extend([tag[reached.get(tag, 0) : start], value if quote else f'"{value}"'])
                reached[tag] = end
        tags = {tag: "".join(pieces[tag]) + tag[end:] for tag, end in reached.items()}
        return "".join([tags.get(token[1], token[1]) for token in tokenize(text, self.html)[0]]) if tags else text


def parse(source: str, html: bool, locale: str) -> Document:
    """Cut a field into segments; `locale` is the source's.

    >>> document = parse('<p><b>Warm wool. See the <a href="/fit">size chart</a>.</b></p>', True, "en")
    >>> [segment.text for segment in document.segments]
    ['Warm wool.', 'See the <1>size chart</1>.']
    >>> document.assemble([None, "<1>Maße</1> & mehr."])
    '<p><b>Warm wool. <a href="/fit">Maße</a> &amp; mehr.</b></p>'
    """
    return Document(source, html, locale.replace("_", "-").partition("-")[0].lower())


def _fill(parts: Parts, outputs: Iterator[str | None], encode: Callable[[str], str]) -> str:
    written: list[str] = []
    source_stop = last = ""
    for part in parts:
        if isinstance(part, str):
            written.append(part)
            continue
        output = next(outputs)
        if output == "":
            written[-1] = (written[-1].rstrip() if last else written[-1]) + part.before_stop
            continue
        if last:
            written[-1] = _between_sentences(written[-1], source_stop, last)
        written.append(part.raw if output is None else part.restore(output, encode))
        source_stop, last = part.text.rstrip("</0123456789>")[-1:], (output or part.text).rstrip("</0123456789>")[-1:]
    return "".join(written)


def _between_sentences(gap: str, source_stop: str, stop: str) -> str:
    """Chinese and Japanese put no space after a sentence; other languages need one."""
    if stop in WIDE_STOPS:
        return gap if source_stop in WIDE_STOPS or gap != " " else ""
    return gap + " " if source_stop in WIDE_STOPS and " " not in gap else gap
