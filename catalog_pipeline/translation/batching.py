"""Buys through the Batch API, with the same requests, checks and retry as a direct run."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from uuid import uuid4

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import CatalogError, StoppedError
from catalog_pipeline.serving.standing import Standing, standing_of
from catalog_pipeline.store import batches, generations, limits, translations
from catalog_pipeline.store.batches import Batch, Line
from catalog_pipeline.store.leases import Worker
from catalog_pipeline.store.locks import locked
from catalog_pipeline.text.keys import Ask, Generation
from catalog_pipeline.translation.budget import Allowance
from catalog_pipeline.translation.packing import Pack, pack, split
from catalog_pipeline.translation.providers.base import Reply, Usage
from catalog_pipeline.translation.providers.batch import BatchService, Finished
from catalog_pipeline.translation.purchase import Purchase
from catalog_pipeline.translation.request import input_tokens, output_tokens

# Well under the service's limits of 50,000 requests and 200 MB for a file.
_MOST_LINES = 20_000
_MOST_BYTES = 100_000_000
_SPLIT_DEPTH = 2
"""Straight into eighths, as each round may take a day."""


def submit(purchase: Purchase, packs: Sequence[Pack], scope: str | None = None) -> None:
    """Leaves out segments that another worker or batch holds."""
    if not packs:
        return
    catalog = purchase.catalog
    with closing(BatchService(catalog.settings.model)) as service, Worker(catalog.store) as worker:
        for generation, group in groupby(sorted(packs, key=lambda p: p[0].ask.generation.id), _generation_of):
            waiting = deque(group)
            while waiting:
                _submit_file(purchase, service, worker, generation, waiting, scope or purchase.terms.run)


def _generation_of(needs: Pack) -> Generation:
    return needs[0].ask.generation


def _submit_file(
    purchase: Purchase, service: BatchService, worker: Worker, generation: Generation, waiting: deque[Pack], scope: str
) -> None:
    store, allowance = purchase.catalog.store, Allowance(purchase.catalog, purchase.cap, scope, batch=True)
    content, lines, keys, capped = bytearray(), list[Line](), set[bytes](), False
    while waiting and not capped and len(lines) < _MOST_LINES and len(content) < _MOST_BYTES:
        ours = worker.claim([need.ask.key for need in waiting[0]])
        if not (needs := purchase.still_open(need for need in waiting.popleft() if need.ask.key in ours)):
            continue
        request = purchase.request_for(needs)
        if reserved := allowance.reserve_any(generation, Usage(input_tokens(request), output_tokens(needs))):
            lines.append(Line(str(len(lines)), _written(needs), reserved.tokens, reserved.cost))
            content += service.line(lines[-1].name, replace(request, max_output=reserved.max_output))
            keys.update(need.ask.key for need in needs)
        elif len(needs) > 1:
            waiting.extendleft(split(needs, 0))
        else:
            capped = True
    if lines:
        name = uuid4().hex
        file_id = service.upload(name, bytes(content))
        # Recorded before it is started, so that a kill in between leaves a trace to look for.
        with locked(store, "batches"):
            batches.save(store, Batch(name, scope, generation.id, file_id), lines, keys)
            try:
                batches.confirm(store, name, service.start(file_id))
            except CatalogError as refusal:
                if not isinstance(refusal, StoppedError):
                    batches.remove(store, name)
                raise
        purchase.bill.segments += len(keys - purchase.submitted)
        purchase.submitted |= keys
    if capped:
        raise allowance.reached()


def any_finished(catalog: Catalog) -> bool:
    with closing(BatchService(catalog.settings.model)) as service:
        return any(not one.remote_id or service.finished(one.remote_id) for one in batches.pending(catalog.store))


def collect(purchase: Purchase) -> None:
    """Store the results of finished batches and submit their retries."""
    store = purchase.catalog.store
    retries: list[tuple[str, list[Pack]]] = []
    with closing(BatchService(purchase.catalog.settings.model)) as service, locked(store, "batches"):
        for batch in batches.pending(store):
            if (remote_id := batch.remote_id or service.find(batch.file_id)) is None:
                batches.remove(store, batch.name)
                continue
            if not batch.remote_id:
                batches.confirm(store, batch.name, remote_id)
            if finished := service.finished(remote_id):
                retries.append((batch.run, _store_results(purchase, service, batch, finished)))
    for scope, packs in retries if purchase.in_batches else ():
        submit(purchase, packs, scope)


def _store_results(purchase: Purchase, service: BatchService, batch: Batch, finished: Finished) -> list[Pack]:
    store = purchase.catalog.store
    generation, lines = generations.generations(store)[batch.generation_id], batches.lines_of(store, batch.name)
    parts: list[Pack] = []
    again: Pack = []
    cause = "no result came"
    for name, reply in (result for file in finished.files for result in service.results(file)):
        if isinstance(reply, str):
            cause = reply
        elif line := lines.pop(name, None):
            needs, is_split = _store_reply(purchase, batch, line, _read(purchase, line, generation), reply)
            parts += split(needs, _SPLIT_DEPTH) if is_split else []
            again += [] if is_split else needs
    if lines:
        purchase.gap_causes[f"{finished.summary}, with {len(lines):,} requests unanswered: {cause}. Run again."] = None
        unused = [(line.reserved_tokens, line.reserved_cost) for line in lines.values()]
        limits.adjust(store, batch.run, -sum(tokens for tokens, _ in unused), -sum(cost for _, cost in unused))
    batches.remove(store, batch.name)
    return parts + pack(again, purchase.catalog.settings.model, slots=1)


def _store_reply(purchase: Purchase, batch: Batch, line: Line, needs: Pack, reply: Reply) -> tuple[Pack, bool]:
    store = purchase.catalog.store
    judgement, spend = purchase.assess(needs, purchase.request_for(needs), reply, batch=True)
    spend = spend._replace(run=batch.run)

    batches.record_reply(store, batch.name, line.name, spend, judgement.verdicts, purchase.checker.ruleset)
    if line.reserved_tokens:
        tokens = spend.tokens_in + spend.tokens_out - line.reserved_tokens
        limits.adjust(store, batch.run, tokens, (spend.cost or 0) - line.reserved_cost)
    return judgement.again, judgement.split


def _written(needs: Pack) -> str:
    names = ("source", "kind", "source_locale", "locale", "terms", "max_length", "note", "rejections")
    return json.dumps([[need.tokens, {name: getattr(need.ask, name) for name in names}] for need in needs])


def _read(purchase: Purchase, line: Line, generation: Generation) -> list[Standing]:
    listed = json.loads(line.asks)
    asks = [Ask(generation=generation, **one | {"terms": tuple(map(tuple, one["terms"]))}) for _, one in listed]
    known = translations.known(purchase.catalog.store, {ask.base for ask in asks})
    needs = [standing_of(ask, known, purchase.checker) for ask in asks]
    return [replace(need, tokens=tokens) for need, (tokens, _) in zip(needs, listed, strict=True)]
