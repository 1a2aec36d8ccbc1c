"""`catalog-pipeline backfill`."""

from typing import Any

import click

from catalog_pipeline.cli.plan import describe
from catalog_pipeline.cli.shared import agrees, category_option, here, locale_option, say
from catalog_pipeline.cli.spending import conclude, spending_options, terms_of
from catalog_pipeline.errors import FeedError, StoppedError
from catalog_pipeline.phrases import counted


@click.command()
@locale_option
@category_option
@click.option("--yes", "-y", is_flag=True, help="Do not ask before spending.")
@spending_options
def backfill(locales: tuple[str, ...], categories: tuple[str, ...], yes: bool, **spending: Any) -> None:
    """Move slices to the configured prompt and model, and publish."""
    from catalog_pipeline import pipeline
    from catalog_pipeline.migration.plan import plan_backfill
    from catalog_pipeline.migration.selection import select_slices

    with here() as catalog:
        ingested = pipeline.ingest(catalog)
        if not ingested.feeds:
            raise FeedError("\n".join(ingested.errors.values()))
        slices = select_slices(catalog, locales, categories)
        plan = plan_backfill(catalog, slices, batch=spending["batch"])
        say(describe(plan))
        if plan.segments and not yes and not agrees("Go ahead?"):
            raise StoppedError("Nothing was sent. Answer y, or pass --yes.")
        with terms_of(catalog, **spending) as terms:
            outcome = pipeline.backfill(catalog, ingested, slices, terms)
        behind = [one for one, on in catalog.slices().items() if on != catalog.generation]
        say(f"Moved {counted(len(outcome.moved), 'slice')} to {catalog.generation}; {len(behind):,} remain on another.")
        conclude(catalog, outcome)
