"""Leases on the keys that a worker is about to pay for."""

import threading
from collections.abc import Collection
from contextlib import suppress
from types import TracebackType
from typing import Self
from uuid import uuid4

from sqlalchemy import Connection, bindparam, select

from catalog_pipeline.errors import StoppedError
from catalog_pipeline.store.database import Store, batches
from catalog_pipeline.store.locks import named_lock
from catalog_pipeline.store.tables import lease, worker

LEASE_SECONDS = 20
BATCH_PREFIX = "batch:"
"""A submitted batch holds its leases under such a name, with no process behind it, until it is collected."""


def release_in(connection: Connection, keys: Collection[bytes]) -> None:
    for batch in batches(sorted(keys)):
        connection.execute(lease.delete().where(lease.c.key.in_(batch)))


def holders(store: Store, keys: Collection[bytes]) -> dict[bytes, str]:
    return dict(store.read_in(select(lease).where(lease.c.key.in_(bindparam("values", expanding=True))), keys))


def is_process(holder: str | None) -> bool:
    return holder is not None and not holder.startswith(BATCH_PREFIX)


class Worker:
    """Holds a lock, which shows at once when the process is killed, and a heartbeat, for a host that vanishes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.name = uuid4().hex
        self._lock = named_lock(store, f"worker {self.name}")
        self._leaving = threading.Event()
        self._heart = threading.Thread(target=self._keep_alive, daemon=True)

    def __enter__(self) -> Self:
        self._beat()
        self.clear_dead_workers()
        self._heart.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._leaving.set()
        self._heart.join()
        try:
            self._forget(self.name)
        finally:
            self._lock.release(for_good=True)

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
            self._store.write(lambda connection: release_in(connection, keys))

    def clear_dead_workers(self) -> None:
        others = select(worker.c.name, worker.c.expires < self._store.now).where(worker.c.name != self.name)
        living = {self.name}
        named = {row[0] for row in self._store.read(select(lease.c.worker).distinct())}
        for name, expired in self._store.read(others):
            lock = named_lock(self._store, f"worker {name}")
            if lock.acquire(wait=False):
                lock.release(for_good=True)
            elif not expired:
                living.add(name)
            named.add(name)
        for name in named - living:
            if is_process(name):
                self._forget(name)

    def _forget(self, name: str) -> None:
        def forget(connection: Connection) -> None:
            connection.execute(lease.delete().where(lease.c.worker == name))
            connection.execute(worker.delete().where(worker.c.name == name))

        self._store.write(forget)

    def _beat(self) -> None:
        if not self._lock.is_held():
            self._lock.acquire(wait=True)
        expires = self._store.now + LEASE_SECONDS
        statement = self._store.insert(worker).values(name=self.name, expires=expires)
        self._store.execute(statement.on_conflict_do_update(index_elements=["name"], set_={"expires": expires}))

    def _keep_alive(self) -> None:
        while not self._leaving.wait(LEASE_SECONDS / 10):
            # The main thread meets the same failure, and reports it.
            with suppress(StoppedError):
                self._beat()
