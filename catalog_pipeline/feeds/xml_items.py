"""Streaming the repeated elements of an XML document, with their places, so that the rest can be copied as it is."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from catalog_pipeline.feeds import limits
from catalog_pipeline.feeds.source import CHUNK, Source

_TAG = re.compile(rb"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(slots=True)
class Element:
    namespace: str
    name: str
    prefix: str
    """With its colon, or empty."""
    attributes: dict[str, str]
    children: list["Element"]
    start: int
    closing: int = 0
    """Where the end tag starts, or where an element without one ends. Both places count the document's bytes."""
    text: str = ""
    """Its own, without that of its children."""

    def find(self, name: str) -> "Element | None":
        return next((child for child in self.children if child.name == name), None)


class Item(NamedTuple):
    line: int
    before: bytes
    """Everything since the previous item."""
    markup: bytes
    element: Element

    def inner(self, element: Element) -> tuple[int, int]:
        """Where the markup holds the content of one of the item's elements."""
        return _tag_end(self.markup, element.start - self.element.start), element.closing - self.element.start

    def outer(self, element: Element) -> tuple[int, int]:
        start = element.start - self.element.start
        return start, _element_end(self.markup, start, element.closing - self.element.start)

    def cut(self, spans: Iterable[tuple[int, int]]) -> list[str]:
        """The markup in pieces, of which every second one is a span."""
        edges = [0, *(edge for span in spans for edge in span), len(self.markup)]
        return [self.markup[start:end].decode() for start, end in pairwise(edges)]


def _tag_end(markup: bytes | bytearray, start: int) -> int:
    tag = _TAG.match(markup, start)
    assert tag, "the parser has accepted this tag"
    return tag.end()


def _element_end(markup: bytes | bytearray, start: int, closing: int) -> int:
    end = _tag_end(markup, start)
    return end if markup[end - 2 : end] == b"/>" else _tag_end(markup, closing)


class ItemScanner:
    """Iterates once over the outermost elements with one of these names. `read` returns UTF-8."""

    def __init__(self, source: Source, read: Callable[[int], bytes], names: Collection[str], part: str = "") -> None:
        self._source, self._read, self._names, self._part = source, read, names, part
        self._parser = expat.ParserCreate("utf-8", " ")
        self._done: list[tuple[int, Element]] = []
        self.rest = b""
        """What follows the last item, once all have been read."""

    def __iter__(self) -> Iterator[Item]:
        self._listen()
        held, held_from = bytearray(), 0
        while True:
            held += (chunk := self._read(max(CHUNK, len(held) // 2)))
            try:
                self._parser.Parse(chunk, not chunk)
            except expat.ExpatError as error:
                self._refuse(
                    f"this is not well-formed XML ({expat.ErrorString(error.code)}, column {error.offset + 1}). "
                    "If the file was cut off, export it again; in text, write & as &amp; and < as &lt;."
                )
            at = 0
            for line, element in self._done:
                start = element.start - held_from
                end = _element_end(held, start, element.closing - held_from)
                yield Item(line, bytes(held[at:start]), bytes(held[start:end]), element)
                at = end
            self._done.clear()
            del held[:at]
            held_from += at
            if len(held) > limits.RECORD_CHARACTERS:
                self._refuse(f"an element is longer than the limit of {limits.RECORD_CHARACTERS:,} bytes. Shorten it.")
            if not chunk:
                self.rest = bytes(held)
                return

    def _listen(self) -> None:
        parser, wanted = self._parser, self._names
        opened: list[Element] = []
        texts: list[list[str]] = []
        depth = line = count = 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth, line, count
            depth += 1
            if depth > limits.NESTING:
                self._refuse(f"elements are nested deeper than the limit of {limits.NESTING}. Flatten them.")
            match tag.split(" "):
                case [namespace, name, prefix]:
                    prefix += ":"
                case [namespace, name]:
                    prefix = ""
                case _:
                    namespace, name, prefix = "", tag, ""
            if not opened:
                if name not in wanted:
                    return
                line, count = parser.CurrentLineNumber, 0
            count += 1
            if count > limits.RECORD_VALUES:
                self._refuse(f"an item has more than the limit of {limits.RECORD_VALUES:,} elements. Split it.")
            element = Element(namespace, name, prefix, attributes, [], parser.CurrentByteIndex)
            if opened:
                opened[-1].children.append(element)
            opened.append(element)
            texts.append([])

        def text(data: str) -> None:
            if opened:
                texts[-1].append(data)

        def end(_: str) -> None:
            nonlocal depth
            depth -= 1
            if opened:
                element = opened.pop()
                element.closing, element.text = parser.CurrentByteIndex, "".join(texts.pop())
                if len(element.text) > limits.CELL_CHARACTERS:
                    self._refuse(f"a text is longer than the limit of {limits.CELL_CHARACTERS:,} characters. Cut it.")
                if not opened:
                    self._done.append((line, element))

        def entity(name: str, *_: object) -> None:
            self._refuse(f"the entity {name!r} is not resolved, for safety. Write its text in its place.")

        parser.namespace_prefixes = parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.CharacterDataHandler, parser.EndElementHandler = start, text, end
        parser.EntityDeclHandler = parser.SkippedEntityHandler = entity

    def _refuse(self, message: str) -> NoReturn:
        unit = f"{self._part}, line" if self._part else "line"
        raise self._source.error(message, self._parser.CurrentLineNumber, unit) from None


def escape(text: str) -> str:
    """
    >>> escape("a < b & c")
    'a &lt; b &amp; c'
    """
    return NOT_XML.sub("", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
