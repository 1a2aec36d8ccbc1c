"""What some products would publish now, worked out from the store without reading their feeds."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.publish.holding import Holding
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.served import Served
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds, findings
from catalog_pipeline.store.feeds import Place, Text


class ServedField(NamedTuple):
    place: Place
    text: Text
    served: Served
    group: Sequence[int]
    """The fields that must read differently from each other, this one among them."""


def serve_products(
    catalog: Catalog, resolver: Resolver, products: Collection[str], texts: Texts
) -> dict[int, ServedField]:
    """Every field of these products, by its id."""
    places = feeds.places_of_products(catalog.store, products)
    loaded = texts.load({place.text_id for place in places})
    places = [place for place in places if place.text_id in loaded]
    holding = Holding(catalog.settings, resolver)
    served = holding.apply(places, resolver.resolve(places, texts))
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, place in enumerate(places):
        groups[distinct_group(place)].append(at)
    options = [group for key, group in groups.items() if len(group) > 1 and key and key[-1]]
    values = [places[at].id for group in options for at in group]
    # Which of two equal values gives way depends on their order in the file, so the last publish is asked.
    yielded = findings.fields_with(catalog.store, resolver.locale, "distinct", values)
    options = [sorted(group, key=lambda at: places[at].id in yielded) for group in options]
    holding.keep_distinct(options, places, [loaded[place.text_id].source for place in places], served)
    ids = {key: [places[at].id for at in group] for key, group in groups.items() if key}
    return {
        place.id: ServedField(place, loaded[place.text_id], one, ids.get(distinct_group(place), ()))
        for place, one in zip(places, served, strict=True)
    }


def distinct_group(place: Place) -> tuple[str, ...]:
    """Equal for the values of one option, and for the names of a product's options; otherwise empty."""
    if place.kind == "label":
        return place.feed, place.product, ""
    return (place.feed, place.product, place.name) if place.kind.startswith("attribute") else ()
