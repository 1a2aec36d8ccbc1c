"""The feeds: copied, then read into the store."""

from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg

from catalog_pipeline import pipeline
from catalog_pipeline.errors import FeedError
from catalog_pipeline.ingest.reading import feed_files
from catalog_pipeline.ingest.snapshots import take_snapshot
from catalog_pipeline.orchestration import partitions, tags
from catalog_pipeline.orchestration.arrivals import wait_for_rest
from catalog_pipeline.orchestration.checks import FEED_CHECKS, check_feeds
from catalog_pipeline.orchestration.metadata import table
from catalog_pipeline.orchestration.records import data_version
from catalog_pipeline.orchestration.resources import ProjectFolder
from catalog_pipeline.store import feeds
from catalog_pipeline.store.locks import locked

_TEXTS_WORTH_A_RUN = 5000


@dg.asset(group_name="catalog")
def raw_feed(context: dg.AssetExecutionContext, project: ProjectFolder) -> dg.MaterializeResult[None]:
    """A copy of each feed file, taken once it has stopped changing."""
    files: list[dict[str, Any]] = []
    with project.open() as catalog:
        wait_for_rest(catalog.project, context.run.tags.get(tags.FILES))
        with locked(catalog.store, "ingest"):
            for path in feed_files(catalog):
                try:
                    sha256, size = take_snapshot(catalog.project, path)
                    files.append({"feed": path.name, "bytes": size, "sha256": sha256})
                except FeedError as error:
                    # normalized_fields fails on it, after reading the other feeds.
                    context.log.warning(str(error))
    total = sum(file["bytes"] for file in files)
    return dg.MaterializeResult(metadata={"feeds": len(files), "bytes": total, "files": table(files)})


@dg.asset(group_name="catalog", deps=[raw_feed], check_specs=FEED_CHECKS)
def normalized_fields(context: dg.AssetExecutionContext, project: ProjectFolder) -> Iterator[Any]:
    """Each product's translatable fields, normalized and cut into segments. Registers the partitions."""
    with project.open() as catalog:
        report = pipeline.ingest(catalog)
        partitions.register(context.instance, catalog)
        if report.feeds:
            groups = group_locales(pipeline.workload(catalog))
            tags.add(context, tags.THEN_TRANSLATE, ";".join(map(tags.listed, groups)))
        fields = feeds.field_counts(catalog.store)
        rows = [
            {"feed": feed.name, "format": feed.format, "products": feed.products, "fields": fields.get(feed.name, 0)}
            for feed in report.feeds
        ]
        yield dg.MaterializeResult(
            metadata={
                "products": sum(feed.products for feed in report.feeds),
                "fields": sum(fields.values()),
                "changed_fields": report.changed_fields,
                "categories": len(feeds.categories(catalog.store)),
                "feeds": table(rows),
            },
            data_version=dg.DataVersion(data_version(catalog.generation)),
        )
        yield from check_feeds(report)
        if report.errors:
            raise FeedError("\n".join(report.errors.values()))


def group_locales(workload: Mapping[str, int]) -> list[list[str]]:
    """A run takes seconds to start, so locales with little to translate share one.

    >>> group_locales({"de": 40, "fr": 0, "es": 90_000, "it": 40, "ja": 90_000})
    [['de', 'fr', 'it'], ['es'], ['ja']]
    """
    groups: list[list[str]] = []
    for locale in sorted(workload, key=lambda locale: workload[locale] > _TEXTS_WORTH_A_RUN):
        if groups and sum(workload[one] for one in (*groups[-1], locale)) <= _TEXTS_WORTH_A_RUN:
            groups[-1].append(locale)
        else:
            groups.append([locale])
    return groups
