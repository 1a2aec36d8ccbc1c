"""Chooses an output for each segment: a person's correction, else the slice's generation."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import Struct
from msgspec.structs import astuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import format_numbers
from catalog_pipeline.project.glossary import only_kept_terms
from catalog_pipeline.project.prompts import kind_family
from catalog_pipeline.serving.served import Part
from catalog_pipeline.serving.standing import Checker, standing_of
from catalog_pipeline.store import reviews, translations
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.store.translations import Known
from catalog_pipeline.text.keys import Ask, Generation
from catalog_pipeline.text.measures import needs_no_translation

_REMEMBERED = 150_000
"""Passed segments that all the locales together keep in memory, since shops repeat them from chunk to chunk."""


class Wish(Struct, frozen=True, cache_hash=True, gc=False):
    """A segment as a field wants it."""

    source: str
    kind: str
    brand: str
    source_locale: str
    generation: Generation
    max_length: int = 0
    note: str = ""
    rejections: int = 0


class SegmentChooser:
    def __init__(self, catalog: Catalog, locale: str, until: int | None = None, *, in_detail: bool = False) -> None:
        self._catalog = catalog
        self._locale = locale
        self._glossary = catalog.project.glossary
        self._reused = catalog.settings.reuse.get(locale)
        self._passed: dict[Wish, Part] = {}
        self._room = 0 if in_detail else _REMEMBERED // len(catalog.settings.locales)
        self.checker = Checker(catalog.settings)
        self.corrections: dict[tuple[str, str, str], Decision] = {
            (one.source, one.kind, one.source_locale): one
            for code in filter(None, (self._reused, locale))
            for one in reviews.standing(reviews.correction_history(catalog.store, code), until)
        }

    @property
    def stamp(self) -> list[object]:
        """All that the choice depends on, besides the generation and what has been bought."""
        glossaries = [(code, self._glossary.digest(code)) for code in filter(None, (self._reused, self._locale))]
        return [glossaries, self.checker.ruleset, sorted(one.id for one in self.corrections.values())]

    def choose(self, wishes: Iterable[Wish]) -> dict[Wish, Part]:
        parts: dict[Wish, Part] = {}
        asks: dict[Wish, list[Ask]] = {}
        for wish in dict.fromkeys(wishes):
            if passed := self._passed.get(wish):
                parts[wish] = passed
            elif self.corrections and (corrected := self._corrected(wish)):
                parts[wish] = Part("correction", corrected)
            elif not wish.rejections and needs_no_translation(wish.source, self._locale):
                parts[wish] = Part("kept", format_numbers(wish.source, wish.source, wish.source_locale, self._locale))
            elif options := self._asks(wish):
                asks[wish] = options
            else:
                parts[wish] = Part("kept", wish.source)
        known = translations.known(self._catalog.store, {ask.base for options in asks.values() for ask in options})
        if len(self._passed) >= self._room:
            self._passed.clear()
        for wish, options in asks.items():
            part = parts[wish] = self._part(options, known)
            if part.origin == "model" and len(self._passed) < self._room:
                self._passed[wish] = Part("model", part.output)
        return parts

    def _corrected(self, wish: Wish) -> str | None:
        """One made in the reused locale counts only if its numbers read the same here."""
        if not (correction := self.corrections.get((wish.source, kind_family(wish.kind), wish.source_locale))):
            return None
        text = wish.source if correction.text is None else correction.text
        here = Ask(wish.source, wish.kind, wish.source_locale, self._locale, wish.generation)
        if correction.locale != self._locale and any(v.check == "number" for v in self.checker.violations(here, text)):
            return None
        return text

    def _asks(self, wish: Wish) -> list[Ask]:
        """The locale's own ask comes last, after the one that it may reuse. None if glossary terms are all there is."""
        source, kind, brand, source_locale, generation, max_length, note, rejections = astuple(wish)
        terms = self._glossary.terms_for(source, self._locale, kind, brand)
        if terms and only_kept_terms(source, terms):
            return []
        key_kind = self._catalog.prompt(generation.prompt_version).key_kind(kind)
        own = Ask(source, key_kind, source_locale, self._locale, generation, terms, max_length, note, rejections)
        reused = self._reused
        if reused and not rejections and terms == self._glossary.terms_for(source, reused, kind, brand):
            return [replace(own, locale=reused), own]
        return [own]

    def _part(self, asks: list[Ask], known: Known) -> Part:
        ask, own = asks[0], asks[-1]
        standing = standing_of(ask, known, self.checker)
        if ask is not own and standing.output is not None and self.checker.violations(own, standing.output):
            # Regions of one language may read the same number differently.
            standing = standing_of(own, known, self.checker)
        if standing.output is not None:
            return Part("model", self._formatted(own, standing.output), standing)
        if standing.earlier is not None and not own.rejections:
            return Part("earlier", self._formatted(own, standing.earlier), standing)
        return Part("source", None, standing)

    def _formatted(self, ask: Ask, output: str) -> str:
        return format_numbers(ask.source, output, ask.source_locale, ask.locale)
