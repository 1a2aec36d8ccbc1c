"""The feeds as last read: their fields, and each distinct text once."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, select

from catalog_pipeline.store.database import Store, batches
from catalog_pipeline.store.tables import category, edition, feed, field, rendering, text

_VALUES: Any = bindparam("values", expanding=True)


class StoredFeed(NamedTuple):
    name: str
    snapshot: str
    """The SHA-256 of the file, and the name of our copy."""
    reading: str
    """The versions of the code that read it."""
    options: str
    source_locale: str
    format: str = ""
    bytes: int = 0
    products: int = 0
    previous_products: int = 0
    at: float = 0

    @property
    def version(self) -> tuple[str, ...]:
        """All that decides which fields the feed has."""
        return self.snapshot, self.reading, self.options, self.source_locale


class Text(NamedTuple):
    """A source text with all else that shapes its translation, as first seen."""

    id: int
    source: str
    fingerprint: str
    kind: str
    brand: str
    source_locale: str
    html: bool
    max_length: int
    segments: int


class Place(NamedTuple):
    """Where a text stands: a field, before any locale."""

    id: int
    feed: str
    product: str
    name: str
    item: str
    kind: str
    category: str
    text_id: int


class Change(NamedTuple):
    """Rows of `text`, and rows of `field` that name their text by `digest` where they have no `text_id`."""

    texts: list[dict[str, Any]]
    fields: list[dict[str, Any]]


_FEEDS = select(*(feed.c[name] for name in StoredFeed._fields))
PLACES = select(*(field.c[name] for name in Place._fields))
_TEXTS = select(*(text.c[name] for name in Text._fields)).where(text.c.id.in_(_VALUES))


def stored_feeds(store: Store) -> list[StoredFeed]:
    return sorted(StoredFeed(*row) for row in store.read(_FEEDS))


def categories(store: Store) -> dict[str, int]:
    """How many fields with something to translate each category has."""
    rows = store.read(select(category.c.name, func.sum(category.c.fields)).group_by(category.c.name))
    return {name: int(fields) for name, fields in sorted(rows)}


def field_counts(store: Store) -> dict[str, int]:
    """The same, by feed."""
    rows = store.read(select(category.c.feed, func.sum(category.c.fields)).group_by(category.c.feed))
    return {name: int(fields) for name, fields in rows}


def texts(store: Store, ids: Collection[int]) -> dict[int, Text]:
    return {row[0]: Text(*row) for row in store.read_in(_TEXTS, ids)}


def known_digests(store: Store, digests: Collection[bytes]) -> set[bytes]:
    return {row[0] for row in store.read_in(select(text.c.digest).where(text.c.digest.in_(_VALUES)), digests)}


def places_of_texts(store: Store, text_ids: Collection[int]) -> list[Place]:
    rows = store.read_in(PLACES.where(field.c.text_id.in_(_VALUES)).order_by(field.c.text_id, field.c.id), text_ids)
    return [Place(*row) for row in rows]


def place_counts(store: Store, text_ids: Collection[int]) -> dict[int, int]:
    query = select(field.c.text_id, func.count()).where(field.c.text_id.in_(_VALUES)).group_by(field.c.text_id)
    return dict(store.read_in(query, text_ids))


def places_of_products(store: Store, products: Collection[str]) -> list[Place]:
    query = PLACES.where(field.c.product.in_(_VALUES)).order_by(field.c.feed, field.c.text_id, field.c.id)
    return [Place(*row) for row in store.read_in(query, products)]


def places_by_id(store: Store, ids: Collection[int]) -> dict[int, Place]:
    return {row[0]: Place(*row) for row in store.read_in(PLACES.where(field.c.id.in_(_VALUES)), ids)}


def product_ids(store: Store, limit: int) -> list[str]:
    return [row[0] for row in store.read(select(field.c.product).distinct().order_by(field.c.product).limit(limit))]


def texts_by_category(store: Store) -> dict[str, set[int]]:
    """Leaves out texts with nothing to translate."""

    def collect(connection: Connection) -> dict[str, set[int]]:
        idle = set(connection.scalars(select(text.c.id).where(text.c.segments == 0)))
        found: dict[str, set[int]] = {}
        for name, text_id in _streamed(connection, select(field.c.category, field.c.text_id).distinct()):
            if text_id not in idle:
                found.setdefault(name, set()).add(text_id)
        return found

    return store.look(collect)


def spellings(store: Store, name: str) -> dict[int, int]:
    """The text id for the digest of each field's exact characters."""
    query = select(field.c.spelling, field.c.text_id).where(field.c.feed == name).distinct()
    return store.look(lambda connection: dict(_streamed(connection, query)))


def field_states(store: Store, name: str, state: Callable[[int, str, str, str], int]) -> dict[int, int]:
    """A number for each field of a feed, made from its spelling, category, name and item."""
    query = select(field.c.id, field.c.spelling, field.c.category, field.c.name, field.c.item)
    rows = query.where(field.c.feed == name)
    return store.look(lambda connection: {row[0]: state(*row[1:]) for row in _streamed(connection, rows)})


def _streamed(connection: Connection, query: Any) -> Iterator[Any]:
    for rows in connection.execute(query, execution_options={"yield_per": 10_000}).partitions():
        yield from rows


def replace_feed(store: Store, new: StoredFeed, changes: Callable[[], Iterable[Change]], gone: list[int]) -> None:
    """Apply the difference between two snapshots, whole or not at all."""
    upsert = store.insert(field)
    upsert = upsert.on_conflict_do_update(
        index_elements=["id"], set_={column.name: upsert.excluded[column.name] for column in field.c[1:]}
    )
    by_digest = select(text.c.digest, text.c.id).where(text.c.digest.in_(_VALUES))

    def apply(connection: Connection) -> None:
        changed = bool(gone)
        for change in changes():
            changed = True
            wanted = {row["digest"] for row in change.fields if "digest" in row}
            ids = _ids(connection, by_digest, wanted)
            if unknown := [row for row in change.texts if row["digest"] not in ids]:
                connection.execute(store.insert(text).on_conflict_do_nothing(), unknown)
                ids |= _ids(connection, by_digest, wanted - ids.keys())
            for row in change.fields:
                if "digest" in row:
                    row["text_id"] = ids[row.pop("digest")]
            connection.execute(upsert, change.fields)
        for batch in batches(gone):
            connection.execute(field.delete().where(field.c.id.in_(batch)))
        if changed:
            _forget_unused_texts(connection)
            _count_categories(connection, new.name)
        connection.execute(feed.delete().where(feed.c.name == new.name))
        connection.execute(feed.insert(), new._replace(at=time.time())._asdict())

    store.write(apply)


def remove_feed(store: Store, name: str) -> None:
    def remove(connection: Connection) -> None:
        connection.execute(field.delete().where(field.c.feed == name))
        connection.execute(category.delete().where(category.c.feed == name))
        connection.execute(feed.delete().where(feed.c.name == name))
        _forget_unused_texts(connection)

    store.write(remove)


def _ids(connection: Connection, query: Any, digests: Collection[bytes]) -> dict[bytes, int]:
    return {row[0]: row[1] for batch in batches(digests) for row in connection.execute(query, {"values": batch})}


def _forget_unused_texts(connection: Connection) -> None:
    """Their translations stay, so a text that comes back costs nothing."""
    unused = connection.scalars(select(text.c.id).where(~exists().where(field.c.text_id == text.c.id))).all()
    editions = connection.scalars(select(edition.c.id)).all()
    for batch in batches(unused):
        connection.execute(text.delete().where(text.c.id.in_(batch)))
        connection.execute(
            rendering.delete().where(rendering.c.edition_id.in_(editions), rendering.c.text_id.in_(batch))
        )


def _count_categories(connection: Connection, name: str) -> None:
    idle = select(text.c.id).where(text.c.segments == 0).subquery()
    counts = select(field.c.feed, field.c.category, func.count() - func.count(idle.c.id)).where(field.c.feed == name)
    counts = counts.outerjoin_from(field, idle, idle.c.id == field.c.text_id)
    connection.execute(category.delete().where(category.c.feed == name))
    connection.execute(category.insert().from_select(list(category.c), counts.group_by(field.c.feed, field.c.category)))
