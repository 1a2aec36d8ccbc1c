"""Connections and transactions, which outlast a restart of the database server."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, ColumnElement, Connection, Executable, Table, create_engine, event, literal_column
from sqlalchemy.exc import DBAPIError, OperationalError

from catalog_pipeline.errors import StoppedError

Result = TypeVar("Result")
Value = TypeVar("Value")

_RECONNECT_SECONDS = 30
_SQLITE_BUSY_SECONDS = 600
_PARAMETERS = 5000


def batches(values: Collection[Value]) -> Iterator[list[Value]]:
    """As many values at a time as one IN clause takes."""
    listed = list(values)
    return (listed[start : start + _PARAMETERS] for start in range(0, len(listed), _PARAMETERS))


class Store:
    def __init__(self, url: URL, schema: str | None = None) -> None:
        self.url = url
        self.schema = schema
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.patience: float = 0
        """Seconds to keep trying a server that has gone. None is spent on one that was never there."""
        arguments = {"timeout": _SQLITE_BUSY_SECONDS} if self.is_sqlite else {"connect_timeout": 10}
        self.engine = create_engine(url, connect_args=arguments, hide_parameters=True, max_overflow=-1, pool_size=2)
        event.listen(self.engine, "connect", self._configure)

    def _configure(self, connection: Any, _record: Any) -> None:
        if self.is_sqlite:
            connection.isolation_level = None
            connection.execute("PRAGMA cache_size = -32000")
            connection.execute("PRAGMA journal_size_limit = 67108864")
        else:
            connection.execute(f'SET search_path TO "{self.schema}"')
            connection.commit()

    def __str__(self) -> str:
        """Without credentials, which a URL may also carry in its query."""
        url = self.url
        return str(url.database) if self.is_sqlite else f"{url.host or 'localhost'}:{url.port or 5432}/{url.database}"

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
            return work(connection)

    def persist(self, action: Callable[[], Result]) -> Result:
        deadline = None
        while True:
            try:
                return action()
            except DBAPIError as error:
                if not (isinstance(error, OperationalError) or error.connection_invalidated):
                    raise
                deadline = deadline or time.monotonic() + self.patience
                if self.is_sqlite or time.monotonic() >= deadline:
                    cause = " ".join(str(error.orig).split())[:300]
                    raise StoppedError(f"The store at {self} failed: {cause}. Run again once it works.") from None
                time.sleep(0.25)

    def expect_to_stay(self) -> None:
        self.patience = _RECONNECT_SECONDS

    def close(self) -> None:
        self.engine.dispose()
