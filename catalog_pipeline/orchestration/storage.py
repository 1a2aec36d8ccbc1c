"""Where Dagster keeps its runs and events: beside the project's own store, on SQLite or PostgreSQL."""

import os
from pathlib import Path
from typing import Any

from dagster._core.storage.base_storage import DagsterStorage
from dagster._core.storage.sqlite_storage import DagsterSqliteStorage
from dagster._serdes import ConfigurableClass, ConfigurableClassData

from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.store.locks import locked
from catalog_pipeline.store.opening import companion_url

PROJECT_VARIABLE = "CATALOG_PROJECT"
LOCATION_VARIABLE = "CATALOG_DAGSTER_STORAGE"
"""Set by `ui` for its processes, so that an edit of catalog.toml cannot cut them off from their storage."""


def chosen_project() -> Path:
    return Path(os.environ.get(PROJECT_VARIABLE) or ".").expanduser().resolve()


def dagster_folder(root: Path) -> Path:
    return root / ".catalog" / "dagster"


def prepare_storage(root: Path) -> str:
    """Create Dagster's tables if need be. Returns their folder, or their URL, which may hold a password."""
    location = str(dagster_folder(root))
    if not (root / "catalog.toml").exists():
        return location
    with open_catalog(root) as catalog, locked(catalog.store, "dagster tables"):
        if not catalog.store.is_sqlite:
            # SQLAlchemy's default driver is psycopg 3, on which dagster-postgres fails at the first event.
            url = companion_url(catalog.store, "dagster").set(drivername="postgresql+psycopg2")
            location = url.render_as_string(hide_password=False)
        _storage_at(location, None)
    return location


def _storage_at(location: str, inst_data: ConfigurableClassData | None) -> DagsterStorage:
    if not location.startswith("postgresql"):
        return DagsterSqliteStorage.from_local(location, inst_data)
    from dagster_postgres import DagsterPostgresStorage

    return DagsterPostgresStorage(location, inst_data=inst_data)


class ProjectStorage(DagsterStorage, ConfigurableClass):
    """Named in dagster.yaml. It has no settings, so no password reaches that file, the UI or a command line."""

    @classmethod
    def config_type(cls) -> dict[str, Any]:
        return {}

    @classmethod
    def from_config_value(cls, inst_data: ConfigurableClassData, config_value: Any) -> Any:
        return _storage_at(os.environ.get(LOCATION_VARIABLE) or prepare_storage(chosen_project()), inst_data)
