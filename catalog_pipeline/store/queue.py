"""The review queue: one entry for the findings that one correction would mend, the heaviest first."""

import heapq
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, func, literal, select, tuple_

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import finding, review

_STRIDE = 64
_VALUES: Any = bindparam("values", expanding=True)


class Filters(NamedTuple):
    """None admits any."""

    locale: str | None = None
    category: str | None = None
    check: str | None = None
    state: str | None = None


class Position(NamedTuple):
    """The queue runs from the greatest to the least."""

    weight: int
    issue: int
    locale: str


class Entry(NamedTuple):
    """One finding, which stands for all those at its position."""

    weight: int
    issue: int
    locale: str
    field_id: int
    text_id: int
    product: str
    name: str
    category: str
    state: str
    check: str
    violations: str
    output: str
    segment: int | None

    @property
    def position(self) -> Position:
        return Position(*self[:3])


_ENTRIES = select(*(finding.c[name] for name in Entry._fields))


def entries(
    store: Store,
    locales: Collection[str],
    filters: Filters,
    limit: int,
    after: Position | None = None,
    *,
    backwards: bool = False,
) -> list[Entry]:
    def read(connection: Connection) -> list[Entry]:
        wanted = [locale for locale in locales if filters.locale in (None, locale)]
        walks = [_walk(connection, filters._replace(locale=locale), after, backwards) for locale in wanted]
        ids = [number for _, number in islice(heapq.merge(*walks, reverse=not backwards), limit)]
        found = map(Entry._make, connection.execute(_ENTRIES.where(finding.c.id.in_(ids))))
        return sorted(found, key=lambda entry: entry.position, reverse=not backwards)

    return store.look(read)


def _walk(
    connection: Connection, filters: Filters, after: Position | None, backwards: bool
) -> Iterator[tuple[Position, int]]:
    """Seeks past each entry, where grouping would read all the products of a line of boilerplate."""
    locale, order = filters.locale or "", (finding.c.weight, finding.c.issue)
    conditions = [finding.c[name] == value for name, value in filters._asdict().items() if value is not None]
    query = select(*order, finding.c.id).where(*conditions).limit(_STRIDE)
    query = query.order_by(*(column if backwards else column.desc() for column in order))
    while True:
        rest = query if after is None else query.where(_beyond(after, locale, backwards))
        rows = connection.execute(rest).all()
        for weight, issue, number in rows:
            if (position := Position(weight, issue, locale)) != after:
                after = position
                yield position, number
        if len(rows) < _STRIDE:
            return


def _beyond(position: Position, locale: str, backwards: bool) -> Any:
    row = tuple_(finding.c.weight, finding.c.issue)
    bound = tuple_(literal(position.weight, BigInteger), literal(position.issue, BigInteger))
    if backwards:
        return row >= bound if locale > position.locale else row > bound
    return row <= bound if locale < position.locale else row < bound


def of_fields(store: Store, locale: str, field_ids: Collection[int]) -> list[Entry]:
    # The locale is compared here, lest SQLite walk its whole queue instead of looking the fields up.
    rows = store.read_in(_ENTRIES.where(finding.c.field_id.in_(_VALUES)), field_ids)
    return [entry for entry in map(Entry._make, rows) if entry.locale == locale]


def fields_of_issue(store: Store, locale: str, issue: int) -> list[int]:
    return [row[0] for row in store.read(select(finding.c.field_id).where(*_of_issue(locale, issue)))]


def products_of_issue(store: Store, locale: str, issue: int) -> int:
    """In all feeds, where a weight counts within one."""
    return int(store.read(select(func.count(finding.c.product.distinct())).where(*_of_issue(locale, issue)))[0][0])


def _of_issue(locale: str, issue: int) -> tuple[Any, ...]:
    return finding.c.issue == issue, finding.c.locale == locale


def fields_decided(store: Store, before: int, last: int) -> dict[int, int]:
    """By the decision's id."""
    return dict(store.read(select(review.c.id, review.c.field_id).where(review.c.id > before, review.c.id <= last)))


def count_under(store: Store, locales: Collection[str], check: str) -> int:
    return int(store.read(select(func.count()).where(finding.c.check == check, finding.c.locale.in_(locales)))[0][0])


def checks(store: Store) -> list[str]:
    """Those under which anything waits, by one seek each."""
    found = [""]
    following = select(func.min(finding.c.check)).where(finding.c.check > bindparam("last"))
    while (check := store.read(following, last=found[-1])[0][0]) is not None:
        found.append(check)
    return found[1:]
