"""Batches that are with the provider: their requests, their leases, and the backfills that wait for them."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from catalog_pipeline.store import translations
from catalog_pipeline.store.database import Store, batches
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.store.leases import BATCH_PREFIX
from catalog_pipeline.store.tables import awaited_move, batch, batch_line, lease
from catalog_pipeline.store.translations import Spend, Verdict


class Batch(NamedTuple):
    name: str
    run: str
    generation_id: int
    file_id: str | None = None
    remote_id: str | None = None
    """None until the provider has confirmed the batch."""


class Line(NamedTuple):
    name: str
    asks: str
    """JSON: the segments of the request, in the order of their ids."""
    reserved_tokens: int
    reserved_cost: float


def pending(store: Store) -> list[Batch]:
    return list(map(Batch._make, store.read(select(*(batch.c[name] for name in Batch._fields)).order_by(batch.c.at))))


def save(store: Store, new: Batch, lines: Sequence[Line], keys: Collection[bytes]) -> None:
    """The caller's leases on the keys pass to the batch, and so outlive the process."""

    def insert(connection: Connection) -> None:
        connection.execute(batch.insert(), new._asdict() | {"at": time.time()})
        connection.execute(batch_line.insert(), [line._asdict() | {"batch": new.name} for line in lines])
        for some in batches(sorted(keys)):
            connection.execute(lease.update().where(lease.c.key.in_(some)).values(worker=BATCH_PREFIX + new.name))

    store.write(insert)


def confirm(store: Store, name: str, remote_id: str) -> None:
    store.execute(batch.update().where(batch.c.name == name).values(remote_id=remote_id))


def lines_of(store: Store, name: str) -> dict[str, Line]:
    query = select(*(batch_line.c[column] for column in Line._fields)).where(batch_line.c.batch == name)
    return {row[0]: Line(*row) for row in store.read(query)}


def record_reply(store: Store, name: str, line: str, cost: Spend, verdicts: Sequence[Verdict], ruleset: int) -> None:
    """The line goes as its reply is stored, so a collection that is killed stores nothing twice."""

    def record(connection: Connection) -> None:
        translations.record_reply(store, connection, cost, verdicts, ruleset, ())
        connection.execute(batch_line.delete().where(batch_line.c.batch == name, batch_line.c.name == line))

    store.write(record)


def remove(store: Store, name: str) -> None:
    def delete(connection: Connection) -> None:
        connection.execute(lease.delete().where(lease.c.worker == BATCH_PREFIX + name))
        connection.execute(batch_line.delete().where(batch_line.c.batch == name))
        connection.execute(batch.delete().where(batch.c.name == name))

    store.write(delete)


def await_moves(store: Store, slices: Collection[Slice], generation_id: int) -> None:
    rows = [{"locale": locale, "category": name, "generation_id": generation_id} for locale, name in slices]
    upsert = store.insert(awaited_move).on_conflict_do_update(
        index_elements=["locale", "category"], set_={"generation_id": generation_id}
    )
    store.execute(upsert, rows)


def awaited_moves(store: Store, generation_id: int) -> list[Slice]:
    query = select(awaited_move.c.locale, awaited_move.c.category).where(awaited_move.c.generation_id == generation_id)
    return [(locale, name) for locale, name in store.read(query)]


def forget_moves_if_idle(store: Store) -> None:
    store.execute(awaited_move.delete().where(~select(batch.c.name).exists()))
