"""Saves a person's decision on a field, or their correction of a segment."""

from collections.abc import Sequence

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation, check_structure
from catalog_pipeline.errors import ReviewError
from catalog_pipeline.project.prompts import kind_family
from catalog_pipeline.publish.recount import recount
from catalog_pipeline.review import checking
from catalog_pipeline.review.checking import ChecksFailedError
from catalog_pipeline.review.fields import FieldView, Version, view_fields
from catalog_pipeline.review.preparing import (
    ConflictError,
    Request,
    decision_on,
    named,
    overridden,
    prepare,
    require_version,
)
from catalog_pipeline.serving.assembly import segment_kind
from catalog_pipeline.store import reviews
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text import Segment, fingerprint

__all__ = ["ChecksFailedError", "ConflictError", "check_text", "correct_segment", "decide", "undo_correction"]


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
        if version is not None:
            require_version(view, version, suggestion=action == "approve" and text is None and segments is None)
        text = text if segments is None else checking.assemble(view, segments)
        decision = prepare(catalog, view, Request(action, who, text, note, override, segments))
        if not decision.id:
            record(catalog, [decision])
            decision = reviews.history(catalog.store, locale, [place.product])[-1]
        return decision


def decide_alike(catalog: Catalog, locale: str, places: Sequence[Place], request: Request) -> None:
    """One decision on several fields that hold the same text."""
    with reviews.lock(catalog.store):
        views = [_view(catalog, locale, place) for place in places]
        if request.action == "undo":
            views = [view for view in views if view.served.decision] or views
        decisions = [prepare(catalog, view, request) for view in views]
        record(catalog, [decision for decision in decisions if not decision.id])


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
        text = text if segments is None else checking.assemble(view, segments)
        prepare(catalog, view, Request("approve", "-", text, segments=segments))
    except ChecksFailedError as error:
        return error.violations
    return []


def record(catalog: Catalog, decisions: Sequence[Decision]) -> None:
    """All or none of them. The caller holds the review lock."""
    since = reviews.last_id(catalog.store)
    reviews.append(catalog.store, decisions)
    for locale in catalog.settings.locales:
        recount(catalog, locale, since)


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
        return _record_correction(catalog, row._replace(text=text, violations=overridden(violations, override)))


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
    row = decision_on(view.locale, view.place, view.text, action, named(who))
    return row._replace(scope="segment", source=segment.text, fingerprint=fingerprint(segment.text), kind=kind)


def _record_correction(catalog: Catalog, row: Decision) -> Decision:
    record(catalog, [row])
    return reviews.correction_history(catalog.store, row.locale)[-1]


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
