"""Takes in the translations that a shop already has, so that they are neither paid for nor overwritten."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.json import encode

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks import Violation
from catalog_pipeline.errors import FeedError, ReviewError
from catalog_pipeline.feeds.model import Feed
from catalog_pipeline.hashing import number
from catalog_pipeline.ingest.fields import field_id
from catalog_pipeline.ingest.snapshots import open_snapshot
from catalog_pipeline.publish.wordings import ROUND_TRIP_FORMATS, folded, wording_digest
from catalog_pipeline.review import checking
from catalog_pipeline.review.preparing import decision_on
from catalog_pipeline.review.spelling import writable
from catalog_pipeline.serving.assembly import Job, assemble_all
from catalog_pipeline.serving.decisions import same_name
from catalog_pipeline.serving.segments import SegmentChooser
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import adoptions, feeds, generations, reviews
from catalog_pipeline.store.feeds import Place, StoredFeed, Text
from catalog_pipeline.store.locks import locked
from catalog_pipeline.store.reviews import Decision

OUTDATED = Violation("outdated", "This translation was made for an earlier source text.")
_BATCH = 2000


class Offer(NamedTuple):
    """A translation for a field, with any reason to queue it that the checks cannot see."""

    field_id: int
    text: str
    doubt: Violation | None = None


class _Candidate(NamedTuple):
    place: Place
    text: Text
    offer: Offer


class Adopter:
    """Each batch is saved by itself, and taking an offer again changes nothing, so a killed run can be repeated."""

    def __init__(self, catalog: Catalog, locale: str, origin: str) -> None:
        self.counts: Counter[str] = Counter()
        """`adopted`, `queued`, `unchanged`, `ours`, `untranslated`."""
        self._catalog, self._store, self._locale, self._origin = catalog, catalog.store, locale, origin
        self._offers: dict[int, Offer] = {}
        self._copies: set[int] = set()

    @cached_property
    def _known(self) -> set[int]:
        return adoptions.known_wordings(self._store, self._locale)

    def add(self, offer: Offer) -> None:
        self._offers.setdefault(offer.field_id, offer)
        if len(self._offers) >= _BATCH:
            self._flush()

    def finish(self) -> None:
        self._flush()
        adoptions.remember_wordings(self._store, self._locale, self._copies)

    def _flush(self) -> None:
        offers, self._offers, texts = self._offers, {}, Texts(self._store)
        places = feeds.places_by_id(self._store, offers).values()
        loaded = texts.load({place.text_id for place in places})
        imports = defaultdict(list)
        for decision in reviews.history(self._store, self._locale, {place.product for place in places}):
            if decision.imported:
                imports[decision.product].append(decision)
        candidates = [_Candidate(place, loaded[place.text_id], offers[place.id]) for place in places]
        candidates = [one for one in candidates if self._is_new(one, imports[one.place.product])]
        ours = self._machine_outputs({one.text for one in candidates}, texts)
        rows = []
        for one in candidates:
            if (one.text.id, folded(one.offer.text)) in ours:
                self.counts["ours"] += 1
            else:
                rows.append(self._decision(one, texts))
        if rows:
            with reviews.lock(self._store):
                reviews.append(self._store, rows)

    def _is_new(self, candidate: _Candidate, imports: Sequence[Decision]) -> bool:
        place, text, offer = candidate
        wording = folded(offer.text)
        if wording.casefold() == folded(text.source).casefold() or text.source_locale == self._locale:
            # Remembered, because once the source changes, this copy would pass for a translation.
            self._copies.add(wording_digest(place, offer.text))
            self.counts["untranslated"] += 1
            return False
        namesakes = [one for one in imports if same_name(place, one)]
        last = max(namesakes, key=lambda one: (one.field_id == place.id or one.homeless, one.id), default=None)
        if last and folded(last.text or "") == wording:
            was_outdated = f'["{OUTDATED.check}"' in last.violations
            if last.fingerprint != text.fingerprint or was_outdated == (offer.doubt == OUTDATED):
                self.counts["unchanged"] += 1
                return False
        elif wording_digest(place, offer.text) in self._known:
            self.counts["ours"] += 1
            return False
        return True

    def _machine_outputs(self, sources: set[Text], texts: Texts) -> set[tuple[int, str]]:
        """What any generation makes of these texts, which may have reached the shop through another feed."""
        productive = generations.productive_generations(self._store) if sources else set()
        jobs = [
            Job(text, texts.document(text), generation)
            for generation in generations.generations(self._store).values()
            if generation.id in productive
            for text in sources
        ]
        served = assemble_all(jobs, SegmentChooser(self._catalog, self._locale)) if jobs else []
        return {(job.text.id, folded(one.text)) for job, one in zip(jobs, served, strict=True) if one.text}

    def _decision(self, candidate: _Candidate, texts: Texts) -> Decision:
        place, text, offer = candidate
        typed, reasons = offer.text, [offer.doubt] if offer.doubt else []
        try:
            checking.require_writable(typed, text.source)
            reasons += checking.field_violations(self._catalog, self._locale, text, texts.document(text), typed)
        except ReviewError as error:
            typed, reasons = writable(typed), [Violation("unwritable", str(error)), *reasons]
        self.counts["queued" if reasons else "adopted"] += 1
        row = decision_on(self._locale, place, text, "hold" if reasons else "approve", self._origin)
        return row._replace(text=typed, imported=True, violations=encode(reasons).decode())


def adopt_from_feeds(catalog: Catalog) -> dict[str, str]:
    """Search each upload once for each locale. Returns errors by feed.

    Buying and publishing call this too, since a locale may be added, or an ingest killed, before they start.
    """
    errors = {}
    if _unsearched(catalog):
        with locked(catalog.store, "ingest"):
            for stored, locales in _unsearched(catalog).items():
                try:
                    with open_snapshot(catalog.project, stored) as feed:
                        _adopt_feed(catalog, stored, feed, locales)
                except FeedError as error:
                    errors[stored.name] = str(error)
    return errors


def _unsearched(catalog: Catalog) -> dict[StoredFeed, list[str]]:
    stamps, found = adoptions.stamps(catalog.store), defaultdict(list)
    for feed in feeds.stored_feeds(catalog.store):
        for locale in catalog.settings.locales if feed.format in ROUND_TRIP_FORMATS else ():
            if stamps.get((feed.name, locale)) != number(feed.version):
                found[feed].append(locale)
    return found


def _adopt_feed(catalog: Catalog, stored: StoredFeed, feed: Feed, locales: Sequence[str]) -> None:
    adopters = {locale: Adopter(catalog, locale, stored.name) for locale in locales}
    for one in feed.existing(locales):
        adopters[one.locale].add(Offer(field_id(stored.name, one), one.text, OUTDATED if one.outdated else None))
    for locale, adopter in adopters.items():
        adopter.finish()
        adoptions.finish(catalog.store, stored.name, locale, number(stored.version))
