"""A percentage stays with its material, where the material has much the same name in both languages."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from catalog_pipeline.checks.pairing import Pairing
from catalog_pipeline.checks.prose import LETTER, unaccented
from catalog_pipeline.checks.quantities import Quantity, Reading
from catalog_pipeline.checks.violation import Violation, became

_MATERIAL = re.compile(f" ?(?:d[ei] |d')?({LETTER}{{3,30}})")
_ALIKE = 0.7
_MOST = 8


def share_violations(pairing: Pairing) -> Iterator[Violation]:
    shares = [(old, new) for old, new in pairing.pairs if old.unit and "concentr-percent" in old.unit.meanings]
    # Only parts of a whole are a composition.
    if not 1 < len(shares) <= _MOST or sum(old.values[0] for old, _ in shares if old.values) != 100:
        return
    named = [(old, _material(old, pairing.source), new, _material(new, pairing.target)) for old, new in shares]
    # In `cotone 95% elastan 5%` the names come first, and the last share has none after it.
    if not all(ours and theirs for _, ours, _, theirs in named):
        return
    for old, ours, _, kept in named:
        likeness, new, theirs = max(
            ((_likeness(ours, name), new, name) for *_, new, name in named), key=lambda entry: entry[0]
        )
        if likeness >= _ALIKE and likeness > _likeness(ours, kept) and set(old.values).isdisjoint(new.values):
            yield became("order", f"{old.text} {ours}", f"{new.text} {theirs}", "Keep each share with its material.")


def _material(share: Quantity, reading: Reading) -> str:
    match = _MATERIAL.match(reading.text, max(share.end, share.unit.end if share.unit else 0))
    return match[1] if match else ""


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, unaccented(one), unaccented(other)).ratio()
