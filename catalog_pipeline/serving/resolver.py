"""What each field serves in one locale: a person's decision, else its segments, else the source."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation
from catalog_pipeline.hashing import number
from catalog_pipeline.ingest.fields import parse
from catalog_pipeline.serving.assembly import Job, assemble_all
from catalog_pipeline.serving.carrying import carried_segments
from catalog_pipeline.serving.decisions import Bearing, bearing_on, may_bear_on
from catalog_pipeline.serving.segments import SegmentChooser
from catalog_pipeline.serving.served import IDLE, MISSING, Finding, Served, field_finding
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import renderings, reviews
from catalog_pipeline.store.feeds import Place, Text
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.store.renderings import Edition
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text.keys import Generation

_RECENT_TEXTS = 10_000
_SHORT_CHARACTERS = 24
_STALE = Violation("stale", "The source has changed since this field was decided.")


class Resolver:
    """`slices` gives each category's generation. With `in_detail`, no stored rendering hides a text's parts.

    With `until`, decisions after that id are not seen. Without `drafts`, an unfinished text gives only its needs.
    """

    def __init__(
        self,
        catalog: Catalog,
        locale: str,
        slices: Mapping[Slice, Generation],
        *,
        in_detail: bool = False,
        until: int | None = None,
        drafts: bool = True,
    ) -> None:
        self.locale = locale
        self.generations = {name: generation for (code, name), generation in slices.items() if code == locale}
        self.decisions = reviews.last_id(catalog.store, locale)
        self.until = until
        if until is not None:
            self.decisions = min(self.decisions, until)
        self._catalog = catalog
        self._in_detail = in_detail
        self._chooser = SegmentChooser(catalog, locale, until, in_detail=in_detail)
        self._drafts = drafts
        self._recent: dict[int, dict[int, Served]] = defaultdict(dict)
        self.corrections = self._chooser.corrections
        self.stamp = number(self._chooser.stamp)

    def generation_of(self, category: str) -> Generation:
        return self.generations.get(category, self._catalog.generation)

    def edition(self, generation: Generation) -> Edition:
        prompt = self._catalog.prompt(generation.prompt_version).text
        return Edition(number(self.stamp, generation.id, prompt), self.locale, generation.id, self.stamp)

    def resolve(self, places: Sequence[Place], texts: Texts) -> list[Served]:
        decided = self._decided(places, texts) if self.decisions else {}
        plain = [place for place in places if place.id not in decided] if decided else places
        wanted: dict[str, set[int]] = defaultdict(set)
        for place in plain:
            wanted[place.category].add(place.text_id)
        by_generation: dict[Generation, set[int]] = defaultdict(set)
        for category, text_ids in wanted.items():
            by_generation[self.generation_of(category)] |= text_ids
        machine = {one: self._machine(one, text_ids, texts) for one, text_ids in by_generation.items()}
        by_category = {category: machine[self.generation_of(category)] for category in wanted}
        return [decided.get(place.id) or by_category[place.category][place.text_id] for place in places]

    def _machine(self, generation: Generation, text_ids: set[int], texts: Texts) -> dict[int, Served]:
        store, edition = self._catalog.store, self.edition(generation)
        served = {} if self._in_detail else self._rendered(edition, text_ids)
        unrendered = sorted(text_ids - served.keys())
        loaded, jobs = texts.load(unrendered), []
        for text_id in unrendered:
            text = loaded.get(text_id)
            if text is None or not text.segments:
                served[text_id] = IDLE if text else MISSING
            elif text.source_locale == self.locale:
                served[text_id] = Served(text.source, "translated")
            else:
                jobs.append(Job(text, texts.document(text), generation))
        served |= zip(
            (job.text.id for job in jobs), assemble_all(jobs, self._chooser, drafts=self._drafts), strict=True
        )
        fresh = ((text_id, served[text_id]) for text_id in unrendered if not self._in_detail)
        final = {text_id: one.text for text_id, one in fresh if one.text and not one.needs and not one.findings}
        renderings.save(store, edition, final)
        return served

    def _rendered(self, edition: Edition, text_ids: set[int]) -> dict[int, Served]:
        """Short texts, such as sizes and colours, recur from chunk to chunk and are fetched once."""
        recent = self._recent[edition.id]
        served = {text_id: recent[text_id] for text_id in text_ids & recent.keys()}
        if len(recent) > _RECENT_TEXTS:
            recent.clear()
        for text_id, output in renderings.outputs(self._catalog.store, edition.id, text_ids - served.keys()).items():
            served[text_id] = Served(output, "translated")
            if len(output) < _SHORT_CHARACTERS:
                recent[text_id] = served[text_id]
        return served

    def _decided(self, places: Sequence[Place], texts: Texts) -> dict[int, Served]:
        by_product: dict[str, list[Decision]] = defaultdict(list)
        history = reviews.history(self._catalog.store, self.locale, {place.product for place in places})
        for decision in reviews.standing(history, self.until):
            by_product[decision.product].append(decision)
        touched = [place for place in places if any(may_bear_on(place, d) for d in by_product.get(place.product, ()))]
        loaded = texts.load({place.text_id for place in touched})
        served: dict[int, Served] = {}
        jobs: list[tuple[Place, Bearing, Job]] = []
        for place in touched:
            if (text := loaded.get(place.text_id)) is None:
                continue
            bearing = bearing_on(place, text, by_product[place.product])
            if bearing.current:
                served[place.id] = _as_decided(bearing.current, place, text)
            elif not text.segments or text.source_locale == self.locale:
                if bearing.stale:
                    served[place.id] = _with_bearing(Served(text.source, "translated"), bearing, place)
            elif bearing.rejection or bearing.stale:
                jobs.append((place, bearing, self._job(place, text, bearing, texts)))
        assembled = assemble_all([job for *_, job in jobs], self._chooser)
        for (place, bearing, _), one in zip(jobs, assembled, strict=True):
            served[place.id] = _with_bearing(one, bearing, place)
        return served

    def _job(self, place: Place, text: Text, bearing: Bearing, texts: Texts) -> Job:
        document, generation = texts.document(text), self.generation_of(place.category)
        if bearing.stale:
            return Job(text, document, generation, carried_segments(bearing.stale, text, document, self.locale))
        job = Job(text, document, generation)
        if rejection := bearing.rejection:
            rejected = parse(rejection.source, rejection.html, text.source_locale).segments
            job.ask_again({segment.text for segment in rejected}, rejection.note, bearing.rejections)
        return job


def _as_decided(decision: Decision, place: Place, text: Text) -> Served:
    if decision.action == "hold":
        finding = Finding("imported", decision.text or "", decision.violations, place.id)
        return Served(None, "needs_review", False, [finding], decision=decision)
    return Served(text.source if decision.text is None else decision.text, "approved", decision=decision)


def _with_bearing(served: Served, bearing: Bearing, place: Place) -> Served:
    if not bearing.stale:
        return replace(served, decision=bearing.rejection)
    findings = [field_finding([_STALE], served.text, place.id), *served.findings]
    return replace(served, state="stale", findings=findings, decision=bearing.stale)
