"""Whole texts, assembled and checked, so that a daily run only looks them up."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, Text, bindparam, cast, func, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import edition, rendering

_OUTPUTS = select(rendering.c.text_id, rendering.c.output).where(
    rendering.c.edition_id == bindparam("edition"), rendering.c.text_id.in_(bindparam("values", expanding=True))
)


class Edition(NamedTuple):
    """A locale and generation under one state of the glossary, the checks and the corrections: the `stamp`."""

    id: int
    locale: str
    generation_id: int
    stamp: int


def rendered_ids(store: Store, edition_id: int) -> set[int]:
    """As one string, which is several times quicker to fetch than a row for each."""
    listed = func.aggregate_strings(cast(rendering.c.text_id, Text), ",")
    ids = store.read(select(listed).where(rendering.c.edition_id == edition_id))[0][0]
    return set(map(int, ids.split(","))) if ids else set()


def outputs(store: Store, edition_id: int, text_ids: Collection[int]) -> dict[int, str]:
    return dict(store.read_in(_OUTPUTS, sorted(text_ids), edition=edition_id))


def save(store: Store, of: Edition, texts: Mapping[int, str]) -> None:
    rows = [{"edition_id": of.id, "text_id": text_id, "output": texts[text_id]} for text_id in sorted(texts)]

    def insert(connection: Connection) -> None:
        connection.execute(store.insert(edition).on_conflict_do_nothing(), of._asdict())
        connection.execute(store.insert(rendering).on_conflict_do_nothing(), rows)

    if rows:
        store.write(insert)


def drop_outdated(store: Store, locale: str, stamp: int) -> None:
    outdated = select(edition.c.id).where(edition.c.locale == locale, edition.c.stamp != stamp)

    def drop(connection: Connection) -> None:
        ids = connection.scalars(outdated).all()
        connection.execute(rendering.delete().where(rendering.c.edition_id.in_(ids)))
        connection.execute(edition.delete().where(edition.c.id.in_(ids)))

    if store.read(outdated):
        store.write(drop)
