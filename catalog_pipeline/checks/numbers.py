"""Numbers keep their value, sign, unit and order."""

import re
from collections import Counter
from collections.abc import Iterator

from catalog_pipeline.checks import dates
from catalog_pipeline.checks.locales import cldr
from catalog_pipeline.checks.measures import twin_measures, unit_violations
from catalog_pipeline.checks.number_words import can_spell, minus_words
from catalog_pipeline.checks.pairing import Pairing, is_measure
from catalog_pipeline.checks.prose import UNSPACED, unaccented
from catalog_pipeline.checks.quantities import Quantity, Reading
from catalog_pipeline.checks.rates import rate_violations
from catalog_pipeline.checks.shares import share_violations
from catalog_pipeline.checks.supplement import BELOW_ZERO, DISCOUNT
from catalog_pipeline.checks.violation import Violation, became, quoted

_NEAR = 30


def number_violations(source: str, target: str, source_locale: str, locale: str) -> Iterator[Violation]:
    """Compare two texts that hold no markup."""
    pairing = Pairing(source, target, source_locale, locale)
    pairing.pair_other_spellings()
    if pairing.lost or pairing.added:
        yield from _values(pairing)
    if pairing.pairs:
        yield from _signs(pairing)
        yield from unit_violations(pairing)
        yield from rate_violations(pairing)
        yield from share_violations(pairing)
        yield from _order(pairing)
        yield from _times(pairing)


def _values(pairing: Pairing) -> Iterator[Violation]:
    lost, added = (sorted(side, key=lambda quantity: quantity.in_words) for side in (pairing.lost, pairing.added))
    for old, new in zip(lost, added, strict=False):
        yield became("number", old.text, new.text, "Keep the value, and do not convert it.")
    twins = twin_measures(pairing) if len(lost) > len(added) else set()
    for old in lost[len(added) :]:
        if old.start in twins:
            continue
        if not old.in_words or _counts(old, pairing.source, pairing.target):
            yield Violation("number", f"{quoted(old.text)} is missing. Keep the number, in digits.", old.text)
    for new in added[len(lost) :]:
        if not new.in_words:
            yield Violation("number", f"{quoted(new.text)} is not in the source. Add no number.", "", new.text)


def _counts(word: Quantity, reading: Reading, other: Reading) -> bool:
    """Whether a number word is surely one. French `neuf` also means new, and `two-tone` may become `bicolore`."""
    if not can_spell(other.locale) or UNSPACED.match(word.spelling):
        return False
    if word.unit and word.unit.certain:
        return is_measure(word)
    # `Both`, a dual or a plain plural may do for `the two`.
    if re.search(r"\b(?:all|the|these|those) (?:\w+ )?$", reading.low[max(0, word.start - 24) : word.start]):
        return False
    counted = re.match(" [a-z]+(?: [a-z]+)?s\\b", reading.text[word.end : word.end + 40])
    return cldr(reading.locale).language == "en" and word.values[0] < 100 and bool(counted)


def _signs(pairing: Pairing) -> Iterator[Violation]:
    source, target = pairing.source, pairing.target
    discounted = None
    for old, new in pairing.pairs:
        if old.bound and new.bound and old.bound != new.bound:
            yield became("sign", f"{old.bound} {old.text}", f"{new.bound} {new.text}", "Keep the direction.")
        if old.sign == new.sign or "?" in (old.sign, new.sign):
            continue
        if "±" in (old.sign, new.sign):
            unsigned, reading = (new, target) if old.sign == "±" else (old, source)
            if not unsigned.sign and _says_minus(unsigned, reading):
                continue
        elif _says_minus(new, target) if old.sign else _says_minus(old, source):
            continue
        elif old.unit and old.unit.kinds & {"concentr", "money"}:
            if discounted is None:
                discounted = bool(re.search(DISCOUNT, target.low if old.sign else source.low))
            if discounted:
                continue
        yield became("sign", old.text, new.text, "Keep the sign.")


def _says_minus(quantity: Quantity, reading: Reading) -> bool:
    low = reading.low
    before, after = low[max(0, quantity.start - 16) : quantity.start], low[quantity.end : quantity.end + _NEAR]
    if cldr(reading.locale).character_order == "right-to-left" and re.match("[-−](?![0-9])", after):
        return True
    own_words = re.split("[0-9]", before)[-1] + " " + re.split("[0-9]", after)[0]
    return before.rstrip().endswith(tuple(minus_words(reading.locale))) or bool(re.search(BELOW_ZERO, own_words))


def _order(pairing: Pairing) -> Iterator[Violation]:
    if not any(old.link and old.link != "word" for old, _ in pairing.pairs):
        return
    # Both sides are named by the source's spelling, so that equal numbers are interchangeable.
    ours = _chains([(old, old.spelling) for old, _ in pairing.pairs])
    theirs = _chains([(new, old.spelling) for old, new in pairing.pairs])
    spare = Counter(names for names, _ in theirs)
    spare.subtract(names for names, _ in ours)
    moved = {tuple(sorted(names)): chain for names, chain in theirs if spare[names] > 0}
    # Two sets of dimensions may also trade numbers.
    regrouped = [chain for names, chain in theirs if spare[names] > 0 and chain[1].link == "x"]
    for names, chain in ours:
        if spare[names] >= 0 or chain[1].link == "word" or _is_date(chain):
            continue
        other = moved.get(tuple(sorted(names)))
        if not other and chain[1].link == "x" and len(regrouped) > 1 and len(regrouped[0]) == len(chain):
            other = regrouped[0]
        if other and not _is_multipack(chain, other):
            old, new = _span(chain, pairing.source), _span(other, pairing.target)
            yield became("order", old, new, "Keep the numbers in the order of the source.")


def _chains(named: list[tuple[Quantity, str]]) -> list[tuple[tuple[str, ...], list[Quantity]]]:
    runs: list[list[tuple[Quantity, str]]] = []
    for quantity, name in sorted(named, key=lambda entry: entry[0].start):
        if runs and quantity.link and quantity.start - runs[-1][-1][0].end < 24:
            run = runs[-1]
            if len(run) > 1 and run[-1][0].link != quantity.link:
                runs.append(run[-1:])
            runs[-1].append((quantity, name))
        else:
            runs.append([(quantity, name)])
    return [(tuple(name for _, name in run), [quantity for quantity, _ in run]) for run in runs if len(run) > 1]


def _is_date(chain: list[Quantity]) -> bool:
    if chain[1].link not in "/-" or len(chain) > 3 or any(map(is_measure, chain)):
        return False
    values = sorted(quantity.values[0] for quantity in chain if quantity.values)
    if len(values) != len(chain) or values[0] > 12:
        return False
    return (
        values[1] <= 31
        if len(chain) == 3
        else 1900 < values[1] < 2100 or (chain[1].link == "/" and 12 < values[1] <= 31)
    )


def _is_multipack(chain: list[Quantity], other: list[Quantity]) -> bool:
    """`2 x 500 ml` may become `500 ml x 2`, since the unit still shows which number is the count."""
    measured = [[is_measure(quantity) for quantity in side] for side in (chain, other)]
    return chain[1].link == "x" and sorted(measured) == [[False, True], [True, False]]


def _span(chain: list[Quantity], reading: Reading) -> str:
    return reading.text[chain[0].start : chain[-1].end]


def _times(pairing: Pairing) -> Iterator[Violation]:
    source, target = pairing.source, pairing.target
    dated = False
    for old, new in pairing.pairs:
        if is_measure(old):
            continue
        dated = True
        if not (dates.meridiem(old, source) or dates.meridiem(new, target)) or old.values != new.values:
            continue
        if (half := dates.half_of_day(old, source)) and (other := dates.half_of_day(new, target)) and half != other:
            yield became("number", f"{old.spelling} {half}m", f"{new.spelling} {other}m", "Keep the time.")
    if dated and (ours := dict(dates.months(source, beside_number=True) + dates.numbered_months(source))):
        theirs = dict(dates.months(target, beside_number=True) + dates.numbered_months(target))
        lost = ours.keys() - theirs.keys() - dict(dates.months(target)).keys()
        added = theirs.keys() - ours.keys() - dict(dates.months(source)).keys()
        for before, after in zip(sorted(lost), sorted(added), strict=False):
            if unaccented(theirs[after]) not in unaccented(source.text):
                yield became("number", ours[before], theirs[after], "Keep the date.")
