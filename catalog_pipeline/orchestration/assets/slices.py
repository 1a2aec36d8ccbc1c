"""The translations of each slice.

Dagster writes two events for each partition that a run selects. So the sensors select none, and the asset itself
records the partitions in which something happened.
"""

from collections.abc import Collection, Iterator
from typing import Any

import dagster as dg

from catalog_pipeline import pipeline
from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import ConfigError, StoppedError
from catalog_pipeline.orchestration import partitions, tags
from catalog_pipeline.orchestration.assets.feeds import normalized_fields
from catalog_pipeline.orchestration.checks import GENERATION_CHECK, check_generations
from catalog_pipeline.orchestration.records import SliceRecords
from catalog_pipeline.orchestration.resources import ProjectFolder
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.translation.filling import FillReport
from catalog_pipeline.translation.purchase import Bill, Terms


@dg.asset(
    group_name="catalog",
    deps=[normalized_fields],
    partitions_def=partitions.SLICES,
    backfill_policy=dg.BackfillPolicy.single_run(),
    check_specs=[GENERATION_CHECK],
    output_required=False,
)
def translations(context: dg.AssetExecutionContext, project: ProjectFolder) -> Iterator[Any]:
    """Materializing a partition buys the configured prompt and model for it. Automated runs only fill gaps."""
    keys = list(context.partition_keys) if context.has_partition_key or context.has_partition_key_range else []
    with project.open() as catalog:
        locales, wanted = _locales(context.run, catalog, keys), set(keys)
        slices = [one for one in catalog.slices(locales) if not keys or partitions.slice_key(one) in wanted]
        tags.add(context, tags.THEN_PUBLISH, tags.listed(locales))
        try:
            report = _buy(context, catalog, slices, is_backfill=bool(keys) and not tags.is_automated(context.run))
        except ConfigError:
            # As on the command line, a wrong key or setting leaves the published files as they were.
            tags.add(context, tags.THEN_PUBLISH, "")
            raise
        records = SliceRecords(context.instance, catalog, report)
        yield from records.of_selection(keys, slices) if keys else records.of_changes(slices)
        if tags.COLLECT not in context.run.tags:
            yield records.summary(slices)
        yield check_generations(catalog)
        if report.unfinished and (report.problems or not report.submitted):
            raise StoppedError(" ".join([f"{len(report.unfinished):,} partitions have gaps.", *report.problems]))


def _locales(run: dg.DagsterRun, catalog: Catalog, keys: Collection[str]) -> list[str]:
    """One that has left catalog.toml since the run was requested is dropped."""
    named = {key.rpartition("|")[2] for key in keys} or tags.locales_in(run.tags.get(tags.LOCALES, ""))
    return [locale for locale in catalog.settings.locales if not named or locale in named]


def _buy(context: dg.AssetExecutionContext, catalog: Catalog, slices: list[Slice], *, is_backfill: bool) -> FillReport:
    if tags.COLLECT in context.run.tags:
        pipeline.collect_batches(catalog)
        submitted = pipeline.pending_batches(catalog)
        return FillReport(Bill(), unfinished=set(slices if submitted else ()), submitted=submitted)
    context.log.info(f"{'Backfilling' if is_backfill else 'Filling'} {len(slices):,} partitions.")
    terms = Terms(run=tags.cap_scope(context.run), wait=False, notice=context.log.info)
    if is_backfill:
        return pipeline.backfill_slices(catalog, slices, terms)[0]
    return pipeline.fill_slices(catalog, slices, terms)
