"""The rows of the queue, and the way from one entry to the next."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.review.web.pieces import Piece, chips_of, excerpt, in_words
from catalog_pipeline.review.web.sheet import highlighted, violations_in
from catalog_pipeline.review.web.words import readable
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds, queue
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.queue import Entry, Filters, Position

PAGE = 50
NO_CATEGORY = "(none)"


class Line(NamedTuple):
    entry: Entry
    title: str
    source_locale: str
    source: list[Piece]
    output: list[Piece]
    message: str


class Walk(NamedTuple):
    """A filtered queue and a place in it, as an address carries them."""

    filters: Filters
    at: Position | None = None

    @classmethod
    def read(cls, query: Mapping[str, str]) -> "Walk":
        """Raises ValueError."""
        filters = Filters(*(query.get(name) or None for name in Filters._fields))
        if filters.category == NO_CATEGORY:
            filters = filters._replace(category="")
        if not query.get("at"):
            return cls(filters)
        weight, issue, locale = query["at"].split("_")
        return cls(filters, Position(stored_number(weight), stored_number(issue), locale))

    @property
    def query(self) -> str:
        values = {name: value or NO_CATEGORY for name, value in self.filters._asdict().items() if value is not None}
        return urlencode(values | ({"at": "_".join(map(str, self.at))} if self.at else {}))

    def to(self, position: Position | None) -> "Walk":
        return self._replace(at=position)

    def address_of(self, entry: Entry) -> str:
        return f"/field/{entry.locale}/{entry.field_id}?{self.to(entry.position).query}"

    def entries(self, catalog: Catalog, limit: int, *, backwards: bool = False) -> list[Entry]:
        return queue.entries(catalog.store, catalog.settings.locales, self.filters, limit, self.at, backwards=backwards)

    def onwards(self, catalog: Catalog, locale: str, field_id: int, *, backwards: bool = False) -> str:
        """The address of the next field, starting over at the end; or of the queue, if it holds no other."""
        for start in (self, self.to(None)):
            for entry in start.entries(catalog, PAGE, backwards=backwards):
                if (entry.locale, entry.field_id) != (locale, field_id):
                    return self.address_of(entry)
        return f"/queue?{self.to(None).query}"


def stored_number(text: str) -> int:
    if not -(2**63) <= (number := int(text)) < 2**63:
        raise ValueError(text)
    return number


def titles(store: Store, products: Collection[str]) -> dict[str, str]:
    places = [place for place in feeds.places_of_products(store, products) if place.kind == "title"]
    texts = feeds.texts(store, {place.text_id for place in places})
    return {one.product: readable(texts[one.text_id].source) for one in reversed(places) if one.text_id in texts}


def lines(catalog: Catalog, entries: Sequence[Entry]) -> list[Line]:
    """An issue that stands in two feeds with different weights is listed once."""
    texts, named = Texts(catalog.store), titles(catalog.store, {entry.product for entry in entries})
    loaded = texts.load({entry.text_id for entry in entries})
    found: dict[tuple[str, int], Line] = {}
    for entry in entries:
        if (text := loaded.get(entry.text_id)) is None:
            continue
        violations = violations_in(entry.violations)
        segments = () if entry.segment is None else texts.document(text).segments[entry.segment :]
        chips = chips_of(segments[0]) if segments else None
        shown = (segments[0].text, entry.output) if segments else (readable(text.source), readable(entry.output))
        source, output = map(excerpt, highlighted(*shown, violations, chips))
        message, title = in_words(violations[0].message, chips or {}), named.get(entry.product, entry.product)
        found.setdefault((entry.locale, entry.issue), Line(entry, title, text.source_locale, source, output, message))
    return list(found.values())
