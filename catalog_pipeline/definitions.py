"""Dagster's entry point. The project is the folder in CATALOG_PROJECT, by default the current one."""

import dagster as dg

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.orchestration import jobs, sensors
from catalog_pipeline.orchestration.assets import ASSETS
from catalog_pipeline.orchestration.resources import ProjectFolder
from catalog_pipeline.orchestration.schedule import daily_refresh
from catalog_pipeline.orchestration.storage import chosen_project
from catalog_pipeline.project import load_project
from catalog_pipeline.project.settings import ScheduleSettings


def _schedule_settings() -> ScheduleSettings:
    """The definitions load without a usable project; a run then says what is wrong."""
    try:
        return load_project(chosen_project()).settings.schedule
    except ConfigError:
        return ScheduleSettings()


defs = dg.Definitions(
    assets=ASSETS,
    jobs=[jobs.ingest, jobs.translate, jobs.publish, jobs.refresh],
    schedules=[daily_refresh(_schedule_settings())],
    sensors=[sensors.changed_files, sensors.next_step, sensors.new_decisions, sensors.finished_batches],
    resources={"project": ProjectFolder(path=str(chosen_project()))},
    # A run has one or two steps in a row, so a process for each would only add its start-up time.
    executor=dg.in_process_executor,
)
