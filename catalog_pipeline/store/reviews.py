"""People's decisions. Append only: an undo is a row that names the one it withdraws."""

import time
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.locks import Lock, locked
from catalog_pipeline.store.tables import field, review


class Decision(NamedTuple):
    """On a field, or with the scope `segment` on one masked segment of one kind, wherever it stands."""

    locale: str
    action: str
    """`approve` and `edit` serve `text`; `keep` serves the source; `reject` asks again with `note`; `hold` queues
    an imported `text` without serving or replacing it; `undo` withdraws the decision in `undoes`."""
    source: str
    fingerprint: str
    kind: str
    who: str
    text: str | None = None
    scope: str = "field"
    field_id: int = 0
    feed: str = ""
    product: str = ""
    name: str = ""
    item: str = ""
    html: bool = False
    source_locale: str = ""
    note: str = ""
    violations: str = "[]"
    """JSON: the violations that were overridden, or for `hold` the reasons."""
    imported: bool = False
    undoes: int | None = None
    served: str | None = None
    """What the field served when the person looked, and from which generation."""
    generation_id: int | None = None
    id: int = 0
    at: float = 0
    homeless: bool = False
    """Not stored: the field that the decision was made on is in no feed now."""


_DECISIONS = select(*(review.c[name] for name in Decision._fields[:-1]), field.c.id.is_(None)).select_from(
    review.outerjoin(field, field.c.id == review.c.field_id)
)
_VALUES: Any = bindparam("values", expanding=True)


def lock(store: Store) -> AbstractContextManager[Lock]:
    """Held from reading what a decision rests on until it is counted. It also makes ids appear in order."""
    return locked(store, "review")


def append(store: Store, decisions: Sequence[Decision]) -> None:
    at = time.time()
    stored = [name for name in Decision._fields if name not in ("id", "homeless")]
    store.execute(review.insert(), [{name: getattr(one, name) for name in stored} | {"at": at} for one in decisions])


def history(store: Store, locale: str, products: Collection[str]) -> list[Decision]:
    """Every row on these products' fields, oldest first."""
    query = _DECISIONS.where(review.c.locale == locale, review.c.scope == "field", review.c.product.in_(_VALUES))
    return sorted(map(Decision._make, store.read_in(query, products)), key=lambda decision: decision.id)


def correction_history(store: Store, locale: str, since: int = 0) -> list[Decision]:
    query = _DECISIONS.where(review.c.locale == locale, review.c.scope == "segment", review.c.id > since)
    return list(map(Decision._make, store.read(query.order_by(review.c.id))))


def standing(decisions: Sequence[Decision], until: int | None = None) -> list[Decision]:
    """Those not withdrawn, as things stood at the id `until`."""
    if until is not None:
        decisions = [decision for decision in decisions if decision.id <= until]
    undone = {decision.undoes for decision in decisions}
    return [decision for decision in decisions if decision.action != "undo" and decision.id not in undone]


def last_id(store: Store, locale: str | None = None) -> int:
    """Of all rows, or of those on one locale's fields."""
    where = (review.c.locale == locale, review.c.scope == "field") if locale else ()
    return int(store.read(select(func.max(review.c.id)).where(*where))[0][0] or 0)


def products_decided(store: Store, locale: str, since: int) -> set[str]:
    query = select(review.c.product).where(review.c.locale == locale, review.c.scope == "field", review.c.id > since)
    return {row[0] for row in store.read(query)}


def counts_by_locale(store: Store) -> dict[str, int]:
    """Rows on fields and on segments."""
    return dict(store.read(select(review.c.locale, func.count()).group_by(review.c.locale)))


def rejected_texts(store: Store, locale: str) -> set[int]:
    """The texts of products on which a translation was ever sent back."""
    products = select(review.c.product).where(review.c.locale == locale, review.c.action == "reject")
    return {row[0] for row in store.read(select(field.c.text_id).where(field.c.product.in_(products)))}
