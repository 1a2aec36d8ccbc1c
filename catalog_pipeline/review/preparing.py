"""Works out the row that a request would add, or why it must not. Nothing is saved here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.json import encode

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation, check_structure
from catalog_pipeline.errors import ReviewError
from catalog_pipeline.review import checking
from catalog_pipeline.review.checking import ChecksFailedError
from catalog_pipeline.review.fields import FieldView, Version
from catalog_pipeline.store.feeds import Place, Text
from catalog_pipeline.store.reviews import Decision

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
    segments: Sequence[str | None] | None = None
    """What `text` was assembled from, if it was."""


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
    action, who, text, note, override, segments = request
    if action not in ACTIONS:
        raise ReviewError(f"{action!r} is not a decision. Choose one of {', '.join(ACTIONS)}.")
    checking.require_writable(note, what="note")
    row = decision_on(view.locale, view.place, view.text, action, named(who))._replace(note=note.strip())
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
        violations += _wording_violations(catalog, view, row.text, segments or (), typed=text is not None)
    return row._replace(violations=overridden(violations, override))


def _wording_violations(
    catalog: Catalog, view: FieldView, wording: str, segments: Sequence[str | None], *, typed: bool
) -> list[Violation]:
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
        segments = segments or view.drafts
    return checking.text_violations(catalog, view.locale, view.text, view.document, wording, segments)


def decision_on(locale: str, place: Place, text: Text, action: str, who: str) -> Decision:
    where = (place.id, place.feed, place.product, place.name, place.item, text.html, text.source_locale)
    return Decision(locale, action, text.source, text.fingerprint, place.kind, who, None, "field", *where)


def named(who: str) -> str:
    checking.require_writable(who, what="reviewer's name")
    if not who.strip():
        raise ReviewError("A decision needs the reviewer's name.")
    return who.strip()


def overridden(violations: Sequence[Violation], override: bool) -> str:
    violations = list(dict.fromkeys(violations))
    if violations and not override:
        raise ChecksFailedError(violations)
    return encode(violations).decode()
