"""Google Merchant feeds in RSS or Atom. Only the content of translated elements is written anew."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO
from xml.parsers import expat

import msgspec

from catalog_pipeline.feeds.columns import Columns
from catalog_pipeline.feeds.google import GENERATED, Attributes
from catalog_pipeline.feeds.model import Existing, FeedOptions, Outline, Record, Writer
from catalog_pipeline.feeds.source import BOM, Source
from catalog_pipeline.feeds.table import RecordWriter
from catalog_pipeline.feeds.values import Texts, is_text
from catalog_pipeline.feeds.xml_items import NOT_XML, Element, Item, ItemScanner, escape

_GOOGLE = "base.google.com/ns/1.0"
_DECLARED_ENCODING = re.compile(rf"""\A([\s{BOM}]*<\?xml[^>]*?encoding\s*=\s*["'])([\w.-]+)""")
_LEAD = re.compile(rf"\A({BOM}?)\s+")


@dataclass(slots=True)
class _Record(Record):
    before: str
    pieces: list[str]
    """Every second piece is a field's markup."""
    writers: list[Callable[[str], str]]


class GoogleXml:
    format = "google"

    def __init__(self, source: Source) -> None:
        declared = _DECLARED_ENCODING.match(source.head(200).decode("ascii", "ignore"))
        if declared and source.options.encoding == FeedOptions().encoding and "16" not in declared[2]:
            options = msgspec.structs.replace(source.options, encoding=declared[2])
            source = Source(source.path, source.name, options, source.locale)
        self.source = source
        names: dict[str, None] = {}
        self._head = ""
        with self._scanner() as scanner:
            for item in scanner:
                self._head = self._head or item.before.decode()
                names.update((name, None) for name, _ in _attributes_of(item.element))
            self._rest = scanner.rest.decode()
        if "id" not in names:
            raise source.error(
                "this XML has no RSS `item` or Atom `entry` with a `g:id`, so it is not a Google Merchant feed with "
                "products. Export it again, or as CSV, XLSX or JSON."
            )
        # These only wrap their `content`.
        names = {name: None for name in names if f"{name}.content" not in names}
        self._column_of = {name: column for column, name in enumerate(names)}
        self._attributes = Attributes(Columns(source, list(names)))

    @contextmanager
    def _scanner(self) -> Iterator[ItemScanner]:
        started = False

        def read(size: int) -> bytes:
            nonlocal started
            text = file.read(size)
            if not started:  # Templates often print a blank line above the declaration.
                text, started = _LEAD.sub(r"\1", text), True
            return text.encode()

        with self.source.text() as file:
            yield ItemScanner(self.source, read, ("item", "entry"))

    def outline(self) -> Outline:
        return self._attributes.outline()

    def records(self) -> Iterator[Record]:
        with self._scanner() as scanner:
            for at, item in enumerate(scanner):
                yield self._record(item, item.before.decode() if at else "")

    def _record(self, item: Item, before: str) -> _Record:
        attributes, record = self._attributes, _Record(item.line, [], before, [], [])
        found = [(self._column_of[name], one) for name, one in _attributes_of(item.element) if name in self._column_of]
        cells: dict[int, str] = defaultdict(str)
        for column, element in sorted(found, key=lambda pair: _GOOGLE not in pair[1].namespace):
            cells[column] = cells[column] or element.text
        blank, spans = attributes.blank_field(cells), [(0, 0)]
        for column, element in found:
            if column not in attributes.rules or (span := item.inner(element))[0] < spans[-1][1]:
                continue
            markup = item.markup[slice(*span)].decode()
            text = markup if element.children else element.text
            if not is_text(text):
                continue
            write: Callable[[str], str] = _markup if element.children else _cdata if "<![CDATA[" in markup else escape
            if column in attributes.labelled:
                span, write = item.outer(element), partial(_declared_generated, attributes.labelled[column], write)
            html = bool(element.children) or element.attributes.get("type") == "html"
            several = element.name == "product_highlight" or element.text != cells[column]
            record.fields.append(attributes.field(blank, column, text, several=several, html=html))
            record.writers.append(write)
            spans.append(span)
        record.pieces = item.cut(spans[1:])
        return record

    def existing(self, locales: Sequence[str]) -> Iterator[Existing]:
        return iter(())

    @contextmanager
    def writer(self, locale: str, output: BinaryIO) -> Iterator[Writer]:
        def write_item(record: _Record, texts: Texts) -> bool:
            write(record.before)
            if self._attributes.withholds(record, texts):
                return False
            pieces = record.pieces.copy()
            for at, text in enumerate(texts):
                if text is not None and text != record.fields[at].source:
                    pieces[2 * at + 1] = record.writers[at](text)
            write("".join(pieces))
            return True

        encoding = self.source.output_encoding.removesuffix("-le").removesuffix("-be")
        head = _DECLARED_ENCODING.sub(
            lambda old: old[0] if old[2].lower() == encoding else old[1] + encoding, self._head
        )
        with self.source.output(output, mark=True) as write:
            write(head)
            yield RecordWriter(write_item)
            write(self._rest)


def _attributes_of(item: Element) -> Iterator[tuple[str, Element]]:
    """Each attribute by its name without a prefix, and its sub-attributes as `shipping.price`."""
    for element in item.children:
        if _GOOGLE in element.namespace or element.namespace in ("", item.namespace):
            yield element.name, element
            if element.name not in ("title", "description", "summary", "content"):
                yield from ((f"{element.name}.{child.name}", child) for child in element.children)


def _cdata(text: str) -> str:
    return "<![CDATA[" + NOT_XML.sub("", text).replace("]]>", "]]]]><![CDATA[>") + "]]>"


def _markup(text: str) -> str:
    """For an element that holds its HTML as elements. HTML that is not XML is written as text, which Google reads."""
    try:
        expat.ParserCreate(None, " ").Parse(f"<a>{text}</a>", True)
    except expat.ExpatError:
        return escape(text)
    return text


def _declared_generated(name: str, write: Callable[[str], str], text: str) -> str:
    kind = f"<g:digital_source_type>{GENERATED}</g:digital_source_type>"
    return f'<g:{name} xmlns:g="http://{_GOOGLE}">{kind}<g:content>{write(text)}</g:content></g:{name}>'
