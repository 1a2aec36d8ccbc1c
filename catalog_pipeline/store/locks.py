"""Named locks that end with their process: files beside SQLite, advisory locks on PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

from catalog_pipeline.hashing import number
from catalog_pipeline.store.database import Store


class Lock(Protocol):
    def acquire(self, *, wait: bool) -> bool: ...

    def is_held(self) -> bool:
        """False once a restart of the database server has taken the lock away."""

    def release(self, *, for_good: bool = False) -> None: ...


class _FileLock:
    def __init__(self, store: Store, name: str) -> None:
        from filelock import FileLock

        self._path = Path(f"{store.file}-locks") / f"{number(name) % 2**64:x}"
        self._lock = FileLock(self._path, thread_local=False)

    def acquire(self, *, wait: bool) -> bool:
        with suppress(TimeoutError):
            self._lock.acquire(blocking=wait)
        return self._lock.is_locked

    def is_held(self) -> bool:
        return self._lock.is_locked

    def release(self, *, for_good: bool = False) -> None:
        self._lock.release()
        if for_good:
            self._path.unlink(missing_ok=True)


class _AdvisoryLock:
    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._number = number(store.schema, name)
        self._connection: Connection | None = None

    def acquire(self, *, wait: bool) -> bool:
        def attempt() -> bool:
            self.release()
            self._connection = self._store.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            take = func.pg_advisory_lock if wait else func.pg_try_advisory_lock
            return self._connection.scalar(select(take(self._number))) is not False

        if not (taken := self._store.persist(attempt)):
            self.release()
        return taken

    def is_held(self) -> bool:
        with suppress(DBAPIError):
            if self._connection is not None and not self._connection.invalidated:
                return bool(self._connection.scalar(select(1)))
        return False

    def release(self, *, for_good: bool = False) -> None:
        if self._connection is not None:
            with suppress(DBAPIError):
                if not self._connection.invalidated:
                    self._connection.execute(select(func.pg_advisory_unlock_all()))
            with suppress(DBAPIError):
                self._connection.close()
            self._connection = None


def named_lock(store: Store, name: str) -> Lock:
    return _FileLock(store, name) if store.is_sqlite else _AdvisoryLock(store, name)


@contextmanager
def locked(store: Store, name: str) -> Iterator[Lock]:
    lock = named_lock(store, name)
    lock.acquire(wait=True)
    try:
        yield lock
    finally:
        lock.release()
