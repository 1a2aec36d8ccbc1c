"""Replaces a file so that no reader ever sees half of it, on a disk or at an fsspec URL."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


def is_local(path: Path) -> bool:
    return not getattr(path, "protocol", "")


class Replacement:
    """The caller holds a lock on the target, so the draft's name is fixed and a killed run's draft is reused."""

    def __init__(self, target: Path) -> None:
        self._target = target
        self._draft = target.with_name(f".{target.name[-200:]}.tmp")
        target.parent.mkdir(parents=True, exist_ok=True)
        self.file: BinaryIO
        if is_local(target):
            self._draft.unlink(missing_ok=True)
            self.file = self._draft.open("x+b", buffering=2**18)
        else:
            self.file = tempfile.TemporaryFile()  # noqa: SIM115

    def finish(self) -> None:
        """Do all that can fail for want of space."""
        self.file.flush()
        if is_local(self._target):
            os.fsync(self.file.fileno())
        else:
            self.file.seek(0)
            with self._draft.open("wb") as remote:
                shutil.copyfileobj(self.file, remote)

    def commit(self) -> None:
        if is_local(self._target):
            self.file.close()
            self._draft.replace(self._target)
        else:
            self._draft.rename(self._target)

    def close(self) -> None:
        with suppress(OSError):
            self.file.close()
        with suppress(OSError):
            self._draft.unlink(missing_ok=True)


def file_mark(path: Path) -> str:
    """Changes when the file does; empty if there is none."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return ""
    return f"{status.st_size} {status.st_mtime}"
