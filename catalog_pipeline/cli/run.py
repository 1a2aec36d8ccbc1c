"""`catalog-pipeline run`."""

from typing import Any

import click

from catalog_pipeline.cli.shared import here, locale_option
from catalog_pipeline.cli.spending import conclude, spending_options, terms_of


@click.command()
@locale_option
@spending_options
@click.option("--retry-failed", is_flag=True, help="Ask again for the segments that wait for review.")
def run(locales: tuple[str, ...], retry_failed: bool, **spending: Any) -> None:
    """Read the feeds, translate what is missing, and publish."""
    from catalog_pipeline import pipeline

    with here() as catalog:
        with terms_of(catalog, **spending) as terms:
            outcome = pipeline.run(catalog, catalog.project.choose_locales(locales), terms, retry_failed=retry_failed)
        conclude(catalog, outcome)
