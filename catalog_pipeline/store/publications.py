"""What each publish wrote: counts by state, and the findings that make up the review queue."""

import json
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from catalog_pipeline.store import samples
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import field, finding, publication, tally


class Publication(NamedTuple):
    feed: str
    locale: str
    stamp: int
    """Stands for the snapshot, settings, generations and decisions that the file was made from."""
    last_purchase: int
    """`translations.purchases` when writing began, or -1 if no purchase could change the file."""
    gaps: int
    withheld: int
    file_mark: str
    examples: str
    """JSON: a few product ids under `missing` and `withheld`."""
    at: float = 0


class Offender(NamedTuple):
    feed: str
    product: str
    name: str
    state: str
    check: str


def publications(store: Store) -> dict[tuple[str, str], Publication]:
    rows = store.read(select(*(publication.c[name] for name in Publication._fields)))
    return {(row.feed, row.locale): Publication(*row) for row in rows}


def save(
    store: Store,
    new: Publication,
    counts: Mapping[tuple[str, str], int],
    findings: Callable[[], Iterable[list[dict[str, Any]]]],
) -> None:
    """`counts` is by (category, state); `findings` gives rows of the table, some at a time."""
    where = {"feed": new.feed, "locale": new.locale}
    tallies = [where | {"category": name, "state": state, "fields": n} for (name, state), n in counts.items()]

    def replace(connection: Connection) -> None:
        _remove(connection, new.feed, new.locale)
        connection.execute(publication.insert(), new._replace(at=time.time())._asdict())
        if tallies:
            connection.execute(tally.insert(), tallies)
        for rows in findings():
            connection.execute(finding.insert().values(where), rows)
        samples.queue_in(connection, new.locale, field.c.feed == new.feed)

    store.write(replace)


def remove(store: Store, feed: str, locale: str) -> None:
    store.write(lambda connection: _remove(connection, feed, locale))


def _remove(connection: Connection, feed: str, locale: str) -> None:
    for table in (publication, tally, finding):
        connection.execute(table.delete().where(table.c.feed == feed, table.c.locale == locale))


def counts_by_feed(store: Store) -> list[tuple[str, str, str, int]]:
    """(locale, feed, state, fields)"""
    groups = (tally.c.locale, tally.c.feed, tally.c.state)
    rows = store.read(select(*groups, func.sum(tally.c.fields)).group_by(*groups))
    return [(locale, feed, state, int(fields)) for locale, feed, state, fields in rows]


def offenders(store: Store, locale: str, limit: int) -> list[Offender]:
    """The findings that affect the most products first."""
    query = select(*(finding.c[name] for name in Offender._fields)).where(finding.c.locale == locale)
    query = query.where(finding.c.check != samples.CHECK)
    return list(map(Offender._make, store.read(query.order_by(finding.c.weight.desc(), finding.c.issue).limit(limit))))


def twin_message(store: Store, locale: str, field_id: int) -> str | None:
    """What the last publish said, if it held the field back for reading like another value of its option."""
    mine = (finding.c.field_id == field_id, finding.c.locale == locale, finding.c.check == "distinct")
    rows = store.read(select(finding.c.violations).where(*mine))
    return str(json.loads(rows[0][0])[0][1]) if rows else None
