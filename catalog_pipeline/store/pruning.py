"""Removes what was bought in a generation. Decisions, spend, prompts and the generation's name stay."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection, func, select

from catalog_pipeline.store import leases, tables
from catalog_pipeline.store.database import Store


def translation_counts(store: Store) -> dict[int, Counter[str]]:
    """By generation and locale."""
    groups = (tables.translation.c.generation_id, tables.translation.c.locale)
    counts: dict[int, Counter[str]] = {}
    for generation_id, locale, rows in store.read(select(*groups, func.count()).group_by(*groups)):
        counts.setdefault(generation_id, Counter())[locale] = rows
    return counts


def being_bought(store: Store) -> dict[int, str]:
    """By generation, what is buying it."""
    leases.clear_dead_workers(store)
    buyers = {"a running backfill": tables.worker, "a submitted batch": tables.batch}
    return {row[0]: buyer for buyer, table in buyers.items() for row in store.read(select(table.c.generation_id))}


def remove_generations(store: Store, ids: Collection[int]) -> None:
    """They also leave the slices' histories, so that going back to one is a backfill, not a free rollback."""

    def remove(connection: Connection) -> None:
        editions = select(tables.edition.c.id).where(tables.edition.c.generation_id.in_(ids))
        connection.execute(tables.rendering.delete().where(tables.rendering.c.edition_id.in_(editions)))
        for table in (tables.edition, tables.translation, tables.attempt, tables.slice_, tables.awaited_move):
            connection.execute(table.delete().where(table.c.generation_id.in_(ids)))

    store.write(remove)
