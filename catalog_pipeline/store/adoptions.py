"""Which uploads have been searched for translations, and the wordings that are not the shop's own work."""

from collections.abc import Collection
from struct import pack, unpack

from sqlalchemy import Connection, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import adoption, wording


def stamps(store: Store) -> dict[tuple[str, str], int]:
    """By feed and locale."""
    return {(feed, locale): stamp for feed, locale, stamp in store.read(select(adoption))}


def finish(store: Store, feed: str, locale: str, stamp: int) -> None:
    upsert = store.insert(adoption).values(feed=feed, locale=locale, stamp=stamp)
    store.execute(upsert.on_conflict_do_update(index_elements=["feed", "locale"], set_={"stamp": stamp}))


def known_wordings(store: Store, locale: str) -> set[int]:
    def collect(connection: Connection) -> set[int]:
        known: set[int] = set()
        for packed in connection.scalars(select(wording.c.digests).where(wording.c.locale == locale)):
            known.update(unpack(f"<{len(packed) // 8}q", packed))
        return known

    return store.look(collect)


def remember_wordings(store: Store, locale: str, digests: Collection[int]) -> None:
    """One row for all that are new: a row each would cost more than the publish that brings them."""
    if digests and (new := set(digests) - known_wordings(store, locale)):
        store.execute(wording.insert().values(locale=locale, digests=pack(f"<{len(new)}q", *new)))
