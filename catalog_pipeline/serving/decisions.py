"""Which of a product's decisions bears on a field, and what a stale one still gives."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from catalog_pipeline.ingest.fields import parse
from catalog_pipeline.store.feeds import Place, Text
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text import Document, align


class Bearing(NamedTuple):
    current: Decision | None = None
    """The latest that was made for today's source text."""
    stale: Decision | None = None
    """With no current one, the latest that was made for another."""
    rejections: int = 0


def may_bear_on(place: Place, decision: Decision) -> bool:
    return same_name(place, decision) or (decision.homeless and decision.kind == place.kind)


def same_name(place: Place, decision: Decision) -> bool:
    return decision.item == place.item and decision.name.casefold() == place.name.casefold()


def bearing_on(place: Place, text: Text, decisions: Sequence[Decision]) -> Bearing:
    """A decision follows its text into another feed, and into a renamed column, option or image of its product."""
    related = [one for one in decisions if may_bear_on(place, one)]
    if matching := [one for one in related if one.fingerprint == text.fingerprint]:
        # No import outranks a person, and no other feed's decision outranks one on this very field.
        current = max(matching, key=lambda one: (not one.imported, one.field_id == place.id, one.id))
        return Bearing(current, rejections=sum(one.action == "reject" for one in matching))
    own = [one for one in related if one.field_id == place.id or (one.homeless and same_name(place, one))]
    latest = max(own, key=lambda one: one.id, default=None)
    return Bearing(stale=latest if latest and latest.action != "reject" else None)


def carried_segments(stale: Decision, text: Text, document: Document, locale: str) -> dict[int, str]:
    """A person's wording for each segment that has not changed, by its index in today's document."""
    if stale.action == "hold":
        return {}
    old = parse(stale.source, stale.html, text.source_locale)
    wording: Sequence[str | None] = [segment.text for segment in old.segments]
    if stale.text is not None:
        wording = align(old, stale.text, locale)
    blocks: dict[tuple[str, ...], list[str | None]] = {}
    sentences: dict[str, str | None] = {}
    for indexes in _blocks(old):
        sources, outputs = tuple(old.segments[at].text for at in indexes), [wording[at] for at in indexes]
        blocks.setdefault(sources, outputs)
        # Where sentences were merged, the wording only holds for the block as a whole.
        if all(outputs):
            sentences |= zip(sources, outputs, strict=True)
    carried: dict[int, str] = {}
    for indexes in _blocks(document):
        sources = tuple(document.segments[at].text for at in indexes)
        outputs = blocks.get(sources) or [sentences.get(source) for source in sources]
        carried |= {at: output for at, output in zip(indexes, outputs, strict=True) if output is not None}
    return carried


def _blocks(document: Document) -> list[list[int]]:
    indexes = sorted(range(len(document.segments)), key=lambda at: document.segments[at].block)
    return [list(group) for _, group in groupby(indexes, lambda at: document.segments[at].block)]
