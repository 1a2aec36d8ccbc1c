"""Compares a snapshot with the fields in the store, and applies the difference."""

import re
from contextlib import closing
from typing import Any

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds.model import Feed, Field
from catalog_pipeline.hashing import digest
from catalog_pipeline.ingest.fields import Speller, field_id, parse
from catalog_pipeline.spool import Spool
from catalog_pipeline.store import feeds
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.feeds import Change, StoredFeed
from catalog_pipeline.text.normalization import fingerprint, layout_digest

_DOCUMENT = re.compile(r"\.(xml|rss|atom|jsonl?|ndjson)(\.gz)?$", re.IGNORECASE)
_SUPPLIER_FORMATS = ("table", "json")
"""In the others, the platform says what identifies a product."""
_BATCH = 5000
_ID_CHARACTERS = 500


def _state(spelling: int, category: str, name: str, item: str) -> int:
    return hash((spelling, category, name, item))


def apply_snapshot(store: Store, new: StoredFeed, feed: Feed) -> int:
    """Returns how many fields were added, changed or removed. Raises FeedError before changing anything."""
    with closing(Spool[Change]()) as spool:
        difference = _Difference(store, new, feed, spool)
        records = 0
        for record in feed.records():
            records += 1
            for field in record.fields:
                difference.add(field, record.row)
        difference.flush()
        if not difference.products and (new.previous_products or not records):
            raise FeedError(
                f"{new.name} holds no products with text, so what was last published stays. "
                "Upload the whole feed again, or delete the file to withdraw it."
            )
        new = new._replace(format=feed.format, products=len(difference.products))
        feeds.replace_feed(store, new, spool.replay, list(difference.unseen))
        return difference.changed + len(difference.unseen)


class _Difference:
    def __init__(self, store: Store, new: StoredFeed, feed: Feed, spool: Spool[Change]) -> None:
        self._store, self._new, self._feed, self._spool = store, new, feed, spool
        self._spell = Speller(new)
        self._unit = "line" if _DOCUMENT.search(new.name) else "row"
        self._text_ids = feeds.spellings(store, new.name)
        self._seen: dict[int, int] = {}
        self._firsts: dict[int, tuple[int, int]] = {}
        self._batch = Change([], [])
        self._digests: dict[int, bytes] = {}
        self.unseen = feeds.field_states(store, new.name, _state)
        self.products: set[str] = set()
        self.changed = 0

    def add(self, field: Field, row: int) -> None:
        identity = field_id(self._new.name, field)
        if identity in self._seen:
            if self._seen[identity] != hash(field.source):
                self._require_same_text(identity, field, row)
            return
        self._seen[identity] = hash(field.source)
        self.products.add(field.product)
        spelling = self._spell(field)
        if self.unseen.pop(identity, None) == _state(spelling, field.category, field.name, field.item):
            return
        self._require_storable(field, row)
        self.changed += 1
        stored: dict[str, Any] = {"id": identity, "feed": self._new.name, "product": field.product, "name": field.name}
        stored |= {"item": field.item, "kind": field.kind, "category": field.category, "spelling": spelling}
        if spelling in self._text_ids:
            stored["text_id"] = self._text_ids[spelling]
        else:
            stored["digest"] = self._digests.get(spelling) or self._add_text(spelling, field)
        self._batch.fields.append(stored)
        if len(self._batch.fields) >= _BATCH:
            self.flush()

    def flush(self) -> None:
        """Only text that the store lacks in any spelling is parsed."""
        known = feeds.known_digests(self._store, self._digests.values())
        texts = [row for row in self._batch.texts if row["digest"] not in known]
        for row in texts:
            row["segments"] = len(parse(row["source"], row["html"], row["source_locale"]).segments)
        if self._batch.fields:
            self._spool.add(Change(texts, self._batch.fields))
        self._batch, self._digests = Change([], []), {}

    def _add_text(self, spelling: int, field: Field) -> bytes:
        row = {"fingerprint": fingerprint(field.source), "kind": field.kind, "brand": field.brand, "html": field.html}
        row |= {"source_locale": self._new.source_locale, "max_length": self._spell.max_length(field)}
        identity = self._digests[spelling] = digest(layout_digest(field.source), self._new.reading, *row.values())[:16]
        self._batch.texts.append(row | {"digest": identity, "source": field.source})
        return identity

    def _require_same_text(self, identity: int, field: Field, row: int) -> None:
        """First rows are not remembered for so rare a need: the file is read once more."""
        if not self._firsts:
            for record in self._feed.records():
                for other in record.fields:
                    first = (record.row, hash(fingerprint(other.source)))
                    self._firsts.setdefault(field_id(self._new.name, other), first)
        first_row, text = self._firsts[identity]
        if text != hash(fingerprint(field.source)):
            setting = (
                'Or name columns that tell them apart, as in id = ["sku", "size"] under '
                f'[feeds."{self._new.name}"] in catalog.toml.'
            )
            raise FeedError(
                f"{self._new.name}, {self._unit} {row}: {field.product!r} repeats {self._unit} {first_row} with a "
                f"different {field.name!r}. Remove one.{f' {setting}' if self._new.format in _SUPPLIER_FORMATS else ''}"
            )

    def _require_storable(self, field: Field, row: int) -> None:
        where = f"{self._new.name}, {self._unit} {row}"
        if len(field.product) > _ID_CHARACTERS:
            raise FeedError(f"{where}: the id is longer than {_ID_CHARACTERS} characters. Check the `id` setting.")
        if any("\0" in part for part in (field.source, field.product, field.category, field.brand, field.item)):
            raise FeedError(f"{where}: {field.name!r} holds a NUL character. Remove it, or set the file's `encoding`.")
