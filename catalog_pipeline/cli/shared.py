"""Options and output that several commands have in common."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from catalog_pipeline.phrases import counted

if TYPE_CHECKING:
    from catalog_pipeline.catalog import Catalog
    from catalog_pipeline.publish.publishing import PublishReport

locale_option = click.option(
    "--locale", "locales", multiple=True, metavar="L", help="Only this locale. May be repeated."
)
category_option = click.option(
    "--category", "categories", multiple=True, metavar="C", help="Only this category, or (none). May be repeated."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@contextmanager
def here() -> Iterator["Catalog"]:
    """The project in the current folder."""
    from catalog_pipeline.catalog import open_catalog

    with open_catalog(Path.cwd()) as catalog:
        yield catalog


def printable(text: str) -> str:
    """A terminal would act on the control characters in a feed or a reply."""
    return _CONTROL.sub(lambda match: "" if match[0] == "\r" else "\ufffd", text)


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def agrees(question: str) -> bool:
    """With nobody to ask, the answer is no."""
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        return False


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def money(cost: float | None) -> str:
    """
    >>> [money(cost) for cost in (None, 0, 0.00004, 0.0312, 1234.5)]
    ['unknown', '$0.00', '<$0.0001', '$0.0312', '$1,234.50']
    """
    if cost is None:
        return "unknown"
    if 0 < cost < 1:
        return f"${cost:.4f}" if cost >= 0.0001 else "<$0.0001"
    return f"${cost:,.2f}"


def moment(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, err: bool = False) -> None:
    """One line to a row, numbers to the right."""
    from rich.cells import cell_len

    listed = list(rows)
    numeric = [all(isinstance(row[at], int) for row in listed) for at in range(len(header))]
    lines = [[f"{v:,}" if isinstance(v, int) else " ".join(str(v).split()) for v in row] for row in [header, *listed]]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [gap + cell if right else cell + gap for cell, gap, right in zip(line, gaps, numeric, strict=True)]
        say("  ".join(cells).rstrip(), err=err)


def say_published(catalog: "Catalog", report: "PublishReport") -> None:
    out = catalog.settings.storage.out
    for path in report.withdrawn:
        say(f"Deleted {out}/{path.parent.name}/{path.name}, as its feed is gone.")
    say(f"Published {counted(len(report.written), 'file')} in {out}/." if report.written else "No file needed writing.")


def say_unused_settings(catalog: "Catalog") -> None:
    for name in catalog.project.unused_feed_tables():
        say(f'Warning: [feeds."{name}"] in catalog.toml matches no feed, so it has no effect.', err=True)
