"""Fields drawn at random for a person to read. One is in the queue until it is decided or its source changes."""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, literal, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import field, finding, review, sample, text

CHECK = "sample"
REASON = "Drawn at random. It passed the checks; does it say what the source says?"
_undo = review.alias()
_DECIDES_SAMPLE = (
    (review.c.locale == sample.c.locale)
    & (review.c.scope == "field")
    & (review.c.product == sample.c.product)
    & (review.c.field_id == sample.c.field_id)
    & (review.c.fingerprint == sample.c.fingerprint)
    & (review.c.action != "undo")
    & ~exists()
    .where(_undo.c.locale == review.c.locale, _undo.c.scope == "field", _undo.c.product == review.c.product)
    .where(_undo.c.undoes == review.c.id)
)


class Sample(NamedTuple):
    locale: str
    product: str
    field_id: int
    fingerprint: str
    generation_id: int
    output: str


class Verdict(NamedTuple):
    """A person's decision on a sample."""

    sample: Sample
    action: str
    text: str | None
    served: str | None
    generation_id: int | None


_SAMPLE = [sample.c[name] for name in Sample._fields]


def shuffled_fields(store: Store, locale: str) -> list[int]:
    """Every field with something to translate that has not been drawn for today's source."""
    drawn = (sample.c.field_id == field.c.id, sample.c.locale == locale, sample.c.fingerprint == text.c.fingerprint)
    query = select(field.c.id).join(text, text.c.id == field.c.text_id)
    query = query.where(text.c.segments > 0, ~exists().where(*drawn)).order_by(func.random())
    return store.look(lambda connection: list(connection.scalars(query)))


def add(store: Store, locale: str, drawn: Sequence[Sample]) -> None:
    def insert(connection: Connection) -> None:
        connection.execute(sample.insert().values(at=time.time()), [one._asdict() for one in drawn])
        connection.execute(finding.delete().where(finding.c.locale == locale, finding.c.check == CHECK))
        queue_in(connection, locale)

    if drawn:
        store.write(insert)


def queue_in(connection: Connection, locale: str, *fields: ColumnElement[bool]) -> None:
    """Add a finding for each open sample among these fields."""
    values = {name: field.c[name] for name in ("feed", "product", "name", "item", "category", "text_id")}
    values |= {"locale": sample.c.locale, "output": sample.c.output, "field_id": field.c.id, "issue": sample.c.id}
    fixed = {"state": CHECK, "check": CHECK, "violations": json.dumps([[CHECK, REASON, "", ""]]), "weight": 1}
    query = select(*values.values(), *map(literal, fixed.values())).select_from(
        sample.join(field, field.c.id == sample.c.field_id).join(text, text.c.id == field.c.text_id)
    )
    query = query.where(sample.c.locale == locale, sample.c.fingerprint == text.c.fingerprint, *fields)
    connection.execute(finding.insert().from_select([*values, *fixed], query.where(~exists().where(_DECIDES_SAMPLE))))


def drawn(store: Store) -> list[Sample]:
    return list(map(Sample._make, store.read(select(*_SAMPLE))))


def verdicts(store: Store) -> list[Verdict]:
    """Oldest first."""
    decided = (review.c.action, review.c.text, review.c.served, review.c.generation_id)
    # As an outer join, so that the database starts from the few samples and not from every decision.
    joined = sample.outerjoin(review, _DECIDES_SAMPLE & ~review.c.imported)
    rows = store.read(select(*_SAMPLE, *decided).select_from(joined).order_by(review.c.id))
    return [Verdict(Sample(*row[: len(_SAMPLE)]), *row[len(_SAMPLE) :]) for row in rows if row.action]
