"""Counts and findings of one file while it is being written."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from catalog_pipeline.publish.chunks import Chunk
from catalog_pipeline.serving.served import Served
from catalog_pipeline.spool import Spool
from catalog_pipeline.store import publications
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.store.publications import Publication

_EXAMPLES = 50


def finding_rows(place: Place, served: Served) -> list[dict[str, Any]]:
    row = {"field_id": place.id, "text_id": place.text_id, "product": place.product, "name": place.name}
    row |= {"item": place.item, "category": place.category}
    row["state"] = "stale" if served.state == "stale" else "needs_review"
    return [row | finding._asdict() for finding in served.findings]


class Ledger:
    def __init__(self) -> None:
        self.withheld: set[str] = set()
        self._counts: Counter[tuple[str, str]] = Counter()
        self._findings = Spool[list[dict[str, Any]]]()
        self._weights: Counter[int] = Counter()
        self._missing: dict[str, None] = {}
        self._gaps = 0

    def add(self, chunk: Chunk, served: Sequence[Served]) -> None:
        places = chunk.places
        self._counts.update([(places[at].category, served[at].state) for at in chunk.firsts])
        rows: list[dict[str, Any]] = []
        affected: set[tuple[int, str]] = set()
        for at in [at for at in chunk.firsts if served[at].findings or served[at].needs]:
            place, one = places[at], served[at]
            self._gaps += bool(one.needs)
            if one.needs and len(self._missing) < _EXAMPLES:
                self._missing[place.product] = None
            affected.update((finding.issue, place.product) for finding in one.findings)
            rows += finding_rows(place, one)
        if rows:
            self._findings.add(rows)
            self._weights.update(issue for issue, _ in affected)

    def save(self, store: Store, feed: str, locale: str, stamp: int, purchases: int, file_mark: str) -> None:
        examples = json.dumps({"missing": list(self._missing), "withheld": sorted(self.withheld)[:_EXAMPLES]})
        last_purchase = purchases if self._gaps or self._weights else -1
        new = Publication(feed, locale, stamp, last_purchase, self._gaps, len(self.withheld), file_mark, examples)
        counts = {(name, state): count for (name, state), count in self._counts.items() if state != "idle"}
        publications.save(store, new, counts, self._weighed)

    def _weighed(self) -> Iterator[list[dict[str, Any]]]:
        for rows in self._findings.replay():
            yield [row | {"weight": self._weights[row["issue"]]} for row in rows]

    def close(self) -> None:
        self._findings.close()
