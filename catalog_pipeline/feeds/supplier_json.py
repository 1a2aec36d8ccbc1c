"""A supplier's JSON or JSON Lines. Its columns are the keys of its products, nested ones as `images.alt`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from catalog_pipeline.feeds import limits, usual_names
from catalog_pipeline.feeds.columns import Columns, first_filled, key, listed
from catalog_pipeline.feeds.json_cells import json_texts
from catalog_pipeline.feeds.json_items import DECODER, Item, JsonScanner, Layout, Leaf, leaves, quote
from catalog_pipeline.feeds.model import Existing, Field, Outline, Record, Writer
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.supplier import SupplierColumns
from catalog_pipeline.feeds.table import RecordWriter
from catalog_pipeline.feeds.values import Fill, Span, Texts, fold, is_text, splice

_LIST_NAMES = (
    *("products", "items", "articles", "produkte", "artikel", "produits", "productos", "produtos", "prodotti"),
    *("producten", "produkter", "produkty", "product", "item", "data", "results", "records", "edges", "nodes"),
)
_KEY = "(key)"
"""The column that stands for the key under which an object holds a product."""


@dataclass(slots=True)
class _Record(Record):
    before: str
    label: str
    text: str
    fill: Fill


class SupplierJson:
    format = "json"

    def __init__(self, source: Source) -> None:
        self.source = source
        self._list = self._find_list()
        paths: dict[str, None] = {}
        self._head: str | None = None
        with self._scanner() as scanner:
            for item in scanner.items(self._list):
                self._head = item.before if self._head is None else self._head
                if item.label:
                    paths[_KEY] = None
                self._survey(scanner, item, paths)
            self._rest = scanner.rest
        if not paths:
            raise source.error("the file holds no products. Export it again.")
        columns = Columns(source, list(paths))
        for column, path in enumerate(paths):
            wrapper, _, name = path.rpartition(".")
            if key(wrapper) in usual_names.WRAPPERS:
                columns.alias(column, name)
        self._column_of = {path: column for column, path in enumerate(paths)}
        self._meaning = SupplierColumns(columns, self._rows, self._column_of.get(_KEY))

    @contextmanager
    def _scanner(self) -> Iterator[JsonScanner]:
        with self.source.text() as file:
            yield JsonScanner(self.source, file)

    def _find_list(self) -> str | None:
        wanted = self.source.options.items
        if wanted == "" or (wanted is None and self.source.extension != ".json"):
            return None
        with self._scanner() as scanner:
            layout = scanner.layout()
        if wanted is not None:
            if wanted in (known := [*layout.lists, *layout.keyed]):
                return wanted
            found = f"The lists are {listed(known)}." if any(known) else "Remove the setting."
            raise self.source.error(f"`items` in catalog.toml names {wanted!r}, which holds no products. {found}")
        lists = _candidates(layout)
        for name in _LIST_NAMES:
            if len(named := [path for path in lists if _last_key(path) == name]) == 1:
                return named[0]
        lists = [path for path in lists if _last_key(path) not in usual_names.PARTS_OF_A_PRODUCT]
        if len(lists) > 1:
            raise self.source.error(
                f"it is unclear which of {listed(lists)} is the list of products. "
                f"Name it, for example {self.source.setting(items=lists[0])}"
            )
        return lists[0] if lists else min(layout.keyed, key=len, default=None)

    def _survey(self, scanner: JsonScanner, item: Item, paths: dict[str, None]) -> None:
        """Holds a product to the limits, and notes its keys, since a text may first appear in the last product."""
        if item.text[0] != "{":
            raise self.source.error("a product must be a JSON object, in braces. Remove this value.", item.line, "line")

        def visit(value: object, path: str, depth: int) -> None:
            if isinstance(value, dict | list) and depth > limits.NESTING:
                scanner.refuse_nesting(item.line)
            if isinstance(value, dict):
                for name, inner in value.items():
                    visit(inner, f"{path}.{name}" if path else name, depth + 1)
            elif isinstance(value, list):
                for inner in value:
                    visit(inner, path, depth + 1)
            elif isinstance(value, str) and len(value) > limits.CELL_CHARACTERS:
                message = f"a text is longer than the limit of {limits.CELL_CHARACTERS:,} characters. Shorten it."
                raise self.source.error(message, item.line, "line")
            elif len(paths) < limits.COLUMNS or key(path) in usual_names.ALL_NAMES:  # Some keys are themselves data.
                paths[path] = None

        visit(DECODER.decode(item.text), "", 1)

    def outline(self) -> Outline:
        notes = (f"The products are under {self._list!r}.",) if self._list else ()
        return self._meaning.outline(*notes)

    def _rows(self) -> Iterator[dict[int, str]]:
        with self._scanner() as scanner:
            yield from (_read(item, self._column_of)[0] for item in scanner.items(self._list))

    def records(self) -> Iterator[Record]:
        meaning = self._meaning
        used = {*meaning.ids, *meaning.categories, *meaning.brands, *meaning.titles}
        column_of = {path: column for path, column in self._column_of.items() if column in used}
        with self._scanner() as scanner:
            for at, item in enumerate(scanner.items(self._list)):
                cells, found = _read(item, column_of)
                product = meaning.product(cells)
                category, brand = first_filled(cells, meaning.categories), first_filled(cells, meaning.brands)
                fields: list[Field] = []
                spans = []
                for column, leaf, text in found:
                    if column in meaning.rules and leaf.is_string and is_text(text) and json_texts(text) is None:
                        spans.append(Span(leaf.start, leaf.end, len(fields)))
                        name, kind = meaning.columns.names[column], meaning.rules[column].kind
                        fields.append(Field(product, name, fold(text) * leaf.in_list, text, kind, category, brand))
                fill = splice(item.text, spans, quote)
                yield _Record(item.line, fields, item.before if at else "", item.label, item.text, fill)

    def existing(self, locales: Sequence[str]) -> Iterator[Existing]:
        return iter(())

    @contextmanager
    def writer(self, locale: str, output: BinaryIO) -> Iterator[Writer]:
        started = False

        def write_item(record: _Record, texts: Texts) -> None:
            nonlocal started
            write(record.before * started + record.label + (record.fill(texts) or record.text))
            started = True

        with self.source.output(output, mark=True) as write:
            write(self._head or "")
            yield RecordWriter(write_item)
            write(self._rest)


def _read(item: Item, column_of: dict[str, int]) -> tuple[dict[int, str], list[tuple[int, Leaf, str]]]:
    """A product's first value in each column, and all its values."""
    found = [(column_of[leaf.path], leaf, leaf.value) for leaf in leaves(item.text) if leaf.path in column_of]
    cells = defaultdict(str, {column: value for column, _, value in reversed(found)})
    if item.label and _KEY in column_of:
        cells[column_of[_KEY]] = item.key
    return cells, found


def _candidates(layout: Layout) -> list[str]:
    """Where the products may be. The lists within keyed products are their own, unless named like a catalog's."""
    groups = {outer for path in layout.lists if _last_key(path) in _LIST_NAMES for outer in _outer_paths(path)}
    keyed = dict.fromkeys(path for path, lead in layout.keyed.items() if lead > 1 and path not in groups)
    return [path for path in (*layout.lists, *keyed) if keyed.keys().isdisjoint(_outer_paths(path))]


def _last_key(path: str) -> str:
    return key(path.rpartition(".")[2])


def _outer_paths(path: str) -> list[str]:
    """
    >>> _outer_paths("data.products.edges"), _outer_paths("")
    (['', 'data', 'data.products'], [])
    """
    names = path.split(".") if path else []
    return [".".join(names[:count]) for count in range(len(names))]
