"""`catalog-pipeline demo`."""

from pathlib import Path

import click


@click.command()
@click.argument("directory", type=click.Path(file_okay=False, path_type=Path), default=".")
def demo(directory: Path) -> None:
    """Translate a sample shop with a local model; needs no key.

    The project is left in a new folder, catalog-demo, inside DIRECTORY.
    """
    from catalog_pipeline.demo.tour import show_demo
    from catalog_pipeline.orchestration.materialize import materialize_all

    show_demo(directory, materialize_all)
