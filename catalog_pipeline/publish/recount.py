"""Brings the counts and the queue up to date with new decisions, without writing any file."""

import re
from collections import Counter

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.hashing import number
from catalog_pipeline.publish.ledger import finding_rows
from catalog_pipeline.publish.products import serve_products
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import findings, reviews
from catalog_pipeline.store.database import batches
from catalog_pipeline.text.markers import MARKER


def recount(catalog: Catalog, locale: str, since: int, feed: str | None = None) -> None:
    """The counts know the decisions up to the id `since`. The caller holds the review lock."""
    if not (products := _touched_products(catalog, locale, since)):
        return
    slices = catalog.slices([locale])
    # A correction outdates every stored rendering, and these few are not worth storing under the old state.
    before, after = (Resolver(catalog, locale, slices, in_detail=True, until=until) for until in (since, None))
    for batch in batches(products):
        texts = Texts(catalog.store)
        old, new = (serve_products(catalog, resolver, batch, texts) for resolver in (before, after))
        moves: Counter[findings.Move] = Counter()
        ids, rows = [], []
        for place, _, served, _ in new.values():
            if feed in (None, place.feed) and place.id in old:
                ids.append(place.id)
                rows += [row | {"feed": place.feed} for row in finding_rows(place, served)]
                if (state := old[place.id].served.state) != served.state:
                    moves[findings.Move(place.feed, place.category, state, served.state)] += 1
        findings.revise(catalog.store, locale, ids, rows, moves)


def _touched_products(catalog: Catalog, locale: str, since: int) -> set[str]:
    store = catalog.store
    products = reviews.products_decided(store, locale, since)
    for code in filter(None, (locale, catalog.settings.reuse.get(locale))):
        for row in reviews.correction_history(store, code, since):
            products.add(row.product)
            if row.action == "undo":
                # While the correction stood, no finding led to the products that hold the segment.
                products |= findings.products_with_words(store, re.findall(r"\w+", MARKER.sub(" ", row.source)))
            else:
                products |= findings.products_with_issue(store, locale, number(row.source, row.kind))
    return products
