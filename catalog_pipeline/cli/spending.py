"""What `run` and `backfill` have in common: the cap, the progress bar and the closing summary."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from catalog_pipeline.cli.shared import money, say, say_published, say_unused_settings
from catalog_pipeline.phrases import counted

if TYPE_CHECKING:
    from catalog_pipeline.catalog import Catalog
    from catalog_pipeline.pipeline import Outcome
    from catalog_pipeline.translation.purchase import Terms

_LOG_SECONDS = 10


def spending_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option("--wait/--no-wait", default=True, help="With --batch: wait for the results, or submit and exit."),
        click.option("--batch/--no-batch", default=None, help="Use the Batch API, whatever catalog.toml says."),
        click.option("--max-tokens", type=click.IntRange(0), metavar="N", help="Stop before using more tokens."),
        click.option("--max-cost", type=click.FloatRange(0), metavar="USD", help="Stop before spending more."),
    ):
        command = option(command)
    return command


@contextmanager
def terms_of(
    catalog: "Catalog", max_cost: float | None, max_tokens: int | None, batch: bool | None, wait: bool
) -> Iterator["Terms"]:
    from catalog_pipeline.project.settings import Budget
    from catalog_pipeline.translation.purchase import Terms

    say_unused_settings(catalog)
    configured = catalog.settings.budget
    cap = Budget(
        max_cost=configured.max_cost if max_cost is None else max_cost,
        max_tokens=configured.max_tokens if max_tokens is None else max_tokens,
    )
    with _progress_bar() if sys.stderr.isatty() else _progress_lines() as progress:
        yield Terms(cap=cap, batch=batch, wait=wait, progress=progress, notice=lambda text: say(text, err=True))


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Reading", total=None)

        def advance(settled: int, added: int) -> None:
            total = (bar.tasks[0].total or 0) + added
            busy = bar.tasks[0].completed + settled < total
            bar.update(task, advance=settled, total=total, description="Translating" if busy else "Assembling")

        yield advance


@contextmanager
def _progress_lines() -> Iterator[Callable[[int, int], None]]:
    done, total, shown = 0, 0, -float(_LOG_SECONDS)

    def advance(settled: int, added: int) -> None:
        nonlocal done, total, shown
        done, total = done + settled, total + added
        if time.monotonic() - shown >= _LOG_SECONDS:
            shown = time.monotonic()
            say(f"Translating: {done:,} of {counted(total, 'segment')}", err=True)

    yield advance


def conclude(catalog: "Catalog", outcome: "Outcome") -> None:
    """Print the summary and the problems, and exit with the outcome's status."""
    from catalog_pipeline.status import field_counts, withheld_products

    counts = [some for locale, some in field_counts(catalog).items() if locale in outcome.locales]
    fields, missing, review, stale = (sum(c[n] for c in counts) for n in ("fields", "missing", "needs_review", "stale"))
    bill, reused = outcome.filled.bill, max(0, fields - max(missing, outcome.filled.asked.total()))
    if fields:
        say(
            f"{counted(fields, 'field')} in {', '.join(outcome.locales)}: {reused:,} reused. "
            f"In all, {review + stale:,} waiting for review and {missing:,} missing."
        )
        say(
            f"Sent {counted(bill.segments, 'segment')} in {counted(bill.requests, 'request')}: "
            f"{bill.tokens_in:,} tokens in, {bill.tokens_out:,} out, cost {money(bill.cost)}."
        )
    elif not outcome.feed_errors:
        say("No field holds words to translate. `catalog-pipeline inspect FEED` shows what is read.")
    if fields or outcome.published.written or outcome.published.withdrawn:
        say_published(catalog, outcome.published)
    for locale, withheld in withheld_products(catalog).items():
        if locale in outcome.locales:
            names = ", ".join(withheld["examples"][:5])
            say(
                f"Withheld from {locale} for now: {counted(withheld['products'], 'product')}, such as {names}.",
                err=True,
            )
    for feed in outcome.ingested.shrunk if outcome.ingested.changed_fields else ():
        say(
            f"Warning: {feed.name} has shrunk from {feed.previous_products:,} to {counted(feed.products, 'product')}.",
            err=True,
        )
    for problem in outcome.filled.problems:
        say(problem, err=True)
    for error in outcome.feed_errors.values():
        say(f"Error: {error}", err=True)
    sys.exit(outcome.exit_status)
