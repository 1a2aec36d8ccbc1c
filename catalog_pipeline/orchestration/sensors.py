"""What starts a run: a changed file, the end of the step before, a decision, a finished batch."""

import json
import time
from collections.abc import Iterator
from typing import Any, Final

import dagster as dg

from catalog_pipeline import pipeline
from catalog_pipeline.errors import CatalogError
from catalog_pipeline.orchestration import jobs, tags
from catalog_pipeline.orchestration.arrivals import files_mark
from catalog_pipeline.orchestration.partitions import UNFINISHED, locale_ranges
from catalog_pipeline.orchestration.resources import ProjectFolder
from catalog_pipeline.project import load_project
from catalog_pipeline.store import reviews

_RUNNING = dg.DefaultSensorStatus.RUNNING
_EVERY_LOOP = 1
"""The daemon looks at its sensors about every five seconds."""
_BATCH_SECONDS = 30
_ENDINGS: Final = (dg.DagsterEventType.RUN_SUCCESS, dg.DagsterEventType.RUN_FAILURE, dg.DagsterEventType.RUN_CANCELED)


@dg.sensor(job=jobs.ingest, minimum_interval_seconds=_EVERY_LOOP, default_status=_RUNNING)
def changed_files(context: dg.SensorEvaluationContext, project: ProjectFolder) -> dg.RunRequest | dg.SkipReason:
    """Starts a refresh when a feed, the settings, the glossary or a prompt has changed and come to rest."""
    try:
        loaded = load_project(project.root)
        mark, has_feeds = files_mark(loaded), bool(loaded.feed_files())
    except CatalogError as error:
        return dg.SkipReason(str(error))
    seen = _cursor(context)
    if mark != seen.get("mark"):
        # Our own clock, since a copy may keep the original's time and a file server's clock may differ.
        seen = {"mark": mark, "since": time.time(), "started": False}
        context.update_cursor(json.dumps(seen))
    if not has_feeds:
        return dg.SkipReason(f"There is no feed in {loaded.settings.storage.feeds}.")
    if seen["started"]:
        return dg.SkipReason("No file has changed.")
    if time.time() - seen["since"] < loaded.settings.schedule.settle_seconds:
        return dg.SkipReason("Waiting for the files to stop changing.")
    context.update_cursor(json.dumps(seen | {"started": True}))
    return dg.RunRequest(tags={tags.FILES: mark})


@dg.sensor(jobs=[jobs.translate, jobs.publish], minimum_interval_seconds=_EVERY_LOOP, default_status=_RUNNING)
def next_step(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
    """Fills after the feeds were read, and publishes after translating, even if that failed or was cancelled."""
    cursor = _cursor(context)
    groups: dict[str, str] = {}
    to_publish: set[str] = set()
    for run in _newly_ended(context.instance, cursor):
        if tags.IN_PROCESS not in run.tags:
            if planned := run.tags.get(tags.THEN_TRANSLATE):
                # Every ingest names all locales, so the last one stands for those before it.
                groups = dict.fromkeys(planned.split(";"), run.run_id)
            to_publish.update(tags.locales_in(run.tags.get(tags.THEN_PUBLISH, "")))
    for group, refresh in groups.items():
        # Tagged from the start, so that a run which dies before its first step is still followed by a publish.
        run_tags = {tags.LOCALES: group, tags.THEN_PUBLISH: group, tags.REFRESH: refresh}
        yield dg.RunRequest(job_name=jobs.translate.name, tags=run_tags)
    for selected in locale_ranges(context.instance, to_publish):
        yield dg.RunRequest(job_name=jobs.publish.name, tags=selected)
    context.update_cursor(json.dumps(cursor))


@dg.sensor(job=jobs.publish, minimum_interval_seconds=_EVERY_LOOP, default_status=_RUNNING)
def new_decisions(context: dg.SensorEvaluationContext, project: ProjectFolder) -> Iterator[Any]:
    """Publishes the locales in which someone has made or undone a decision."""
    if _is_busy(context):
        yield dg.SkipReason("The last publish is still running.")
        return
    with project.open() as catalog:
        counts = reviews.counts_by_locale(catalog.store)
    seen = _cursor(context)
    decided = {locale for locale, count in counts.items() if count != seen.get(locale)}
    for selected in locale_ranges(context.instance, decided):
        yield dg.RunRequest(tags=selected)
    context.update_cursor(json.dumps(counts))


@dg.sensor(job=jobs.translate, minimum_interval_seconds=_BATCH_SECONDS, default_status=_RUNNING)
def finished_batches(context: dg.SensorEvaluationContext, project: ProjectFolder) -> dg.RunRequest | dg.SkipReason:
    """Collects what the Batch API has finished, so that no run waits for it."""
    if _is_busy(context):
        return dg.SkipReason("The last results are still being collected.")
    with project.open() as catalog:
        if pipeline.batches_ready(catalog):
            return dg.RunRequest(tags={tags.COLLECT: "true"})
        return dg.SkipReason(f"{pipeline.pending_batches(catalog)} batches are with the provider.")


def _cursor(context: dg.SensorEvaluationContext) -> dict[str, Any]:
    return dict(json.loads(context.cursor or "{}"))


def _is_busy(context: dg.SensorEvaluationContext) -> bool:
    own = dg.RunsFilter(statuses=UNFINISHED, tags={"dagster/sensor_name": context.sensor_name})
    return context.instance.get_runs_count(own) > 0


def _newly_ended(instance: dg.DagsterInstance, cursor: dict[str, Any]) -> list[dg.DagsterRun]:
    """Oldest first. Moves the cursor past them."""
    records: list[dg.EventLogRecord] = []
    for ending in _ENDINGS:
        since = dg.RunStatusChangeRecordsFilter(ending, after_storage_id=cursor.get(ending.value))
        if found := instance.fetch_run_status_changes(since, limit=500, ascending=True).records:
            cursor[ending.value] = found[-1].storage_id
            records += found
    runs = (instance.get_run_by_id(record.run_id) for record in sorted(records, key=lambda one: one.storage_id))
    return [run for run in runs if run]
