"""Buys all that some slices lack, each in the generation given for it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import StoppedError
from catalog_pipeline.serving.standing import Standing
from catalog_pipeline.store import batches, feeds
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.text.keys import Generation
from catalog_pipeline.translation.needs import Search, Wave
from catalog_pipeline.translation.packing import pack
from catalog_pipeline.translation.purchase import Bill, Purchase


@dataclass
class FillReport:
    bill: Bill
    asked: Counter[Slice] = field(default_factory=Counter)
    """Fields that lacked a segment at the start."""
    unfinished: set[Slice] = field(default_factory=set)
    """Slices that may still lack one."""
    problems: list[str] = field(default_factory=list)
    """Why, with the remedy."""
    submitted: int = 0
    """Batches that are with the provider."""


def fill(purchase: Purchase, slices: Mapping[Slice, Generation], *, only_shorter: bool = False) -> FillReport:
    """A stop is reported, not raised, so that what was bought is still published. Bad configuration is raised.

    `only_shorter` buys nothing but shorter wordings of translations that came back too long.
    """
    _require_known_languages(purchase.catalog, slices)
    report = FillReport(purchase.bill)
    search = Search(purchase.catalog, slices)
    for wave in search.waves():
        report.asked.update(wave.fields)
        left, stop = _buy_wave(purchase, wave, only_shorter)
        report.unfinished.update(left.fields)
        if stop:
            report.unfinished |= search.unsearched()
            report.problems.append(stop)
            break
    report.problems = [*purchase.gap_causes, *report.problems] if report.unfinished else []
    report.submitted = len(batches.pending(purchase.catalog.store))
    return report


def _require_known_languages(catalog: Catalog, slices: Mapping[Slice, Generation]) -> None:
    """Before any work, as the local model is slow and knows few."""
    if catalog.generation.provider == "local":
        from catalog_pipeline.translation.providers.local import target_language

        sources = {feed.source_locale for feed in feeds.stored_feeds(catalog.store)}
        for locale in {locale for (locale, _), generation in slices.items() if generation == catalog.generation}:
            for source in sources - {locale}:
                target_language(catalog.generation.model, source, locale)


def _buy_wave(purchase: Purchase, wave: Wave, only_shorter: bool) -> tuple[Wave, str | None]:
    """More than one round is needed where a first translation turns out too long."""
    asked: set[bytes] = set()
    while needs := [n for key, n in wave.needs.items() if key not in asked and (n.ask.max_length or not only_shorter)]:
        asked |= wave.needs.keys()
        try:
            _buy(purchase, needs)
        except StoppedError as stop:
            return wave.again(), str(stop)
        except KeyboardInterrupt:
            return wave, "Interrupted. The replies received so far are kept; run again to go on."
        wave = wave.again()
    return wave, None


def _buy(purchase: Purchase, needs: list[Standing]) -> None:
    if purchase.in_batches:
        from catalog_pipeline.translation.batching import submit

        batched = [n for n in needs if n.ask.generation.provider == "openai" and n.ask.key not in purchase.submitted]
        submit(purchase, pack(batched, purchase.catalog.settings.model, slots=1))
        needs = [need for need in needs if need.ask.generation.provider != "openai"]
    if needs:
        from catalog_pipeline.translation.buying import buy

        purchase.terms.progress(0, len(needs))
        buy(purchase, needs)
