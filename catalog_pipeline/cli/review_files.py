"""The `review` commands that write or read a file."""

from pathlib import Path
from typing import Any

import click

from catalog_pipeline.cli import review_shared as shared
from catalog_pipeline.cli.shared import here, locale_option, say
from catalog_pipeline.errors import FeedError
from catalog_pipeline.phrases import counted

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_ADOPTION = {
    "adopted": "adopted",
    "queued": "queued for review",
    "unchanged": "adopted before",
    "ours": "published by this project",
    "untranslated": "the same as the source",
    "unmatched": "for no field of the feed",
}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@locale_option
@click.option("--all", "everything", is_flag=True, help="Every field, not only the queue.")
@click.option("--force", is_flag=True, help="Replace FILE even if it holds work that has not been imported.")
def export(file: Path, locales: tuple[str, ...], everything: bool, force: bool) -> None:
    """Write the queue to a .csv, .xlsx or .xliff file."""
    from catalog_pipeline.review.exchange.exporting import export_file

    with here() as catalog:
        chosen = catalog.project.choose_locales(locales)
        report = export_file(catalog, file, chosen, everything=everything, force=force)
    say(f"Wrote {counted(report.rows, 'field')} to {file}.")
    for row in report.too_long:
        say(f"Left out {row.field} of {row.product} in {row.locale}: too long for a cell. Use XLIFF.", err=True)


@click.command("import")
@click.argument("file", type=_EXISTING_FILE)
@shared.who_option
@shared.override_option
@click.option("--overwrite", is_flag=True, help="Also apply rows that someone else has decided since the export.")
@click.option("--encoding", default="utf-8-sig", metavar="E", help="Of a CSV file; by default, UTF-8.")
@click.option("--sheet", metavar="NAME", help="Of a workbook that has several alike.")
def import_(file: Path, **options: Any) -> None:
    """Save the rows that were edited or marked, and publish. If one is bad, nothing is saved."""
    from catalog_pipeline.review.exchange.importing import Options, import_file, listed

    with here() as catalog:
        report = import_file(catalog, file, Options(**options))
        say(
            f"Saved {counted(len(report.decisions), 'decision')}; {report.repeated:,} were saved before, "
            f"{len(report.passed_over):,} were not applied, and {report.untouched:,} rows were left alone."
        )
        for line in listed(file, report.passed_over):
            say(f"Not applied: {line}", err=True)
        if report.passed_over and not options["overwrite"]:
            say("--overwrite applies the rows that someone else has decided since the export.", err=True)
        shared.publish_and_report(catalog, report.locales)


@click.command()
@click.argument("file", type=_EXISTING_FILE)
@shared.one_locale_option
@click.option("--feed", metavar="NAME", help="The feed that FILE translates, where the project has several.")
def adopt(file: Path, locale: str, feed: str | None) -> None:
    """Take in a translated copy of a feed, and publish. Its texts are never paid for or overwritten."""
    from catalog_pipeline.pipeline import ingest
    from catalog_pipeline.review.choosing import require_outside_feeds
    from catalog_pipeline.review.translated_feed import adopt_file

    with here() as catalog:
        locale = shared.one_locale(catalog, locale)
        require_outside_feeds(catalog, file)
        if errors := ingest(catalog).errors:
            raise FeedError(" ".join(errors.values()))
        counts = adopt_file(catalog, file, locale, feed)
        say(f"Texts in {file.name}: {', '.join(f'{counts[n]:,} {_ADOPTION[n]}' for n in _ADOPTION if counts[n])}.")
        shared.publish_and_report(catalog, [locale])


COMMANDS = (export, import_, adopt)
