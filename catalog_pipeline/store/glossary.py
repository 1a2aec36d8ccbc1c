"""The glossary's history: a row for each entry that was added, changed or removed."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import glossary


class Revision(NamedTuple):
    term: str
    locale: str
    kind: str
    brand: str
    translation: str
    change: str
    at: float


def history(store: Store) -> list[Revision]:
    query = select(*(glossary.c[name] for name in Revision._fields)).order_by(glossary.c.id)
    return list(map(Revision._make, store.read(query)))


def record(store: Store, entries: Mapping[tuple[str, str, str, str], str]) -> None:
    """Log how these translations, by (term, locale, kind, brand), differ from the last ones recorded."""
    latest = {revision[:4]: revision for revision in history(store)}
    current = {scope: revision.translation for scope, revision in latest.items() if revision.change != "removed"}
    changes = [
        (*scope, translation, "changed" if scope in current else "added")
        for scope, translation in entries.items()
        if current.get(scope) != translation
    ]
    changes += [(*scope, translation, "removed") for scope, translation in current.items() if scope not in entries]
    at = time.time()
    store.execute(glossary.insert(), [Revision._make([*change, at])._asdict() for change in changes])
