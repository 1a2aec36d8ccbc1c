"""Finds each segment's translation in a person's translation of the whole field."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence

from catalog_pipeline.text.document import Document, Label, Parts, parse
from catalog_pipeline.text.markers import MARKER
from catalog_pipeline.text.masking import Masked
from catalog_pipeline.text.normalization import tidy
from catalog_pipeline.text.tags import without_labels

_NUMBER = re.compile(r"\d+")
_LENGTH_RATIO = 2.0
_LENGTH_SLACK = 20


def align(document: Document, translation: str, locale: str) -> list[str | None]:
    """One masked translation for each segment, or None where it cannot be told safely.

    A block whose sentences do not pair off goes whole on its first segment, with "" on the rest.

    >>> document = parse("<p>Warm wool. Soft <b>lining</b>.</p><p>Pure silk. Hand wash.</p>", True, "en")
    >>> align(document, "<p>Warme Wolle. <b>Futter</b> weich.</p><p>Reine Seide, Handwäsche.</p>", "de")
    ['Warme Wolle.', '<1>Futter</1> weich.', 'Reine Seide, Handwäsche.', '']
    """
    split, whole = parse(translation, document.html, locale), Document(translation, document.html, None)
    if _structure(document) != _structure(split):
        return [None] * len(document.segments)
    outputs: list[str | None] = []
    for ours, sentences, block in zip(_blocks(document), _blocks(split), _blocks(whole), strict=True):
        if count := len(ours) // 2:
            outputs += _pair_off(ours, sentences) or _as_one(ours, block) or [None] * count
    our_labels, their_labels = _labels(document), _labels(split)
    for label in document.labels:
        place = _place(label)
        unique = len(our_labels[place]) == len(their_labels[place]) == 1
        outputs += (unique and _pair_off(label.parts, their_labels[place][0])) or [None]
    return outputs


def _structure(document: Document) -> list[str | None]:
    """The block-level tags, with None for each block between them."""
    shape = [without_labels(one).lower() if isinstance(one, str) else None for one in document.layout]
    return [one and one.replace("/>", ">") for one in shape if one != ""]


def _blocks(document: Document) -> list[Parts]:
    return [one for one in document.layout if not isinstance(one, str)]


def _labels(document: Document) -> dict[tuple[str, bool], list[Parts]]:
    labels = defaultdict(list)
    for label in document.labels:
        labels[_place(label)].append(label.parts)
    return labels


def _place(label: Label) -> tuple[str, bool]:
    """The tag, and which of its two attributes this is."""
    before = label.tag[: label.attribute.start].rstrip("\"'= \t\r\n")
    return without_labels(label.tag), before.lower().endswith("alt")


def _split(parts: Parts) -> tuple[list[str], list[Masked]]:
    around = [without_labels(part).replace("&nbsp;", "") for part in parts if isinstance(part, str)]
    return around, [part for part in parts if isinstance(part, Masked)]


def _pair_off(ours: Parts, theirs: Parts) -> Sequence[str | None] | None:
    (our_markup, sources), (their_markup, targets) = _split(ours), _split(theirs)
    if our_markup != their_markup or (len(sources) > 1 and not _same_order(sources, targets)):
        return None
    outputs = [_renumber(source, target) for source, target in zip(sources, targets, strict=True)]
    return None if None in outputs else outputs


def _same_order(sources: list[Masked], targets: list[Masked]) -> bool:
    """Equal counts may hide a merge, a split or a swap, which numbers and lengths give away."""
    ours, theirs = ([MARKER.sub("", one.text) for one in side] for side in (sources, targets))
    scale = sum(map(len, theirs)) / sum(map(len, ours))
    for source, target in zip(ours, theirs, strict=True):
        shorter, longer = sorted([len(source) * scale, len(target)])
        if longer > shorter * _LENGTH_RATIO + _LENGTH_SLACK * scale or _digits(source) != _digits(target):
            return False
    return True


def _digits(text: str) -> list[int]:
    return sorted(map(int, "".join(_NUMBER.findall(text))))


def _as_one(ours: Parts, theirs: Parts) -> Sequence[str | None] | None:
    """Markup of the later sentences would have no number in the first one, so there must be none."""
    (our_markup, sources), (their_markup, targets) = _split(ours), _split(theirs)
    if len(targets) != 1 or any(our_markup[1:-1]) or any(source.markup for source in sources[1:]):
        return None
    if their_markup != [our_markup[0], our_markup[-1]] or (output := _renumber(sources[0], targets[0])) is None:
        return None
    return [output] + [""] * (len(sources) - 1)


def _renumber(source: Masked, target: Masked) -> str | None:
    if len(source.markup) != len(target.markup):
        return None
    free: dict[tuple[str, str], deque[int]] = defaultdict(deque)
    for number in source.markers:
        free[_identity(source, number)].append(number)
    numbers = {}
    for number in target.markers:
        if not (same := free[_identity(target, number)]):
            return None
        numbers[str(number)] = str(same.popleft())
    return tidy(MARKER.sub(lambda marker: _NUMBER.sub(lambda old: numbers[old[0]], marker[0]), target.written))


def _identity(masked: Masked, number: int) -> tuple[str, str]:
    return without_labels(masked.markers[number]), without_labels(masked.markup.get(f"</{number}>", ""))
