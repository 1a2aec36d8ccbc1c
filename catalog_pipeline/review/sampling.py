"""Checks cannot see a fluent error, so people read a random sample."""

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.publish.holding import Holding
from catalog_pipeline.review.error_rate import corrected_shares
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds, reviews, samples
from catalog_pipeline.store.samples import Sample

__all__ = ["corrected_shares", "queue_sample"]

_BATCH = 500


def queue_sample(catalog: Catalog, locale: str, size: int) -> int:
    """Queue fields that the model translated and nobody has decided. Returns how many there were, up to `size`."""
    store = catalog.store
    drawn: list[Sample] = []
    with reviews.lock(store):
        resolver = Resolver(catalog, locale, catalog.slices([locale]), in_detail=True)
        holding, ids = Holding(catalog.settings, resolver), samples.shuffled_fields(store, locale)
        for start in range(0, len(ids), _BATCH):
            if len(drawn) >= size:
                break
            batch, texts = ids[start : start + _BATCH], Texts(store)
            places = list(filter(None, map(feeds.places_by_id(store, batch).get, batch)))
            loaded = texts.load({place.text_id for place in places})
            for place, one in zip(places, holding.apply(places, resolver.resolve(places, texts)), strict=True):
                by_model = any(part.origin == "model" for part in one.parts)
                if one.state == "translated" and one.text and by_model and not one.decision:
                    fingerprint, generation = loaded[place.text_id].fingerprint, resolver.generation_of(place.category)
                    drawn.append(Sample(locale, place.product, place.id, fingerprint, generation.id, one.text))
        samples.add(store, locale, drawn[:size])
    return len(drawn[:size])
