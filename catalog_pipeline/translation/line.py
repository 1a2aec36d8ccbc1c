"""The line to the model server: pacing, waiting out its faults, and knowing when to give up on it."""

import asyncio
import random
import time
from dataclasses import dataclass

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import StoppedError
from catalog_pipeline.store import limits
from catalog_pipeline.translation.providers import open_provider
from catalog_pipeline.translation.providers.base import Provider, Reply, Request, TransientError

_OUTAGE_SECONDS = 30
_SILENT_SHARE_OF_TIMEOUT = 0.25
_LONGEST_PAUSE = 8
_LONGEST_RETRY_AFTER = 120


class ServerDownError(StoppedError):
    """Nothing in flight is worth waiting for."""


@dataclass(eq=False)
class _Call:
    provider: Provider
    clock: asyncio.Timeout
    size: int
    earlier_silences: int
    silence: float = 0


class Line:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._settings = catalog.settings.model
        self._providers: dict[str, Provider] = {}
        self._calls: set[_Call] = set()
        self._turn = asyncio.Lock()
        self._resume_at = 0.0
        self._failing_since: float | None = None
        self._last_reply: float | None = None
        self._slowest = 0.0
        self._largest = 1
        self._probe: asyncio.Task[bool] | None = None

    def provider(self, name: str) -> Provider:
        if name not in self._providers:
            self._providers[name] = open_provider(name, self._settings)
        return self._providers[name]

    @property
    def is_rationed(self) -> bool:
        return bool(self._settings.requests_per_minute or self._settings.tokens_per_minute)

    async def wait_for_turn(self, tokens: int) -> None:
        """Requests are spaced evenly, as providers enforce a minute's limit over much shorter spans."""
        if (pause := self._resume_at - time.monotonic()) > 0:
            await asyncio.sleep(pause)
        if self.is_rationed:
            allowances = ((1, self._settings.requests_per_minute), (tokens, self._settings.tokens_per_minute))
            seconds = max(60 * amount / limit for amount, limit in allowances if limit)
            async with self._turn:
                await asyncio.sleep(limits.book_turn(self._catalog.store, "model", seconds))

    async def ask(self, provider_name: str, request: Request, tries: int) -> Reply:
        """Raises TransientError if it is worth trying again after `pause_after`."""
        provider, started = self.provider(provider_name), time.monotonic()
        try:
            async with asyncio.timeout(None) as clock:
                call = _Call(provider, clock, len(request.message), tries)
                self._calls.add(call)
                try:
                    reply = await provider.complete(request)
                finally:
                    self._calls.discard(call)
        except (TransientError, TimeoutError) as error:
            fault = error if isinstance(error, TransientError) else TransientError("no answer came", may_be_billed=True)
            self._note_failure(fault, started, tries + 1)
            raise fault from None
        self._last_reply, self._failing_since = time.monotonic(), None
        self._slowest = max(self._slowest, self._last_reply - started)
        self._largest = max(self._largest, call.size)
        for waiting in self._calls:
            waiting.silence = 0
        return reply

    def _note_failure(self, fault: TransientError, started: float, tries: int) -> None:
        now = time.monotonic()
        self._failing_since = self._failing_since or max(started, self._last_reply or 0)
        if (fault.retry_after or 0) > _LONGEST_RETRY_AFTER:
            raise StoppedError(f"The model server asks to wait {fault.retry_after:.0f} s ({fault}). Run again later.")
        if now - self._failing_since > _OUTAGE_SECONDS and tries >= (2 if self._last_reply is None else 3):
            raise ServerDownError(f"The model server keeps failing ({fault}). Run again once it is back.")
        self._resume_at = max(self._resume_at, now + (fault.retry_after or 0))

    def pause_after(self, fault: TransientError, tries: int) -> float:
        if fault.retry_after is not None and tries <= 3:
            return 0
        outage = time.monotonic() - (self._failing_since or time.monotonic())
        return float(min(_LONGEST_PAUSE, max(0.25 * 2**tries, outage / 3)) * random.uniform(0.5, 1))

    def watch(self, seconds: float) -> None:
        """Give up on requests once all has been quiet for much longer than any reply has taken."""
        if self._probe and self._probe.done() and not self._probe.result() and self._last_reply is None:
            raise ServerDownError("The model server accepts connections but does not answer. Run again once it does.")
        for call in self._calls:
            call.silence += seconds
            usual = 5 * self._slowest * max(1, call.size / self._largest)
            if call.silence < max(_SILENT_SHARE_OF_TIMEOUT * self._settings.timeout, usual) * 2 ** min(
                call.earlier_silences, 4
            ):
                continue
            if self._last_reply is None:
                self._probe = self._probe or asyncio.create_task(call.provider.is_up())
            elif call.clock.when() is None:
                call.clock.reschedule(0)

    async def close(self) -> None:
        if self._probe:
            self._probe.cancel()
        for provider in self._providers.values():
            await provider.close()
