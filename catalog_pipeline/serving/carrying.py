"""What a stale decision still gives: the person's wording for the segments that have not changed."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from catalog_pipeline.checks import check_pair
from catalog_pipeline.ingest.fields import parse
from catalog_pipeline.store.feeds import Text
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text import Document, align

# These judge wording, which is the person's to choose. The others show whether two sentences belong together.
_NOT_ASKED = frozenset({"language", "omission", "repetition", "chatter", "refusal"})
_COMPARED_SEGMENTS = 60
_ALIKE = 0.6


def carried_segments(stale: Decision, text: Text, document: Document, locale: str) -> dict[int, str]:
    """By index in today's document."""
    if stale.action == "hold":
        return {}
    old = parse(stale.source, stale.html, text.source_locale)
    wording: Sequence[str | None] = [segment.text for segment in old.segments]
    if stale.text is not None:
        wording = align(old, stale.text, locale)
        if stale.served not in (None, stale.text) and _is_reordered(wording, align(old, stale.served or "", locale)):
            return {}

    def fits(source: str, output: str | None) -> bool:
        return bool(output) and not check_pair(source, output or "", text.source_locale, locale, disabled=_NOT_ASKED)

    blocks: dict[tuple[str, ...], list[str | None]] = {}
    sentences: dict[str, str | None] = {}
    for indexes in _blocks(old):
        sources, outputs = tuple(old.segments[at].text for at in indexes), [wording[at] for at in indexes]
        if "" not in outputs:
            outputs = [
                output if fits(source, output) else None for source, output in zip(sources, outputs, strict=True)
            ]
            sentences |= {source: output for source, output in zip(sources, outputs, strict=True) if output}
        # Where sentences were merged, the wording only holds for the block as a whole.
        if "" not in outputs or fits(" ".join(sources), outputs[0]):
            blocks.setdefault(sources, outputs)
    carried: dict[int, str] = {}
    for indexes in _blocks(document):
        sources = tuple(document.segments[at].text for at in indexes)
        outputs = blocks.get(sources) or [sentences.get(source) for source in sources]
        carried |= {at: output for at, output in zip(indexes, outputs, strict=True) if output is not None}
    return carried


def _is_reordered(persons: Sequence[str | None], models: Sequence[str | None]) -> bool:
    """Blocks are paired by position, so a moved one shows only by resembling the model's text for another."""
    edited = [
        (ours, theirs) for ours, theirs in zip(persons, models, strict=True) if ours and theirs and ours != theirs
    ]
    edited = edited[:_COMPARED_SEGMENTS]
    for ours, own in edited:
        likeness = {theirs: SequenceMatcher(None, ours[:200], theirs[:200]).ratio() for _, theirs in edited}
        if max(likeness.values()) > max(_ALIKE, likeness[own]):
            return True
    return False


def _blocks(document: Document) -> list[list[int]]:
    indexes = sorted(range(len(document.segments)), key=lambda at: document.segments[at].block)
    return [list(group) for _, group in groupby(indexes, lambda at: document.segments[at].block)]
