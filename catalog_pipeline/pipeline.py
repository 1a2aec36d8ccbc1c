"""The whole path, for the commands: read the feeds, buy what is missing, publish."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import ConfigError
from catalog_pipeline.ingest.reading import IngestReport, read_feeds
from catalog_pipeline.project import load_project
from catalog_pipeline.publish.publishing import PublishReport, publish
from catalog_pipeline.store import generations, translations
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.translation.filling import FillReport, fill
from catalog_pipeline.translation.purchase import Terms


@dataclass
class Outcome:
    locales: tuple[str, ...]
    ingested: IngestReport
    filled: FillReport
    published: PublishReport
    moved: list[Slice] = field(default_factory=list)

    @property
    def feed_errors(self) -> dict[str, str]:
        return self.published.errors | self.ingested.errors

    @property
    def exit_status(self) -> int:
        return 2 if self.feed_errors else 1 if self.filled.unfinished else 0


def ingest(catalog: Catalog) -> IngestReport:
    return read_feeds(catalog)


def fill_slices(catalog: Catalog, slices: Collection[Slice], terms: Terms) -> FillReport:
    """Each slice is filled in its own generation, so a new prompt version spends nothing here."""
    current = catalog.settle({locale for locale, _ in slices})
    wanted = set(slices)
    return fill(catalog, {one: generation for one, generation in current.items() if one in wanted}, terms)


def backfill_slices(catalog: Catalog, slices: Collection[Slice], terms: Terms) -> tuple[FillReport, list[Slice]]:
    """Buy the configured generation, and move the slices in which every segment has passed or waits for review."""
    current = catalog.settle({locale for locale, _ in slices})
    targets = {one: catalog.generation for one in slices if one in current}
    report = fill(catalog, targets, terms)
    moved = [one for one in targets if one not in report.unfinished and current[one] != catalog.generation]
    generations.move_slices(catalog.store, moved, catalog.generation)
    return report, moved


def publish_locales(catalog: Catalog, locales: Collection[str]) -> PublishReport:
    """With the settings and glossary as they are now: a long run must not undo what a later one published."""
    with suppress(ConfigError):
        fresh = Catalog(load_project(catalog.project.root), catalog.store)
        fresh.verify()
        catalog = fresh
    return publish(catalog, locales)


def run(catalog: Catalog, locales: tuple[str, ...], terms: Terms, *, retry_failed: bool = False) -> Outcome:
    ingested = ingest(catalog)
    if retry_failed:
        translations.forgive_attempts(catalog.store, locales)
    filled = fill_slices(catalog, list(catalog.slices(locales)), terms)
    return Outcome(locales, ingested, filled, publish_locales(catalog, locales))


def backfill(catalog: Catalog, ingested: IngestReport, slices: Collection[Slice], terms: Terms) -> Outcome:
    locales = tuple(dict.fromkeys(locale for locale, _ in slices))
    filled, moved = backfill_slices(catalog, slices, terms)
    return Outcome(locales, ingested, filled, publish_locales(catalog, locales), moved)
