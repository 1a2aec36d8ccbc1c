"""`catalog-pipeline init`."""

from pathlib import Path

import click


@click.command()
@click.argument("directory", type=click.Path(file_okay=False, path_type=Path), default=".")
def init(directory: Path) -> None:
    """Write a new project into DIRECTORY."""
    from catalog_pipeline.project import create_project

    create_project(directory)
    click.echo(
        f"Made a project in {directory}. Next:\n"
        f"  1. Set the locales and the model in {directory / 'catalog.toml'}.\n"
        f"  2. Put your shop's export in {directory / 'feeds'}.\n"
        "  3. Set OPENAI_API_KEY. In that folder, `catalog-pipeline plan` shows the price and `run` translates."
    )
