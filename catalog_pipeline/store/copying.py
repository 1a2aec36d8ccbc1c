"""Copies one store into an empty one: a single moment of it, whole or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import Connection, Select, Table, func, select, text
from sqlalchemy.exc import DBAPIError

from catalog_pipeline.errors import ConfigError, StoppedError
from catalog_pipeline.store import tables
from catalog_pipeline.store.database import Store, StoreFailedError
from catalog_pipeline.store.leases import BATCH_PREFIX

_ROWS = 2000
_LEFT_BEHIND = (tables.owner, tables.worker, tables.throttle)
"""These describe the place and the processes at work in it, not the project."""


def copied_tables() -> list[Table]:
    return [table for table in tables.metadata.sorted_tables if table not in _LEFT_BEHIND]


def copy_store(source: Store, target: Store) -> dict[str, int]:
    """Returns the rows of each table."""

    def fill(connection: Connection) -> dict[str, int]:
        _require_empty(target, connection)
        with closing(_Moment(source)) as moment:
            counts = {table.name: _copy_table(moment, target, connection, table) for table in copied_tables()}
        if not any(counts.values()):
            raise ConfigError(f"The store at {source} is empty, so there is nothing to copy. Check its name.")
        return counts

    return target.write(fill)


def _require_empty(target: Store, connection: Connection) -> None:
    def refuse_data() -> None:
        if any(connection.execute(select(table).limit(1)).first() for table in copied_tables()):
            raise ConfigError(
                f"The store at {target} already holds data, which is never overwritten. "
                "Copy to a new file or an empty database."
            )

    refuse_data()
    if not target.is_sqlite:
        names = ", ".join(f'"{table.name}"' for table in copied_tables())
        connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        refuse_data()


def _copy_table(moment: "_Moment", target: Store, connection: Connection, table: Table) -> int:
    for rows in moment.rows(table):
        connection.execute(table.insert(), [row._asdict() for row in rows])
    expected, found = moment.count(table), connection.scalar(select(func.count()).select_from(table))
    if found != expected:
        raise StoppedError(f"{found} of the {expected} rows of {table.name} arrived, so nothing was kept. Run again.")
    if table.autoincrement_column is not None and (last := moment.last_id(table)):
        _continue_ids(target, connection, table, last)
    return expected


def _continue_ids(target: Store, connection: Connection, table: Table, last: int) -> None:
    values = {"name": table.name, "last": last}
    if target.is_sqlite:
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    else:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(f'"{table.name}"', "id"), last)))


def _lasting_rows(table: Table) -> Select[Any]:
    return select(table).where(table.c.worker.startswith(BATCH_PREFIX)) if table is tables.lease else select(table)


class _Moment:
    """A read transaction, which holds up no run. Its failures are never taken for the target's."""

    def __init__(self, store: Store) -> None:
        self._store = store
        with self._reporting():
            self._connection = store.engine.connect()
            start = "BEGIN" if store.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            self._connection.exec_driver_sql(start)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise StoreFailedError(self._store, error) from None

    def rows(self, table: Table) -> Iterator[Sequence[Any]]:
        with self._reporting():
            yield from self._connection.execute(_lasting_rows(table).execution_options(yield_per=_ROWS)).partitions()

    def count(self, table: Table) -> int:
        with self._reporting():
            return int(self._connection.scalar(select(func.count()).select_from(_lasting_rows(table).subquery())) or 0)

    def last_id(self, table: Table) -> int | None:
        """The last that was given out, which may be a deleted row's and must not come back."""
        sqlite = "SELECT seq FROM sqlite_sequence WHERE name = :name"
        postgres = "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence(quote_ident(:name), 'id') AS regclass))"
        query = text(sqlite if self._store.is_sqlite else postgres)
        with self._reporting():
            last: int | None = self._connection.scalar(query, {"name": table.name})
        return last

    def close(self) -> None:
        with self._reporting():
            self._connection.close()
