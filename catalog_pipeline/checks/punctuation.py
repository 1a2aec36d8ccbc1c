"""What the marks before a number mean."""

import re

from catalog_pipeline.checks.prose import UNSPACED

_TIMES = re.compile(
    r"(?:[^0-9\n,;]{0,14}?[\s\"'″”)]|[a-wyz]{0,4}|[^\x00-\u2000]{1,4})[xX×*✕хХ]\s*(?:[^\s0-9]{1,3}[ :]?)?"
    r"|(?: ?(?:[a-z\"]{1,4}|inches|met[er]{2}s?|yards))? by "
)
_RANGE = re.compile(r"\s?[^\s0-9,.;:(]{0,4}\s?[-–~]\s?[$€£]?")
_LINK_WORD = re.compile(r" [^\W\d]{1,4} ")
_DASHES = "-−–"


def link_of(between: str) -> str:
    """How the text between two numbers joins them.

    >>> [link_of(between) for between in (" cm × ", "–", " bis ", " bags and ")]
    ['x', '-', 'word', '']
    """
    if between in (":", "/"):
        return between
    if _LINK_WORD.fullmatch(between) and not _TIMES.fullmatch(between):
        return "word"
    return "x" if _TIMES.fullmatch(between) else "-" if _RANGE.fullmatch(between) else ""


def sign_of(before: str, in_range: bool) -> str:
    """The sign that ends the text before a number: `?` for a dash that may be a hyphen or a bullet."""
    if before.endswith(("±", "± ", "+/-", "+/- ", "+-")):
        return "±"
    dashed = before.rstrip(" ")
    if not dashed or dashed[-1] not in _DASHES + "—ー":
        return ""
    lead = dashed[-2:-1]
    if dashed[-1] == "−" and not lead.isdigit():
        return "-"
    if in_range and lead not in "-–~":
        return "?" if lead == " " and dashed == before else ""
    if "א" <= lead <= "ת":
        return ""
    hyphen = bool(lead) and (lead.isalnum() or lead in ").\ufffc") and not UNSPACED.match(lead)
    return "?" if hyphen or dashed != before or dashed[-1] not in _DASHES else "-"
