"""`catalog-pipeline run`."""

import click

from catalog_pipeline.cli.shared import here, locale_option
from catalog_pipeline.cli.spending import conclude, spending_options, terms_of


@click.command()
@locale_option
@spending_options
@click.option("--retry-failed", is_flag=True, help="Ask again for the segments that wait for review.")
def run(locales: tuple[str, ...], max_cost: float | None, max_tokens: int | None, retry_failed: bool) -> None:
    """Read the feeds, translate what is missing, and publish."""
    from catalog_pipeline import pipeline

    with here() as catalog:
        with terms_of(catalog, max_cost, max_tokens) as terms:
            outcome = pipeline.run(catalog, catalog.project.choose_locales(locales), terms, retry_failed=retry_failed)
        conclude(catalog, outcome)
