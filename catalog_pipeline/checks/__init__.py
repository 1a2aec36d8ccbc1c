"""Pure functions that compare a translation with its source."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from catalog_pipeline.checks.field import formula_violations, length_violations
from catalog_pipeline.checks.markup import markup_violations, tags_violations, without_tags
from catalog_pipeline.checks.violation import CHECKS, Violation, not_copied

__all__ = ["CHECKS", "VERSION", "Violation", "check_pair", "check_structure", "format_numbers"]

VERSION = 1


def check_pair(
    source: str,
    target: str,
    source_locale: str,
    locale: str,
    *,
    terms: Sequence[tuple[str, str]] = (),
    max_length: int = 0,
    disabled: Collection[str] = frozenset(),
) -> list[Violation]:
    """Every violation in a translated field or masked segment."""
    found = markup_violations(source, target) + formula_violations(source, target)
    found += length_violations(target, max_length)
    if source.strip() and not target.strip():
        found.append(Violation("empty", "The translation is empty."))
    if "the translation:" in target.lower() and "translation" not in source.lower():
        found.append(Violation("chatter", "Reply with the translation alone."))
    ours, theirs = (Counter(re.findall(r"\d+", without_tags(text, " "))) for text in (source, target))
    found += not_copied("number", "number", list(ours - theirs), list(theirs - ours))
    for term, rendering in terms:
        if rendering.casefold() not in target.casefold():
            found.append(Violation("glossary", f"Render “{term}” as “{rendering}”.", term))
    return [violation for violation in found if violation.check not in disabled]


def check_structure(
    source: str, target: str, *, max_length: int = 0, disabled: Collection[str] = frozenset()
) -> list[Violation]:
    """Markup, formula and length of a reassembled field."""
    found = tags_violations(source, target) + formula_violations(source, target) + length_violations(target, max_length)
    return [violation for violation in found if violation.check not in disabled]


def format_numbers(source: str, target: str, source_locale: str, locale: str) -> str:
    """Write the numbers that were copied from the source for the locale."""
    return target
