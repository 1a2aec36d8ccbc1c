"""The store's texts by number, as the search reads them."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, func, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.feeds import PLACES, Place
from catalog_pipeline.store.renderings import Edition
from catalog_pipeline.store.tables import edition, field, finding, review, text

_VALUES: Any = bindparam("values", expanding=True)
_PLACES_OF_TEXT = PLACES.where(field.c.text_id == bindparam("text")).limit(bindparam("most"))


def _ids(store: Store, query: Any) -> set[int]:
    return store.look(lambda connection: set(connection.scalars(query).all()))


def editions(store: Store) -> list[Edition]:
    return sorted(map(Edition._make, store.read(select(*(edition.c[name] for name in Edition._fields)))))


def text_ids(store: Store) -> set[int]:
    return _ids(store, select(text.c.id))


def sources(store: Store, ids: Collection[int]) -> dict[int, str]:
    return dict(store.read_in(select(text.c.id, text.c.source).where(text.c.id.in_(_VALUES)), ids))


def product_field_ids(store: Store) -> set[int]:
    """One field of each product, which stands for it."""
    return _ids(store, select(func.min(field.c.id)).group_by(field.c.product))


def decision_ids(store: Store, locale: str) -> set[int]:
    worded = (review.c.locale == locale, review.c.scope == "field", review.c.text.is_not(None))
    return _ids(store, select(review.c.id).where(*worded))


def decisions(store: Store, ids: Collection[int]) -> dict[int, tuple[str, str]]:
    """(product, text)"""
    query = select(review.c.id, review.c.product, review.c.text).where(review.c.id.in_(_VALUES))
    return {row[0]: (row[1], row[2]) for row in store.read_in(query, ids)}


def waiting_field_ids(store: Store, locale: str, but: Collection[str]) -> set[int]:
    """One field for each text that is in the queue for any check but these; and every stale or imported field."""
    mine = (finding.c.locale == locale, finding.c.check.not_in(but))
    personal = finding.c.check.in_(("stale", "imported"))
    by_text = select(func.min(finding.c.field_id)).where(*mine, ~personal).group_by(finding.c.text_id)
    return _ids(store, by_text) | _ids(store, select(finding.c.field_id).where(*mine, personal))


def field_counts(store: Store, ids: Collection[int]) -> dict[int, int]:
    """In how many fields each text stands."""
    query = select(field.c.text_id, func.count()).where(field.c.text_id.in_(_VALUES)).group_by(field.c.text_id)
    return dict(store.read_in(query, ids))


def some_places(store: Store, ids: Collection[int], most: int) -> dict[int, list[Place]]:
    """For each text, at most so many of its fields: a colour's name may stand in half the catalog."""
    return store.look(
        lambda connection: {
            text_id: list(map(Place._make, connection.execute(_PLACES_OF_TEXT, {"text": text_id, "most": most})))
            for text_id in ids
        }
    )
