"""`catalog-pipeline plan`."""

import sys
from dataclasses import asdict, astuple
from typing import TYPE_CHECKING

import click

from catalog_pipeline.cli.shared import (
    category_option,
    here,
    json_option,
    locale_option,
    money,
    print_json,
    print_table,
    say,
    say_unused_settings,
)
from catalog_pipeline.errors import ConfigError, FeedError
from catalog_pipeline.phrases import counted

if TYPE_CHECKING:
    from catalog_pipeline.migration.plan import Plan


@click.command()
@locale_option
@category_option
@json_option
@click.option("--batch/--no-batch", default=None, help="Price the Batch API, whatever catalog.toml says.")
@click.option("--max-cost", type=click.FloatRange(0), metavar="USD", help="Exit with 1 if the plan costs more.")
def plan(
    locales: tuple[str, ...], categories: tuple[str, ...], as_json: bool, batch: bool | None, max_cost: float | None
) -> None:
    """Price a backfill or a first run, with no request made."""
    from catalog_pipeline.migration.plan import plan_backfill
    from catalog_pipeline.migration.selection import select_slices
    from catalog_pipeline.pipeline import ingest
    from catalog_pipeline.project.locales import language_name
    from catalog_pipeline.translation.pricing import unknown_price_remedy

    with here() as catalog:
        if errors := ingest(catalog).errors:
            raise FeedError("\n".join(errors.values()))
        say_unused_settings(catalog)
        result = plan_backfill(catalog, select_slices(catalog, locales, categories), batch=batch)
    if as_json:
        print_json(asdict(result))
    else:
        rows = (
            [s.locale, s.category or "(none)", s.generation or "(new)", *astuple(s)[3:-1], money(s.cost)]
            for s in result.slices
        )
        print_table(["locale", "category", "is on", "fields", "to send", "tokens in", "tokens out", "cost"], rows)
        codes = dict.fromkeys(one.locale for one in result.slices)
        say(f"\nInto {', '.join(f'{language_name(code)} ({code})' for code in codes)}.\n{describe(result)}")
    for warning in result.warnings:
        say(warning, err=True)
    remedy = unknown_price_remedy(catalog.generation.model)
    if result.cost is None and max_cost is not None:
        raise ConfigError(f"--max-cost needs the model's price, which is unknown. {remedy}")
    if result.cost is None:
        say(f"The model's price is unknown. {remedy}", err=True)
    elif max_cost is not None and result.cost > max_cost:
        say(f"The plan costs {money(result.cost)}, which is more than {money(max_cost)}.", err=True)
        sys.exit(1)


def describe(plan: "Plan") -> str:
    text = (
        f"To reach {plan.generation}: {counted(plan.segments, 'segment')} in {counted(plan.requests, 'request')}, "
        f"{plan.tokens_in:,} tokens in, {plan.tokens_out:,} out, cost {money(plan.cost)}."
    )
    caveat = "\nOutput is counted as long as the source until this model has replied; most languages take more tokens."
    return text if plan.calibrated else text + caveat
