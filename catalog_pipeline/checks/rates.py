"""A rate keeps its denominator: `km/h` is not `km`, and `mg/l` is not `mg/ml`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from catalog_pipeline.checks.lexicon import Lexicon
from catalog_pipeline.checks.pairing import Pairing
from catalog_pipeline.checks.prose import LETTER, UNSPACED, WORD, lowered, splits_words, unaccented
from catalog_pipeline.checks.quantities import Quantity, Reading
from catalog_pipeline.checks.supplement import HIDDEN_RATES, PERIODIC
from catalog_pipeline.checks.unit_names import SPEEDS, around_number, cldr_patterns
from catalog_pipeline.checks.units import Unit, units_of
from catalog_pipeline.checks.violation import Violation, became

_BRIEF = frozenset({"duration-second", "duration-minute", "duration-hour"})
_LONG = frozenset({"duration-day", "duration-week", "duration-month", "duration-year"})
_BITS = frozenset({"digital-kilobit", "digital-megabit", "digital-gigabit"})
_SLASH = re.compile(f"{LETTER}{{0,4}}[.॰]? ?/ ?(?![0-9 ])")
_SHORT_WORD = re.compile(f"{LETTER}{{0,4}}\\.? {LETTER}{{1,5}} ")
_NEAR = 60


class _Rate(NamedTuple):
    # Empty for a denominator that is no unit we know, as in `$5/person`.
    per: frozenset[str]
    text: str
    # False if it may be something else, or may rightly be put in words that we do not read.
    certain: bool = True


class _Wording(NamedTuple):
    hidden: dict[str, str]
    periods: Lexicon[set[str]]
    per: re.Pattern[str]


def rate_violations(pairing: Pairing) -> Iterator[Violation]:
    source, target = pairing.source, pairing.target
    for old, new in pairing.pairs:
        if not (old.unit and new.unit and old.unit.meanings & new.unit.meanings):
            continue
        before = _rate(old, old.unit, source, _wording(*source.locales).per)
        # Where a rate is expected, any short word may stand for `per`.
        after = _rate(new, new.unit, target, _SHORT_WORD if before else _wording(*target.locales).per)
        if before and after:
            changed = bool(before.per and after.per) and before.per.isdisjoint(after.per)
            wrong = changed and (before.certain or after.certain or bool(_kinds(before) & _kinds(after)))
        elif before:
            wrong = _must_stay(before, old.unit) and not _is_said(before, new, target)
        elif after:
            wrong = _must_stay(after, new.unit) and bool(after.per & _BRIEF) and not _is_said(after, old, source)
        else:
            continue
        if wrong:
            advice = "Keep the whole unit of a rate, and add none."
            yield became("unit", before.text if before else old.text, after.text if after else new.text, advice)


def _rate(quantity: Quantity, unit: Unit, reading: Reading, per_word: re.Pattern[str]) -> _Rate | None:
    low, wording = reading.low, _wording(*reading.locales)
    if hidden := wording.hidden.get(low[unit.start : unit.end]):
        return _Rate(frozenset({hidden}), quantity.text)
    end = max(unit.end, quantity.end)
    slash = _SLASH.match(low, end)
    if not (link := slash or per_word.match(low, end)):
        return None
    per, end = _denominator(reading, link.end())
    if not (slash or (per and (end - link.end() > 1 or link[0].endswith(" per ")))):
        return None
    # In `90 cm/M` and `12 V/AC` the capitals are a label.
    label = reading.text[link.end() : end].isupper() and "mass" not in unit.kinds
    # `Per day` has an adverb of its own in many languages.
    plain = bool(slash) or (link[0].endswith(" per ") and per.isdisjoint(_LONG))
    return _Rate(per, reading.text[min(unit.start, quantity.start) : end], plain and not label)


def _denominator(reading: Reading, start: int) -> tuple[frozenset[str], int]:
    """Every unit that the word may name: after a slash, `m` is a metre, a minute or a month."""
    readings = [
        (end, frozenset(periods))
        for end, periods in _wording(*reading.locales).periods.at(reading.low, start)
        if splits_words(reading.low, end)
    ]
    if unit := units_of(*reading.locales).after(reading.text, reading.low, start, True):
        readings.append((unit.end, unit.meanings))
    longest = max((end for end, _ in readings), default=start)
    return frozenset().union(*(units for end, units in readings if end == longest)), longest


def _kinds(rate: _Rate) -> set[str]:
    return {unit.partition("-")[0] for unit in rate.per}


def _must_stay(rate: _Rate, unit: Unit) -> bool:
    """The trade says `100 Mbit` for a line and `80 g` for paper, and `cm/in` is a choice."""
    understood = unit.meanings & _BITS or ("mass-gram" in unit.meanings and "area-square-meter" in rate.per)
    choice = _kinds(rate) == unit.kinds and unit.kinds.isdisjoint({"mass", "volume"})
    return rate.certain and bool(rate.per) and not understood and not choice


def _is_said(rate: _Rate, quantity: Quantity, reading: Reading) -> bool:
    """Whether the denominator may be named elsewhere in the sentence: `saatte 30 km`, `monatlich 9 $`, `時速`."""
    start = max(0, quantity.start - _NEAR)
    near = unaccented(reading.text[start : quantity.end + _NEAR])
    if rate.per & _LONG and re.search(PERIODIC, near):
        return True
    periods = {
        unaccented(name) for name, units in _wording(*reading.locales).periods.meanings.items() if units & rate.per
    }
    for spelling in periods | units_of(*reading.locales).spellings(rate.per):
        name = spelling.removeprefix("de ")
        if name > "\u3000" and UNSPACED.match(name):
            said = any(letter in near for letter in name)
        elif len(name) > 2:
            said = name[:3] in near
        else:
            said = len(name) == 2 and bool(re.search(f"(?<!{LETTER}){re.escape(name)}", near))
        if said:
            return True
    return False


@lru_cache(maxsize=256)
def _wording(*locales: str) -> _Wording:
    hidden = {spelling: unit for unit, spellings in HIDDEN_RATES.items() for spelling in spellings.split()}
    periods: dict[str, set[str]] = defaultdict(set)
    links = {"per"}
    for locale in {*locales, "en"}:
        for speed in SPEEDS:
            for _, _, pattern in cldr_patterns(locale, speed):
                before, after = around_number(lowered(pattern))
                hidden[before or after] = "duration-hour"
        for _, _, pattern in cldr_patterns(locale, "speed-meter-per-second"):
            periods[around_number(lowered(pattern))[1].partition("/")[2]].add("duration-second")
        for period in _BRIEF | _LONG:
            for _, form, pattern in cldr_patterns(locale, period):
                link, _, name = around_number(lowered(pattern))[1].replace("/", "/ ").rpartition(" ")
                periods[name].add(period)
                if form == "per" and WORD.match(link):
                    links.add(link)
    per = re.compile(f"{LETTER}{{0,4}}\\.? (?:{'|'.join(map(re.escape, sorted(links)))}) ")
    return _Wording(hidden, Lexicon(periods), per)
