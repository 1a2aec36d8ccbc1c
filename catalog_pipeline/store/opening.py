"""Finds a project's store, keeps it apart from other projects', and brings its tables up to date."""

import re
from pathlib import Path

from sqlalchemy import URL, Connection, func, inspect, make_url, select, text
from sqlalchemy.exc import ArgumentError

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.hashing import digest, number
from catalog_pipeline.store import tables
from catalog_pipeline.store.database import Store, StoreFailedError

MIGRATIONS = Path(__file__).with_name("migrations")
DEFAULT_FILE = ".catalog/store.sqlite"
_SCHEMA_PREFIX = "catalog_"
_UNNAMED = "unnamed project in "
_MISCONFIGURED = re.compile(
    r"authentication failed|no password supplied|does not exist|pg_hba\.conf|permission denied"
    r"|invalid connection option|not a database|unable to open"
)
_SCHEMAS = text("SELECT nspname, obj_description(oid, 'pg_namespace') FROM pg_namespace")


def open_store(database_url: str | None, root: Path, project: str | None, *, as_source: bool = False) -> Store:
    """`project` is the name that the user gave it; without one, the folder's path stands for it.

    A store that is opened `as_source` of a copy must exist, and a file may then be any project's.
    """
    url = _parse_url(database_url, root)
    name = project or f"{re.sub('[^a-z0-9]', '', root.name.lower())[:30] or 'shop'}-{digest(str(root)).hex()[:8]}"
    store = Store(url, _SCHEMA_PREFIX + name)
    try:
        if as_source:
            _require_tables(store)
        _bring_up_to_date(store, None if project else root)
        if store.is_sqlite and not as_source and not store.file.is_relative_to(root):
            _claim_file(store, name)
    except BaseException as error:
        store.close()
        if isinstance(error, StoreFailedError) and _MISCONFIGURED.search(error.cause):
            raise ConfigError(
                f"The store at {store} cannot be opened: {error.cause}. Check its URL or file name."
            ) from None
        raise
    store.expect_to_stay()
    return store


def _require_tables(store: Store) -> None:
    if (store.is_sqlite and not store.file.is_file()) or store.look(_revision) is None:
        schemas = [] if store.is_sqlite else [row[0] for row in store.read(_SCHEMAS)]
        names = ", ".join(repr(one.removeprefix(_SCHEMA_PREFIX)) for one in schemas if one.startswith(_SCHEMA_PREFIX))
        remedy = f"It holds {names}: set `project` in catalog.toml to one of them." if names else "Check the name."
        raise ConfigError(f"There is no store of this project at {store}. {remedy}")


def _bring_up_to_date(store: Store, unnamed_root: Path | None) -> None:
    if store.is_sqlite:
        store.file.parent.mkdir(parents=True, exist_ok=True)
    if not store.look(lambda connection: _is_current(store, connection)):
        if store.is_sqlite:
            store.read(text("PRAGMA journal_mode = WAL"))
        store.write(lambda connection: _migrate(store, connection, unnamed_root))


def companion_url(store: Store, program: str) -> URL:
    """The address of a PostgreSQL schema, made if need be, in which another program keeps this project's tables."""
    schema = f"{program}_{str(store.schema).removeprefix(_SCHEMA_PREFIX)}"
    if not store.look(lambda connection: inspect(connection).has_schema(schema)):
        store.execute(text(f'CREATE SCHEMA "{schema}"'))
    options = [*store.url.normalized_query.get("options", ()), f'-csearch_path="{schema}"']
    return store.url.update_query_dict({"options": " ".join(options)})


def revisions() -> list[str]:
    """Read from the file names, since importing Alembic would slow every command."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def url_of(place: str) -> str:
    """What a user typed: a URL, or the name of a file. Anything like a mistyped URL may hold a password."""
    is_url = re.search(r"://|:.*@|password=|^postgres(ql)?:", place)
    return place if is_url else URL.create("sqlite", database=str(Path(place).expanduser())).render_as_string()


def _parse_url(database_url: str | None, root: Path) -> URL:
    try:
        url = make_url(database_url.strip()) if database_url else URL.create("sqlite", database=DEFAULT_FILE)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        # The rest of such a password would be taken for the host, and shown in messages.
        if re.search(r"://[^:/]*:[^@]*(@.*@|[?&]password=.*@)", database_url or ""):
            raise ConfigError("The database URL has an @ in its password. Write it as %40.")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=str((root / str(url.database)).resolve()))
    raise ConfigError('A database URL looks like "postgresql://user:password@host/database" or "sqlite:///file".')


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _is_current(store: Store, connection: Connection) -> bool:
    names = inspect(connection).get_table_names()
    revision = _revision(connection) if names else None
    if names and revision is None:
        raise ConfigError(f"{store} holds tables that are not catalog-pipeline's. Choose another place for the store.")
    if revision is not None and revision not in revisions():
        raise ConfigError(
            f"The store at {store} was written by a newer version of catalog-pipeline (format {revision}; "
            f"this version reads up to {revisions()[-1]}). Upgrade catalog-pipeline."
        )
    return revision == revisions()[-1]


def _migrate(store: Store, connection: Connection, unnamed_root: Path | None) -> None:
    """In one transaction, behind which any other starting process waits."""
    if not store.is_sqlite:
        connection.execute(select(func.pg_advisory_xact_lock(number(store.schema, "migrate"))))
        _create_schema(store, connection, unnamed_root)
    if _is_current(store, connection):
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _create_schema(store: Store, connection: Connection, unnamed_root: Path | None) -> None:
    schemas = {row[0]: row[1] for row in connection.execute(_SCHEMAS)}
    if (encoding := connection.scalar(text("SHOW server_encoding"))) not in ("UTF8", "SQL_ASCII"):
        raise ConfigError(f"The database at {store} is in {encoding}. Create one with ENCODING 'UTF8'.")
    if store.schema in schemas:
        return
    connection.exec_driver_sql(f'CREATE SCHEMA "{store.schema}"')
    if unnamed_root is None:
        return
    # A moved or cloned folder must not start an empty store unnoticed, and pay for everything again.
    for schema, comment in schemas.items():
        folder = (comment or "").removeprefix(_UNNAMED)
        if (comment or "").startswith(_UNNAMED) and not Path(folder).is_dir():
            raise ConfigError(_whose_store(store, schema.removeprefix(_SCHEMA_PREFIX), f"made in {folder}"))
    quote = text("SELECT format('COMMENT ON SCHEMA %I IS %L', CAST(:schema AS text), CAST(:comment AS text))")
    statement = connection.scalar(quote, {"schema": store.schema, "comment": f"{_UNNAMED}{unnamed_root}"})
    connection.exec_driver_sql(statement, execution_options={"no_parameters": True})


def _claim_file(store: Store, name: str) -> None:
    def claim(connection: Connection) -> None:
        owner = connection.scalar(select(tables.owner.c.name))
        if owner is None:
            connection.execute(tables.owner.insert(), {"name": name})
        elif owner != name:
            raise ConfigError(_whose_store(store, owner, "and a SQLite file has room for one"))

    if store.read(select(tables.owner.c.name)) != [(name,)]:
        store.write(claim)


def _whose_store(store: Store, name: str, detail: str) -> str:
    otherwise = "another database_url" if store.is_sqlite else "any other project name"
    return (
        f"The store at {store} holds the project {name!r}, {detail}. If this is that project, "
        f'put project = "{name}" at the top of catalog.toml. If not, set {otherwise}.'
    )
