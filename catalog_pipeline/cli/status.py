"""`catalog-pipeline status`."""

from collections import defaultdict
from typing import Any

import click

from catalog_pipeline.cli.shared import here, json_option, money, print_json, print_table, say
from catalog_pipeline.phrases import counted

_LISTED_CATEGORIES = 8


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show counts, violations and spend as of the last publish."""
    from catalog_pipeline.status import STATES, status

    with here() as catalog:
        report = status(catalog)
    if as_json:
        return print_json(report)
    say(f"Generation: {report['generation']}")
    for feed in report["feeds"]:
        say(f"Feed: {feed['name']} ({feed['format']}, {counted(feed['products'], 'product')})")
    say()
    header = ["locale", "fields", *(state.replace("_", " ") for state in STATES)]
    print_table(header, ([locale, *counts.values()] for locale, counts in report["locales"].items()))
    for locale, withheld in report["withheld"].items():
        say(
            f"Withheld from {locale}: {counted(withheld['products'], 'product')}, "
            f"such as {', '.join(withheld['examples'][:5])}"
        )
    _print_other_generations(report["other_generations"])
    _print_violations(report["violations"])
    _print_samples(report["samples"])
    if report["spend"]:
        say()
        rows = ([*list(row.values())[:-1], money(row["cost"])] for row in report["spend"])
        print_table(["locale", "generation", "requests", "tokens in", "tokens out", "cost"], rows)
    return None


def _print_other_generations(slices: list[dict[str, str]]) -> None:
    categories = defaultdict(list)
    for one in slices:
        categories[one["locale"], one["generation"]].append(one["category"] or "(none)")
    if categories:
        say("\nOn another generation (`plan` prices the move, `backfill` makes it):")
    for (locale, generation), names in categories.items():
        more = f" and {len(names) - _LISTED_CATEGORIES} more" if len(names) > _LISTED_CATEGORIES else ""
        say(f"  {locale} on {generation}: {', '.join(names[:_LISTED_CATEGORIES])}{more}")


def _print_samples(samples: list[dict[str, Any]]) -> None:
    if rows := [[*list(one.values())[:-1], f"{one['share']:.1%}" if one["reviewed"] else ""] for one in samples]:
        say()
        print_table(["locale", "generation", "sampled", "reviewed", "corrected", "share"], rows)


def _print_violations(violations: list[dict[str, Any]]) -> None:
    rows = [
        [one["locale"], one["generation"], check, figures["failed"], f"{figures['rate']:.2%}", figures["mended"]]
        for one in violations
        if one["failed"]
        for check, figures in {"(any)": one, **one["checks"]}.items()
    ]
    if rows:
        say()
        print_table(["locale", "generation", "check", "failed", "rate", "mended by retry"], rows)
