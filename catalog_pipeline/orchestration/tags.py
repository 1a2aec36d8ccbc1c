"""The run tags through which one step tells the next what to do."""

from collections.abc import Iterable

import dagster as dg

FILES = "catalog/files"
"""The state in which the sensor saw the project's files come to rest."""
LOCALES = "catalog/locales"
"""The locales of a fill that selects no partitions; by default, all."""
REFRESH = "catalog/refresh"
"""The run that read the feeds. All fills that follow from it share one spend cap."""
COLLECT = "catalog/collect"
"""The run stores the results of finished batches."""
IN_PROCESS = "catalog/in_process"
"""Whoever started the run also takes the next step, so the sensor does not."""
THEN_TRANSLATE = "catalog/then_translate"
"""Groups of locales, to be filled by a run each once this run has ended."""
THEN_PUBLISH = "catalog/then_publish"
"""The locales to publish once this run has ended, however it ends."""

_AUTOMATED = ("dagster/sensor_name", "dagster/schedule_name", "dagster/auto_materialize")


def listed(locales: Iterable[str]) -> str:
    return ",".join(locales)


def locales_in(value: str) -> list[str]:
    return value.replace(",", " ").split()


def add(context: dg.AssetExecutionContext, tag: str, value: str) -> None:
    context.instance.add_run_tags(context.run.run_id, {tag: value})


def is_automated(run: dg.DagsterRun) -> bool:
    return any(tag in run.tags for tag in _AUTOMATED)


def cap_scope(run: dg.DagsterRun) -> str:
    """A person who runs a capped run again means to go on, so that run gets an allowance of its own."""
    if run.parent_run_id and "dagster/retry_number" not in run.tags:
        return run.run_id
    return run.tags.get("dagster/backfill") or run.tags.get(REFRESH) or run.root_run_id or run.run_id
