"""Finds fields by their words. The index proposes, and what a field serves now decides."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.publish.holding import Holding
from catalog_pipeline.review.web.indexing import Indexer
from catalog_pipeline.review.web.listing import PAGE, stored_number, titles
from catalog_pipeline.review.web.pieces import Piece, excerpt, pieces_of
from catalog_pipeline.review.web.shelves import Library, Shelf, wordings
from catalog_pipeline.review.web.words import holds, readable, spans, squeezed, terms_of
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds, searchable
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.store.search import Bookmark, DamagedIndexError

LONGEST_QUERY = 500
_INDEX_WAIT_SECONDS = 0.15
_LOOKED_UP_TERMS = 6
_MOST_CANDIDATES = 500
_EXCERPTED = 20_000


class Hit(NamedTuple):
    place: Place
    locale: str | None
    """None where the source or the product's id matched, in a search of all locales."""
    state: str
    source_locale: str
    source: list[Piece]
    output: list[Piece]


class _Shown(NamedTuple):
    locale: str | None = None
    state: str = ""
    output: str = ""
    decided: bool = False


@dataclass
class Results:
    hits: list[Hit] = field(default_factory=list)
    titles: dict[str, str] = field(default_factory=dict)
    shared: dict[int, int] = field(default_factory=dict)
    """In how many fields each text stands."""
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
        self._listed: set[tuple[int, _Shown]] = set()

    def page(self, start: str = "") -> Results:
        """A product's exact id first, then translations, sources, and parts of ids. Raises ValueError."""
        store = self._catalog.store
        shelves = [one for one in self._library.shelves if not self._locale or one.locale in (None, self._locale)]
        results = Results(complete=self._indexer.catch_up(shelves, _INDEX_WAIT_SECONDS))
        name, word, text = start.split("_") if start else ("", "", "")
        if not start:
            for place, shown in self._shown(self._locale, feeds.places_of_products(store, [self._query])).items():
                self._add(place, shown, singly=True)
        if self._terms:
            skipped = next((at for at, shelf in enumerate(shelves) if shelf.name == name), None)
            bookmark = Bookmark() if skipped is None else Bookmark(stored_number(word), stored_number(text))
            results.more = self._fill(shelves[skipped:], bookmark)
        results.hits = list(self._hits.values())
        results.titles = titles(store, {hit.place.product for hit in results.hits})
        results.shared = searchable.field_counts(store, {hit.place.text_id for hit in results.hits})
        return results

    def _fill(self, shelves: Sequence[Shelf], start: Bookmark) -> str | None:
        """Returns where the next page starts."""
        looked_at = 0
        for shelf in shelves:
            matches = self._indexer.index_of(shelf).matches(self._terms_on(shelf)[:_LOOKED_UP_TERMS], start, PAGE + 1)
            with suppress(DamagedIndexError), closing(matches):
                for word, ids in matches:
                    for number, found in self._confirmed(shelf, ids).items():
                        if len(self._hits) >= PAGE or looked_at >= _MOST_CANDIDATES:
                            return f"{shelf.name}_{word}_{number}"
                        looked_at += 1
                        for place, shown in found:
                            self._add(place, shown, singly=shelf.names_products)
            start = Bookmark()
        return None

    def _terms_on(self, shelf: Shelf) -> list[str]:
        return terms_of(squeezed(self._query)) if shelf.names_products else self._terms

    def _confirmed(self, shelf: Shelf, ids: Sequence[int]) -> dict[int, list[tuple[Place, _Shown]]]:
        if shelf.locale:
            places = shelf.places(ids)
        else:
            terms = self._terms_on(shelf)
            places = shelf.places([key for key, text in shelf.load(ids).items() if holds(text, terms)])
        distinct = list(dict.fromkeys(chain(*places.values())))
        shown = self._shown(shelf.locale or self._locale, distinct, self._terms if shelf.locale else ())
        return {key: [(place, shown[place]) for place in places.get(key, ()) if place in shown] for key in ids}

    def _shown(self, locale: str | None, places: Sequence[Place], terms: Sequence[str] = ()) -> dict[Place, _Shown]:
        """Leaves out the fields that have no wording with these terms."""
        self._texts.load({place.text_id for place in places})
        if locale is None or not places:
            return dict.fromkeys(places, _Shown())
        resolver = self._library.resolver(locale)
        served = resolver.resolve(places, self._texts)
        held = Holding(self._catalog.settings, resolver).apply(places, served)
        fits, shown = cache(partial(holds, terms=terms)), {}
        for place, one, state in zip(places, served, (one.state for one in held), strict=True):
            if (output := next(filter(fits, [*wordings(one), ""]), None)) is not None:
                shown[place] = _Shown(locale, state, output, one.decision is not None)
        return shown

    def _add(self, place: Place, shown: _Shown, *, singly: bool) -> None:
        """Fields that read the same are listed once, unless a person has decided them."""
        text, key = self._texts.load(()).get(place.text_id), (place.text_id, shown)
        if not text or not (text.segments or shown.output) or (key in self._listed and not (singly or shown.decided)):
            return
        self._listed.add(key)
        excerpts = self._excerpt(text.source), self._excerpt(shown.output)
        self._hits[place.id, shown.locale] = Hit(place, shown.locale, shown.state, text.source_locale, *excerpts)

    def _excerpt(self, text: str) -> list[Piece]:
        words = readable(text)[:_EXCERPTED]
        return excerpt(pieces_of(words, spans(words, self._terms)))
