"""Signs of life, by which others tell a slow process from one that is frozen or cut off."""

import threading
from collections.abc import Callable
from contextlib import suppress

from catalog_pipeline.errors import StoppedError

FROZEN_SECONDS = 20.0
"""A process that has been silent for so long loses its locks and leases to whoever waits for them."""
_BEAT_SECONDS = 1


class Pulse:
    def __init__(self, beat: Callable[[], object]) -> None:
        self._beat = beat
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        while not self._ended.wait(_BEAT_SECONDS):
            # The main thread meets the same failure, and reports it.
            with suppress(StoppedError, OSError):
                self._beat()

    def stop(self) -> None:
        self._ended.set()
        self._thread.join()
