"""`catalog-pipeline review serve`."""

from pathlib import Path

import click

from catalog_pipeline.cli.shared import say


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 picks a free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback needs a token.")
@click.option(
    "--token",
    envvar="CATALOG_REVIEW_TOKEN",
    show_envvar=True,
    help="What reviewers sign in with, 16 characters or more. The variable keeps it out of the process list.",
)
@click.option("--allow-host", "names", multiple=True, metavar="NAME", help="Another name by which the page is reached.")
def serve(port: int, host: str, token: str | None, names: tuple[str, ...]) -> None:
    """Serve the review queue as a web page."""
    from catalog_pipeline.review.web.server import serve_page

    serve_page(Path.cwd(), host, port, token, names, announce=say)
