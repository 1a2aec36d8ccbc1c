"""Our own copy of each feed, so that a file replaced mid-run changes nothing and a bad upload loses nothing."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import open_feed
from catalog_pipeline.feeds.limits import FILE_BYTES
from catalog_pipeline.feeds.model import Feed, FeedOptions
from catalog_pipeline.files import Replacement, file_mark, is_local
from catalog_pipeline.project import Project
from catalog_pipeline.store.feeds import StoredFeed

_TRIES = 4


def take_snapshot(project: Project, path: Path) -> tuple[str, int]:
    """The digest and size of the file. The caller holds the ingest lock."""
    try:
        for _ in range(_TRIES):
            mark, size = file_mark(path), path.stat().st_size
            if size > FILE_BYTES:
                raise FeedError(f"{path.name} is larger than the limit of {FILE_BYTES >> 30} GB. Split it.")
            with path.open("rb") as source:
                name = _sha256(source)
                if not (copy := _folder(project) / name).exists():
                    source.seek(0)
                    _copy(source, copy, name)
            if copy.exists() and file_mark(path) == mark:
                return name, size
            time.sleep(0.25)
    except (FileNotFoundError, PermissionError) as error:
        raise FeedError(f"{path.name} cannot be read: {error}. Put that right and run again.") from None
    raise FeedError(f"{path.name} keeps changing while it is read. Run again once it has been copied.")


def _sha256(file: Any) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()


def _copy(source: Any, target: Path, name: str) -> None:
    with closing(Replacement(target)) as copy:
        shutil.copyfileobj(source, copy.file, 2**20)
        copy.file.seek(0)
        if _sha256(copy.file) == name:
            copy.finish()
            copy.commit()


@contextmanager
def open_snapshot(project: Project, feed: StoredFeed) -> Iterator[Feed]:
    """Read as it was when it came in, whatever catalog.toml says now."""
    path = _folder(project) / feed.snapshot
    options = msgspec.json.decode(feed.options, type=FeedOptions)
    if not path.exists():
        raise FeedError(
            f"The copy of {feed.name} in {project.settings.storage.snapshots} is gone. Run `catalog-pipeline run` with "
            "the feed in place. Workers that share no disk need [storage] in catalog.toml."
        )
    if is_local(path):
        yield open_feed(path, feed.name, options, feed.source_locale)
        return
    with tempfile.TemporaryDirectory() as folder:
        local = Path(folder) / feed.snapshot
        with path.open("rb") as remote, local.open("wb") as file:
            shutil.copyfileobj(remote, file, 2**20)
        yield open_feed(local, feed.name, options, feed.source_locale)


def keep_only(project: Project, names: Collection[str]) -> None:
    """Anything that is not named like a snapshot or its draft is someone else's, and stays."""
    for path in list(_folder(project).glob("*")):
        stem = path.name.removeprefix(".").removesuffix(".tmp")
        if path.name not in names and len(stem) == 64 and not stem.strip("0123456789abcdef"):
            path.unlink(missing_ok=True)


def _folder(project: Project) -> Path:
    return project.folder(project.settings.storage.snapshots)
