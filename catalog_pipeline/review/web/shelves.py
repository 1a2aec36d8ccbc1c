"""The sets of texts that the search covers. Each has an index file of its own, which goes when the set does."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.hashing import digest
from catalog_pipeline.review.web.words import squeezed
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.served import Served
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds, publications, renderings, reviews, searchable
from catalog_pipeline.store.feeds import Place

_VERSION = 1
"""Raised when the same text would be indexed differently."""
_RENDERED = ("unapproved", "draft", "distinct", "sample")
"""Fields that wait under these have a whole translation, which another shelf holds."""
PLACES_PER_TEXT = 10


class Shelf(NamedTuple):
    name: str
    locale: str | None
    """None for sources and product ids."""
    mark: str
    """Changes when texts may have been added."""
    ids: Callable[[], set[int]]
    load: Callable[[Collection[int]], dict[int, str]]
    """An id's text never changes."""
    places: Callable[[Collection[int]], dict[int, list[Place]]]
    """Fields that may serve these texts."""
    names_products: bool = False


def wordings(served: Served) -> list[str]:
    """What a field serves, then what was rejected or waits."""
    return list(dict.fromkeys(filter(None, [served.text, *(finding.output for finding in served.findings)])))


class Library:
    """The shelves as the store has them now, in the order of the results."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._store = catalog.store
        self._slices = catalog.slices()
        self._resolvers: dict[str, Resolver] = {}

    def resolver(self, locale: str) -> Resolver:
        if locale not in self._resolvers:
            self._resolvers[locale] = Resolver(self.catalog, locale, self._slices)
        return self._resolvers[locale]

    @cached_property
    def shelves(self) -> list[Shelf]:
        store, found = self._store, []
        published, editions = publications.publications(store), searchable.editions(store)
        read = str([feed.at for feed in feeds.stored_feeds(store)])
        of_texts = partial(searchable.some_places, store, most=PLACES_PER_TEXT)
        for locale in self.catalog.settings.locales:
            written = str(sorted(one.at for one in published.values() if one.locale == locale))
            decided, ids = str(reviews.last_id(store, locale)), partial(searchable.decision_ids, store, locale)
            found.append(Shelf(_name("decided", locale), locale, decided, ids, self._decided, self._decided_places))
            serving = {generation.id for (code, _), generation in self._slices.items() if code == locale}
            for one in editions:
                if one.locale == locale and one.generation_id in serving:
                    ids = partial(renderings.rendered_ids, store, one.id)
                    load = partial(renderings.outputs, store, one.id)
                    found.append(Shelf(_name("translated", one.id), locale, written, ids, load, of_texts))
            ids, load = partial(searchable.waiting_field_ids, store, locale, _RENDERED), partial(self._waiting, locale)
            found.append(Shelf(_name("waiting", locale, written), locale, written, ids, load, self._waiting_places))
        ids, load = partial(searchable.text_ids, store), partial(searchable.sources, store)
        found.append(Shelf(_name("sources"), None, read, ids, load, of_texts))
        ids = partial(searchable.product_field_ids, store)
        return [*found, Shelf(_name("products"), None, read, ids, self._squeezed_ids, self._product_places, True)]

    def _decided(self, ids: Collection[int]) -> dict[int, str]:
        return {number: text for number, (_, text) in searchable.decisions(self._store, ids).items()}

    def _decided_places(self, ids: Collection[int]) -> dict[int, list[Place]]:
        return self._of_products({key: product for key, (product, _) in searchable.decisions(self._store, ids).items()})

    def _waiting(self, locale: str, ids: Collection[int]) -> dict[int, str]:
        places = list(feeds.places_by_id(self._store, ids).values())
        served = self.resolver(locale).resolve(places, Texts(self._store))
        return {place.id: "\n".join(wordings(one)) for place, one in zip(places, served, strict=True)}

    def _waiting_places(self, ids: Collection[int]) -> dict[int, list[Place]]:
        places = feeds.places_by_id(self._store, ids)
        alike = searchable.some_places(self._store, {place.text_id for place in places.values()}, PLACES_PER_TEXT)
        return {key: list(dict.fromkeys([place, *alike[place.text_id]])) for key, place in places.items()}

    def _products(self, ids: Collection[int]) -> dict[int, str]:
        return {number: place.product for number, place in feeds.places_by_id(self._store, ids).items()}

    def _squeezed_ids(self, ids: Collection[int]) -> dict[int, str]:
        return {number: squeezed(product) for number, product in self._products(ids).items()}

    def _product_places(self, ids: Collection[int]) -> dict[int, list[Place]]:
        return self._of_products(self._products(ids))

    def _of_products(self, products: dict[int, str]) -> dict[int, list[Place]]:
        by_product: dict[str, list[Place]] = {}
        for place in feeds.places_of_products(self._store, set(products.values())):
            by_product.setdefault(place.product, []).append(place)
        return {key: by_product.get(product, []) for key, product in products.items()}


def _name(kind: str, *identity: object) -> str:
    return f"{kind}-{digest(_VERSION, *identity).hex()[:16]}"
