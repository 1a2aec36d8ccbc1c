"""Product codes and versions are copied exactly."""

import re
from collections import Counter
from collections.abc import Iterator

from catalog_pipeline.checks.prose import standard
from catalog_pipeline.checks.units import units_of
from catalog_pipeline.checks.violation import Violation, not_copied

VERSIONED = (
    r"(?i:\b(?:bluetooth|bt|usb|hdmi|displayport|wi-?fi|android|ios|ipados|macos|os|windows|pcie|hdcp|thunderbolt"
    r"|firmware|ver(?:si[oó]ne?)?\.?|v\.?))"
)
_VERSION = re.compile(rf"{VERSIONED}[ -]?([0-9]+\.[0-9]+)(?![0-9])")
_TOKEN = re.compile(r"(?<![A-Za-z0-9À-ž])[A-Za-z0-9]++(?:(?:[-_]|(?<=[0-9])\.(?=[0-9]))[A-Za-z0-9]++)*+(?![À-ž])")
_HAS_DIGIT = re.compile("[0-9]")
_LETTER_AT_DIGIT = re.compile("[A-Za-z][-_]?[0-9]|[0-9][-_]?[A-Z]|[0-9]{3}[a-z](?![a-z])")
# A number with a label or a multiplier written onto it. The number check reads these.
_LABELLED = re.compile(
    r"(?i:(?:[whdlbtpx]?[0-9.]+[a-z]{0,4}x)+[whdlbtp]?[0-9.]+[a-z]{0,4}|x[0-9]|(?-i:x)[0-9.]+|(?:spf|[ap]m|no|nr|rs|ca|max|min|top)-?[0-9.]+"
    r"|(?:ac|dc)-?[0-9][0-9.-]*v[a-z0-9.-]*|[a-z][0-9.]+(?:[cm]m|in))|(?:USD|EUR|GBP|CHF|JPY|RMB|[A-Z]?[a-z]{3,}|[a-z]{2})[0-9.]+[a-z]*"
)
# Paper sizes are rightly written in the local alphabet.
_CYRILLIC_PAPER = re.compile(r"[АΑ](?<!\w.)(?=[0-6]\b)")
_SUFFIXED = re.compile(r"([0-9][0-9.]*+)-?([A-Z][A-Z0-9]*|(?<=[0-9]{3})[a-z])")
_NATIVE_DIGIT = re.compile(r"[^\D0-9０-９]")
_MODEL = re.compile(r"\b(i?[A-Z][A-Za-z-]{1,20} [0-9]{1,3})([A-Za-z]| (?:Pro Max|Pro|Plus|Ultra|Lite))\b")
# After a number these say how much, as in `3D`, `5G` and `4K`, and may be translated.
_MEASURE_LETTERS = "DGKTXkmph"
_MOST_SEARCHES = 100


def code_violations(source: str, target: str, as_written: str = "") -> Iterator[Violation]:
    """Compare two texts that hold no markup. `as_written` is the target before its digits were made standard.

    >>> [violation.message for violation in code_violations("Fits the AB-12", "Passt zur XY-12-Serie")]
    ['The code “AB-12” became “XY-12”. Copy it exactly.']
    """
    if _HAS_DIGIT.search(source):
        if _LETTER_AT_DIGIT.search(source):
            yield from _codes(source, _CYRILLIC_PAPER.sub("A", target), as_written)
        yield from _models(source, target)
        if "." in source:
            versions = dict.fromkeys(_VERSION.findall(source))
            written = set(re.findall(r"[0-9]+\.[0-9]+", target)) if versions else set()
            yield from not_copied("code", "version", [name for name in versions if name not in written][:5], [])


def _models(source: str, target: str) -> Iterator[Violation]:
    """A model that is named as in the source keeps its ending: `Wi-Fi 6E`, `iPhone 15 Pro`."""
    for model, ending in _MODEL.findall(source)[:_MOST_SEARCHES]:
        if not (said := re.search(rf"{re.escape(model)}(?![0-9])[ -]?([A-Za-z]?)", target)):
            continue
        if len(ending) > 1:
            lost = ending.strip().lower() not in target.lower().replace("-", " ")
        else:
            # After a plain word, the letter may be short for another: `Age 3Y` is `Age 3 ans`.
            spelled_out = said[1] and model[1:].islower()
            kept = spelled_out or said[1].lower() == ending.lower()
            lost = _is_mark(ending) and ending not in _MEASURE_LETTERS and not kept
        if lost:
            yield from not_copied("code", "model", [model + ending], [model])


def _codes(source: str, target: str, as_written: str) -> Iterator[Violation]:
    ours, theirs = Counter(_cores(source)), Counter(_cores(target))
    if not as_written.isascii() and _NATIVE_DIGIT.search(as_written):
        for token in re.findall(r"[A-Za-z\d-]+", as_written):
            if _NATIVE_DIGIT.search(token) and (code := standard(token)) in ours and _is_firm(code):
                yield from not_copied("code", "code", [code], [token])
    lost, added = list(ours - theirs), list(theirs - ours)
    if not lost:
        return
    # `4PCS` may be translated, but `1200X` may not become `1200Y`.
    endings = {match[1]: match for code in added if (match := _SUFFIXED.fullmatch(code)) and _is_mark(match[2])}
    for code in lost:
        if _is_firm(code) or not (match := _SUFFIXED.fullmatch(code)) or not _is_mark(match[2]):
            continue
        if (other := endings.get(match[1])) and other[2].upper() != match[2].upper():
            yield from not_copied("code", "code", [code], [other[0]])
    # A code that the source repeats may be said once, unless another takes its place.
    strangers = list(filter(_is_firm, added))
    firm = list(filter(_is_firm, lost))
    missing = [
        code
        for rank, code in enumerate(firm)
        if rank >= _MOST_SEARCHES or _occurrences(code, target) < (ours[code] if strangers else 1)
    ]
    yield from not_copied("code", "code", missing, strangers[: len(missing)])


def _is_firm(code: str) -> bool:
    """Whether it is surely a code, and not a number with a unit or an abbreviation written onto it."""
    if not (match := _SUFFIXED.fullmatch(code)):
        return True
    letters = re.split("[0-9]", match[2])[0]
    if letters == match[2]:
        return len(match[1]) > 3 and match[1].isdecimal() and letters.isupper() and _is_mark(letters)
    return letters not in ("IN", "H", "ER") and not _is_unit(letters)


def _is_mark(suffix: str) -> bool:
    """Whether the letters after a number tell models apart."""
    counts = suffix in ("PC", "PK", "ST", "ND", "RD", "TH", "ER", "US", "S", "s", "e", "x", "a", "o")
    return len(suffix.lstrip("X")) < 3 and not counts and not _is_unit(suffix)


def _cores(text: str) -> Iterator[str]:
    """The codes in a text, without the words that are hyphenated to them."""
    for token in _TOKEN.findall(text):
        if token.isalpha() or not _LETTER_AT_DIGIT.search(token) or len(token) > 64:
            continue
        pieces = re.split("([-_])", token)
        stock_number = len(pieces) > 4 and token.isupper() and token[0].isalpha()
        run: list[str] = []
        for piece in [*pieces, "-", "word"]:
            if piece in "-_" or (stock_number and piece != "word") or not _is_word(piece):
                run.append(piece)
                continue
            core, run = "".join(run).strip("-_"), []
            if not _LETTER_AT_DIGIT.search(core) or _LABELLED.fullmatch(core):
                continue
            if core[0].isalpha() or _SUFFIXED.fullmatch(core):
                yield core
            else:
                yield from (part for part in re.split("[-_]", core) if part[0].isalpha() and not part.isalpha())


def _is_word(piece: str) -> bool:
    return piece.isalpha() and (not piece.isupper() or (len(piece) > 4 and bool(re.search("[AEIOU].*[AEIOU]", piece))))


def _is_unit(suffix: str) -> bool:
    unit = units_of("en").after(suffix, suffix.lower(), 0, True)
    return bool(unit and (unit.certain or suffix in "VWLM"))


def _occurrences(code: str, text: str) -> int:
    """A space may come between a code's letters and digits (`IP 67`), and a case ending after it."""
    spaced = re.sub("(?<=[A-Za-z])(?=[0-9])", "[ -]?", re.escape(code).replace(r"\-", "[-–]"))
    ending = "" if code[-1].isalpha() else "|[a-z](?![a-z])(?<![es])"
    either_case = f"(?i:{spaced})" if code[0].isdecimal() else spaced
    return len(re.findall(f"(?<![A-Za-z0-9]){either_case}(?![A-Z0-9]{ending})", text))
