"""Named locks that end when their process dies or freezes: files beside SQLite, advisory locks on PostgreSQL."""

import logging
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

from catalog_pipeline.errors import StoppedError
from catalog_pipeline.hashing import number
from catalog_pipeline.store import pulse
from catalog_pipeline.store.database import NOTICE_SECONDS, Result, Store

_TRIES = 5


class LockLostError(StoppedError):
    """The database server restarted, or this process was taken for frozen."""


class Lock(ABC):
    """Several names are taken together or not at all."""

    def __init__(self, store: Store, names: Collection[str]) -> None:
        self._store = store
        self._names = sorted(set(names))

    @abstractmethod
    def acquire(self) -> bool:
        """Does not wait. False if a live process holds one of the names."""

    @abstractmethod
    def is_held(self) -> bool: ...

    @abstractmethod
    def release(self) -> None: ...

    def confirm(self) -> None:
        if not self.is_held():
            raise LockLostError(f"This run lost its lock on the store at {self._store}. Run again.")


class _FileLock(Lock):
    """The holder keeps touching its files. A frozen holder's files are unlinked, which leaves it holding nothing."""

    def __init__(self, store: Store, names: Collection[str]) -> None:
        super().__init__(store, names)
        self._paths = [Path(f"{store.file}-locks") / f"{number(name) % 2**64:x}" for name in self._names]
        self._descriptors: dict[Path, int] = {}
        self._undo = ExitStack()

    def acquire(self) -> bool:
        self.release()
        if not all(self._take(path) or (self._free_if_frozen(path) and self._take(path)) for path in self._paths):
            self.release()
            return False
        self._undo.callback(pulse.Pulse(self._touch).stop)
        return True

    def _take(self, path: Path) -> bool:
        from filelock import FileLock

        lock = FileLock(path, thread_local=False, on_acquired=partial(self._descriptors.__setitem__, path))
        try:
            lock.acquire(blocking=False)
        except TimeoutError:
            return False
        self._undo.callback(lock.release)
        self._undo.callback(self._remove, path)
        self._touch()
        return self._is_ours(path)

    def _free_if_frozen(self, path: Path) -> bool:
        def is_frozen() -> bool:
            with suppress(FileNotFoundError):
                return time.time() - path.stat().st_mtime > pulse.FROZEN_SECONDS
            return False

        if frozen := is_frozen():
            # In a transaction, so that the holder cannot be in the middle of one.
            self._store.write(lambda _: path.unlink(missing_ok=True) if is_frozen() else None)
        return frozen

    def _touch(self) -> None:
        for path in filter(self._is_ours, self._descriptors):
            os.utime(path)

    def _is_ours(self, path: Path) -> bool:
        with suppress(FileNotFoundError):
            return path in self._descriptors and os.path.samestat(os.fstat(self._descriptors[path]), path.stat())
        return False

    def _remove(self, path: Path) -> None:
        with suppress(OSError):
            if self._is_ours(path):
                path.unlink()
        del self._descriptors[path]

    def is_held(self) -> bool:
        return all(map(self._is_ours, self._paths))

    def release(self) -> None:
        self._undo.close()


class _AdvisoryLock(Lock):
    _connection: Connection | None = None

    def acquire(self) -> bool:
        def attempt() -> bool:
            self.release()
            connection = self._connection = self._store.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            takes = [select(func.pg_try_advisory_lock(number(self._store.schema, name))) for name in self._names]
            if all(connection.scalar(take) for take in takes):
                return True
            self._store.end_frozen_sessions(connection)
            self.release()
            return False

        return self._store.persist(attempt)

    def is_held(self) -> bool:
        with suppress(DBAPIError):
            if self._connection is not None and not self._connection.invalidated:
                return bool(self._connection.scalar(select(1)))
        return False

    def release(self) -> None:
        if self._connection is not None:
            with suppress(DBAPIError):
                if not self._connection.invalidated:
                    self._connection.execute(select(func.pg_advisory_unlock_all()))
            with suppress(DBAPIError):
                self._connection.close()
            self._connection = None


def named_lock(store: Store, *names: str) -> Lock:
    return _FileLock(store, names) if store.is_sqlite else _AdvisoryLock(store, names)


@contextmanager
def locked(store: Store, *names: str) -> Iterator[Lock]:
    """Once the lock is lost, this thread's writes to the store raise LockLostError and change nothing."""
    lock, started, noticed = named_lock(store, *names), time.monotonic(), False
    with ExitStack() as stack:
        stack.callback(lock.release)
        while not lock.acquire():
            waited = time.monotonic() - started
            if not noticed and (noticed := waited > NOTICE_SECONDS):
                logging.getLogger(__name__).warning("Waiting for another run to finish: %r", names[0])
            time.sleep(min(0.5, 0.02 + waited / 10))
        store.guards.checks.append(lock.confirm)
        stack.callback(store.guards.checks.pop)
        yield lock


def exclusively(store: Store, names: Collection[str], work: Callable[[Lock], Result]) -> Result:
    """Do the work under the lock, starting it again if the lock is lost."""
    for _ in range(_TRIES - 1):
        with suppress(LockLostError), locked(store, *names) as lock:
            try:
                return work(lock)
            except OSError:
                # The next holder may have removed the files that were in use.
                lock.confirm()
                raise
    with locked(store, *names) as lock:
        return work(lock)
