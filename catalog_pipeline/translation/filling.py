"""Buys all that some slices lack, each in the generation given for it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import StoppedError
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.text.keys import Generation
from catalog_pipeline.translation.needs import Search, Wave
from catalog_pipeline.translation.purchase import Bill, Purchase, Terms


@dataclass
class FillReport:
    bill: Bill
    asked: Counter[Slice] = field(default_factory=Counter)
    """Fields that lacked a segment at the start."""
    unfinished: set[Slice] = field(default_factory=set)
    """Slices that may still lack one."""
    problems: list[str] = field(default_factory=list)
    """Why, with the remedy."""


def fill(catalog: Catalog, slices: Mapping[Slice, Generation], terms: Terms) -> FillReport:
    """A stop is reported, not raised, so that what was bought is still published. Bad configuration is raised."""
    purchase = Purchase(catalog, terms)
    report = FillReport(purchase.bill)
    search = Search(catalog, slices)
    for wave in search.waves():
        report.asked.update(wave.fields)
        left, stop = _buy_wave(purchase, wave)
        report.unfinished.update(left.fields)
        if stop:
            report.unfinished |= search.unsearched()
            purchase.gap_causes[stop] = None
            break
    report.problems = list(purchase.gap_causes) if report.unfinished else []
    return report


def _buy_wave(purchase: Purchase, wave: Wave) -> tuple[Wave, str | None]:
    """More than one round is needed where a first translation turns out too long."""
    from catalog_pipeline.translation.buying import buy

    asked: set[bytes] = set()
    while needs := [need for key, need in wave.needs.items() if key not in asked]:
        asked |= wave.needs.keys()
        purchase.terms.progress(0, len(needs))
        try:
            buy(purchase, needs)
        except StoppedError as stop:
            return wave.again(), str(stop)
        except KeyboardInterrupt:
            return wave, "Interrupted. The replies received so far are kept; run again to go on."
        wave = wave.again()
    return wave, None
