"""The three steps of a refresh, which are separate jobs because their assets are partitioned differently."""

import dagster as dg

from catalog_pipeline.orchestration.materialize import run_steps
from catalog_pipeline.orchestration.resources import ProjectFolder

ingest = dg.define_asset_job(
    "ingest",
    ["raw_feed", "normalized_fields"],
    description="Read the feeds. With the daemon running, translating and publishing follow.",
    run_tags={"dagster/priority": "1"},
)
translate = dg.define_asset_job(
    "translate",
    ["translations"],
    description="With partitions selected, a backfill of them. With none, a fill of every gap.",
    run_tags={"catalog/step": "translate"},
)
publish = dg.define_asset_job(
    "publish",
    ["validated_catalog"],
    description="Write the catalogs of the selected locales.",
    run_tags={"dagster/priority": "2"},
)


@dg.op
def all_steps(context: dg.OpExecutionContext, project: ProjectFolder) -> None:
    if failures := run_steps(context.instance, project):
        raise failures[0]


@dg.job(description="Ingest, fill and publish in one process. Needs no daemon.")
def refresh() -> None:
    all_steps()
