"""What the buttons of a field's page do."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct

from catalog_pipeline.checks import Violation
from catalog_pipeline.errors import ReviewError
from catalog_pipeline.phrases import counted
from catalog_pipeline.review import checking, deciding
from catalog_pipeline.review.checking import ChecksFailedError
from catalog_pipeline.review.fields import FieldView, view_fields
from catalog_pipeline.review.preparing import Request, prepare, require_version
from catalog_pipeline.review.web.sheet import Sheet
from catalog_pipeline.store import feeds, queue, reviews
from catalog_pipeline.text.normalization import tidy

_EMPTY = Violation("empty", "This sentence is empty, and would be left out.")
_LEFT_OUT = "A sentence was left out on purpose."
_Id = Annotated[int, Meta(ge=0, le=2**62)]


class Receipt(Struct, forbid_unknown_fields=True):
    """What one press of a button saved, so that one press can take it back."""

    field: bool = False
    sentences: list[int] = []
    others: tuple[_Id, _Id] = (0, 0)
    """The decisions after the first id, up to the second."""


class Order(Struct, forbid_unknown_fields=True):
    action: Literal["approve", "keep", "reject", "undo"]
    version: str
    who: Annotated[str, Meta(max_length=200)]
    sentences: list[str] = []
    own_layout: bool = False
    """The sentences are those of the translation, not of the source."""
    everywhere: list[int] = []
    """Sentences to correct in every product."""
    alike: bool = False
    """Approve the other fields that wait with the same text."""
    note: str = ""
    override: bool = False
    undo: Receipt | None = None


class RefusedError(ReviewError):
    """Violations, each with the sentence that it is in, where that is known."""

    def __init__(self, problems: Sequence[tuple[int | None, Violation]], *, final: bool = False) -> None:
        super().__init__("Not saved yet.")
        self.problems = problems
        self.final = final
        """No override would help."""


def carry_out(sheet: Sheet, order: Order) -> tuple[str, Receipt | None]:
    """Says what was done."""
    view = sheet.view
    require_version(view, order.version)
    try:
        if order.action == "approve":
            return _approve(sheet, order)
        if order.action == "undo":
            _undo(sheet, order, order.undo or Receipt(field=True))
            return "Undone.", None
        receipt = Receipt(_decide(sheet, order, order.action))
    except ChecksFailedError as error:
        raise RefusedError([(None, one) for one in error.violations], final=order.override) from None
    return "Source text kept." if order.action == "keep" else "The next run will translate it again.", receipt


def _decide(
    sheet: Sheet, order: Order, action: str, text: str | None = None, segments: list[str] | None = None
) -> bool:
    """False if the decision in force already said the same."""
    view = sheet.view
    decision = deciding.decide(
        sheet.catalog,
        view.locale,
        view.place,
        action,
        who=order.who,
        text=text,
        segments=segments,
        note=order.note,
        override=order.override,
        version=order.version,
    )
    return view.decision is None or decision.id != view.decision.id


def _approve(sheet: Sheet, order: Order) -> tuple[str, Receipt]:
    catalog, view = sheet.catalog, sheet.view
    typed, everywhere = [tidy(sentence) for sentence in order.sentences], sorted(set(order.everywhere))
    choices = () if sheet.own_layout else range(len(typed))
    if len(typed) != len(sheet.drafts):
        raise ReviewError("These are not the sentences of this text. Reload the page.")
    if not all(at in choices and typed[at] for at in everywhere):
        raise ReviewError("An empty sentence cannot be used in other products. Type it, or untick the box.")
    untouched = typed == [draft and tidy(draft) for draft in sheet.drafts]
    segments = None if untouched or sheet.own_layout else typed
    _require_sentences(sheet, order, typed)
    text = view.suggestion if untouched else sheet.document.assemble(typed)
    # All is checked before the first part is saved.
    if not order.override and (found := deciding.check_text(catalog, view.locale, view.place, text, segments=segments)):
        raise RefusedError(_located(sheet, typed, found))
    if _emptied(sheet, typed):
        order.note = _LEFT_OUT
    issue, said = sheet.shared_issue, "Approved."
    for at in everywhere:
        version = order.version if at == everywhere[0] else None
        deciding.correct_segment(
            catalog, view.locale, view.place, at, typed[at], who=order.who, override=order.override, version=version
        )
        said = f"Approved, with {counted(len(everywhere), 'sentence')} corrected in every product."
    receipt = Receipt(_decide(sheet, order, "approve", text, segments), everywhere)
    if order.alike and issue is not None:
        receipt.others, saved, left = _approve_alike(sheet, order, issue, text)
        said = f"Approved here and in {counted(saved, 'other place')}."
        said += f" {left:,} failed a check and still wait." if left else ""
    return said, receipt


def _emptied(sheet: Sheet, typed: Sequence[str]) -> list[int]:
    """A draft of "" is a sentence that was joined to the one before."""
    return [at for at, draft in enumerate(sheet.drafts) if not typed[at] and draft != ""]


def _require_sentences(sheet: Sheet, order: Order, typed: Sequence[str]) -> None:
    problems: list[tuple[int | None, Violation]] = [(at, _EMPTY) for at in _emptied(sheet, typed)]
    for at, (segment, sentence) in enumerate(zip(sheet.document.segments, typed, strict=True)):
        checking.require_writable(sentence, segment.text)
        try:
            checking.require_markers(segment, sentence or segment.text)
        except ChecksFailedError:
            message = "Each formatting mark belongs here once, and two pairs may not cross. Place them again."
            raise RefusedError([(at, Violation("markup", message))], final=True) from None
        if at in order.everywhere:
            problems += [(at, one) for one in _sentence_violations(sheet, at, sentence)]
    if problems and not order.override:
        raise RefusedError(problems, final=not any(typed))


def _sentence_violations(sheet: Sheet, at: int, sentence: str) -> list[Violation]:
    view = sheet.view
    return checking.segment_violations(sheet.catalog, view.locale, view.text, view.document.segments[at], sentence)


def _located(sheet: Sheet, typed: Sequence[str], violations: Sequence[Violation]) -> list[tuple[int | None, Violation]]:
    checks = {one.check for one in violations}
    sentences = [] if sheet.own_layout else [(at, sentence) for at, sentence in enumerate(typed) if sentence]
    found = [
        (at, one) for at, text in sentences for one in _sentence_violations(sheet, at, text) if one.check in checks
    ]
    placed = {one.check for _, one in found}
    return [*found, *((None, one) for one in violations if one.check not in placed)]


def _views(sheet: Sheet, field_ids: Sequence[int]) -> list[FieldView]:
    places = feeds.places_by_id(sheet.catalog.store, field_ids)
    return view_fields(sheet.catalog, sheet.view.locale, list(places.values()))


def _approve_alike(sheet: Sheet, order: Order, issue: int, text: str) -> tuple[tuple[int, int], int, int]:
    """The range of the new decisions, their number, and how many fields were left. An override covers none of these."""
    catalog, store, request = sheet.catalog, sheet.catalog.store, Request("approve", order.who, text)
    with reviews.lock(store):
        views = _views(sheet, queue.fields_of_issue(store, sheet.view.locale, issue))
        views = [
            one for one in views if not one.served.decision and one.text.fingerprint == sheet.view.text.fingerprint
        ]
        decisions = []
        for view in views:
            with suppress(ChecksFailedError):
                decisions.append(prepare(catalog, view, request))
        before = reviews.last_id(store)
        deciding.record(catalog, decisions)
        return (before, reviews.last_id(store)), len(decisions), len(views) - len(decisions)


def _undo(sheet: Sheet, order: Order, receipt: Receipt) -> None:
    catalog, view = sheet.catalog, sheet.view
    for at in receipt.sentences:
        version = order.version if at == receipt.sentences[0] else None
        deciding.undo_correction(catalog, view.locale, view.place, at, who=order.who, version=version)
    if receipt.field:
        _decide(sheet, order, "undo")
    before, last = receipt.others
    if last > before:
        with reviews.lock(catalog.store):
            saved = queue.fields_decided(catalog.store, before, last)
            untouched = [
                one for one in _views(sheet, list(saved.values())) if one.decision and one.decision.id in saved
            ]
            request = Request("undo", order.who)
            deciding.record(catalog, [prepare(catalog, one, request) for one in untouched])
