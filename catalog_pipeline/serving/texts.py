"""The texts of the fields in hand, loaded and parsed at most once for all locales."""

from collections.abc import Collection

from catalog_pipeline.ingest.fields import parse
from catalog_pipeline.store import feeds
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.feeds import Text
from catalog_pipeline.text import Document


class Texts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._texts: dict[int, Text] = {}
        self._documents: dict[int, Document] = {}

    def load(self, ids: Collection[int]) -> dict[int, Text]:
        """A text that a newer upload has just removed is absent from the result."""
        self._texts |= feeds.texts(self._store, [text_id for text_id in ids if text_id not in self._texts])
        return self._texts

    def document(self, text: Text) -> Document:
        if text.id not in self._documents:
            self._documents[text.id] = parse(text.source, text.html, text.source_locale)
        return self._documents[text.id]
