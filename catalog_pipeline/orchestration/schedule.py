"""The daily refresh."""

import dagster as dg

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.orchestration.jobs import ingest
from catalog_pipeline.project.settings import ScheduleSettings


def daily_refresh(settings: ScheduleSettings) -> dg.ScheduleDefinition:
    try:
        return dg.ScheduleDefinition(
            name="daily_refresh",
            description="Reads the feeds, fills gaps and publishes. A new prompt or model spends nothing here.",
            job=ingest,
            cron_schedule=settings.cron,
            execution_timezone=settings.timezone,
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    except dg.DagsterInvalidDefinitionError:
        raise ConfigError(
            f"catalog.toml, [schedule]: {settings.cron!r} in {settings.timezone!r} is not a schedule. "
            'Write five fields and a time zone, such as cron = "0 3 * * *" and timezone = "Europe/Berlin".'
        ) from None
