"""One feed in one locale: what goes into its file."""

from array import array
from collections.abc import Sequence

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.feeds.model import Writer
from catalog_pipeline.files import file_mark
from catalog_pipeline.hashing import number
from catalog_pipeline.publish.chunks import Chunk
from catalog_pipeline.publish.holding import Holding
from catalog_pipeline.publish.ledger import Ledger
from catalog_pipeline.publish.wordings import ROUND_TRIP_FORMATS, own_wordings
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.served import IDLE, Served
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store.feeds import StoredFeed
from catalog_pipeline.store.publications import Publication


class Output:
    def __init__(self, catalog: Catalog, feed: StoredFeed, resolver: Resolver) -> None:
        self.resolver = resolver
        self.locale = resolver.locale
        self.path = catalog.project.folder(catalog.settings.storage.out) / self.locale / feed.name
        self.holding = Holding(catalog.settings, resolver)
        editions = {one: resolver.edition(one).id for one in set(resolver.generations.values())}
        slices = [(name, editions[one]) for name, one in resolver.generations.items()]
        self.stamp = number(feed.version, slices, resolver.decisions, self.holding.stamp)
        self._held_products: set[str] = set()
        self._comes_back = feed.format in ROUND_TRIP_FORMATS
        self.wordings = array("q")

    def is_current(self, last: Publication | None, purchases: int) -> bool:
        if last is None or last.stamp != self.stamp or last.last_purchase not in (-1, purchases):
            return False
        return last.file_mark == file_mark(self.path)

    def _served(self, chunk: Chunk, texts: Texts) -> list[Served]:
        served = self.holding.apply(chunk.places, self.resolver.resolve(chunk.places, texts))
        self.holding.keep_distinct(chunk.distinct, chunk.places, chunk.sources, served)
        return served

    def find_held_products(self, chunk: Chunk, texts: Texts) -> None:
        """A pass of its own, since a product's rows may lie far apart."""
        for place, one in zip(chunk.places, self._served(chunk, texts), strict=True):
            if not one.whole and self.holding.rule_for(place.kind).hold == "product":
                self._held_products.add(place.product)

    def write(self, chunk: Chunk, texts: Texts, writer: Writer, ledger: Ledger) -> None:
        served = self._served(chunk, texts)
        ledger.add(chunk, served)
        if self._comes_back:
            self.wordings.extend(own_wordings(chunk, served))
        cells: Sequence[str | None] = [
            source if one is IDLE else one.text for one, source in zip(served, chunk.sources, strict=True)
        ]
        start, held = 0, self._held_products
        for record in chunk.records:
            end = start + len(record.fields)
            is_held = held and any(field.product in held for field in record.fields)
            if is_held or not writer.write(record, cells[start:end]):
                ledger.withheld.update(field.product for field in record.fields)
            start = end
