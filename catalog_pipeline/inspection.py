"""What a feed holds and how large a job it is, worked out without the store or a model."""

import heapq
import zlib
from collections import Counter
from dataclasses import dataclass

from catalog_pipeline.checks.language import prevailing_language
from catalog_pipeline.feeds.model import Feed, Outline
from catalog_pipeline.text import fingerprint, parse
from catalog_pipeline.translation.tokens import count_tokens

_SEGMENTS_SAMPLED = 400


@dataclass(frozen=True)
class Inspection:
    outline: Outline
    language: str | None
    products: int
    categories: int
    fields_by_name: Counter[str]
    segments: int
    distinct_segments: int
    tokens: int
    """Of the distinct segments' text, without the prompt."""
    conflict: str | None
    """The first id that repeats with different text, for which a run refuses the feed."""


def inspect_feed(feed: Feed, source_locale: str) -> Inspection:
    products: set[str] = set()
    categories: set[str] = set()
    names: Counter[str] = Counter()
    fields: dict[int, tuple[int, int]] = {}
    distinct: set[int] = set()
    sample: list[tuple[int, str]] = []
    segments = tokens = 0
    conflict = None
    for record in feed.records():
        for field in record.fields:
            identity, text = hash((field.product, field.name, field.item)), hash(fingerprint(field.source))
            if identity in fields:
                first_row, first_text = fields[identity]
                if text != first_text and not conflict:
                    conflict = f"row {record.row}: {field.product!r} has another {field.name!r} than in row {first_row}"
                continue
            fields[identity] = record.row, text
            products.add(field.product)
            categories.add(field.category)
            names[field.name] += 1
            for segment in parse(field.source, field.html, source_locale).segments:
                segments += 1
                if (known := hash((segment.text, field.kind))) not in distinct:
                    distinct.add(known)
                    tokens += count_tokens(segment.text)
                    # Ranking by a checksum samples the whole file, whatever its order.
                    keep = heapq.heappush if len(sample) < _SEGMENTS_SAMPLED else heapq.heappushpop
                    keep(sample, (zlib.crc32(segment.text.encode()), segment.text))
    language = prevailing_language([text for _, text in sorted(sample)])
    counts = len(products), len(categories), names, segments, len(distinct), tokens
    return Inspection(feed.outline(), language, *counts, conflict)
