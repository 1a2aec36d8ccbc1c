"""`catalog-pipeline review`."""

import click


@click.group()
def review() -> None:
    """Work through the review queue, and record decisions."""
