"""What a check reports, and the ids that it reports under."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

CHECKS: Mapping[str, str] = MappingProxyType(
    {
        "number": "Every number keeps its value, read by locale, and none is added.",
        "sign": "A negative number stays negative, and a positive one positive.",
        "unit": "Each number keeps its unit.",
        "currency": "Each amount keeps its currency.",
        "order": "Dimensions, ranges and ratios keep their order.",
        "code": "Product codes, versions and sizes are copied exactly.",
        "url": "URLs and e-mail addresses are copied exactly.",
        "markup": "Tags and markers are kept and well nested; only alt and title values may change.",
        "placeholder": "Placeholders, template code and shortcodes are copied exactly.",
        "empty": "The translation is not blank.",
        "chatter": "The reply holds no preamble, note, reasoning or code fence.",
        "refusal": "The reply is not a refusal to translate.",
        "repetition": "The translation does not run on or repeat itself.",
        "omission": "Most of the text is there.",
        "language": "The text is translated, and into the right language.",
        "formula": "The translation does not start a spreadsheet formula that the source did not have.",
        "length": "The translation fits the field's length limit.",
        "glossary": "Glossary terms are kept or rendered as required.",
    }
)

_QUOTE_LIMIT = 80


class Violation(NamedTuple):
    """One fault. The message serves the retry prompt and the reviewer; the two texts are for highlighting."""

    check: str
    message: str
    source_text: str = ""
    target_text: str = ""


def quoted(text: str) -> str:
    """Quote a piece of text for a message, shortened if it is long."""
    return f"“{text if len(text) <= _QUOTE_LIMIT else text[: _QUOTE_LIMIT - 1] + '…'}”"


def became(check: str, old: str, new: str, advice: str) -> Violation:
    """Report that one piece of text has turned into another."""
    return Violation(check, f"{quoted(old)} became {quoted(new)}. {advice}", old, new)


def not_copied(check: str, noun: str, missing: list[str], added: list[str]) -> list[Violation]:
    """Report things that had to be copied exactly, pairing a lost one with the one that took its place."""
    changed = [
        Violation(check, f"The {noun} {quoted(old)} became {quoted(new)}. Copy it exactly.", old, new)
        for old, new in zip(missing, added, strict=False)
    ]
    lost = [
        Violation(check, f"The {noun} {quoted(old)} is missing. Copy it exactly.", old) for old in missing[len(added) :]
    ]
    extra = [
        Violation(check, f"The {noun} {quoted(new)} is not in the source. Remove it.", "", new)
        for new in added[len(missing) :]
    ]
    return changed + lost + extra
