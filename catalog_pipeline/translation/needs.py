"""Finds what some slices lack, in waves small enough to hold. Texts with a stored rendering are not looked at."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.standing import Standing
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds, renderings, reviews
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.text.keys import Generation

_TEXTS = 2000
_PLACES = 20_000
_WAVE_TEXTS = 20_000
_WAVE_SEGMENTS = 50_000
_WAVE_FIELDS = 300_000


@dataclass
class Wave:
    needs: dict[bytes, Standing] = field(default_factory=dict)
    """By key, a product's segments next to each other."""
    first_slice: dict[bytes, Slice] = field(default_factory=dict)
    """A segment that several slices share is put down to the first."""
    fields: Counter[Slice] = field(default_factory=Counter)
    _wanting: list[tuple[Resolver, list[Place], Texts]] = field(default_factory=list)

    def add(self, resolver: Resolver, places: Sequence[Place], texts: Texts) -> None:
        wanting = []
        for place, served in zip(places, resolver.resolve(places, texts), strict=True):
            if served.needs:
                wanting.append(place)
                where = (resolver.locale, place.category)
                self.fields[where] += 1
                for need in served.needs:
                    if need.ask.key not in self.needs:
                        self.needs[need.ask.key] = need
                        self.first_slice[need.ask.key] = where
        if wanting:
            self._wanting.append((resolver, wanting, texts))

    def again(self) -> "Wave":
        """What the same fields lack now."""
        wave = Wave()
        for resolver, places, texts in self._wanting:
            wave.add(resolver, places, texts)
        return wave


class Search:
    def __init__(self, catalog: Catalog, slices: Mapping[Slice, Generation]) -> None:
        self._store = catalog.store
        self._by_category = feeds.texts_by_category(self._store)
        self._resolvers = [
            Resolver(catalog, locale, slices, drafts=False) for locale in dict.fromkeys(code for code, _ in slices)
        ]
        self._doubtful: dict[int, int] = defaultdict(int)
        """For each text that may lack something, a bit for each locale in which it may."""
        for bit, resolver in enumerate(self._resolvers):
            for text_id in self._unrendered(resolver):
                self._doubtful[text_id] |= 1 << bit

    def _unrendered(self, resolver: Resolver) -> set[int]:
        wanted: dict[Generation, set[int]] = defaultdict(set)
        for name, generation in resolver.generations.items():
            wanted[generation] |= self._by_category.get(name, set())
        found = reviews.rejected_texts(self._store, resolver.locale) if resolver.decisions else set()
        for generation, text_ids in wanted.items():
            found |= text_ids - renderings.rendered_ids(self._store, resolver.edition(generation).id)
        return found

    def waves(self) -> Iterator[Wave]:
        """Texts get their ids in the order of the feed, so that order keeps a product together."""
        wave, held_texts = Wave(), 0
        for text_ids in self._chunks():
            bits = {text_id: self._doubtful.pop(text_id) for text_id in text_ids}
            places, texts = feeds.places_of_texts(self._store, bits), Texts(self._store)
            before = wave.fields.total()
            for bit, resolver in enumerate(self._resolvers):
                ours = [one for one in places if bits[one.text_id] >> bit & 1 and one.category in resolver.generations]
                wave.add(resolver, ours, texts)
            held_texts += len(text_ids) if wave.fields.total() > before else 0
            if len(wave.needs) >= _WAVE_SEGMENTS or wave.fields.total() >= _WAVE_FIELDS or held_texts >= _WAVE_TEXTS:
                yield wave
                wave, held_texts = Wave(), 0
        if wave.needs:
            yield wave

    def _chunks(self) -> Iterator[list[int]]:
        """Also cut by fields, since a few texts, such as sizes and colours, stand in most of a catalog's."""
        text_ids = sorted(self._doubtful)
        for start in range(0, len(text_ids), _TEXTS):
            some = text_ids[start : start + _TEXTS]
            counts, chunk, places = feeds.place_counts(self._store, some), [], 0
            for text_id in some:
                chunk.append(text_id)
                places += counts.get(text_id, 0)
                if places >= _PLACES or text_id == some[-1]:
                    yield chunk
                    chunk, places = [], 0

    def workload(self) -> dict[str, int]:
        """By locale, how many texts may lack something which no wave has shown yet."""
        return {
            resolver.locale: sum(bits >> bit & 1 for bits in self._doubtful.values())
            for bit, resolver in enumerate(self._resolvers)
        }

    def unsearched(self) -> set[Slice]:
        """The slices that may lack something which no wave has shown yet."""
        return {
            (resolver.locale, name)
            for bit, resolver in enumerate(self._resolvers)
            for name in resolver.generations
            if any(self._doubtful.get(text_id, 0) >> bit & 1 for text_id in self._by_category.get(name, ()))
        }
