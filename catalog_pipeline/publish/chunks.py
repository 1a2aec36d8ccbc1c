"""A snapshot's records, some thousand fields at a time, matched to the texts in the store."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from catalog_pipeline.feeds.model import Feed, Record
from catalog_pipeline.ingest.fields import Speller, field_id
from catalog_pipeline.store.feeds import Place, StoredFeed

_FIELDS = 4000
_CHARACTERS = 4_000_000


@dataclass
class Chunk:
    """`places` and `sources` hold the records' fields in a row; the other lists are indexes into them."""

    records: list[Record] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    firsts: list[int] = field(default_factory=list)
    """Fields that no earlier record had, which are the ones to count."""
    distinct: list[list[int]] = field(default_factory=list)


def chunks_of(stored: StoredFeed, feed: Feed, text_ids: Mapping[int, int]) -> Iterator[Chunk]:
    spell = Speller(stored)
    seen: dict[int, int] = {}
    chunk, characters = Chunk(), 0
    for record in feed.records():
        groups: dict[tuple[str, str], list[int]] = {}
        for one in record.fields:
            identity, at = field_id(stored.name, one), len(chunk.places)
            if (text_id := seen.get(identity)) is None:
                # No text has the id 0: it is what a field gets when a newer upload has taken its text away.
                text_id = seen[identity] = text_ids.get(spell(one), 0)
                chunk.firsts.append(at)
            if one.distinct:
                groups.setdefault((one.product, one.name), []).append(at)
            place = Place(identity, stored.name, one.product, one.name, one.item, one.kind, one.category, text_id)
            chunk.places.append(place)
            chunk.sources.append(one.source)
            characters += len(one.source)
        chunk.records.append(record)
        chunk.distinct += groups.values()
        if max(len(chunk.places), len(chunk.records)) >= _FIELDS or characters >= _CHARACTERS:
            yield chunk
            chunk, characters = Chunk(), 0
    yield chunk
