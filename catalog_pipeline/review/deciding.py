"""Saves a person's decision on a field, or their correction of a segment."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.json import encode

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation, check_structure
from catalog_pipeline.errors import ReviewError
from catalog_pipeline.hashing import number
from catalog_pipeline.project.prompts import kind_family
from catalog_pipeline.publish.recount import recount
from catalog_pipeline.review import checking
from catalog_pipeline.review.checking import ChecksFailedError
from catalog_pipeline.review.fields import FieldView, Version, view_fields
from catalog_pipeline.serving.assembly import segment_kind
from catalog_pipeline.store import findings, reviews
from catalog_pipeline.store.feeds import Place, Text
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text import Segment, fingerprint
from catalog_pipeline.text.markers import MARKER

__all__ = ["ChecksFailedError", "ConflictError", "check_text", "correct_segment", "decide", "undo_correction"]

ACTIONS = ("approve", "edit", "keep", "reject", "undo")
_UNTRANSLATED = Violation("untranslated", "Part of this text has no translation yet. Type one, or keep the source.")


class ConflictError(ReviewError):
    """The field is no longer as the person saw it. `decision` is the other person's, if a person changed it."""

    def __init__(self, message: str, decision: Decision | None = None) -> None:
        super().__init__(message)
        self.decision = decision


class Request(NamedTuple):
    action: str
    who: str
    text: str | None = None
    note: str = ""
    override: bool = False


def decide(
    catalog: Catalog,
    locale: str,
    place: Place,
    action: str,
    *,
    who: str,
    text: str | None = None,
    segments: Sequence[str | None] | None = None,
    note: str = "",
    override: bool = False,
    version: str | None = None,
) -> Decision:
    """Without `text` or `segments`, `approve` takes the suggestion. Repeating the decision in force adds nothing."""
    with reviews.lock(catalog.store):
        view = _view(catalog, locale, place)
        text = text if segments is None else checking.assemble(view, segments)
        if version is not None:
            require_version(view, version, suggestion=action == "approve" and text is None)
        decision = prepare(catalog, view, Request(action, who, text, note, override))
        if not decision.id:
            record(catalog, [decision])
            decision = reviews.history(catalog.store, locale, [place.product])[-1]
        return decision


def check_text(
    catalog: Catalog,
    locale: str,
    place: Place,
    text: str | None = None,
    *,
    segments: Sequence[str | None] | None = None,
) -> list[Violation]:
    """What `decide` would object to. With neither text nor segments, in the suggestion."""
    view = _view(catalog, locale, place)
    try:
        prepare(catalog, view, Request("approve", "-", text if segments is None else checking.assemble(view, segments)))
    except ChecksFailedError as error:
        return error.violations
    return []


def require_version(view: FieldView, token: str, *, suggestion: bool = False) -> None:
    seen, now = Version.read(token), Version.read(view.version)
    if seen.source != now.source:
        raise ConflictError("The source text has changed in the meantime.")
    if seen.decision != now.decision:
        last = view.history[-1] if view.history else None
        raise ConflictError(f"{last.who if last else 'Someone'} has decided this field in the meantime.", last)
    if suggestion and seen.suggestion != now.suggestion:
        raise ConflictError("The translation has changed in the meantime.")


def prepare(catalog: Catalog, view: FieldView, request: Request, pending: Mapping[int, str] = {}) -> Decision:
    """The row to append; or, with its id, the decision in force if that already says the same."""
    action, who, text, note, override = request
    if action not in ACTIONS:
        raise ReviewError(f"{action!r} is not a decision. Choose one of {', '.join(ACTIONS)}.")
    checking.require_writable(note, what="note")
    row = decision_on(view.locale, view.place, view.text, action, _named(who))._replace(note=note.strip())
    if view.served.parts:
        row = row._replace(served=view.suggestion, generation_id=view.generation.id)
    if action == "undo":
        if view.served.decision is None:
            raise ReviewError("Nobody has decided this field, so there is nothing to undo.")
        return row._replace(undoes=view.served.decision.id)
    if action == "reject":
        if not view.document.segments:
            raise ReviewError("This field has nothing to translate, so the model cannot be asked again.")
        return row
    if action == "edit" and text is None:
        raise ReviewError("An edit needs a text.")
    if action != "keep":
        typed = view.suggestion if text is None else text
        row = row._replace(action="approve" if typed == view.suggestion else "edit", text=typed)
    current = view.decision
    if current and not current.imported and current.action != "reject" and current.text == row.text:
        return current
    violations = checking.rival_violations(view, row.text or view.text.source, pending)
    if row.text is not None:
        violations += _wording_violations(catalog, view, row.text, typed=text is not None)
    return row._replace(violations=_overridden(violations, override))


def _wording_violations(catalog: Catalog, view: FieldView, wording: str, *, typed: bool) -> list[Violation]:
    if not wording.strip():
        raise ReviewError("The text is empty. Type a translation, or keep the source.")
    checking.require_writable(wording, view.text.source)
    parts = view.served.parts
    if parts and wording == view.suggestion:
        if all(part.output is not None for part in parts):
            # Each segment has passed already, or was let through by a person.
            disabled = catalog.settings.checks.disable
            return check_structure(view.text.source, wording, max_length=view.text.max_length, disabled=disabled)
        if None in view.drafts and not typed:
            return [_UNTRANSLATED]
    return checking.text_violations(catalog, view.locale, view.text, view.document, wording)


def decision_on(locale: str, place: Place, text: Text, action: str, who: str) -> Decision:
    where = (place.id, place.feed, place.product, place.name, place.item)
    return Decision(locale, action, text.source, text.fingerprint, place.kind, who, None, "field", *where, text.html)


def record(catalog: Catalog, decisions: Sequence[Decision]) -> None:
    """All or none of them. The caller holds the review lock."""
    since, products = reviews.last_id(catalog.store), defaultdict(set)
    reviews.append(catalog.store, decisions)
    for decision in decisions:
        products[decision.locale].add(decision.product)
    for locale, affected in products.items():
        recount(catalog, locale, affected, since)


def correct_segment(
    catalog: Catalog,
    locale: str,
    place: Place,
    index: int,
    text: str,
    *,
    who: str,
    override: bool = False,
    version: str | None = None,
) -> Decision:
    """`text` is masked. It is served wherever the segment stands in a field of this kind that nobody has decided."""
    with reviews.lock(catalog.store):
        view, segment = _view_segment(catalog, locale, place, index, version)
        if not text.strip():
            raise ReviewError("The text is empty. Type a translation.")
        checking.require_writable(text, segment.text)
        checking.require_markers(segment, text)
        violations = checking.segment_violations(catalog, locale, view.text, segment, text)
        if len(view.document.segments) == 1:
            whole = view.document.assemble([text])
            violations += checking.rival_violations(view, whole)
            violations += check_structure(view.text.source, whole, max_length=view.text.max_length)
        row = _correction(view, segment, "edit", who)
        return _record_correction(catalog, row._replace(text=text, violations=_overridden(violations, override)))


def undo_correction(
    catalog: Catalog, locale: str, place: Place, index: int, *, who: str, version: str | None = None
) -> Decision:
    with reviews.lock(catalog.store):
        view, segment = _view_segment(catalog, locale, place, index, version)
        if (correction := view.corrections.get(index)) is None:
            raise ReviewError("Nobody has corrected this segment, so there is nothing to undo.")
        if correction.locale != locale:
            raise ReviewError(f"This correction was made in {correction.locale}. Undo it there, or correct it here.")
        return _record_correction(catalog, _correction(view, segment, "undo", who)._replace(undoes=correction.id))


def _correction(view: FieldView, segment: Segment, action: str, who: str) -> Decision:
    kind = kind_family(segment_kind(view.text, segment))
    row = decision_on(view.locale, view.place, view.text, action, _named(who))
    return row._replace(scope="segment", source=segment.text, fingerprint=fingerprint(segment.text), kind=kind)


def _record_correction(catalog: Catalog, row: Decision) -> Decision:
    since = reviews.last_id(catalog.store)
    reviews.append(catalog.store, [row])
    for locale in catalog.settings.locales:
        if row.locale in (locale, catalog.settings.reuse.get(locale)):
            recount(catalog, locale, products_touched(catalog, locale, row), since)
    return reviews.correction_history(catalog.store, row.locale)[-1]


def products_touched(catalog: Catalog, locale: str, row: Decision) -> set[str]:
    """Those whose place in the queue a correction may change. Once it is withdrawn, no finding leads to them."""
    if row.action == "undo":
        return {row.product} | findings.products_with_words(
            catalog.store, re.findall(r"\w+", MARKER.sub(" ", row.source))
        )
    return {row.product} | findings.products_with_issue(catalog.store, locale, number(row.source, row.kind))


def _view(catalog: Catalog, locale: str, place: Place) -> FieldView:
    if locale not in catalog.settings.locales:
        raise ReviewError(f"{locale!r} is not a locale in catalog.toml.")
    if not (views := view_fields(catalog, locale, [place])):
        raise ConflictError("This field has left the feed in the meantime.")
    return views[0]


def _view_segment(
    catalog: Catalog, locale: str, place: Place, index: int, version: str | None
) -> tuple[FieldView, Segment]:
    view = _view(catalog, locale, place)
    if version is not None:
        require_version(view, version)
        if Version.read(version).correction != Version.read(view.version).correction:
            last = max(view.corrections.values(), key=lambda one: one.id, default=None)
            raise ConflictError(f"{last.who if last else 'Someone'} has changed a correction in the meantime.", last)
    if not 0 <= index < len(view.document.segments):
        raise ReviewError(f"The field has {len(view.document.segments)} segments. Choose one of them.")
    return view, view.document.segments[index]


def _named(who: str) -> str:
    checking.require_writable(who, what="reviewer's name")
    if not who.strip():
        raise ReviewError("A decision needs the reviewer's name.")
    return who.strip()


def _overridden(violations: Sequence[Violation], override: bool) -> str:
    violations = list(dict.fromkeys(violations))
    if violations and not override:
        raise ChecksFailedError(violations)
    return encode(violations).decode()
