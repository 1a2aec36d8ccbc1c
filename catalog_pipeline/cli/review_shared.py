"""What the `review` commands have in common."""

import getpass
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from catalog_pipeline.cli.shared import say_published
from catalog_pipeline.errors import FeedError, ReviewError

if TYPE_CHECKING:
    from catalog_pipeline.catalog import Catalog


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


who_option = click.option("--who", default=_login, metavar="NAME", help="The reviewer; by default, your login name.")
override_option = click.option("--override", is_flag=True, help="Save text that fails a check, and record that.")
one_locale_option = click.option("--locale", required=True, metavar="L", help="The locale.")


def one_locale(catalog: "Catalog", code: str) -> str:
    locale, *others = catalog.project.choose_locales((code,))
    if others:
        raise ReviewError("Give one locale.")
    return locale


@contextmanager
def offering_override() -> Iterator[None]:
    from catalog_pipeline.review.checking import ChecksFailedError

    try:
        yield
    except ChecksFailedError as error:
        lines = [f"  {one.check}: {one.message}" for one in error.violations]
        raise ReviewError("\n".join(["Nothing was saved.", *lines, "Correct the text, or pass --override."])) from None


def publish_and_report(catalog: "Catalog", locales: Collection[str]) -> None:
    from catalog_pipeline.pipeline import publish_locales

    report = publish_locales(catalog, locales)
    if report.errors:
        raise FeedError(" ".join(report.errors.values()))
    say_published(catalog, report)
