"""What the file around a field demands of it."""

import re

from catalog_pipeline.checks.violation import Violation, quoted

# A leading sign is harmless before a number or a bullet's words; it is a formula once it calls or links something.
_FORMULA = re.compile(r"""[\s"']*+(?:[=＝]|[@＠+＋\-－](?:[^\n]{0,200}?(?:[A-Za-z]\(|\|[^\n]{0,200}!)|[=@]))""")
_TRIGGER = re.compile(r"\s*+[=＝@＠+＋\-－]")
_SIGNED_NUMBER = re.compile(r"\s*+[+＋\-－]\s?[%$€£]?\d")


def formula_violations(source: str, target: str) -> list[Violation]:
    """A spreadsheet runs a cell that starts with `=`, `+`, `-` or `@`.

    >>> [bool(formula_violations("Down to -20 °C", text)) for text in ("-20 °Cまで", "=1+1", "-2+SUM(A:A)")]
    [False, True, True]
    """
    if _FORMULA.match(target):
        if _FORMULA.match(source) or (
            source.lstrip()[:1] == target.lstrip()[:1] and "(" in source and "|" not in target
        ):
            return []
    elif not _TRIGGER.match(target) or _SIGNED_NUMBER.match(target) or not source.lstrip()[:1].isalnum():
        return []
    start = target.lstrip()[:20]
    message = f"A spreadsheet would run {quoted(start)} as a formula. Do not start with {quoted(start[0])}."
    return [Violation("formula", message, "", start)]


def length_violations(target: str, max_length: int) -> list[Violation]:
    if not 0 < max_length < len(target):
        return []
    message = f"The translation has {len(target)} characters and the limit is {max_length}. Say it more briefly."
    return [Violation("length", message, "", target[max_length:])]
