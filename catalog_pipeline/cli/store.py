"""`catalog-pipeline store`."""

import click


@click.group()
def store() -> None:
    """Copy, back up, restore and prune the translation store."""
