"""Totals of what was spent and what failed."""

import json
from collections import Counter
from typing import NamedTuple

from sqlalchemy import exists, func, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import attempt, spend, translation


class Total(NamedTuple):
    locale: str
    generation_id: int
    requests: int
    tokens_in: int
    tokens_out: int
    judged: int
    failed: int
    mended: int
    cost: float | None
    """None if any request's price was unknown."""


def totals(store: Store) -> list[Total]:
    groups = (spend.c.locale, spend.c.generation_id)
    sums = [func.sum(spend.c[name]) for name in Total._fields[3:]]
    rows = store.read(select(*groups, func.count(), *sums, func.count(spend.c.cost)).group_by(*groups))
    return [Total._make([row[0], *map(int, row[1:-2]), row[-2] if row[-1] == row[2] else None]) for row in rows]


def output_ratios(store: Store) -> dict[tuple[str, int], tuple[int, int]]:
    """Output tokens billed and estimated, by locale and generation, for replies that could be read."""
    groups = (spend.c.locale, spend.c.generation_id)
    query = select(*groups, func.sum(spend.c.tokens_out), func.sum(spend.c.estimated_out)).where(spend.c.judged > 0)
    return {(row[0], row[1]): (int(row[2]), int(row[3])) for row in store.read(query.group_by(*groups))}


def failures(store: Store) -> tuple[Counter[tuple[str, int, str]], Counter[tuple[str, int, str]]]:
    """Segments whose first reply broke a check, and those of them that passed later, by (locale, generation, check)."""
    first = select(func.min(attempt.c.id)).where(attempt.c.fault == "check").group_by(attempt.c.key, attempt.c.revision)
    passed = exists().where(*(translation.c[name] == attempt.c[name] for name in ("base", "key", "revision")))
    query = select(attempt.c.locale, attempt.c.generation_id, attempt.c.violations, passed)
    failed: Counter[tuple[str, int, str]] = Counter()
    mended: Counter[tuple[str, int, str]] = Counter()
    for locale, generation_id, violations, was_mended in store.read(query.where(attempt.c.id.in_(first))):
        for check in {violation[0] for violation in json.loads(violations)}:
            failed[locale, generation_id, check] += 1
            mended[locale, generation_id, check] += was_mended
    return failed, mended
