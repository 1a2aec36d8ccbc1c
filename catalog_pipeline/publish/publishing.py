"""Replaces the published files: each from the newest snapshot, whole or not at all."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import FeedError, StoppedError
from catalog_pipeline.feeds.model import Feed
from catalog_pipeline.files import DraftTakenError, Replacement, file_mark, remove
from catalog_pipeline.ingest.fields import READING
from catalog_pipeline.ingest.snapshots import open_snapshot
from catalog_pipeline.publish.chunks import chunks_of
from catalog_pipeline.publish.ledger import Ledger
from catalog_pipeline.publish.output import Output
from catalog_pipeline.publish.recount import recount
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import adoptions, feeds, publications, renderings, reviews, translations
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.feeds import StoredFeed
from catalog_pipeline.store.locks import Lock, LockLostError, locked

_TRIES = 5


@dataclass
class PublishReport:
    written: list[Path] = field(default_factory=list)
    """Files that already held the right content are not among them."""
    withdrawn: list[Path] = field(default_factory=list)
    """Files that were deleted because their feed was."""
    errors: dict[str, str] = field(default_factory=dict)


class _SupersededError(Exception):
    """A newer upload came in while the files were being written."""


def publish(catalog: Catalog, locales: Collection[str]) -> PublishReport:
    """With the settings and glossary as they are by then: a slow run must not undo what a later one published."""
    report, reload = PublishReport(), cache(lambda _marks: catalog.reloaded())

    def latest() -> Catalog:
        return reload(tuple(file_mark(catalog.project.root / name) for name in ("catalog.toml", "glossary.csv")))

    published = {name for name, _ in publications.publications(catalog.store)}
    for name in sorted(published | {feed.name for feed in feeds.stored_feeds(catalog.store)}):
        try:
            _publish_feed(catalog.store, latest, name, sorted(locales), report)
        except FeedError as error:
            report.errors[name] = str(error)
        except OSError as error:
            raise StoppedError(
                f"{name} could not be published: {error}. The earlier files are untouched. "
                "Put that right and run again; nothing will be paid twice."
            ) from None
    return report


def _publish_feed(
    store: Store, latest: Callable[[], Catalog], name: str, locales: Sequence[str], report: PublishReport
) -> None:
    for _ in range(_TRIES):
        # Everything is read under the lock, so whoever publishes later also saw the later state.
        with locked(store, *(f"publish {locale} {name}" for locale in locales)) as lock:
            catalog = latest()
            if (stored := _stored(catalog, name)) is None:
                report.withdrawn += _withdraw(catalog, name, locales)
                return
            try:
                report.written += _write_files(catalog, stored, locales, lock)
                return
            except (_SupersededError, LockLostError, DraftTakenError):
                continue
            except (FeedError, FileNotFoundError):
                if _stored(catalog, name) == stored:
                    raise
    raise StoppedError(f"{name} was replaced again each time that it was being published. Run again.")


def _stored(catalog: Catalog, name: str) -> StoredFeed | None:
    return next((feed for feed in feeds.stored_feeds(catalog.store) if feed.name == name), None)


def _withdraw(catalog: Catalog, name: str, locales: Sequence[str]) -> Iterator[Path]:
    for feed, locale in publications.publications(catalog.store):
        if feed == name and locale in locales:
            remove(path := catalog.project.folder(catalog.settings.storage.out) / locale / name)
            publications.remove(catalog.store, name, locale)
            yield path


def _write_files(catalog: Catalog, stored: StoredFeed, locales: Sequence[str], lock: Lock) -> list[Path]:
    store = catalog.store
    purchases, last, slices = translations.purchases(store), publications.publications(store), catalog.slices(locales)
    decided = reviews.last_id(store)
    outputs = [Output(catalog, stored, Resolver(catalog, locale, slices, until=decided)) for locale in locales]
    outputs = [output for output in outputs if not output.is_current(last.get((stored.name, output.locale)), purchases)]
    if not outputs:
        return []
    if stored.reading != READING:
        raise FeedError(f"{stored.name} was read by another version of catalog-pipeline. Run `catalog-pipeline run`.")
    with open_snapshot(catalog.project, stored) as feed, ExitStack() as stack:
        drafts = [stack.enter_context(closing(Replacement(output.path))) for output in outputs]
        ledgers = [stack.enter_context(closing(Ledger())) for _ in outputs]
        _write_drafts(catalog, stored, feed, outputs, drafts, ledgers)
        for draft in drafts:
            draft.finish()
        lock.confirm()
        if _stored(catalog, stored.name) != stored:
            raise _SupersededError
        for output, draft, ledger in zip(outputs, drafts, ledgers, strict=True):
            adoptions.remember_wordings(store, output.locale, output.wordings)
            draft.commit()
            with reviews.lock(store):
                ledger.save(store, stored.name, output.locale, output.stamp, purchases, file_mark(output.path))
                recount(catalog, output.locale, decided, stored.name)
            renderings.drop_outdated(store, output.locale, output.resolver.stamp)
    return [output.path for output in outputs]


def _write_drafts(
    catalog: Catalog,
    stored: StoredFeed,
    feed: Feed,
    outputs: Sequence[Output],
    drafts: Sequence[Replacement],
    ledgers: Sequence[Ledger],
) -> None:
    text_ids = feeds.spellings(catalog.store, stored.name)
    if holding := [output for output in outputs if output.holding.holds_products]:
        for chunk in chunks_of(stored, feed, text_ids):
            texts = Texts(catalog.store)
            for output in holding:
                output.find_held_products(chunk, texts)
    with ExitStack() as stack:
        pairs = zip(outputs, drafts, strict=True)
        writers = [stack.enter_context(feed.writer(output.locale, draft.file)) for output, draft in pairs]
        for chunk in chunks_of(stored, feed, text_ids):
            texts = Texts(catalog.store)
            for output, writer, ledger in zip(outputs, writers, ledgers, strict=True):
                output.write(chunk, texts, writer, ledger)
            for draft in drafts:
                draft.start_saving()
