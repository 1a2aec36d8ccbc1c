"""The whole path, for the commands: read the feeds, buy what is missing, publish."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import StoppedError
from catalog_pipeline.ingest.reading import IngestReport, read_feeds
from catalog_pipeline.publish.publishing import PublishReport, publish
from catalog_pipeline.publish.second_process import publish_on_two_cores
from catalog_pipeline.review.adoption import adopt_from_feeds
from catalog_pipeline.store import batches, translations
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.store.leases import Worker
from catalog_pipeline.translation.filling import FillReport, fill
from catalog_pipeline.translation.needs import Search
from catalog_pipeline.translation.purchase import Purchase, Terms

_TELLING_SEGMENTS = 5
_FIRST_POLL_SECONDS = 0.25
_LAST_POLL_SECONDS = 60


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
    report = read_feeds(catalog)
    report.errors = adopt_from_feeds(catalog) | report.errors
    return report


def workload(catalog: Catalog) -> dict[str, int]:
    """By locale, about how many texts a fill has to look at. Nothing is changed."""
    return dict.fromkeys(catalog.settings.locales, 0) | Search(catalog, catalog.slices()).workload()


def fill_slices(catalog: Catalog, slices: Collection[Slice], terms: Terms) -> FillReport:
    """Each slice is filled in its own generation, so a new prompt version spends nothing here."""
    return _fill(Purchase(catalog, terms), slices)[0]


def backfill_slices(catalog: Catalog, slices: Collection[Slice], terms: Terms) -> tuple[FillReport, list[Slice]]:
    """Buy the configured generation, and move the slices in which every segment has passed or waits for review."""
    return _backfill(Purchase(catalog, terms), slices)


def _fill(purchase: Purchase, slices: Collection[Slice]) -> tuple[FillReport, list[Slice]]:
    adopt_from_feeds(purchase.catalog)
    moved = _collect(purchase)
    current = purchase.catalog.settle({locale for locale, _ in slices})
    return fill(purchase, {one: current[one] for one in slices if one in current}), moved


def _backfill(purchase: Purchase, slices: Collection[Slice]) -> tuple[FillReport, list[Slice]]:
    adopt_from_feeds(purchase.catalog)
    collected = _collect(purchase)
    report, moved = _move(purchase, slices)
    return report, collected + moved


def _move(
    purchase: Purchase, slices: Collection[Slice], *, only_shorter: bool = False
) -> tuple[FillReport, list[Slice]]:
    catalog = purchase.catalog
    with Worker(catalog.store, buying=catalog.generation.id):
        current = catalog.settle({locale for locale, _ in slices})
        targets = {one: catalog.generation for one in slices if one in current}
        report = fill(purchase, targets, only_shorter=only_shorter)
        behind = [one for one in targets if current[one] != catalog.generation]
        _hold_back_if_nothing_was_readable(catalog, report, behind)
        moved = catalog.move({one: current[one] for one in behind if one not in report.unfinished})
    if report.submitted:
        batches.await_moves(catalog.store, report.unfinished.intersection(behind), catalog.generation.id)
    return report, moved


def _hold_back_if_nothing_was_readable(catalog: Catalog, report: FillReport, behind: list[Slice]) -> None:
    """That is the server's fault and not the texts', and no reason to swap translations for the source."""
    bill, locales = report.bill, {locale for locale, _ in behind}
    suspect = bill.segments >= _TELLING_SEGMENTS and not bill.judged and not bill.mended and not report.submitted
    if suspect and translations.forgive_unreadable(catalog.store, locales, catalog.generation.id):
        report.unfinished.update(report.asked)
        report.problems.append("No reply could be read, so no slice was moved. Check the model, and run again.")


def pending_batches(catalog: Catalog) -> int:
    return len(batches.pending(catalog.store))


def batches_ready(catalog: Catalog) -> bool:
    """Asks the provider."""
    if not pending_batches(catalog):
        return False
    from catalog_pipeline.translation.batching import any_finished

    return any_finished(catalog)


def collect_batches(catalog: Catalog) -> list[str]:
    """Store finished results, submit their retries, finish backfills. Returns the locales to publish."""
    if not (pending := batches.pending(catalog.store)):
        return []
    purchase = Purchase(catalog, Terms(run=pending[0].run))
    _collect(purchase)
    if not purchase.bill.requests:
        if purchase.gap_causes:
            raise StoppedError(" ".join(purchase.gap_causes))
        return []
    fill(purchase, catalog.slices(), only_shorter=True)
    return list(catalog.settings.locales)


def _collect(purchase: Purchase) -> list[Slice]:
    """Returns the slices whose backfill was waiting for these results."""
    catalog = purchase.catalog
    if not pending_batches(catalog):
        return []
    from catalog_pipeline.translation.batching import collect

    try:
        collect(purchase)
    except StoppedError as stop:
        purchase.gap_causes[str(stop)] = None
    awaited = batches.awaited_moves(catalog.store, catalog.generation.id)
    moved = _move(purchase, awaited, only_shorter=True)[1] if awaited and purchase.bill.requests else []
    batches.forget_moves_if_idle(catalog.store)
    return moved


def publish_locales(catalog: Catalog, locales: Collection[str]) -> PublishReport:
    adopt_from_feeds(catalog)
    return publish(catalog, locales)


def run(catalog: Catalog, locales: tuple[str, ...], terms: Terms, *, retry_failed: bool = False) -> Outcome:
    ingested = ingest(catalog)
    if retry_failed:
        translations.forgive_attempts(catalog.store, locales)
    return _complete(Purchase(catalog, terms), ingested, locales, list(catalog.slices(locales)), _fill)


def backfill(catalog: Catalog, ingested: IngestReport, slices: Collection[Slice], terms: Terms) -> Outcome:
    locales = tuple(dict.fromkeys(locale for locale, _ in slices))
    return _complete(Purchase(catalog, terms), ingested, locales, slices, _backfill)


def _complete(
    purchase: Purchase,
    ingested: IngestReport,
    locales: tuple[str, ...],
    slices: Collection[Slice],
    step: Callable[[Purchase, Collection[Slice]], tuple[FillReport, list[Slice]]],
) -> Outcome:
    """Publishes before each wait for a batch, so that new prices do not wait a day for new words."""
    catalog = purchase.catalog
    filled, moved = step(purchase, slices)
    outcome = Outcome(locales, ingested, filled, publish_on_two_cores(catalog, locales), moved)
    while outcome.filled.submitted and outcome.filled.unfinished and _waited_for_batch(purchase, outcome.filled):
        outcome.filled, moved = step(purchase, slices)
        outcome.filled.asked = filled.asked
        outcome.moved += moved
        outcome.published = publish_locales(catalog, locales)
    return outcome


def _waited_for_batch(purchase: Purchase, report: FillReport) -> bool:
    pause = _FIRST_POLL_SECONDS
    try:
        if purchase.terms.wait and purchase.in_batches:
            purchase.terms.notice("Waiting for the provider's batch. Ctrl-C stops waiting; the next run picks it up.")
            time.sleep(pause)
            while pending_batches(purchase.catalog) and not batches_ready(purchase.catalog):
                time.sleep(pause := min(pause * 1.5, _LAST_POLL_SECONDS))
            return True
    except StoppedError as stop:
        report.problems.append(str(stop))
    except KeyboardInterrupt:
        pass
    report.problems.append("A batch is with the provider, which may take a day. Run again to collect it.")
    return False
