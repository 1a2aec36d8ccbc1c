"""`catalog-pipeline diff`."""

from itertools import groupby
from typing import TYPE_CHECKING

import click

from catalog_pipeline.cli.shared import category_option, here, json_option, locale_option, print_json, printable, say
from catalog_pipeline.phrases import counted

if TYPE_CHECKING:
    from catalog_pipeline.migration.diff import Comparison


@click.command()
@locale_option
@category_option
@click.option("--from", "old", metavar="GENERATION", help="By default, the one that each slice was on before.")
@click.option("--to", "new", metavar="GENERATION", help="By default, the one that each slice is on.")
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, help="Texts to show; 0 for all.")
@json_option
def diff(
    locales: tuple[str, ...], categories: tuple[str, ...], old: str | None, new: str | None, limit: int, as_json: bool
) -> None:
    """Show two generations side by side, where they differ.

    A generation is named in full, as in `status`, or by its prompt version or model.
    """
    from catalog_pipeline.migration.diff import compare, find_generation
    from catalog_pipeline.migration.selection import select_slices

    compared = differing = 0
    shown: list[Comparison] = []
    with here() as catalog:
        sides = [find_generation(catalog, name) if name else None for name in (old, new)]
        for one in compare(catalog, select_slices(catalog, locales, categories), *sides):
            compared += 1
            differing += one.old != one.new
            if one.old != one.new and (not limit or len(shown) < limit):
                shown.append(one)
    if as_json:
        return print_json({"compared": compared, "differing": differing, "texts": [one._asdict() for one in shown]})
    _print_side_by_side(shown)
    return say(f"{differing:,} of {counted(compared, 'text')} differ; {len(shown):,} shown.")


def _print_side_by_side(comparisons: list["Comparison"]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    console = Console()
    console.width = console.width if console.is_terminal else 200
    for (locale, old, new), group in groupby(
        comparisons, lambda one: (one.locale, one.old_generation, one.new_generation)
    ):
        names = ("source", f"{locale}: {old}", f"{locale}: {new}")
        columns = (Column(Text(name), ratio=3, overflow="fold") for name in names)
        table = Table(Column("field", ratio=2, overflow="fold"), *columns, show_lines=True, expand=True)
        for one in group:
            cells = (f"{one.product}\n{one.field}", one.source, one.old, one.new)
            table.add_row(*(Text(printable(cell or "(not translated)")) for cell in cells))
        console.print(table)
