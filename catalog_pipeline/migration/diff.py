"""The same fields in two generations, from what is stored."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import ConfigError
from catalog_pipeline.project.config_file import near_names
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import feeds, generations
from catalog_pipeline.store.database import batches
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.text.keys import Generation


class Comparison(NamedTuple):
    locale: str
    category: str
    product: str
    field: str
    source: str
    old_generation: str
    new_generation: str
    old: str | None
    new: str | None


def find_generation(catalog: Catalog, name: str) -> Generation:
    """By its whole name, or by a prompt version or model that only one generation has."""
    known = {str(one): one for one in generations.generations(catalog.store).values()}
    matches = [known[name]] if name in known else [g for g in known.values() if name in (g.prompt_version, g.model)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ConfigError(f"{name!r} could be {' or '.join(map(str, matches))}. Give the whole name.")
    raise ConfigError(f"The store has no generation {name!r}. {near_names(name, known)}")


def compare(
    catalog: Catalog, slices: Collection[Slice], old: Generation | None = None, new: Generation | None = None
) -> Iterator[Comparison]:
    """Each distinct text once. By default: the last two generations that each slice has been on."""
    histories, pairs = generations.slice_histories(catalog.store), {}
    for one in slices:
        history = histories.get(one, [catalog.generation])
        after = new or history[-1]
        if before := old or next((g for g in reversed(history) if g != after), None):
            pairs[one] = (before, after)
    if not pairs:
        raise ConfigError(
            "These slices have translations of one generation only. Try another with `catalog-pipeline backfill`."
        )
    by_category = feeds.texts_by_category(catalog.store)
    for locale in dict.fromkeys(code for code, _ in pairs):
        sides = [Resolver(catalog, locale, {one: pair[at] for one, pair in pairs.items()}) for at in (0, 1)]
        text_ids = set().union(*(by_category.get(name, ()) for name in sides[0].generations))
        for batch in batches(sorted(text_ids)):
            yield from _compare_texts(catalog, batch, *sides)


def _compare_texts(catalog: Catalog, text_ids: list[int], old: Resolver, new: Resolver) -> Iterator[Comparison]:
    found = feeds.places_of_texts(catalog.store, text_ids)
    places = [place for place in found if place.category in old.generations]
    texts, shown = Texts(catalog.store), set()
    sources = texts.load(text_ids)
    for place, before, after in zip(places, old.resolve(places, texts), new.resolve(places, texts), strict=True):
        if before.state != "approved" and place.text_id not in shown and place.text_id in sources:
            shown.add(place.text_id)
            names = (str(old.generation_of(place.category)), str(new.generation_of(place.category)))
            where = (old.locale, place.category, place.product, place.name, sources[place.text_id].source)
            yield Comparison(*where, *names, before.text, after.text)
