"""How the store knows a feed's field again."""

from functools import lru_cache

import msgspec

from catalog_pipeline import feeds, text
from catalog_pipeline.feeds.limits import EXCEL_CELL_CHARACTERS
from catalog_pipeline.feeds.model import Existing, FeedOptions, Field
from catalog_pipeline.hashing import number
from catalog_pipeline.store.feeds import StoredFeed
from catalog_pipeline.text import Document

READING = f"feeds {feeds.VERSION}, text {text.VERSION}"

_CACHED_CHARACTERS = 10_000


def field_id(feed: str, field: Field | Existing) -> int:
    return number(feed, field.product, field.name.casefold(), field.item)


class Speller:
    """Digests all that shapes a field's translation, character for character, so that known text is not parsed."""

    def __init__(self, feed: StoredFeed) -> None:
        limits = msgspec.json.decode(feed.options, type=FeedOptions).max_length
        self._limits = {name.strip().casefold(): limit for name, limit in limits.items()}
        self._is_workbook = feed.name.lower().endswith(".xlsx")
        self._context = number(feed.source_locale, feed.reading)

    def max_length(self, field: Field) -> int:
        """A setting can tighten the platform's limit, but not lift it."""
        limits = [field.max_length]
        if self._is_workbook and EXCEL_CELL_CHARACTERS // 4 < len(field.source) <= EXCEL_CELL_CHARACTERS:
            limits.append(EXCEL_CELL_CHARACTERS)
        elif not self._limits:
            return field.max_length
        configured = self._limits.get(field.name.casefold()) or self._limits.get(field.kind.partition(":")[0], 0)
        return min((limit for limit in (configured, *limits) if limit > 0), default=0)

    def __call__(self, field: Field) -> int:
        return number(field.source, field.kind, field.brand, field.html, self.max_length(field), self._context)


_parse_short = lru_cache(maxsize=8192)(text.parse)


def parse(source: str, html: bool, locale: str) -> Document:
    """A small catalog is parsed once for reading, translating and publishing."""
    return (_parse_short if len(source) < _CACHED_CHARACTERS else text.parse)(source, html, locale)
