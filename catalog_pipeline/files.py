"""Files on a disk or at an fsspec URL. They are replaced so that no reader ever sees half of one."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast
from uuid import uuid4

from catalog_pipeline.errors import CatalogError, ConfigError
from catalog_pipeline.hashing import digest

_DRAFT = re.compile(r"\.[0-9a-f]{16}-[0-9a-f]{8}\.tmp")


class DraftTakenError(OSError):
    """Another writer has started on the same target."""


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """Each remote file system has exceptions of its own."""
    try:
        yield
    except (OSError, CatalogError):
        raise
    except Exception as error:
        raise OSError(f"[storage] failed: {error}") from error


def at_url(url: str) -> Path:
    from upath import UPath

    if re.search(r"://[^/@:]*:[^@]*@", url):
        raise ConfigError(
            "catalog.toml, [storage]: a password in a URL would show in messages and logs. "
            "Give it in the environment, as FSSPEC_<PROTOCOL>_PASSWORD."
        )
    with _as_os_errors():
        try:
            path = UPath(url)
            # Other workers write here too, so a remembered listing would be wrong.
            path.fs.dircache.use_listings_cache = False
        except (ImportError, ValueError) as error:
            raise ConfigError(f"catalog.toml, [storage]: {error}. Install the fsspec package for it.") from None
    return Path(path.path) if path.protocol == "file" else cast(Path, path)


def is_local(path: Path) -> bool:
    return not getattr(path, "protocol", "")


def _remote(path: Any) -> tuple[Any, str]:
    return path.fs, path.path


@_as_os_errors()
def files_in(folder: Path) -> list[Path]:
    """A failure is raised: fsspec's `isfile` would answer no, and a feed that is not there is withdrawn."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if is_local(folder):
            return [path for path in folder.iterdir() if path.is_file()]
        system, name = _remote(folder)
        entries = system.ls(name, detail=True)
        names = (entry["name"].rpartition("/")[2] for entry in entries if entry["type"] != "directory")
        return [folder / name for name in names if name]
    return []


@_as_os_errors()
def remove(path: Path) -> None:
    with suppress(FileNotFoundError):
        if is_local(path):
            path.unlink()
        else:
            # Its `unlink` would read the name as a pattern.
            system, name = _remote(path)
            system.rm_file(name)


@_as_os_errors()
def file_status(path: Path) -> os.stat_result | None:
    with suppress(FileNotFoundError):
        return path.stat()
    return None


def file_mark(path: Path) -> str:
    """Changes when the file does; empty if there is none."""
    status: Any = file_status(path)
    if status is None:
        return ""
    details = {} if is_local(path) else {name.lower(): value for name, value in status.as_info().items()}
    return f"{status.st_size} {status.st_mtime} {details.get('etag', '')}".rstrip()


@contextmanager
def reading(path: Path) -> Iterator[Any]:
    with _as_os_errors(), path.open("rb") as file:
        yield file


def is_draft(path: Path) -> bool:
    return bool(_DRAFT.fullmatch(path.name))


class Replacement:
    """The caller holds a lock on the target. Earlier drafts are removed, so a writer that lost it cannot commit."""

    @_as_os_errors()
    def __init__(self, target: Path) -> None:
        prefix = f".{digest(target.name).hex()[:16]}-"
        self._target = target
        self._draft = target.parent / f"{prefix}{uuid4().hex[:8]}.tmp"
        target.parent.mkdir(parents=True, exist_ok=True)
        for path in files_in(target.parent):
            if path.name.startswith(prefix) and is_draft(path):
                remove(path)
        self.file: BinaryIO = (
            self._draft.open("x+b", buffering=2**18) if is_local(target) else tempfile.TemporaryFile()  # noqa: SIM115
        )

    def start_saving(self) -> None:
        """Have the system write what it has in the background, so that `finish` does not wait for all of it."""
        if is_local(self._target) and hasattr(os, "posix_fadvise"):
            with suppress(OSError):
                os.posix_fadvise(self.file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)

    @_as_os_errors()
    def finish(self) -> None:
        """Do all that can fail for want of space."""
        self.file.flush()
        if is_local(self._target):
            os.fsync(self.file.fileno())
        else:
            self.file.seek(0)
            with self._draft.open("wb") as remote:
                shutil.copyfileobj(self.file, remote)

    @_as_os_errors()
    def commit(self) -> None:
        self.file.close()
        try:
            (self._draft.replace if is_local(self._target) else self._draft.rename)(self._target)
        except FileNotFoundError:
            raise DraftTakenError(f"Another run is writing {self._target.name}") from None

    def close(self) -> None:
        with suppress(OSError):
            self.file.close()
        with suppress(OSError):
            remove(self._draft)
