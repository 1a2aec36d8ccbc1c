"""`catalog-pipeline ui`."""

from pathlib import Path

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True, help="The port on 127.0.0.1.")
def ui(port: int) -> None:
    """Start Dagster's UI and daemon on this project, with the sensors and the schedule running."""
    from catalog_pipeline.orchestration.launcher import serve

    serve(Path.cwd(), port)
