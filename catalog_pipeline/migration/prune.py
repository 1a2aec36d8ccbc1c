"""Which generations may be removed from the store."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import ConfigError
from catalog_pipeline.store import generations, pruning
from catalog_pipeline.store.locks import exclusively
from catalog_pipeline.text.keys import Generation


class Holdings(NamedTuple):
    translations: Counter[str]
    """By locale."""
    kept_because: str


def holdings(catalog: Catalog) -> dict[Generation, Holdings]:
    counts, reasons = pruning.translation_counts(catalog.store), _reasons_to_keep(catalog)
    known = sorted(generations.generations(catalog.store).values(), key=str)
    return {one: Holdings(counts.get(one.id, Counter()), reasons.get(one.id, "")) for one in known}


def _reasons_to_keep(catalog: Catalog) -> dict[int, str]:
    """Buyers first: a backfill moves its slices before it ends."""
    reasons = {number: f"{buyer} is buying it" for number, buyer in pruning.being_bought(catalog.store).items()}
    served = Counter(one.id for one in catalog.slices().values())
    reasons |= {number: f"{count:,} slices serve it; backfill them first" for number, count in served.items()}
    return reasons | {catalog.generation.id: "catalog.toml names it"}


def require_unused(catalog: Catalog, chosen: Collection[Generation]) -> None:
    reasons = _reasons_to_keep(catalog)
    if refusals := [f"{one} stays, because {reasons[one.id]}." for one in chosen if one.id in reasons]:
        raise ConfigError(" ".join([*refusals, "Nothing was removed."]))


def prune(catalog: Catalog, chosen: Collection[Generation]) -> None:
    """Looks again under the lock that slices move under, since much can happen while a question waits."""

    def remove(_lock: object) -> None:
        require_unused(catalog.reloaded(), chosen)
        pruning.remove_generations(catalog.store, [one.id for one in chosen])

    exclusively(catalog.store, ["settle"], remove)
