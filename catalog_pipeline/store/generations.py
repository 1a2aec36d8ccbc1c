"""Prompts, generations, and the generations that each slice has been on."""

import time
from collections.abc import Iterable

from sqlalchemy import exists, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import generation, prompt, slice_, spend
from catalog_pipeline.text.keys import Generation

Slice = tuple[str, str]
"""(locale, category)"""


def prompts(store: Store) -> dict[str, str]:
    return dict(store.read(select(prompt.c.version, prompt.c.text)))


def save_prompt(store: Store, version: str, text: str) -> None:
    statement = store.insert(prompt).values(version=version, text=text, at=time.time())
    store.execute(statement.on_conflict_do_update(index_elements=["version"], set_={"text": text}))


def prompt_was_paid_for(store: Store, version: str) -> bool:
    users = select(generation.c.id).where(generation.c.prompt_version == version)
    return bool(store.read(select(exists().where(spend.c.generation_id.in_(users))))[0][0])


def generations(store: Store) -> dict[int, Generation]:
    return {row[0]: Generation(*row[1:]) for row in store.read(select(generation))}


def save_generation(store: Store, one: Generation) -> None:
    row = {column.name: getattr(one, column.name) for column in generation.c}
    store.execute(store.insert(generation).on_conflict_do_nothing(), [row])


def productive_generations(store: Store) -> set[int]:
    """Those of which at least one translation has passed."""
    return {
        row[0]
        for row in store.read(
            select(spend.c.generation_id).where(spend.c.judged + spend.c.mended > spend.c.failed).distinct()
        )
    }


def slice_histories(store: Store) -> dict[Slice, list[Generation]]:
    """Oldest first, so the last is the one being served."""
    rows = store.read(select(slice_.c.locale, slice_.c.category, slice_.c.generation_id).order_by(slice_.c.id))
    known = generations(store)
    histories: dict[Slice, list[Generation]] = {}
    for locale, category, generation_id in rows:
        histories.setdefault((locale, category), []).append(known[generation_id])
    return histories


def move_slices(store: Store, slices: Iterable[Slice], target: Generation) -> None:
    at = time.time()
    rows = [{"locale": locale, "category": name, "generation_id": target.id, "at": at} for locale, name in slices]

    if rows:
        save_generation(store, target)
        store.execute(slice_.insert(), rows)
