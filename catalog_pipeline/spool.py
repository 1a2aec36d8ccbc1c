"""Batches of rows that wait on disk for their transaction, so that memory does not grow with the catalog."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import Generic, TypeVar

Batch = TypeVar("Batch")


class Spool(Generic[Batch]):
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=2**22)  # noqa: SIM115
        self._batches = 0

    def add(self, batch: Batch) -> None:
        pickle.dump(batch, self._file)
        self._batches += 1

    def replay(self) -> Iterator[Batch]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._batches))

    def close(self) -> None:
        self._file.close()
