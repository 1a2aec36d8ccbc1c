"""What every feed format offers: records with translatable fields in, the same file in another locale out."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple, Protocol

import msgspec

KINDS = ("title", "description", "seo_title", "seo_description", "alt", "category", "keywords", "label", "attribute")
"""Field kinds. `label` is the name of an option or attribute; its value's kind is `attribute:<name>`, as in
`attribute:color`, because `Orange` the colour is not `Orange` the flavour."""


class FeedOptions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `[feeds."<file name or glob>"]` table of catalog.toml."""

    format: str | None = None
    source_locale: str | None = None
    encoding: str = "utf-8-sig"
    delimiter: str | None = None
    sheet: str | None = None
    items: str | None = None
    """JSON: the key that holds the list of products."""
    id: str | tuple[str, ...] | None = None
    category: str | None = None
    brand: str | None = None
    text: tuple[str, ...] | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    max_length: dict[str, int] = {}
    locale_codes: dict[str, str] = {}
    """The platform's name for a locale: a Magento store view code, or an Akeneo or Shopify locale."""
    ai_label: bool = False
    """Google Merchant: declare titles and descriptions as generated text."""


class Field(NamedTuple):
    """One text of one product. (product, name, item) identifies it from one upload to the next."""

    product: str
    name: str
    """The column, as the feed spells it."""
    item: str
    """Tells apart several texts of one product under one name (option values, images); otherwise empty."""
    source: str
    """The text itself, with the format's own escapes undone."""
    kind: str
    category: str = ""
    brand: str = ""
    html: bool = False
    """The platform renders this text as HTML, even where it holds no tag."""
    max_length: int = 0
    """In characters; 0 for no limit."""
    distinct: bool = False
    """The product's different texts under this name must stay different in translation."""


class Existing(NamedTuple):
    """A translation that the feed already holds."""

    product: str
    name: str
    item: str
    locale: str
    text: str
    outdated: bool = False


@dataclass(slots=True)
class Record:
    """A stretch of the file, usually one product. Formats subclass it to keep what they need for writing.

    A field may recur in a later record. Fields that must stay distinct from each other share a record.
    """

    row: int
    fields: list[Field]


class Outline(NamedTuple):
    """How a feed was understood, in the feed's own column names."""

    id: tuple[str, ...]
    category: tuple[str, ...]
    translated: tuple[str, ...]
    untouched: tuple[str, ...]
    notes: tuple[str, ...] = ()


class Writer(Protocol):
    def write(self, record: Record, texts: Sequence[str | None]) -> bool:
        """Write a record with one text for each of its fields; None stands for untranslated.

        Returns False where the format withholds the record for want of a translation.
        """


class Feed(Protocol):
    """An opened feed file. Reading streams, and may be repeated."""

    format: str

    def outline(self) -> Outline: ...

    def records(self) -> Iterator[Record]:
        """Raises FeedError, with file, row and remedy, on reaching bad input."""

    def existing(self, locales: Sequence[str]) -> Iterator[Existing]:
        """The translations into these locales that the file holds, under the locales as given."""

    def writer(self, locale: str, output: BinaryIO) -> AbstractContextManager[Writer]:
        """Writers for several locales may be open at once, and are handed the same records.

        A record that is never handed to a writer is left out of its file.
        """
