"""What the server keeps between requests: the store, the settings as they are now, and its background work."""

import logging
import threading
from pathlib import Path

from catalog_pipeline import pipeline
from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import CatalogError, ConfigError
from catalog_pipeline.files import file_mark
from catalog_pipeline.project import Project, load_project
from catalog_pipeline.review.web.indexing import Indexer
from catalog_pipeline.store.opening import open_store

_log = logging.getLogger(__name__)


class Site:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.problem: str | None = None
        """Why the project's files cannot be used as they are now. The last good ones are."""
        self._lock = threading.Lock()
        self._marks = self._file_marks()
        self._project = project = self._read()
        self._store = open_store(project.database_url, project.root, project.settings.project)
        self.indexer = Indexer(project.state / "search", self.catalog)
        self.publisher = Publisher(self)

    def catalog(self) -> Catalog:
        with self._lock:
            if (marks := self._file_marks()) != self._marks:
                self._marks = marks
                self._reload()
            return Catalog(self._project, self._store)

    def _file_marks(self) -> list[str]:
        return [file_mark(self.root / name) for name in ("catalog.toml", "glossary.csv")]

    def _read(self) -> Project:
        project = load_project(self.root)
        _ = project.glossary
        return project

    def _reload(self) -> None:
        try:
            fresh, old = self._read(), self._project
            if (fresh.database_url, fresh.settings.project) != (old.database_url, old.settings.project):
                raise ConfigError("catalog.toml now names another store. Restart `catalog-pipeline review serve`.")
            self._project, self.problem = fresh, None
        except (ConfigError, OSError) as error:
            self.problem = str(error)

    def close(self) -> None:
        self._store.close()


class Publisher:
    """Publishes on a thread, since a large catalog takes longer than a request may."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._lock = threading.Lock()
        self._asked = False
        self.state, self.message = "idle", ""

    def start(self) -> None:
        """Asked while at work, it goes round once more, for the decisions made since it began."""
        with self._lock:
            self._asked = True
            if self.state != "running":
                self.state, self.message = "running", "Publishing…"
                threading.Thread(target=self._work, name="publish", daemon=True).start()

    def _work(self) -> None:
        while True:
            self._asked = False
            outcome = self._publish()
            with self._lock:
                if not self._asked:
                    self.message, self.state = outcome
                    break
        self._site.indexer.wake()

    def _publish(self) -> tuple[str, str]:
        try:
            catalog = self._site.catalog()
            if self._site.problem:
                raise ConfigError(self._site.problem)
            report = pipeline.publish_locales(catalog, catalog.settings.locales)
        except CatalogError as error:
            return f"Publishing stopped. {error}", "failed"
        except Exception:
            _log.exception("Publishing failed.")
            return "Publishing failed. The server's output says why.", "failed"
        if report.errors:
            return f"Not everything was published. {' '.join(report.errors.values())}", "failed"
        if count := len(report.written):
            return f"Published {count} file{'s' * (count > 1)}.", "done"
        return "Everything was already published.", "done"
