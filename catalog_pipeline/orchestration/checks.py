"""Asset checks. Each covers every locale, so that a run of one cannot hide what is wrong in another."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.ingest.reading import IngestReport
from catalog_pipeline.orchestration.metadata import MOST_ROWS, share, table
from catalog_pipeline.orchestration.partitions import category_key
from catalog_pipeline.status import field_counts, withheld_products
from catalog_pipeline.store import feeds, publications

FEED_CHECKS = [
    dg.AssetCheckSpec(
        "feeds_readable",
        asset="normalized_fields",
        description="Every feed could be read. One that could not keeps its last good state.",
    ),
    dg.AssetCheckSpec(
        "feeds_not_halved",
        asset="normalized_fields",
        description="No feed lost half its products with its latest upload.",
    ),
]
GENERATION_CHECK = dg.AssetCheckSpec(
    "on_current_generation",
    asset="translations",
    description="Every partition is on the configured prompt and model. Materialize those listed to move them.",
)
CATALOG_CHECKS = [
    dg.AssetCheckSpec(
        "nothing_missing",
        asset="validated_catalog",
        description="No field is in the source language for want of a reply, and no product is withheld.",
    ),
    dg.AssetCheckSpec(
        "review_rate",
        asset="validated_catalog",
        description="In each locale, the share of fields that wait for review is within [review] warn_above.",
    ),
]


def _warning(spec: dg.AssetCheckSpec, problem: str, metadata: Mapping[str, Any]) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=spec.name,
        passed=not problem,
        severity=dg.AssetCheckSeverity.WARN,
        description=problem or None,
        metadata=metadata,
    )


def check_feeds(report: IngestReport) -> Iterator[dg.AssetCheckResult]:
    readable, not_halved = FEED_CHECKS
    errors = [{"feed": name, "error": error} for name, error in report.errors.items()]
    yield dg.AssetCheckResult(check_name=readable.name, passed=not errors, metadata={"unreadable": table(errors)})
    shrunk = [{"feed": feed.name, "before": feed.previous_products, "now": feed.products} for feed in report.shrunk]
    problem = "A feed has lost half its products or more. Check the export." if shrunk else ""
    yield _warning(not_halved, problem, {"shrunk": table(shrunk)})


def check_generations(catalog: Catalog) -> dg.AssetCheckResult:
    older: dict[tuple[str, str], list[str]] = {}
    for (locale, category), generation in catalog.slices().items():
        if generation != catalog.generation:
            older.setdefault((locale, str(generation)), []).append(category_key(category))
    count, categories = sum(map(len, older.values())), len(feeds.categories(catalog.store))

    def named(keys: list[str]) -> str:
        return "all" if len(keys) == categories else ", ".join(keys)

    rows = [
        {"locale": locale, "generation": generation, "partitions": len(keys), "categories": named(keys)}
        for (locale, generation), keys in older.items()
    ]
    metadata: dict[str, Any] = {
        "configured": str(catalog.generation),
        "partitions_behind": count,
        "behind": table(rows),
    }
    if rows:
        metadata["whole_list"] = dg.MetadataValue.json({" on ".join(where): keys for where, keys in older.items()})
    problem = f"{count:,} partitions are on an older generation. `catalog-pipeline plan` prices the move."
    return _warning(GENERATION_CHECK, problem if count else "", metadata)


def check_catalog(catalog: Catalog) -> Iterator[dg.AssetCheckResult]:
    counts = field_counts(catalog)
    yield _check_missing(catalog, counts)
    yield _check_review_rate(catalog, counts)


def _check_missing(catalog: Catalog, counts: Mapping[str, Mapping[str, int]]) -> dg.AssetCheckResult:
    missing = sum(counted["missing"] for counted in counts.values())
    withheld = sum(entry["products"] for entry in withheld_products(catalog).values())
    rows = [
        {"locale": locale, "feed": feed, "product": product, "state": state}
        for (feed, locale), publication in sorted(publications.publications(catalog.store).items())
        if locale in counts
        for state, products in json.loads(publication.examples).items()
        for product in products[: _each(list(counts))]
    ]
    problem = f"{missing:,} fields are missing and {withheld:,} products are withheld." if missing or withheld else ""
    metadata = {"missing_fields": missing, "withheld_products": withheld, "products": table(rows)}
    return _warning(CATALOG_CHECKS[0], problem, metadata)


def _check_review_rate(catalog: Catalog, counts: Mapping[str, Mapping[str, int]]) -> dg.AssetCheckResult:
    limit = catalog.settings.review.warn_above
    waiting = {locale: counted["needs_review"] + counted["stale"] for locale, counted in counts.items()}
    rates = {locale: share(waiting[locale], counted["fields"]) for locale, counted in counts.items()}
    above = [locale for locale, counted in counts.items() if waiting[locale] > limit * counted["fields"]]
    shown = above or list(counts)
    offenders = [
        {"locale": locale, "feed": one.feed, "product": one.product, "field": one.name, "reason": one.check}
        for locale in shown
        for one in publications.offenders(catalog.store, locale, _each(shown))
    ]
    metadata = {
        "highest_rate": max(rates.values()),
        "rates": table([{"locale": locale, "waiting": waiting[locale], "rate": rates[locale]} for locale in counts]),
        "products": table(offenders),
    }
    problem = f"More than {100 * limit:g}% of the fields wait for review in {', '.join(above)}." if above else ""
    return _warning(CATALOG_CHECKS[1], problem, metadata)


def _each(locales: Sequence[str]) -> int:
    """How many rows of a table one locale may take."""
    return max(1, MOST_ROWS // len(locales))
