"""Brings the counts and the queue up to date with new decisions, without writing any file."""

from collections import Counter
from collections.abc import Collection

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.publish.ledger import finding_rows
from catalog_pipeline.publish.products import serve_products
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import findings
from catalog_pipeline.store.database import batches


def recount(catalog: Catalog, locale: str, products: Collection[str], since: int, feed: str | None = None) -> None:
    """The counts know the decisions up to the id `since`. The caller holds the review lock."""
    slices = catalog.slices([locale])
    before, after = Resolver(catalog, locale, slices, until=since), Resolver(catalog, locale, slices)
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
