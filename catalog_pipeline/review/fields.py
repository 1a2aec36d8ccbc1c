"""A field as a reviewer sees it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.hashing import digest
from catalog_pipeline.project.prompts import kind_family
from catalog_pipeline.publish.products import serve_products
from catalog_pipeline.review.spelling import plain
from catalog_pipeline.serving.assembly import segment_kind
from catalog_pipeline.serving.decisions import may_bear_on
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.served import Part, Served
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import reviews
from catalog_pipeline.store.feeds import Place, Text
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text import Document, align
from catalog_pipeline.text.keys import Generation


class Version(NamedTuple):
    """What a person saw. Each part is compared only where a change in it would undermine their decision."""

    source: str
    decision: str
    correction: str
    suggestion: str

    def __str__(self) -> str:
        return "v" + "-".join(self)

    @classmethod
    def read(cls, token: str) -> "Version":
        """A damaged token matches no field."""
        parts = token.strip().lower().removeprefix("v").split("-")
        return cls(*parts) if len(parts) == len(cls._fields) else cls("", "", "", "")


class Rival(NamedTuple):
    """A text of the same product that this one must not read like."""

    source: str
    served: str


@dataclass(frozen=True)
class FieldView:
    locale: str
    place: Place
    text: Text
    document: Document
    served: Served
    generation: Generation
    history: Sequence[Decision]
    """Oldest first, undone ones included."""
    corrections: Mapping[int, Decision]
    """By segment, the corrections that are in force."""
    rivals: Mapping[int, Rival]

    @property
    def decision(self) -> Decision | None:
        """The one in force for today's source."""
        return None if self.served.state == "stale" else self.served.decision

    @cached_property
    def drafts(self) -> list[str | None]:
        """The suggestion as masked text, segment by segment; None where there is nothing but the source."""
        if self.served.parts:
            return [_draft(part) for part in self.served.parts]
        if self.suggestion == self.text.source:
            return [None] * len(self.document.segments)
        return align(self.document, self.suggestion, self.locale)

    @cached_property
    def suggestion(self) -> str:
        """The best whole text to start from, although some of it may be held back or have failed a check."""
        if self.served.parts:
            return self.document.assemble(self.drafts)
        return (self.decision and self.decision.text) or self.text.source

    @property
    def has_draft(self) -> bool:
        """Whether the suggestion is anything but the source for want of a translation."""
        return not self.served.parts or any(self.drafts)

    @cached_property
    def version(self) -> str:
        corrections = sorted(one.id for one in self.corrections.values())
        last = self.history[-1].id if self.history else 0
        draft = self.suggestion if self.has_draft else ""
        return str(Version(self.text.fingerprint[:12], str(last), _short(corrections), wording_mark(draft)))


def view_fields(catalog: Catalog, locale: str, places: Sequence[Place]) -> list[FieldView]:
    """In the order given. A place that a newer upload has removed is left out, and one that it changed is renewed."""
    products, texts = {place.product for place in places}, Texts(catalog.store)
    # Read first, so that a decision which lands meanwhile makes the version too old, never too new.
    histories = defaultdict(list)
    for decision in reviews.history(catalog.store, locale, products):
        histories[decision.product].append(decision)
    resolver = Resolver(catalog, locale, catalog.slices([locale]), in_detail=True)
    fields = serve_products(catalog, resolver, products, texts)
    views = []
    for place, text, served, group in (fields[place.id] for place in places if place.id in fields):
        document = texts.document(text)
        keys = [(one.text, kind_family(segment_kind(text, one)), text.source_locale) for one in document.segments]
        corrections = {at: resolver.corrections[key] for at, key in enumerate(keys) if key in resolver.corrections}
        others = [fields[other] for other in group if other != place.id]
        rivals = {one.place.id: Rival(one.text.source, one.served.text or one.text.source) for one in others}
        history = [one for one in histories[place.product] if may_bear_on(place, one)]
        generation = resolver.generation_of(place.category)
        views.append(FieldView(locale, place, text, document, served, generation, history, corrections, rivals))
    return views


def wording_mark(text: str) -> str:
    return _short(plain(text))


def _draft(part: Part) -> str | None:
    if part.output is not None or part.standing is None:
        return part.output
    rejected = [one.output for one in part.standing.failures if one.fault == "check" and one.output]
    return rejected[-1] if rejected else part.standing.earlier


def _short(value: object) -> str:
    return digest(value).hex()[:8]
