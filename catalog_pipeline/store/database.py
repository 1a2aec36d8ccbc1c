"""Connections and transactions, which outlast a restart of the database server and a frozen neighbour."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from sqlalchemy import URL, ColumnElement, Connection, Executable, Table, create_engine, event, literal_column, text
from sqlalchemy.exc import DBAPIError, OperationalError

from catalog_pipeline.errors import StoppedError
from catalog_pipeline.hashing import digest
from catalog_pipeline.store import pulse

Result = TypeVar("Result")
Value = TypeVar("Value")

RECONNECT_SECONDS = 30.0
BUSY_SECONDS = 600.0
NOTICE_SECONDS = 10
_TURN_SECONDS = 2
"""Waits for the database's own locks are cut into turns, between which Ctrl-C works and the holder is looked at."""
_PARAMETERS = 5000
_LOCK_NOT_AVAILABLE = "55P03"
_PASSING_STATES = ("08", "40", "57P")
"""Lost connections, deadlocks, and a server that is stopping or starting."""
_END_FROZEN_SESSIONS = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE pid IN (SELECT pid FROM pg_locks) AND application_name IN (
        SELECT application_name FROM pg_stat_activity
        WHERE datname = current_database() AND usename = current_user
            AND starts_with(application_name, :project) AND application_name <> :ours
        GROUP BY application_name HAVING max(state_change) < now() - make_interval(secs => :seconds))
""")


def batches(values: Collection[Value]) -> Iterator[list[Value]]:
    """As many values at a time as one IN clause takes."""
    listed = list(values)
    return (listed[start : start + _PARAMETERS] for start in range(0, len(listed), _PARAMETERS))


def _cause_of(error: DBAPIError) -> str:
    return " ".join(str(error.orig).split())[:300]


class StoreFailedError(StoppedError):
    def __init__(self, store: "Store", error: DBAPIError) -> None:
        self.cause = _cause_of(error)
        super().__init__(f"The store at {store} failed: {self.cause}. Run again once it works.")


def _is_busy(error: DBAPIError) -> bool:
    if isinstance(error.orig, sqlite3.Error):
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    return getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE


def _may_pass(error: DBAPIError) -> bool:
    if isinstance(error.orig, sqlite3.Error):
        return False
    state = getattr(error.orig, "sqlstate", None)
    unreachable = state is None and isinstance(error, OperationalError)
    return unreachable or error.connection_invalidated or str(state).startswith(_PASSING_STATES)


class _Guards(threading.local):
    def __init__(self) -> None:
        self.checks: list[Callable[[], None]] = []


class Store:
    def __init__(self, url: URL, schema: str | None = None) -> None:
        self.url = url
        self.schema = schema
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.guards = _Guards()
        """Each may raise to keep this thread's transactions from committing."""
        self._patience: float = 0
        self._failing_since: float | None = None
        self._project_label = f"catalog-pipeline {digest(schema).hex()[:12]} "
        self._label = self._project_label + uuid4().hex[:12]
        postgres = {"connect_timeout": 10, "application_name": self._label, "client_encoding": "utf8"}
        # Without these, a server that vanishes without closing the connection is waited for for hours.
        postgres |= {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 60_000}
        arguments: dict[str, Any] = {"timeout": _TURN_SECONDS} if self.is_sqlite else postgres
        self.engine = create_engine(url, connect_args=arguments, hide_parameters=True, max_overflow=-1, pool_size=2)
        event.listen(self.engine, "connect", self._configure)
        self._pulse = None if self.is_sqlite else pulse.Pulse(self._beat)

    def _configure(self, connection: Any, _record: Any) -> None:
        if self.is_sqlite:
            connection.isolation_level = None
            connection.execute("PRAGMA cache_size = -32000")
            connection.execute("PRAGMA wal_autocheckpoint = 10000")
            connection.execute("PRAGMA journal_size_limit = 67108864")
        else:
            connection.execute(f'SET search_path TO "{self.schema}"; SET lock_timeout = {_TURN_SECONDS * 1000}')
            connection.commit()

    def _beat(self) -> None:
        """PostgreSQL notes the time of each session's last statement."""
        with suppress(DBAPIError), self.engine.connect() as connection:
            connection.exec_driver_sql("SELECT 1")
            self._failing_since = None

    def end_frozen_sessions(self, connection: Connection) -> None:
        """On PostgreSQL, free what this project's silent processes hold. They reconnect if they wake."""
        labels = {"project": self._project_label, "ours": self._label}
        connection.execute(_END_FROZEN_SESSIONS, labels | {"seconds": pulse.FROZEN_SECONDS})

    def __str__(self) -> str:
        """Without credentials, which a URL may also carry in its query."""
        url = self.url
        host = url.host or url.query.get("host", "localhost")
        return str(url.database) if self.is_sqlite else f"{host}:{url.port or 5432}/{url.database or ''}"

    @property
    def file(self) -> Path:
        return Path(str(self.url.database))

    @property
    def now(self) -> ColumnElement[float]:
        """The database's clock, on which workers agree."""
        sqlite, postgres = "((julianday('now') - 2440587.5) * 86400)", "date_part('epoch', clock_timestamp())"
        return literal_column(sqlite if self.is_sqlite else postgres)

    def insert(self, table: Table) -> Any:
        """An INSERT that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
        if self.is_sqlite:
            from sqlalchemy.dialects import sqlite

            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)

    def read(self, statement: Executable, **parameters: Any) -> Sequence[Any]:
        return self.look(lambda connection: connection.execute(statement, parameters).all())

    def read_in(self, statement: Executable, values: Collection[Any], **parameters: Any) -> list[Any]:
        """Run a statement that has the expanding parameter `values`, however many there are."""
        return [row for batch in batches(values) for row in self.read(statement, values=batch, **parameters)]

    def look(self, work: Callable[[Connection], Result]) -> Result:
        """Read through one connection. `work` may be called again."""
        return self.persist(partial(self._transaction, work, writes=False))

    def write(self, work: Callable[[Connection], Result]) -> Result:
        """Run `work` as one transaction. It may be called again."""
        return self.persist(partial(self._transaction, work, writes=True))

    def execute(self, statement: Executable, rows: Sequence[dict[str, Any]] | None = None) -> None:
        if rows is None or rows:
            self.write(lambda connection: connection.execute(statement, rows))

    def _transaction(self, work: Callable[[Connection], Result], *, writes: bool) -> Result:
        with self.engine.begin() as connection:
            if writes and self.is_sqlite:
                # A transaction that starts by reading would fail, not wait, when another process has written since.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            result = work(connection)
            for check in self.guards.checks if writes else ():
                check()
            return result

    def persist(self, action: Callable[[], Result]) -> Result:
        """Try again while the store is busy, or its server is away."""
        started, noticed = time.monotonic(), False
        failing_since = None
        while True:
            try:
                result = action()
            except DBAPIError as error:
                if _is_busy(error):
                    self._wait_for_turn(time.monotonic() - started)
                else:
                    # The wait is for the whole outage, not for each statement that meets it.
                    failing_since = self._failing_since = failing_since or self._failing_since or time.monotonic()
                    self._wait_for_server(error, time.monotonic() - failing_since)
                if not noticed and (noticed := time.monotonic() - started > NOTICE_SECONDS):
                    logging.getLogger(__name__).warning("Waiting for the store at %s: %s", self, _cause_of(error))
            else:
                self._failing_since = None
                return result

    def _wait_for_turn(self, waited: float) -> None:
        if waited >= BUSY_SECONDS:
            raise StoppedError(
                f"Another process has kept the store at {self} locked for {waited:.0f} seconds. "
                "If it is suspended, resume or end it. Then run again."
            ) from None
        if not self.is_sqlite:
            with suppress(DBAPIError), self.engine.connect() as connection:
                self.end_frozen_sessions(connection)
        time.sleep(0.02)

    def _wait_for_server(self, error: DBAPIError, waited: float) -> None:
        if waited >= self._patience or not _may_pass(error):
            raise StoreFailedError(self, error) from None
        time.sleep(0.25)

    def expect_to_stay(self) -> None:
        """No time is spent waiting for a server that was never there."""
        self._patience = RECONNECT_SECONDS

    def close(self) -> None:
        if self._pulse:
            self._pulse.stop()
        self.engine.dispose()
