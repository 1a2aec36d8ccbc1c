"""Matches a translated copy of a feed with the feed's fields, for `review adopt`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation
from catalog_pipeline.errors import ReviewError
from catalog_pipeline.feeds import open_feed
from catalog_pipeline.feeds.model import Existing, Feed, Record
from catalog_pipeline.feeds.table import TableFeed, TableRecord
from catalog_pipeline.ingest.fields import field_id
from catalog_pipeline.ingest.snapshots import open_snapshot
from catalog_pipeline.publish.wordings import ROUND_TRIP_FORMATS
from catalog_pipeline.review.adoption import OUTDATED, Adopter, Offer
from catalog_pipeline.store import feeds
from catalog_pipeline.store.feeds import StoredFeed
from catalog_pipeline.store.locks import locked
from catalog_pipeline.text import fingerprint

_BY_POSITION = Violation("position", "Only its position in the file ties this translation to this source text.")


class _Text(NamedTuple):
    field_id: int
    item: str
    text: str
    sku: str = ""
    """The lowest among the rows that hold the text."""
    source: str = ""
    """Where the file gives a translation's source, its fingerprint."""
    outdated: bool = False


_Groups = dict[tuple[str, str], dict[str, _Text]]
"""By product and column, then by item, in the order of the file."""


def adopt_file(catalog: Catalog, path: Path, locale: str, feed_name: str | None = None) -> Counter[str]:
    """The adopter's counts, and `unmatched` for texts that belong to no field."""
    with locked(catalog.store, "ingest"):
        stored = _feed_named(catalog, feed_name, path)
        options = catalog.project.feed_options(stored.name)
        copy = open_feed(path, path.name, options, stored.source_locale)
        theirs = _existing(copy, locale) if copy.format in ROUND_TRIP_FORMATS else _groups(copy, "")
        with open_snapshot(catalog.project, stored) as feed:
            ours = _groups(feed, stored.name)
        offers = [offer for key in ours if key in theirs for offer in _offers(ours[key], theirs[key])]
        if not offers:
            raise ReviewError(
                f"{path.name} holds no {locale} text for any field of {stored.name}. "
                "It needs the same product ids and column names."
            )
        adopter = Adopter(catalog, locale, path.name)
        for offer in offers:
            adopter.add(offer)
        adopter.finish()
    return adopter.counts + Counter(unmatched=sum(map(len, theirs.values())) - len(offers))


def _feed_named(catalog: Catalog, name: str | None, path: Path) -> StoredFeed:
    stored = {feed.name: feed for feed in feeds.stored_feeds(catalog.store)}
    if name is None and len(stored) == 1:
        return stored.popitem()[1]
    if (name or path.name) not in stored:
        raise ReviewError(f"Name the feed that {path.name} translates with --feed: one of {', '.join(stored)}.")
    return stored[name or path.name]


def _groups(feed: Feed, name: str) -> _Groups:
    groups: _Groups = defaultdict(dict)
    column = feed.columns.find("Variant SKU", "SKU") if isinstance(feed, TableFeed) else None
    for record in feed.records():
        skus = _skus(record, column)
        for at, field in enumerate(record.fields):
            text = _Text(field_id(name, field), field.item, field.source, min(skus[at], default=""))
            groups[field.product, field.name.casefold()].setdefault(field.item, text)
    return groups


def _skus(record: Record, column: int | None) -> dict[int, list[str]]:
    skus = defaultdict(list)
    if isinstance(record, TableRecord) and column is not None:
        for row, _, fill in record.slots:
            if isinstance(fill, int) and (sku := record.rows[row][1][column].strip()):
                skus[fill].append(sku)
    return skus


def _existing(feed: Feed, locale: str) -> _Groups:
    sources = {field_id("", field): fingerprint(field.source) for record in feed.records() for field in record.fields}

    def text_of(one: Existing) -> _Text:
        return _Text(0, one.item, one.text, "", sources.get(field_id("", one), ""), one.outdated)

    groups: _Groups = defaultdict(dict)
    for one in feed.existing([locale]):
        groups[one.product, one.name.casefold()].setdefault(one.item, text_of(one))
    return groups


def _offers(ours: dict[str, _Text], theirs: dict[str, _Text]) -> Iterator[Offer]:
    """An option value's item is its own text, so a translated one has to be found by its variant."""
    sources, targets = list(ours.values()), list(theirs.values())
    by_variant = all(one.item == one.text and one.sku for one in sources)
    identities: list[Callable[[_Text], object]] = [lambda one: one.sku] * by_variant + [lambda one: one.item]
    for identity in identities:
        left, right = _unique(sources, identity), _unique(targets, identity)
        yield from (_offer(left[key], right[key]) for key in left if key in right)
        sources = [one for one in sources if not (identity(one) in left and identity(one) in right)]
        targets = [one for one in targets if not (identity(one) in left and identity(one) in right)]
    if len(sources) == len(targets):
        for source, target in zip(sources, targets, strict=True):
            certain = len(ours) == 1 and not (source.sku and target.sku and source.sku != target.sku)
            yield _offer(source, target) if certain else Offer(source.field_id, target.text, _BY_POSITION)


def _unique(texts: Sequence[_Text], identity: Callable[[_Text], object]) -> dict[object, _Text]:
    counts = Counter(map(identity, texts))
    return {identity(one): one for one in texts if counts[identity(one)] == 1}


def _offer(source: _Text, target: _Text) -> Offer:
    outdated = target.outdated or (target.source and target.source != fingerprint(source.text))
    return Offer(source.field_id, target.text, OUTDATED if outdated else None)
