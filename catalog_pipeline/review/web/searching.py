"""Finds fields by their words. The index proposes, and what a field serves now decides."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.publish.holding import Holding
from catalog_pipeline.review.web.indexing import Indexer
from catalog_pipeline.review.web.listing import PAGE, stored_number, titles
from catalog_pipeline.review.web.pieces import Piece, excerpt, pieces_of
from catalog_pipeline.review.web.shelves import Library, Shelf, wordings
from catalog_pipeline.review.web.words import holds, readable, spans, terms_of
from catalog_pipeline.serving.served import Served
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.store.search import FIRST, DamagedIndexError

LONGEST_QUERY = 500
_INDEX_WAIT_SECONDS = 0.15
_LOOKED_UP_TERMS = 5
_MOST_CANDIDATES = 1000
_EXCERPTED = 20_000


class Hit(NamedTuple):
    place: Place
    locale: str | None
    """None where the source or the product's id matched, in a search of all locales."""
    state: str
    source_locale: str
    source: list[Piece]
    output: list[Piece]


@dataclass
class Results:
    hits: list[Hit] = field(default_factory=list)
    titles: dict[str, str] = field(default_factory=dict)
    more: str | None = None
    """Where the next page starts."""
    complete: bool = True
    """False while the index is behind the store."""


class Search:
    def __init__(self, catalog: Catalog, indexer: Indexer, query: str, locale: str | None) -> None:
        self._catalog = catalog
        self._indexer = indexer
        self._query = query.strip()
        self._terms = terms_of(query)
        self._locale = locale
        self._library = Library(catalog)
        self._texts = Texts(catalog.store)
        self._hits: dict[tuple[int, str | None], Hit] = {}

    def page(self, start: str = "") -> Results:
        """A product's exact id first, then translations, sources, and parts of ids. Raises ValueError."""
        shelves = [one for one in self._library.shelves if not self._locale or one.locale in (None, self._locale)]
        results = Results(complete=self._indexer.catch_up(shelves, _INDEX_WAIT_SECONDS))
        name, _, first = start.partition("_")
        if not start:
            self._add_untested(feeds.places_of_products(self._catalog.store, [self._query]))
        if self._terms:
            skipped = next((at for at, shelf in enumerate(shelves) if shelf.name == name), None)
            results.more = self._fill(shelves[skipped:], FIRST if skipped is None else stored_number(first))
        results.hits = list(self._hits.values())
        results.titles = titles(self._catalog.store, {hit.place.product for hit in results.hits})
        return results

    def _fill(self, shelves: Sequence[Shelf], first: int) -> str | None:
        looked_at = 0
        for shelf in shelves:
            while ids := self._candidates(shelf, first):
                room = PAGE - len(self._hits)
                if room <= 0 or looked_at >= _MOST_CANDIDATES:
                    return f"{shelf.name}_{ids[0]}"
                taken = ids[: max(room // 4, 1) if shelf.name.startswith("products") else max(room, 10)]
                self._confirm(shelf, taken)
                looked_at += len(taken)
                if taken == ids and len(ids) <= PAGE:
                    break
                first = taken[-1] + 1
            first = FIRST
        return None

    def _candidates(self, shelf: Shelf, first: int) -> list[int]:
        with suppress(DamagedIndexError):
            return self._indexer.index_of(shelf).matches(self._terms[:_LOOKED_UP_TERMS], first, PAGE + 1)
        return []

    def _confirm(self, shelf: Shelf, ids: Sequence[int]) -> None:
        if shelf.locale is None:
            ids = [number for number, text in sorted(shelf.load(ids).items()) if holds(text, self._terms)]
        by_id = shelf.places(ids)
        places = [place for number in ids for place in by_id.get(number, ())]
        if shelf.locale is None:
            self._add_untested(places)
            return
        for place, served, texts in self._served(shelf.locale, places):
            if (found := next((text for text in texts if holds(text, self._terms)), None)) is not None:
                self._add(place, shelf.locale, served.state, found)

    def _add_untested(self, places: Sequence[Place]) -> None:
        if self._locale is None:
            self._texts.load({place.text_id for place in places})
            for place in places:
                self._add(place, None, "", "")
        else:
            for place, served, texts in self._served(self._locale, places):
                self._add(place, self._locale, served.state, texts[0] if texts else "")

    def _served(self, locale: str, places: Sequence[Place]) -> Iterator[tuple[Place, Served, list[str]]]:
        self._texts.load({place.text_id for place in places})
        resolver = self._library.resolver(locale)
        served = resolver.resolve(places, self._texts)
        held = Holding(self._catalog.settings, resolver).apply(places, served)
        return zip(places, held, map(wordings, served), strict=True)

    def _add(self, place: Place, locale: str | None, state: str, output: str) -> None:
        text = self._texts.load(()).get(place.text_id)
        if text and (text.segments or output) and (place.id, locale) not in self._hits:
            shown = self._shown(text.source), self._shown(output)
            self._hits[place.id, locale] = Hit(place, locale, state, text.source_locale, *shown)

    def _shown(self, text: str) -> list[Piece]:
        words = readable(text)[:_EXCERPTED]
        return excerpt(pieces_of(words, spans(words, self._terms)))
