"""Locales and categories as partitions. Both are dynamic: they follow catalog.toml and the feeds."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

import dagster as dg

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.hashing import digest
from catalog_pipeline.migration.selection import NO_CATEGORY
from catalog_pipeline.store import feeds
from catalog_pipeline.store.generations import Slice

LOCALES = dg.DynamicPartitionsDefinition(name="catalog_locales")
CATEGORIES = dg.DynamicPartitionsDefinition(name="catalog_categories")
SLICES = dg.MultiPartitionsDefinition({"locale": LOCALES, "category": CATEGORIES})
UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
]

_RESERVED = re.compile(r'[|,\[\]"\\~]|\.\.+')
_LONGEST = 120


def category_key(name: str) -> str:
    """The name itself where Dagster allows it; otherwise a readable form, and a digest that keeps it apart.

    >>> [category_key(name) for name in ("Bikes > Räder & Co", "", "Hats, caps")]
    ['Bikes > Räder & Co', '(none)', 'Hats caps ~291e0c95']
    """
    if not name:
        return NO_CATEGORY
    visible = "".join(character if character.isprintable() else " " for character in name[:_LONGEST])
    readable = " ".join(_RESERVED.sub(" ", visible).split()).strip(". ")
    return name if readable == name != NO_CATEGORY else f"{readable} ~{digest(name).hex()[:8]}".lstrip()


def slice_key(one: Slice) -> dg.MultiPartitionKey:
    return dg.MultiPartitionKey({"locale": one[0], "category": category_key(one[1])})


def locale_ranges(instance: dg.DagsterInstance, locales: Collection[str]) -> Iterator[dict[str, str]]:
    """Run tags that select just these locales, in as few runs as their order allows."""
    for wanted, group in groupby(instance.get_dynamic_partitions(str(LOCALES.name)), locales.__contains__):
        if wanted:
            keys = list(group)
            yield {"dagster/asset_partition_range_start": keys[0], "dagster/asset_partition_range_end": keys[-1]}


def register(instance: dg.DagsterInstance, catalog: Catalog) -> None:
    _follow(instance, LOCALES, catalog.settings.locales)
    _follow(instance, CATEGORIES, [category_key(name) for name in feeds.categories(catalog.store)])


def _follow(instance: dg.DagsterInstance, partitions: dg.DynamicPartitionsDefinition, keys: Collection[str]) -> None:
    name = str(partitions.name)
    known = set(instance.get_dynamic_partitions(name))
    if new := [key for key in keys if key not in known]:
        instance.add_dynamic_partitions(name, new)
    # Another run may name a departed key as an end of its range, so that key waits for a later refresh.
    if (gone := known.difference(keys)) and instance.get_runs_count(dg.RunsFilter(statuses=UNFINISHED)) <= 1:
        for key in gone:
            instance.delete_dynamic_partition(name, key)
