"""Translations that passed, and attempts that did not."""

import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec.json import encode
from sqlalchemy import Connection, bindparam, func, select

from catalog_pipeline.store import leases
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import attempt, spend, translation
from catalog_pipeline.text.keys import Ask


class Translation(NamedTuple):
    base: int
    id: int
    key: bytes
    revision: int
    ruleset: int
    """Stands for the checks that the output passed."""
    source: str
    output: str
    max_length: int
    rejections: int


class Attempt(NamedTuple):
    base: int
    id: int
    key: bytes
    revision: int
    ruleset: int
    fault: str
    """`check`, `refused` or `unreadable`."""
    output: str
    violations: str
    """JSON: a list of [check, message, text in the source, text in the output]."""
    forgiven: bool
    at: float


class Verdict(NamedTuple):
    """What became of one segment of a request. With no fault, it passed."""

    ask: Ask
    revision: int
    output: str
    fault: str = ""
    violations: Sequence[Sequence[str]] = ()


class Spend(NamedTuple):
    """One reply. Of the segments that it answered for the first time (`judged`), `failed` broke a check."""

    run: str
    locale: str
    generation_id: int
    model: str
    tokens_in: int
    tokens_out: int
    cache_read: int
    cache_write: int
    estimated_out: int
    cost: float | None
    segments: int
    judged: int
    failed: int
    mended: int


_VALUES: Any = bindparam("values", expanding=True)
_TRANSLATIONS = select(*(translation.c[name] for name in Translation._fields)).where(translation.c.base.in_(_VALUES))
_ATTEMPTS = select(*(attempt.c[name] for name in Attempt._fields)).where(attempt.c.base.in_(_VALUES))


class Known(NamedTuple):
    """By base, oldest first."""

    translations: dict[int, list[Translation]]
    attempts: dict[int, list[Attempt]]


def known(store: Store, bases: Collection[int]) -> Known:
    found = Known({}, {})
    # Attempts first: a reply that lands between the two reads then shows as passed, not as failed.
    if bases and store.read(select(attempt.c.id).limit(1)):
        for failed in sorted(map(Attempt._make, store.read_in(_ATTEMPTS, bases))):
            found.attempts.setdefault(failed.base, []).append(failed)
    for passed in sorted(map(Translation._make, store.read_in(_TRANSLATIONS, bases))):
        found.translations.setdefault(passed.base, []).append(passed)
    return found


def record_reply(
    store: Store, connection: Connection, cost: Spend, verdicts: Sequence[Verdict], ruleset: int, done: Sequence[bytes]
) -> None:
    """Store what a reply brought and cost, and give up the leases on the keys that are `done`."""
    at = time.time()
    passed, failed = [], []
    for ask, revision, output, fault, violations in verdicts:
        row = {"base": ask.base, "key": ask.key, "revision": revision, "generation_id": ask.generation.id}
        row |= {"source": ask.source, "locale": ask.locale, "output": output, "ruleset": ruleset, "at": at}
        if fault:
            failed.append(row | {"fault": fault, "violations": encode(violations).decode(), "forgiven": False})
        else:
            row |= {"kind": ask.kind, "source_locale": ask.source_locale, "terms": encode(ask.terms).decode()}
            passed.append(row | {"max_length": ask.max_length, "note": ask.note, "rejections": ask.rejections})
    if passed:
        connection.execute(store.insert(translation).on_conflict_do_nothing(), passed)
    if failed:
        connection.execute(attempt.insert(), failed)
    connection.execute(spend.insert(), cost._asdict() | {"at": at})
    leases.release_in(connection, done)


def forgive_attempts(store: Store, locales: Collection[str]) -> None:
    """The failures stay on record, but no longer count towards giving up."""
    store.execute(attempt.update().where(attempt.c.locale.in_(locales), ~attempt.c.forgiven).values(forgiven=True))


def forgive_unreadable(store: Store, locales: Collection[str], generation_id: int) -> int:
    ours = (attempt.c.locale.in_(locales), attempt.c.generation_id == generation_id, attempt.c.fault == "unreadable")
    update = attempt.update().where(*ours, ~attempt.c.forgiven).values(forgiven=True)
    return store.write(lambda connection: connection.execute(update).rowcount)


def purchases(store: Store) -> int:
    """A number that changes whenever a reply is stored or failures are forgiven."""
    replies = select(func.count()).select_from(spend).scalar_subquery()
    forgiven = select(func.count()).where(attempt.c.forgiven).scalar_subquery()
    return int(store.read(select(replies + forgiven))[0][0])
