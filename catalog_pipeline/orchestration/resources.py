"""The project that the assets and sensors work on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg

from catalog_pipeline.catalog import Catalog, open_catalog
from catalog_pipeline.errors import CatalogError


class ProjectFolder(dg.ConfigurableResource):  # type: ignore[type-arg]
    """Read afresh by every step and tick, so an edit of catalog.toml needs no restart."""

    path: str

    @property
    def root(self) -> Path:
        return Path(self.path)

    @contextmanager
    def open(self) -> Iterator[Catalog]:
        """Errors meant for users become the step's failure, which no retry policy repeats."""
        try:
            with open_catalog(self.root) as catalog:
                yield catalog
        except CatalogError as error:
            raise dg.Failure(str(error), {"exit_status": error.exit_status}, allow_retries=False) from None
