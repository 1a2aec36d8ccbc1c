"""Sends packs concurrently, under leases and the cap, and commits each reply as it arrives."""

import asyncio
import time
from collections import deque
from collections.abc import Collection, Coroutine
from dataclasses import replace
from typing import Any, NamedTuple

from catalog_pipeline.errors import CatalogError, StoppedError
from catalog_pipeline.serving.standing import Standing
from catalog_pipeline.store import leases, translations
from catalog_pipeline.store.leases import Worker
from catalog_pipeline.translation.budget import Allowance, Reservation
from catalog_pipeline.translation.line import Line, ServerDownError
from catalog_pipeline.translation.packing import Pack, pack, split
from catalog_pipeline.translation.providers.base import Reply, Request, TransientError, UnaskableError, Usage
from catalog_pipeline.translation.purchase import STARVED, Purchase
from catalog_pipeline.translation.request import input_tokens, output_tokens

_TICK = 0.25
_TRIES_BEFORE_BLAME = 3
_MOST_TRIES = 10
_STARVED_IN_A_ROW = 8
_USELESS_IN_A_ROW = 500


class _Order(NamedTuple):
    needs: Pack
    leased: bool = False
    depth: int = 0
    """How often it has been split."""


def buy(purchase: Purchase, needs: Collection[Standing]) -> None:
    """Settle each need or leave it a gap. On a stop, replies in flight are still stored before it is raised."""
    with Worker(purchase.catalog.store) as worker:
        asyncio.run(_Buyer(purchase, worker).run(needs))


class _Buyer:
    def __init__(self, purchase: Purchase, worker: Worker) -> None:
        self._purchase, self._worker = purchase, worker
        self._catalog = purchase.catalog
        self._settings = self._catalog.settings.model
        self._allowance = Allowance(self._catalog, purchase.cap, purchase.terms.run)
        self._line = Line(self._catalog)
        self._queue: deque[_Order] = deque()
        self._with_others: Pack = []
        self._sent: set[bytes] = set()
        self._unaskable: set[int] = set()
        self._unsent: set[asyncio.Task[object]] = set()
        self._reserved = self._starved = self._useless = 0
        self._settled = asyncio.Condition()
        self._stop: CatalogError | None = None

    async def run(self, needs: Collection[Standing]) -> None:
        self._enqueue(needs)
        tasks: set[asyncio.Task[None]] = set()
        ticked, warming = time.monotonic(), self._purchase.warm_up(needs)
        try:
            while tasks or (not self._stop and (self._queue or self._with_others)):
                if not tasks and not self._queue:
                    await self._wait_for_others()
                while self._queue and not self._stop and len(tasks) < self._settings.concurrency:
                    tasks.add(asyncio.create_task(self._attend(self._queue.popleft())))
                if tasks:
                    done, tasks = await asyncio.wait(tasks, timeout=_TICK, return_when=asyncio.FIRST_COMPLETED)
                    for task in done:
                        self._reap(task)
                    if not done:
                        next(warming, None)
                # Time in which this process was busy is not the server's silence.
                self._line.watch(min(time.monotonic() - ticked, 2 * _TICK))
                ticked = time.monotonic()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._line.close()
            self._purchase.bill.segments += len(self._sent)
        if self._stop:
            raise self._stop

    def _enqueue(self, needs: Collection[Standing]) -> None:
        self._queue.extend(map(_Order, pack(needs, self._settings, self._settings.concurrency)))

    def _reap(self, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if isinstance(error, CatalogError) and not isinstance(error, ServerDownError):
            self._stop = self._stop or error
            for waiting in self._unsent:
                waiting.cancel()
        elif error:
            raise self._stop or error

    async def _wait_for_others(self) -> None:
        await asyncio.sleep(_TICK)
        self._worker.clear_dead_workers()
        waiting, self._with_others = self._with_others, []
        holders = leases.holders(self._catalog.store, [need.ask.key for need in waiting])
        free = self._purchase.still_open(need for need in waiting if need.ask.key not in holders)
        self._with_others = [need for need in waiting if leases.is_process(holders.get(need.ask.key))]
        self._purchase.terms.progress(len(waiting) - len(free) - len(self._with_others), 0)
        self._enqueue(free)

    def _lease(self, needs: Pack) -> Pack:
        ours = self._worker.claim([need.ask.key for need in needs])
        self._with_others += [need for need in needs if need.ask.key not in ours]
        fresh = self._purchase.still_open(need for need in needs if need.ask.key in ours)
        self._let_go(ours - {need.ask.key for need in fresh})
        return fresh

    def _let_go(self, keys: Collection[bytes]) -> None:
        self._worker.release(keys)
        self._purchase.terms.progress(len(keys), 0)

    def _leave_gap(self, needs: Pack, cause: str) -> None:
        self._purchase.gap_causes[cause] = None
        self._let_go([need.ask.key for need in needs])

    def _requeue(self, order: _Order, packs: list[Pack], *, deeper: bool) -> None:
        """At the front, so that leases are short and a stop leaves little half done."""
        self._queue.extendleft(_Order(needs, True, order.depth + deeper) for needs in reversed(packs) if needs)

    async def _attend(self, order: _Order) -> None:
        if not order.leased:
            order = order._replace(needs=self._lease(order.needs), leased=True)
        if not order.needs:
            return None
        generation = order.needs[0].ask.generation
        try:
            if generation.id not in self._unaskable:
                return await self._send(order)
        except UnaskableError as error:
            if generation == self._catalog.generation:
                raise
            self._unaskable.add(generation.id)
            cause = f"{generation} can no longer be asked. {error} Or move its slices with `catalog-pipeline backfill`."
            self._purchase.gap_causes[cause] = None
        return self._let_go([need.ask.key for need in order.needs])

    async def _send(self, order: _Order) -> None:
        needs, provider = order.needs, order.needs[0].ask.generation.provider
        self._line.provider(provider)
        request = self._purchase.request_for(needs)
        measured = self._allowance.is_capped or self._line.is_rationed
        estimate = Usage(input_tokens(request), output_tokens(needs)) if measured else Usage()
        for tries in range(_MOST_TRIES):
            if (reserved := await self._prepare(needs, estimate)) is None:
                return self._requeue(order, split(needs, 0), deeper=False)
            try:
                reply = await self._line.ask(provider, replace(request, max_output=reserved.max_output), tries)
                return self._take(order, request, reply, reserved)
            except TransientError as fault:
                # A request that got no answer may still be billed, so what was set aside for it stays spent.
                if not fault.may_be_billed:
                    self._allowance.settle(reserved, Usage(), 0)
                last_fault = fault
            finally:
                await self._release_waiters()
            if last_fault.blames_request and tries + 1 >= _TRIES_BEFORE_BLAME and len(needs) > 1:
                return self._requeue(order, split(needs, order.depth), deeper=True)
            if last_fault.blames_request and tries + 1 >= 2 * _TRIES_BEFORE_BLAME:
                break
            await self._unless_stopped(asyncio.sleep(self._line.pause_after(last_fault, tries)))
        return self._leave_gap(needs, f"The model server failed on some requests ({last_fault}).")

    async def _unless_stopped(self, waiting: Coroutine[Any, Any, object]) -> None:
        """A stop cancels the tasks that have nothing in flight."""
        task = asyncio.current_task()
        if self._stop or task is None:
            waiting.close()
            raise asyncio.CancelledError
        self._unsent.add(task)
        try:
            await waiting
        finally:
            self._unsent.discard(task)

    async def _prepare(self, needs: Pack, estimate: Usage) -> Reservation | None:
        """Wait for a turn and for room under the cap. None if only a smaller pack could fit."""
        await self._unless_stopped(self._line.wait_for_turn(estimate.tokens_in + estimate.tokens_out))
        generation = needs[0].ask.generation
        while (reserved := self._allowance.reserve(generation, estimate, tight=False)) is None and self._reserved:
            await self._unless_stopped(self._next_settlement())
        reserved = reserved or self._allowance.reserve(generation, estimate, tight=True)
        if reserved is None and len(needs) == 1:
            raise self._allowance.reached()
        self._reserved += reserved is not None
        return reserved

    async def _next_settlement(self) -> None:
        async with self._settled:
            await self._settled.wait()

    async def _release_waiters(self) -> None:
        self._reserved -= 1
        async with self._settled:
            self._settled.notify_all()

    def _take(self, order: _Order, request: Request, reply: Reply, reserved: Reservation) -> None:
        store, needs = self._catalog.store, order.needs
        judgement, spend = self._purchase.assess(needs, request, reply)
        keys = {need.ask.key for need in needs}
        done = list(keys - {need.ask.key for need in judgement.again})
        ruleset = self._purchase.checker.ruleset
        store.write(lambda on: translations.record_reply(store, on, spend, judgement.verdicts, ruleset, done))
        self._allowance.settle(reserved, Usage(spend.tokens_in, spend.tokens_out), spend.cost)
        self._sent |= keys
        self._purchase.terms.progress(len(done), 0)
        again = split(judgement.again, order.depth) if judgement.split else [judgement.again]
        self._requeue(order, again, deeper=judgement.split)
        self._starved = self._starved + (len(needs) == 1) if judgement.starved else 0
        useful = judgement.judged or judgement.mended or reply.finish == "refused"
        self._useless = 0 if useful else self._useless + 1
        if self._starved >= _STARVED_IN_A_ROW:
            raise StoppedError(STARVED)
        if self._useless >= _USELESS_IN_A_ROW:
            raise StoppedError(f"{self._useless} replies in a row could not be read. Choose a more capable model.")
