"""`catalog-pipeline inspect`: how a feed is understood, before any money is spent."""

from pathlib import Path
from typing import Any

import click

from catalog_pipeline.cli.shared import json_option, print_json, say
from catalog_pipeline.errors import FeedError

_LABEL_WIDTH = 16
_LISTED_CHARACTERS = 60


@click.command()
@click.argument("feed", type=click.Path(path_type=Path))
@json_option
def inspect(feed: Path, as_json: bool) -> None:
    """Show a feed's format, columns, language and size. Nothing is sent or stored.

    FEED is a file, or the name of one in feeds/. Inside a project, its settings apply.
    """
    from catalog_pipeline.feeds import open_feed
    from catalog_pipeline.feeds.model import FeedOptions
    from catalog_pipeline.inspection import inspect_feed
    from catalog_pipeline.project import load_project

    options, source_locale, locales = FeedOptions(), "en", []
    if Path("catalog.toml").exists():
        project = load_project(Path.cwd())
        options, source_locale = project.feed_options(feed.name), project.source_locale_of(feed.name)
        locales = list(project.settings.locales)
        feed = feed if feed.exists() else project.root / project.settings.storage.feeds / feed
    if not feed.is_file():
        raise FeedError(f"{feed} is not a file. Give the path of a feed, such as feeds/products.csv.")
    opened = open_feed(feed, feed.name, options, source_locale)
    found = inspect_feed(opened, source_locale)
    report: dict[str, Any] = {"feed": feed.name, "format": opened.format, **found.outline._asdict()}
    report |= {"language": found.language, "source_locale": source_locale, "locales": locales}
    report |= {"products": found.products, "categories": found.categories, "fields": found.fields_by_name.total()}
    report |= {"fields_by_name": found.fields_by_name, "segments": found.segments}
    report |= {"distinct_segments": found.distinct_segments, "tokens": found.tokens}
    if as_json:
        print_json(report)
    else:
        _print_report(report)
    if found.conflict:
        raise FeedError(
            f"{feed.name}, {found.conflict}, so a run would refuse this feed. Remove one of the rows, or name "
            'columns that tell them apart in catalog.toml, as id = ["sku", "size"].'
        )


def _print_report(report: dict[str, Any]) -> None:
    def line(label: str, text: str) -> None:
        say(click.wrap_text(text, 110, f"{label:{_LABEL_WIDTH}}", " " * _LABEL_WIDTH))

    def names(key: str) -> str:
        return ", ".join(name[:_LISTED_CHARACTERS] for name in report[key]) or "none"

    line("Feed", report["feed"])
    line("Format", report["format"])
    line("Id", names("id"))
    line("Category", names("category"))
    line("Translated", names("translated"))
    line("Not translated", names("untouched"))
    line("Language", _language(report["language"], report["source_locale"]))
    line("Products", "{products:,}, in {categories:,} categories".format_map(report))
    line("Fields", "{fields:,}, codes and sizes included, in {segments:,} segments".format_map(report))
    line("Each locale", "{distinct_segments:,} distinct segments, {tokens:,} tokens of text".format_map(report))
    if locales := report["locales"]:
        tokens = report["tokens"] * len(locales)
        line("All locales", f"{tokens:,} tokens of text for {', '.join(locales)}. `plan` prices what is not stored.")
    for note in report["notes"]:
        line("Note", note)


def _language(seeming: str | None, source_locale: str) -> str:
    if seeming is None:
        return f"too little text to tell; the source locale is {source_locale}"
    if seeming == source_locale.replace("_", "-").partition("-")[0].lower():
        return f"seems to be {seeming}, which is the source locale"
    return f'seems to be {seeming}, but the source locale is {source_locale}. If so, set source_locale = "{seeming}".'
