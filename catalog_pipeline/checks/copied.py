"""Placeholders and addresses are copied exactly."""

import re
from collections import Counter
from collections.abc import Sequence

from catalog_pipeline.checks.prose import unaccented
from catalog_pipeline.checks.violation import Violation, not_copied
from catalog_pipeline.text.protected import may_hold_placeholder, protected_spans

# What is filled in or run by position: `%s`, `{}`, template tags and shortcodes.
_POSITIONAL = re.compile(r"%[-+0#.\d]*[a-z@]+$|\{\}|\{%-?\s*(?:end)?(?:if|unless|for|case|else|elsif|when)\b")
_DOTTED = re.compile(r"\.[a-z]{2}")
_DOMAIN = re.compile(r"(?<![\w-])[\w-]{4,}+\.(?:[a-z]{2}|shop|store|info)(?![A-Za-zÀ-ž])(?:/[A-Za-zÀ-ž0-9/_-]*)?")
_CASE_ENDING = re.compile(r"['’][^\W\d_]{1,6}$|:[a-zä]{1,4}$")


def placeholders_in(markup: str) -> list[str]:
    """The placeholders of a text whose tags are still in it."""
    if not may_hold_placeholder(markup):
        return []
    return [markup[span.start : span.end] for span in protected_spans(markup) if span.kind == "placeholder"]


def placeholder_violations(ours: Sequence[str], theirs: Sequence[str]) -> list[Violation]:
    if ours == theirs:
        return []
    if found := not_copied("placeholder", "placeholder", _surplus(ours, theirs), _surplus(theirs, ours)):
        return found
    if _sequence(ours) != _sequence(theirs):
        return [Violation("placeholder", "These placeholders work by position. Keep them in the order of the source.")]
    return []


def address_violations(ours: Sequence[str], theirs: Sequence[str], source: str, target: str) -> list[Violation]:
    if ours == theirs:
        return []
    known = set(ours)
    theirs = [address if address in known else _CASE_ENDING.sub("", address) for address in theirs]
    lost, added = _surplus(ours, theirs), _surplus(theirs, ours)
    # A bare domain is also a name, and may be part of a compound: `example.com-Konto`.
    if len(lost) + len(added) < 20:
        lost = [address for address in lost if added or "/" in address or f"{address}-" not in target]
        added = [address for address in added if "/" in address or f"{address}-" not in source]
    return not_copied("url", "address", lost, added)


def domain_violations(source: str, target: str) -> list[Violation]:
    """A bare `example.de` may be two words with a space left out, so it fails only if another takes its place."""
    if not _DOTTED.search(source):
        return []
    ours, theirs = ([*map(unaccented, _DOMAIN.findall(text))] for text in (source, target))
    lost, added = _surplus(ours, theirs), _surplus(theirs, ours)
    return not_copied("url", "address", lost[: len(added)], added[: len(lost)])


def _surplus(these: Sequence[str], those: Sequence[str]) -> list[str]:
    return list((Counter(these) - Counter(those)).elements())


def _sequence(placeholders: Sequence[str]) -> list[str]:
    steps = [match[0] for placeholder in placeholders if (match := _POSITIONAL.match(placeholder))]
    paired = {placeholder[2:-1] for placeholder in placeholders if placeholder.startswith("[/")}
    for placeholder in placeholders:
        if (match := re.match(r"\[(/?)([\w-]+)", placeholder)) and match[2] in paired:
            steps.append(match[1])
    return steps
