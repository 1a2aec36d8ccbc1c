"""The checks on what people type. The text itself is never changed."""

from collections.abc import Mapping, Sequence

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation, check_pair
from catalog_pipeline.errors import ReviewError
from catalog_pipeline.project.glossary import only_kept_terms
from catalog_pipeline.review.fields import FieldView
from catalog_pipeline.review.spelling import UNWRITABLE
from catalog_pipeline.serving.assembly import segment_kind
from catalog_pipeline.store.feeds import Text
from catalog_pipeline.text import Document, Segment, align, normalize
from catalog_pipeline.text.keys import Terms
from catalog_pipeline.text.markers import MARKER, split_markers

_SPARE_CHARACTERS = 20_000
_LONGEST_RATIO = 10
# A project may trust its model with markup; text from a file or a page is still never let in unnoticed.
_ALWAYS = frozenset({"markup", "empty"})


class ChecksFailedError(ReviewError):
    """Nothing was saved, and an override would save it."""

    def __init__(self, violations: Sequence[Violation]) -> None:
        super().__init__(" ".join(f"{one.message} ({one.check})" for one in violations))
        self.violations = list(violations)


def require_writable(typed: str, source: str = "", what: str = "text") -> None:
    """No override helps here: the store or a feed file could not hold it."""
    if len(typed) > (limit := _SPARE_CHARACTERS + _LONGEST_RATIO * len(source)):
        raise ReviewError(f"The {what} is longer than the limit of {limit:,} characters. Shorten it.")
    if unwritable := sorted(set(UNWRITABLE.findall(typed)) - set(source)):
        raise ReviewError(f"The {what} holds the control character U+{ord(unwritable[0]):04X}. Remove it.")


def require_markers(segment: Segment, typed: str) -> None:
    """A segment whose markers are damaged would silently come out as its source."""
    markers = MARKER.findall(segment.text)
    if split_markers(typed, markers, segment.text) is None:
        advice = f"Keep each of {' '.join(markers)} once, in pairs." if markers else "The source has none."
        message = f"The formatting marks in “{typed[:80]}” are not those of the source. {advice}"
        raise ChecksFailedError([Violation("markup", message)])


def assemble(view: FieldView, segments: Sequence[str | None]) -> str:
    """None keeps a segment's source, and "" leaves the segment out."""
    if len(segments) != len(view.document.segments):
        raise ReviewError(f"The field has {len(view.document.segments)} segments, not {len(segments)}. Load it again.")
    for segment, typed in zip(view.document.segments, segments, strict=True):
        if typed:
            require_markers(segment, typed)
    return view.document.assemble(segments)


def terms_of(catalog: Catalog, locale: str, text: Text, segments: Sequence[Segment]) -> Terms:
    find = catalog.project.glossary.terms_for
    return tuple(sorted({t for one in segments for t in find(one.text, locale, segment_kind(text, one), text.brand)}))


def text_violations(
    catalog: Catalog, locale: str, text: Text, document: Document, typed: str, outputs: Sequence[str | None] = ()
) -> list[Violation]:
    """The field as a whole, then sentence by sentence, which also sees a number that moved to another line.

    `outputs` are the sentences that `typed` was assembled from. Without them, those that can be paired off are checked.
    """
    found = field_violations(catalog, locale, text, document, typed)
    if not found and (outputs or len(document.segments) > 1):
        outputs = outputs or align(document, typed, locale)
        for segment, output, following in zip(document.segments, outputs, [*outputs[1:], None], strict=True):
            if output and following != "":
                found += segment_violations(catalog, locale, text, segment, output)
    return list(dict.fromkeys(found))


def field_violations(catalog: Catalog, locale: str, text: Text, document: Document, typed: str) -> list[Violation]:
    return _violations(catalog, locale, text, document.segments, text.source, typed, text.max_length)


def segment_violations(catalog: Catalog, locale: str, text: Text, segment: Segment, typed: str) -> list[Violation]:
    return _violations(catalog, locale, text, [segment], segment.text, typed, 0)


def _violations(
    catalog: Catalog, locale: str, text: Text, segments: Sequence[Segment], source: str, typed: str, max_length: int
) -> list[Violation]:
    terms, disabled = terms_of(catalog, locale, text, segments), set(catalog.settings.checks.disable) - _ALWAYS
    if text.source_locale == locale or all(only_kept_terms(one.text, terms) for one in segments):
        disabled.add("language")
    return check_pair(source, typed, text.source_locale, locale, terms=terms, max_length=max_length, disabled=disabled)


def rival_violations(view: FieldView, typed: str, pending: Mapping[int, str] = {}) -> list[Violation]:
    """`pending` holds what other fields are about to serve, by their ids."""
    own, wording = _folded(view.text.source), _folded(typed)
    return [
        Violation("distinct", f"“{rival.source}” of this product is also “{typed}”. Word them differently.", "", typed)
        for field_id, rival in view.rivals.items()
        if _folded(pending.get(field_id, rival.served)) == wording and _folded(rival.source) != own
    ]


def _folded(text: str) -> str:
    return normalize(text).casefold()
