"""Sizes, grades and other short labels may be translated or left out, but not exchanged for another of their kind."""

import re
from collections.abc import Iterator

from catalog_pipeline.checks.violation import Violation, not_copied

_END = r"(?![A-Za-z0-9À-ž'&]|\.\w)"
_SIZE = re.compile(rf"(?<![\w'.&-])(?:(?<![0-9] )[SML]|[2-6]?X{{1,4}}[SL]|A{{2,4}}){_END}")
_VARIANT = re.compile(r"(?<![A-Za-z0-9])([A-Z]{2,5}|Type)[- ]([A-Z])(?![A-Za-z0-9À-ž'])")
_GRADE = re.compile(
    rf"(?:(?<=[^\W\d][ -])|(?<=: )|(?<!\w)(?=.-)|(?<=[^\x00-\u0e00]))(?:[A-EK]\+{{0,3}}|[FG])(?!\+){_END}"
)
_GRADED = re.compile(r"(?i:[ck]lass?[ae]?|grade|rating|vitamin[ae]?|type|cup):?[ -][A-GK]\b|[A-G]\+")
_FAMILIES = [
    re.compile(f"(?<![A-UW-Za-z])(?:{names})(?![A-Za-z])")
    for names in (
        "(?:EN|ISO|DIN|IEC|ASTM|ANSI|JIS)(?= ?[0-9])",
        "AC|DC",
        "(?:US|UK|EU)(?=[^0-9.,]{0,10}[0-9]{1,2}(?![0-9]))",
        "(?:AMO|O|Q)?LED|LCD",
        "SSD|HDD",
        "(?<!V)(?:III?|IV|VI{1,3})",
    )
]
_CAPITALS = re.compile(r"[A-Z](?![a-z])")
_PAIR_OF_CAPITALS = re.compile("[A-Z]{2}")


def label_violations(source: str, target: str) -> Iterator[Violation]:
    """Compare two texts that hold no markup.

    >>> [violation.message for violation in label_violations("Input 12 V DC", "Eingang 12 V AC")]
    ['The label “DC” became “AC”. Copy it exactly.']
    """
    if not _CAPITALS.search(source):
        return
    for old, new in _exchanged(_SIZE, source, target):
        yield from not_copied("code", "size", [old], [new])
    for old, new in _exchanged(_VARIANT, source, target):
        if old[:-2] == new[:-2]:
            yield from not_copied("code", "code", [old], [new])
    patterns = _FAMILIES if _PAIR_OF_CAPITALS.search(source) else []
    for pattern in [*patterns, _GRADE] if _GRADED.search(source) else patterns:
        for old, new in _exchanged(pattern, source, target):
            yield from not_copied("code", "label", [old], [new])


def _exchanged(pattern: re.Pattern[str], source: str, target: str) -> Iterator[tuple[str, str]]:
    if ours := _found(pattern, source):
        theirs = _found(pattern, target)
        lost, added = ([text for key, text in a.items() if key not in b] for a, b in ((ours, theirs), (theirs, ours)))
        yield from zip(lost, added, strict=False)


def _found(pattern: re.Pattern[str], text: str) -> dict[str, str]:
    return {match[0].replace(" ", "-"): match[0] for match in pattern.finditer(text)}
