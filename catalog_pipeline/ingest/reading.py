"""Reads every feed file. One that is bad keeps its last good snapshot and does not hold back the others."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import FeedError
from catalog_pipeline.ingest.difference import apply_snapshot
from catalog_pipeline.ingest.fields import READING
from catalog_pipeline.ingest.snapshots import keep_only, open_snapshot, take_snapshot
from catalog_pipeline.store import feeds
from catalog_pipeline.store.feeds import StoredFeed
from catalog_pipeline.store.locks import Lock, exclusively


@dataclass
class IngestReport:
    feeds: list[StoredFeed] = field(default_factory=list)
    """All that the store now holds, including the last good state of a bad feed."""
    changed_fields: int = 0
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def shrunk(self) -> list[StoredFeed]:
        """Feeds that lost at least half their products with their latest upload."""
        return [feed for feed in self.feeds if 0 < 2 * feed.products <= feed.previous_products]


def feed_files(catalog: Catalog) -> list[Path]:
    if not (paths := catalog.project.feed_files()):
        folder = catalog.settings.storage.feeds
        raise FeedError(f"There is no feed in {folder}/. Put your shop's export there and run again.")
    return paths


def read_feeds(catalog: Catalog) -> IngestReport:
    catalog.verify()
    return exclusively(catalog.store, ["ingest"], lambda lock: _read_feeds(catalog, lock))


def _read_feeds(catalog: Catalog, lock: Lock) -> IngestReport:
    report = IngestReport()
    paths = feed_files(catalog)
    stored = {feed.name: feed for feed in feeds.stored_feeds(catalog.store)}
    for path in paths:
        try:
            report.changed_fields += _read_feed(catalog, path, stored.pop(path.name, None))
        except FeedError as error:
            report.errors[path.name] = str(error)
    # A bad file under a new name may be meant to replace a feed that has gone.
    for name in () if report.errors else stored:
        feeds.remove_feed(catalog.store, name)
    report.feeds = feeds.stored_feeds(catalog.store)
    lock.confirm()
    keep_only(catalog.project, {feed.snapshot for feed in report.feeds})
    return report


def _read_feed(catalog: Catalog, path: Path, old: StoredFeed | None) -> int:
    project, name = catalog.project, path.name
    snapshot, size = take_snapshot(project, path)
    options = msgspec.json.encode(project.feed_options(name)).decode()
    new = StoredFeed(name, snapshot, READING, options, project.source_locale_of(name))
    if old and old.version == new.version:
        return 0
    new = new._replace(bytes=size, previous_products=old.products if old else 0)
    with open_snapshot(project, new) as feed:
        return apply_snapshot(catalog.store, new, feed)
