"""One field laid out for editing, sentence by sentence."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation
from catalog_pipeline.review.checking import terms_of
from catalog_pipeline.review.fields import FieldView
from catalog_pipeline.review.web.pieces import Chip, Piece, changes, chips_of, in_words, pieces_of, spans_of
from catalog_pipeline.review.web.words import readable
from catalog_pipeline.serving.served import Finding
from catalog_pipeline.store import queue
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text import Document, Segment, parse
from catalog_pipeline.text.keys import Terms

_ORIGINS = {"carried": "Your team's earlier wording", "earlier": "From before the glossary changed"}
_NOT_SHARED = ("stale", "imported", "distinct", "sample")


def violations_in(encoded: str) -> list[Violation]:
    return [Violation(*one) for one in json.loads(encoded)]


def highlighted(
    source: str, output: str, violations: Sequence[Violation], chips: Mapping[str, Chip] | None
) -> tuple[list[Piece], list[Piece]]:
    return (
        pieces_of(source, spans_of(source, [one.source_text for one in violations]), chips),
        pieces_of(output, spans_of(output, [one.target_text for one in violations]), chips),
    )


@dataclass
class Row:
    segment: Segment
    draft: str | None
    chips: dict[str, Chip]
    source: list[Piece] = field(default_factory=list)
    rejected: list[Piece] | None = None
    problems: list[tuple[str, str]] = field(default_factory=list)
    """(check, message)"""
    faults: list[str] = field(default_factory=list)
    """What to highlight in the editor."""
    terms: Terms = ()
    products: int = 0
    """How many wait for this sentence."""
    note: str = ""
    correction: Decision | None = None
    is_new: bool = False


@dataclass
class Sheet:
    """With `afresh`, a person's text that does not pair off with the source is set aside for the source's sentences."""

    catalog: Catalog
    view: FieldView
    afresh: bool = False

    @cached_property
    def own_layout(self) -> bool:
        """A person's text is built otherwise than the source, so it is edited by its own sentences."""
        view = self.view
        worded = not view.served.parts and view.suggestion != view.text.source
        return worded and None in view.drafts and not self.afresh

    @cached_property
    def document(self) -> Document:
        view = self.view
        return parse(view.suggestion, view.text.html, view.locale) if self.own_layout else view.document

    @cached_property
    def drafts(self) -> Sequence[str | None]:
        view = self.view
        if self.own_layout or (view.decision and view.decision.action == "keep"):
            return [segment.text for segment in self.document.segments]
        return view.drafts

    @cached_property
    def _field_findings(self) -> list[Finding]:
        """A spot check is known to the queue alone."""
        view = self.view
        stored = queue.of_fields(self.catalog.store, view.locale, [view.place.id])
        drawn = [Finding(one.check, one.output, one.violations, one.issue) for one in stored if one.state == "sample"]
        return [finding for finding in view.served.findings if finding.segment is None] + drawn

    @property
    def state(self) -> str:
        drawn = any(finding.check == "sample" for finding in self._field_findings)
        return "sample" if drawn and self.view.served.state == "translated" else self.view.served.state

    @property
    def problems(self) -> list[Violation]:
        findings = [finding for finding in self._field_findings if finding.check != "stale"]
        return [one for finding in findings for one in violations_in(finding.violations)]

    @property
    def shared_issue(self) -> int | None:
        """Under which the same whole text may wait in other products."""
        return next((one.issue for one in self._field_findings if one.check not in _NOT_SHARED), None)

    @property
    def products(self) -> int:
        return 0 if self.shared_issue is None else self._products(self.shared_issue)

    def _products(self, issue: int) -> int:
        return queue.products_of_issue(self.catalog.store, self.view.locale, issue)

    @property
    def terms(self) -> Terms:
        return terms_of(self.catalog, self.view.locale, self.view.text, self.view.document.segments)

    @property
    def source_change(self) -> tuple[list[Piece], list[Piece]] | None:
        old = self.view.served.decision
        if old is None or self.view.served.state != "stale":
            return None
        return changes(readable(old.source), readable(self.view.text.source))

    @cached_property
    def rows(self) -> list[Row]:
        view, about_field = self.view, self.problems
        rows = [Row(one, draft, chips_of(one)) for one, draft in zip(self.document.segments, self.drafts, strict=True)]
        for row in rows:
            row.faults = [one.target_text for one in about_field]
        if self.own_layout:
            return rows
        held = {finding.segment: finding for finding in view.served.findings}
        for at, row in enumerate(rows):
            row.terms = terms_of(self.catalog, view.locale, view.text, [row.segment])
            row.correction = view.corrections.get(at)
            row.source, _ = highlighted(row.segment.text, "", about_field, row.chips)
            if view.served.parts:
                origin = view.served.parts[at].origin
                row.note, row.is_new = _ORIGINS.get(origin, ""), view.served.state == "stale" and origin != "carried"
            if finding := held.get(at):
                violations = violations_in(finding.violations)
                row.source, row.rejected = highlighted(row.segment.text, finding.output, violations, row.chips)
                row.problems = list(dict.fromkeys((one.check, in_words(one.message, row.chips)) for one in violations))
                row.faults = [one.target_text for one in violations]
                row.products = self._products(finding.issue)
        return rows
