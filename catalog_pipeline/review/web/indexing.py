"""Keeps the search's index files up with the store, on a thread of its own."""

import logging
import threading
from collections.abc import Callable, Collection
from pathlib import Path

from filelock import FileLock, Timeout

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import CatalogError
from catalog_pipeline.review.web.shelves import Library, Shelf
from catalog_pipeline.review.web.words import indexed
from catalog_pipeline.store.database import batches
from catalog_pipeline.store.search import DamagedIndexError, WordIndex

_PAUSE_SECONDS = 10
_PROBES = 8
_log = logging.getLogger(__name__)


class Indexer:
    def __init__(self, folder: Path, catalog: Callable[[], Catalog]) -> None:
        self.problem: str | None = None
        self._folder = folder
        self._catalog = catalog
        self._wanted = threading.Event()
        self._refreshed = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._keep_up, name="search index", daemon=True)

    def index_of(self, shelf: Shelf) -> WordIndex:
        return WordIndex(self._folder / f"{shelf.name}.sqlite")

    def is_current(self, shelf: Shelf) -> bool:
        try:
            return self.index_of(shelf).mark() == shelf.mark
        except DamagedIndexError:
            return False

    def catch_up(self, shelves: Collection[Shelf], seconds: float) -> bool:
        """Whether these shelves are wholly indexed, after waiting that long for them at most."""
        with self._refreshed:
            if not (behind := [shelf for shelf in shelves if not self.is_current(shelf)]):
                return True
            self.wake()
            return self._refreshed.wait_for(lambda: all(map(self.is_current, behind)), seconds)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._wanted.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self._thread.join()

    def _keep_up(self) -> None:
        while not self._stopping:
            self._wanted.clear()
            try:
                self.refresh()
                self.problem = None
            except Timeout:
                pass  # Another server on this project is doing the same work.
            except (CatalogError, DamagedIndexError, OSError) as error:
                self.problem = str(error)
            except Exception:
                _log.exception("The search index could not be brought up to date.")
                self.problem = "see the server's output"
            with self._refreshed:
                self._refreshed.notify_all()
            self._wanted.wait(_PAUSE_SECONDS)

    def refresh(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock", blocking=False):
            shelves = Library(self._catalog()).shelves
            for path in set(self._folder.glob("*.sqlite")) - {self.index_of(shelf).path for shelf in shelves}:
                WordIndex(path).remove()
            for shelf in shelves:
                if not self._stopping and not self.is_current(shelf):
                    self._fill(shelf, self.index_of(shelf))

    def _fill(self, shelf: Shelf, index: WordIndex) -> None:
        """Ids are compared as sets: on PostgreSQL, a lower id may be committed after a higher one."""
        ids = shelf.ids()
        if not (held := _still_good(shelf, index, ids)):
            index.start_afresh()
        for batch in batches(sorted(ids - held)):
            if self._stopping:
                return
            index.add(_indexed(shelf, batch))
        index.set_mark(shelf.mark)


def _indexed(shelf: Shelf, ids: Collection[int]) -> dict[int, str]:
    return {number: indexed(text) for number, text in shelf.load(ids).items()}


def _still_good(shelf: Shelf, index: WordIndex, ids: set[int]) -> set[int]:
    """None, if most have left the store, or if it was replaced by one in which these ids mean other texts."""
    try:
        held = index.ids()
        kept = sorted(held & ids)
        probes = kept[:: -max(1, len(kept) // _PROBES)]
        return held if len(kept) * 2 >= len(held) and index.agrees_with(_indexed(shelf, probes)) else set()
    except DamagedIndexError:
        return set()
