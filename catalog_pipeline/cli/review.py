"""`catalog-pipeline review`."""

import click

from catalog_pipeline.cli import review_fields, review_files
from catalog_pipeline.cli.review_serve import serve
from catalog_pipeline.cli.review_shared import publish_and_report
from catalog_pipeline.cli.shared import here, locale_option, say
from catalog_pipeline.phrases import counted


@click.group(commands=[*review_fields.COMMANDS, *review_files.COMMANDS, serve])
def review() -> None:
    """Work through the review queue, and record decisions."""


@review.command()
@click.option("--size", type=click.IntRange(min=1), default=50, show_default=True, help="Fields for each locale.")
@locale_option
def sample(size: int, locales: tuple[str, ...]) -> None:
    """Queue a random sample of the model's translations. They stay published."""
    from catalog_pipeline.review.sampling import queue_sample

    with here() as catalog:
        for locale in catalog.project.choose_locales(locales):
            say(f"Queued {counted(queue_sample(catalog, locale, size), 'field')} in {locale}.")


@review.command()
@locale_option
def publish(locales: tuple[str, ...]) -> None:
    """Write the files with today's decisions. Nothing is translated."""
    with here() as catalog:
        publish_and_report(catalog, catalog.project.choose_locales(locales))
