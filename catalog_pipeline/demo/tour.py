"""What the demo does and shows."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.table import Table

from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.demo import FEED, create_demo, read_rows, upload_again
from catalog_pipeline.status import status
from catalog_pipeline.translation.providers.local_weights import MODEL, converted_model

_COMMAND = "catalog-pipeline"
_LOCALES = {"de": "German", "fr": "French"}
_SHOWN_PRODUCTS = ("wool-socks", "water-bottle", "family-tent")
_BLOCK_TAG = re.compile(r"</?(?:p|ul|li)>")
_OTHER_STORES = ("CATALOG_DATABASE_URL", "DAGSTER_HOME")


def show_demo(parent: Path, materialize: Callable[[Path], None]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    progress = Console(stderr=True, markup=False, highlight=False)

    def say(text: str) -> None:
        console.print(text, soft_wrap=True)

    progress.print(f"Loading {MODEL} (the first time, a download of 240 MB)...")
    converted_model()
    root = create_demo(parent)
    with _own_stores():
        progress.print("Translating the sample shop through Dagster...")
        materialize(root)
        console.print(_side_by_side(root))
        say("This is draft quality, from a small model on this machine. Real projects use an LLM.\n")
        requests, tokens = _spent(root)
        say(f"First upload: {requests:,} requests, {tokens:,} tokens.")
        for line in _field_counts(root):
            say(line)

        progress.print("\nUploading it again: another order, new prices, stray spaces...")
        before = _price_of_socks(root)
        upload_again(root)
        materialize(root)
        requests_now, tokens_now = _spent(root)
        say(f"Re-upload: {requests_now - requests:,} requests, {tokens_now - tokens:,} tokens.")
        say(f"  The socks' published price went from {before} to {_price_of_socks(root)}.")
    say(f"\nThe catalogs are in {root / 'out'}. To look around:\n  cd {shlex.quote(str(root))}")
    command = _COMMAND if shutil.which(_COMMAND) else shlex.quote(str(Path(sys.argv[0]).absolute()))
    for arguments in ("status", "review serve", "ui"):
        say(f"  {command} {arguments}")


@contextmanager
def _own_stores() -> Iterator[None]:
    """Sample data stays out of a database that the shell names for real work."""
    hidden = {name: os.environ.pop(name) for name in _OTHER_STORES if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _spent(root: Path) -> tuple[int, int]:
    with open_catalog(root) as catalog:
        spend = status(catalog)["spend"]
    return sum(row["requests"] for row in spend), sum(row["tokens_in"] + row["tokens_out"] for row in spend)


def _field_counts(root: Path) -> Iterator[str]:
    with open_catalog(root) as catalog:
        counts = status(catalog)["locales"]
    for locale, count in counts.items():
        yield (
            f"  {_LOCALES[locale]}: {count['translated']} of {count['fields']} fields translated; "
            f"{count['needs_review']} failed a check and wait for review."
        )


def _products(path: Path) -> dict[str, dict[str, str]]:
    return {row["Handle"]: row for row in read_rows(path) if row["Title"]}


def _price_of_socks(root: Path) -> str:
    return _products(root / "out/de" / FEED)["wool-socks"]["Variant Price"]


def _side_by_side(root: Path) -> Table:
    table = Table(show_lines=True)
    for name in ("English", *(f"{language} (draft)" for language in _LOCALES.values())):
        table.add_column(name, overflow="fold")
    files = [_products(root / folder / FEED) for folder in ("feeds", *(f"out/{locale}" for locale in _LOCALES))]
    for handle in _SHOWN_PRODUCTS:
        rows = [file[handle] for file in files]
        table.add_row(*("\n".join([row["Title"], *filter(None, _BLOCK_TAG.split(row["Body (HTML)"]))]) for row in rows))
    return table
