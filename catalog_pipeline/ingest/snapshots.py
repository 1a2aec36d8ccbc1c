"""Our own copy of each feed, so that a file replaced mid-run changes nothing and a bad upload loses nothing."""

import hashlib
import re
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import open_feed
from catalog_pipeline.feeds.limits import FILE_BYTES
from catalog_pipeline.feeds.model import Feed, FeedOptions
from catalog_pipeline.files import Replacement, file_mark, file_status, files_in, is_draft, is_local, reading, remove
from catalog_pipeline.project import Project
from catalog_pipeline.store.feeds import StoredFeed

_TRIES = 8
_QUIET_SECONDS = 0.2
"""A file that changed more recently may be between two writes of an upload."""


def take_snapshot(project: Project, path: Path) -> tuple[str, int]:
    """The digest and size of the file. The caller holds the ingest lock."""
    for _ in range(_TRIES):
        mark = file_mark(path)
        try:
            taken = _take(project, path)
        except OSError:
            # Object stores fail a read when the object is replaced.
            if file_mark(path) == mark:
                raise
        else:
            if taken and file_mark(path) == mark:
                return taken
    raise FeedError(f"{path.name} keeps changing while it is read. Run again once it has been copied.")


def _take(project: Project, path: Path) -> tuple[str, int] | None:
    if (status := file_status(path)) is None:
        raise FeedError(f"{path.name} went away while it was read. Run again.")
    if status.st_size > FILE_BYTES:
        raise FeedError(f"{path.name} is larger than the limit of {FILE_BYTES >> 30} GB. Split it.")
    with ExitStack() as stack:
        try:
            source = stack.enter_context(reading(path))
        except PermissionError as error:
            raise FeedError(f"{path.name} cannot be read: {error}. Put that right and run again.") from None
        name = _sha256(source)
        if not file_status(copy := _folder(project) / name):
            source.seek(0)
            if not _copy(source, copy, name):
                return None
            time.sleep(min(_QUIET_SECONDS, max(0, status.st_mtime + _QUIET_SECONDS - time.time())))
    return name, status.st_size


def _sha256(file: Any) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()


def _copy(source: Any, target: Path, name: str) -> bool:
    with closing(Replacement(target)) as copy:
        shutil.copyfileobj(source, copy.file, 2**20)
        copy.file.seek(0)
        if is_same := _sha256(copy.file) == name:
            copy.finish()
            copy.commit()
    return is_same


@contextmanager
def open_snapshot(project: Project, feed: StoredFeed) -> Iterator[Feed]:
    """Read as it was when it came in, whatever catalog.toml says now."""
    path = _folder(project) / feed.snapshot
    options = msgspec.json.decode(feed.options, type=FeedOptions)
    if not file_status(path):
        raise FeedError(
            f"The copy of {feed.name} in {project.settings.storage.snapshots} is gone. Run `catalog-pipeline run` with "
            "the feed in place. Workers that share no disk need [storage] in catalog.toml."
        )
    if is_local(path):
        yield open_feed(path, feed.name, options, feed.source_locale)
        return
    with tempfile.TemporaryDirectory() as folder:
        local = Path(folder) / feed.snapshot
        with reading(path) as remote, local.open("wb") as file:
            shutil.copyfileobj(remote, file, 2**20)
        yield open_feed(local, feed.name, options, feed.source_locale)


def keep_only(project: Project, names: Collection[str]) -> None:
    """Anything that is not named like a snapshot or its draft is someone else's, and stays."""
    for path in files_in(_folder(project)):
        if path.name not in names and (is_draft(path) or re.fullmatch("[0-9a-f]{64}", path.name)):
            remove(path)


def _folder(project: Project) -> Path:
    return project.folder(project.settings.storage.snapshots)
