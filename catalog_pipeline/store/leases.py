"""Leases on the keys that a worker is about to pay for."""

from collections.abc import Collection
from contextlib import ExitStack
from types import TracebackType
from typing import Self
from uuid import uuid4

from sqlalchemy import Connection, bindparam, select, text

from catalog_pipeline.store.database import Store, batches
from catalog_pipeline.store.locks import named_lock
from catalog_pipeline.store.pulse import Pulse
from catalog_pipeline.store.tables import lease, worker

BATCH_PREFIX = "batch:"
"""A submitted batch holds its leases under such a name, with no process behind it, until it is collected."""
_JUST_RESTARTED = text("SELECT pg_postmaster_start_time() > now() - interval '5 seconds'")


def release_in(connection: Connection, keys: Collection[bytes], holder: str | None = None) -> None:
    held = lease.delete() if holder is None else lease.delete().where(lease.c.worker == holder)
    for batch in batches(sorted(keys)):
        connection.execute(held.where(lease.c.key.in_(batch)))


def holders(store: Store, keys: Collection[bytes]) -> dict[bytes, str]:
    return dict(store.read_in(select(lease).where(lease.c.key.in_(bindparam("values", expanding=True))), keys))


def is_process(holder: str | None) -> bool:
    return holder is not None and not holder.startswith(BATCH_PREFIX)


def clear_dead_workers(store: Store) -> None:
    names = {row[0] for row in store.read(select(lease.c.worker).union(select(worker.c.name)))}
    for name in filter(is_process, names):
        lock = named_lock(store, f"worker {name}")
        try:
            # A restart takes every lock away, and the living need a moment to take theirs again.
            if lock.acquire() and (store.is_sqlite or not store.read(_JUST_RESTARTED)[0][0]):
                _forget(store, name)
        finally:
            lock.release()


def _forget(store: Store, name: str) -> None:
    def forget(connection: Connection) -> None:
        connection.execute(lease.delete().where(lease.c.worker == name))
        connection.execute(worker.delete().where(worker.c.name == name))

    store.write(forget)


class Worker:
    """Its leases last as long as its lock. While it lives, the generation that it is `buying` cannot be pruned."""

    def __init__(self, store: Store, buying: int | None = None) -> None:
        self._store = store
        self._buying = buying
        self.name = uuid4().hex
        self._lock = named_lock(store, f"worker {self.name}")

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.callback(self._lock.release)
            self.clear_dead_workers()
            self._sign_in()
            stack.callback(_forget, self._store, self.name)
            stack.callback(Pulse(self._sign_in).stop)
            self._leave = stack.pop_all()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._leave.close()

    def _sign_in(self) -> None:
        """Again after a restart of the database server, or after being taken for dead."""
        if not self._lock.is_held() and self._lock.acquire():
            row = {"name": self.name, "generation_id": self._buying}
            self._store.execute(self._store.insert(worker).on_conflict_do_nothing(), [row])

    def claim(self, keys: Collection[bytes]) -> set[bytes]:
        """Lease the keys that are free, and return those that this worker now holds."""

        def take(connection: Connection) -> set[bytes]:
            # In order, so that two workers never wait for each other's rows.
            rows = [{"key": key, "worker": self.name} for key in sorted(keys)]
            connection.execute(self._store.insert(lease).on_conflict_do_nothing(), rows)
            ours = select(lease.c.key).where(lease.c.worker == self.name)
            return {key for batch in batches(keys) for key in connection.scalars(ours.where(lease.c.key.in_(batch)))}

        return self._store.write(take) if keys else set()

    def release(self, keys: Collection[bytes]) -> None:
        if keys:
            self._store.write(lambda connection: release_in(connection, keys, self.name))

    def clear_dead_workers(self) -> None:
        clear_dead_workers(self._store)
