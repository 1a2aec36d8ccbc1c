"""A whole refresh in this process, for where no daemon runs."""

from pathlib import Path
from uuid import uuid4

import dagster as dg

from catalog_pipeline.errors import CatalogError, StoppedError
from catalog_pipeline.orchestration import tags
from catalog_pipeline.orchestration.arrivals import files_mark
from catalog_pipeline.orchestration.assets import ASSETS
from catalog_pipeline.orchestration.partitions import locale_ranges
from catalog_pipeline.orchestration.resources import ProjectFolder
from catalog_pipeline.project import load_project

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def materialize_all(project_dir: Path) -> None:
    """Takes the files as they are, and keeps no record in Dagster."""
    project = load_project(project_dir)
    with dg.DagsterInstance.ephemeral() as instance:
        failures = run_steps(instance, ProjectFolder(path=str(project.root)), files_mark(project))
    if failures:
        can_resume = failures[0].metadata["exit_status"].value == StoppedError.exit_status
        raise (StoppedError if can_resume else CatalogError)(failures[0].description)


def run_steps(instance: dg.DagsterInstance, project: ProjectFolder, at_rest: str = "") -> list[dg.Failure]:
    """The steps that the sensors would take, a run for each. Returns their failures."""
    failures: list[dg.Failure] = []

    def step(selection: list[str], run_tags: dict[str, str], next_tag: str = "") -> str:
        name = {tags.IN_PROCESS: uuid4().hex}
        try:
            dg.materialize(ASSETS, _QUIET, instance, {"project": project}, tags=run_tags | name, selection=selection)
        except dg.Failure as failure:
            failures.append(failure)
        return instance.get_runs(dg.RunsFilter(tags=name))[0].tags.get(next_tag, "")

    if step(["raw_feed", "normalized_fields"], {tags.FILES: at_rest}, tags.THEN_TRANSLATE):
        locales = tags.locales_in(step(["translations"], {}, tags.THEN_PUBLISH))
        for selected in locale_ranges(instance, locales):
            step(["validated_catalog"], selected)
    return failures
