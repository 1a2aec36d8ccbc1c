"""Pure functions that compare a translation with its source."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from catalog_pipeline.checks.codes import code_violations
from catalog_pipeline.checks.copied import (
    address_violations,
    domain_violations,
    placeholder_violations,
    placeholders_in,
)
from catalog_pipeline.checks.field import formula_violations, length_violations
from catalog_pipeline.checks.formatter import format_numbers
from catalog_pipeline.checks.glossary import glossary_violations
from catalog_pipeline.checks.labels import label_violations
from catalog_pipeline.checks.language import language_violations
from catalog_pipeline.checks.locales import cldr
from catalog_pipeline.checks.markup import markup_violations, tags_violations
from catalog_pipeline.checks.numbers import number_violations
from catalog_pipeline.checks.prose import prose_of
from catalog_pipeline.checks.reply import is_blank, reply_violations, wrapping_violations
from catalog_pipeline.checks.violation import CHECKS, Violation

__all__ = ["CHECKS", "VERSION", "Violation", "check_pair", "check_structure", "format_numbers"]

# Raised when a check becomes stricter, so that stored translations are checked again.
VERSION = 2

_MOST_VIOLATIONS = 20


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
    """The violations in a translated field or masked segment.

    >>> [violation.message for violation in check_pair("Weighs 5 kg", "Wiegt 5 lb", "en", "de")]
    ['“5 kg” became “5 lb”. Keep the unit, and do not convert it.']
    """
    # An unknown locale is an error whatever the text.
    cldr(source_locale), cldr(locale)
    ours, theirs = prose_of(source), prose_of(target)
    if "empty" not in disabled and ((source.strip() and not target.strip()) or is_blank(ours.text, theirs.text)):
        return [Violation("empty", "The translation is empty. Translate the text.")]
    found = length_violations(target, max_length)
    if source != target:
        found += _differences(source, target, source_locale, locale)
    if terms:
        found += glossary_violations(" ".join([theirs.text, *theirs.addresses, *theirs.placeholders]), terms)
    if "language" not in disabled:
        found += language_violations(ours.text, theirs.text, source_locale, locale)
    return _reported(found, disabled)


def check_structure(
    source: str, target: str, *, max_length: int = 0, disabled: Collection[str] = frozenset()
) -> list[Violation]:
    """The violations of markup, placeholders, formula and length in a reassembled field."""
    found = length_violations(target, max_length)
    if source != target:
        found += tags_violations(source, target) + formula_violations(source, target)
        if placeholders_in(source) != placeholders_in(target):
            found += placeholder_violations(prose_of(source).placeholders, prose_of(target).placeholders)
    return _reported(found, disabled)


def _differences(source: str, target: str, source_locale: str, locale: str) -> Iterator[Violation]:
    ours, theirs = prose_of(source), prose_of(target)
    yield from wrapping_violations(source, target)
    yield from reply_violations(ours.text, theirs.text, locale)
    yield from markup_violations(source, target)
    yield from formula_violations(source, target)
    yield from placeholder_violations(ours.placeholders, theirs.placeholders)
    yield from address_violations(ours.addresses, theirs.addresses, source, target)
    yield from domain_violations(ours.text, theirs.text)
    yield from code_violations(ours.text, theirs.text, target)
    yield from label_violations(ours.text, theirs.text)
    yield from number_violations(ours.text, theirs.text, source_locale, locale)


def _reported(found: Iterable[Violation], disabled: Collection[str]) -> list[Violation]:
    """Each violation once, and no more of them than a retry prompt or a reviewer can use."""
    return list(islice((entry for entry in dict.fromkeys(found) if entry.check not in disabled), _MOST_VIOLATIONS))
