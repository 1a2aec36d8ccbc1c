"""What a field serves in one locale, and why."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.json import encode

from catalog_pipeline.checks import Violation
from catalog_pipeline.serving.standing import Standing
from catalog_pipeline.store.reviews import Decision

State = Literal["translated", "approved", "stale", "needs_review", "missing", "idle"]
"""An `idle` field has nothing to translate, and is not counted."""


class Part(NamedTuple):
    """One segment. With no output, its source is served."""

    origin: Literal["model", "correction", "carried", "kept", "earlier", "source"]
    output: str | None
    standing: Standing | None = None


class Finding(NamedTuple):
    """An entry for the review queue."""

    check: str
    """A check's id, or `refused`, `unreadable`, `stale`, `imported`, `distinct`, `unapproved` or `draft`."""
    output: str
    violations: str
    """JSON: a list of [check, message, text in the source, text in the output]."""
    issue: int
    """Equal for findings that one correction would mend."""
    segment: int | None = None


def field_finding(violations: Sequence[Violation], output: str | None, issue: int) -> Finding:
    return Finding(violations[0].check, output or "", encode(violations).decode(), issue)


class Served(Struct, frozen=True, gc=False):
    text: str | None
    """None where the source is served, whole."""
    state: State
    whole: bool = True
    """No segment stands in the source language for want of a translation."""
    findings: Sequence[Finding] = ()
    needs: Sequence[Standing] = ()
    """What a fill would buy for it."""
    parts: Sequence[Part] = ()
    """Empty where a person's decision or a stored rendering is served."""
    decision: Decision | None = None
    """The one that is served, is stale, or asked again."""


IDLE = Served(None, "idle")
MISSING = Served(None, "missing", whole=False)
