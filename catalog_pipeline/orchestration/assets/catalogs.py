"""The published files of each locale."""

from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg

from catalog_pipeline import pipeline
from catalog_pipeline.errors import FeedError
from catalog_pipeline.orchestration import partitions
from catalog_pipeline.orchestration.assets.slices import translations
from catalog_pipeline.orchestration.checks import CATALOG_CHECKS, check_catalog
from catalog_pipeline.orchestration.metadata import dollars, share, table
from catalog_pipeline.orchestration.resources import ProjectFolder
from catalog_pipeline.status import status


@dg.asset(
    group_name="catalog",
    deps=[translations],
    partitions_def=partitions.LOCALES,
    backfill_policy=dg.BackfillPolicy.single_run(),
    check_specs=CATALOG_CHECKS,
)
def validated_catalog(context: dg.AssetExecutionContext, project: ProjectFolder) -> Iterator[Any]:
    """The feeds in one locale, checked and written to out/. Never asks the model."""
    with project.open() as catalog:
        # One pass over a feed writes all the run's locales.
        locales = context.partition_keys
        report = pipeline.publish_locales(catalog, [one for one in locales if one in catalog.settings.locales])
        if report.errors:
            raise FeedError("\n".join(report.errors.values()))
        figures = status(catalog)
        for locale in locales:
            written = sum(path.parent.name == locale for path in report.written)
            context.add_asset_metadata(_figures_of(locale, figures) | {"files_written": written}, partition_key=locale)
        yield dg.MaterializeResult(check_results=list(check_catalog(catalog)))


def _figures_of(locale: str, figures: Mapping[str, Any]) -> dict[str, Any]:
    spend, judged = ([row for row in figures[name] if row["locale"] == locale] for name in ("spend", "violations"))
    costs = [row["cost"] for row in spend]
    by_check = [
        {"generation": row["generation"], "check": check} | counts
        for row in judged
        for check, counts in row["checks"].items()
    ]
    return {
        **figures["locales"].get(locale, {}),
        "partitions_behind": sum(row["locale"] == locale for row in figures["other_generations"]),
        "total_cost_usd": dollars(None if None in costs else sum(costs)),
        "spend": table([row | {"cost": str(dollars(row["cost"]))} for row in spend]),
        "violation_rate": share(sum(row["failed"] for row in judged), sum(row["segments"] for row in judged)),
        "mended_by_retry": sum(row["mended"] for row in judged),
        "violations": table(by_check),
    }
