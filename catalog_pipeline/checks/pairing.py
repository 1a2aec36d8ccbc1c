"""Pairs each number of a source with its counterpart in the translation."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import chain, pairwise

from catalog_pipeline.checks import dates
from catalog_pipeline.checks.locales import cldr
from catalog_pipeline.checks.number_words import number_words
from catalog_pipeline.checks.prose import UNSPACED, WORD, unaccented
from catalog_pipeline.checks.quantities import Quantity, Reading
from catalog_pipeline.checks.supplement import DUAL_ENDINGS

_SHORT = 80
_LOOSE_COUNT = re.compile(r"\b(?:one|pair|(?<!half a )dozen|half(?! an? (?:dozen|year|day|hour)))\b")
_HALF = Decimal("0.5")

Keys = Callable[[Quantity], Iterable[Hashable]]


class Pairing:
    """`pairs` have the same value; `lost` and `added` found no counterpart."""

    def __init__(self, source: str, target: str, source_locale: str, locale: str) -> None:
        self.source = _source_reading(source, source_locale)
        self.target = Reading(target, locale, source_locale)
        self.pairs: list[tuple[Quantity, Quantity]] = []
        self.lost, self.added = self.source.quantities, self.target.quantities
        self._pair_digits()
        for _ in range(2):
            if any(quantity.parts for quantity in self.lost + self.added):
                self._split(lambda quantity, _: quantity.parts)

    def pair_other_spellings(self) -> None:
        """Look for what is left among times, dates and numbers in words."""
        if self.lost or self.added:
            self._pair_dates()
        if self.lost or self.added or _certain_words(self.source) or _loose_counts(self.source):
            self._pair_words()

    def _pair_digits(self) -> None:
        # The closest likeness goes first, so that of two equal numbers each gets the one with its own unit.
        self._pair(lambda quantity: [(quantity.spelling, quantity.tail, quantity.text)])
        self._pair(
            lambda quantity: [(key, unit, quantity.sign) for key in _values(quantity) for unit in _units(quantity)]
        )
        self._pair(lambda quantity: [(key, unit) for key in _values(quantity) for unit in _units(quantity)])
        self._pair(_values)
        self._pair(lambda quantity: [(quantity.spelling, quantity.tail)] if quantity.tail.isalpha() else [])

    def _split(self, parts_of: Callable[[Quantity, Reading], tuple[Quantity, ...]]) -> None:
        ours = {whole: parts_of(whole, self.source) or (whole,) for whole in self.lost}
        theirs = {whole: parts_of(whole, self.target) or (whole,) for whole in self.added}
        self.lost, self.added = (list(chain.from_iterable(side.values())) for side in (ours, theirs))
        self._pair_digits()
        self.lost, self.added = _rejoined(ours, set(self.lost)), _rejoined(theirs, set(self.added))

    def _pair(self, keys: Keys, target_keys: Keys | None = None) -> None:
        if not (self.lost and self.added):
            return
        waiting: dict[Hashable, deque[Quantity]] = defaultdict(deque)
        for quantity in self.added:
            for key in (target_keys or keys)(quantity):
                waiting[key].append(quantity)
        taken: set[Quantity] = set()
        lost = []
        for quantity in self.lost:
            for key in keys(quantity):
                queue = waiting.get(key)
                while queue and queue[0] in taken:
                    queue.popleft()
                if queue:
                    taken.add(queue[0])
                    self.pairs.append((quantity, queue[0]))
                    break
            else:
                lost.append(quantity)
        self.lost, self.added = lost, [quantity for quantity in self.added if quantity not in taken]

    def _pair_dates(self) -> None:
        source, target = self.source, self.target
        dotted = [quantity for quantity in self.lost + self.added if "." in quantity.spelling]
        if dotted and (dates.tells_time(source) or dates.tells_time(target)):
            self._split(lambda quantity, reading: () if is_measure(quantity) else reading.as_date(quantity))
        self._pair(lambda quantity: dates.other_values(quantity, source), _values)
        self._pair(_values, lambda quantity: dates.other_values(quantity, target))
        self.lost, self.added = _undated(self.lost, source, target), _undated(self.added, target, source)

    def _pair_words(self) -> None:
        ours, theirs = _words(self.source), _words(self.target)
        # A word that both texts have is part of a name, or was left as it stood.
        for words, other in ((ours, self.target), (theirs, self.source)):
            vocabulary = _vocabulary(other) if any(map(_is_plain, words)) else set()
            for word in filter(_is_plain, words):
                word.certain = not vocabulary.issuperset(WORD.findall(unaccented(word.spelling)))
        # Words pair with words first: `two` cannot stand for both `zwei` and a `2` that was added.
        # A Chinese or Korean numeral may be part of any word, so it waits its turn behind the digits.
        lost, added = self.lost, self.added
        self.lost, self.added = list(filter(_is_plain, ours)), list(filter(_is_plain, theirs))
        self._pair(lambda word: () if UNSPACED.match(word.spelling) else word.values)
        self.lost, self.added = lost + self.lost, added + self.added
        self._pair(_values)
        if any("/" in quantity.spelling for quantity in self.lost + self.added):
            # `3/4` may be `three quarters`.
            self._split(lambda quantity, _: quantity.parts)
        self._pair(lambda quantity: dates.other_values(quantity, self.source), _values)
        self._pair(_values, lambda quantity: dates.other_values(quantity, self.target))
        # Where digits were both lost and added, a changed number is likelier than two coincidences.
        changed = all(any(not quantity.in_words for quantity in side) for side in (self.lost, self.added))
        # So it is where a number word has taken over the unit.
        taken = {unit for word in self.added if word.in_words and word.unit for unit in word.unit.meanings}
        unvouched = set(_unvouched(self.lost, self.source, _with_halves(theirs), self.target))
        self.lost = [
            old for old in self.lost if old in unvouched or (_is_whole(old) and taken.intersection(_units(old)))
        ]
        if not changed:
            self.added = _unvouched(self.added, self.target, _with_halves(ours), self.source)
        if not self.lost and any(map(_is_surely_number, self.added)):
            said = {value for other in theirs + self.target.quantities for value in other.values}
            loose = _loose_counts(self.source)
            self.lost = [word for word in ours if word.start in loose and word.values[0] not in said][:1]


def is_measure(quantity: Quantity) -> bool:
    """Whether it surely has a unit or currency, other than of time."""
    return bool(quantity.unit and quantity.unit.certain and quantity.unit.kinds != {"duration"})


@lru_cache(maxsize=64)
def _source_reading(text: str, locale: str) -> Reading:
    return Reading(text, locale)


@lru_cache(maxsize=64)
def _certain_words(reading: Reading) -> bool:
    return any(word.value > 1 for word in number_words(reading.text, reading.locale, certain_only=True))


def _rejoined(split: dict[Quantity, tuple[Quantity, ...]], unpaired: set[Quantity]) -> list[Quantity]:
    """What is left of each number: the whole of it, if splitting found nothing."""
    left: list[Quantity] = []
    for whole, parts in split.items():
        left += (whole,) if unpaired.issuperset(parts) else filter(unpaired.__contains__, parts)
    return left


def _values(quantity: Quantity) -> list[Hashable]:
    """A number that was copied as it stood has the source's value, whatever the locale would make of it."""
    return [*quantity.values, (quantity.spelling, quantity.scale)]


def _units(quantity: Quantity) -> Iterable[str]:
    return sorted(quantity.unit.meanings) if quantity.unit else ("",)


def _words(reading: Reading) -> list[Quantity]:
    # The `million` of `2 million` has been read already.
    read = {at for quantity in reading.quantities for at in range(quantity.start, quantity.end)}
    unread = "".join("0" if at in read else letter for at, letter in enumerate(reading.text)) if read else reading.text
    return [reading.spelled(word) for word in number_words(unread, reading.locale)]


def _vocabulary(reading: Reading) -> set[str]:
    return set(WORD.findall(UNSPACED.sub(r" \g<0> ", unaccented(reading.text))))


def _is_plain(word: Quantity) -> bool:
    """A whole cardinal that cannot be an article."""
    return word.certain and word.values[0] > 1


def _is_whole(quantity: Quantity) -> bool:
    return bool(quantity.values) and quantity.values[0] % 1 == 0


def _loose_counts(reading: Reading) -> list[int]:
    """Where a short text says `one` or `pair`. These may go unsaid, but not give way to another number word."""
    return [match.start() for match in _LOOSE_COUNT.finditer(reading.low)] if len(reading.low) <= _SHORT else []


def _is_surely_number(word: Quantity) -> bool:
    """A Chinese numeral may be a piece of another word, unless a unit follows it."""
    return word.in_words and (not UNSPACED.match(word.spelling) or is_measure(word))


def _with_halves(words: list[Quantity]) -> list[Quantity]:
    """Also read `una hora y media` as 1.5."""
    counted = [word for word in words if word.certain or word.values[0] == _HALF]
    return words + [
        replace(whole, values=(whole.values[0] + _HALF,), certain=False)
        for whole, half in pairwise(counted)
        if half.values[0] == _HALF and half.start - whole.end < 16
    ]


def _undated(quantities: list[Quantity], reading: Reading, other: Reading) -> list[Quantity]:
    named = {month for month, _ in dates.months(other)} if quantities else set()
    return [
        quantity
        for quantity in quantities
        if not dates.may_go_unsaid(quantity, reading)
        and (is_measure(quantity) or quantity.sign == "-" or named.isdisjoint(quantity.values))
    ]


def _unvouched(quantities: list[Quantity], reading: Reading, words: list[Quantity], other: Reading) -> list[Quantity]:
    """Drop the numbers that the other text may express less plainly: by an article, an ordinal or a compound."""
    spare: dict[Hashable, int] = defaultdict(int)
    for word in words:
        spare[word.values[0]] += not _is_plain(word)
    # A language with a dual number shows `one` by the noun alone.
    if cldr(other.locale).language in DUAL_ENDINGS:
        spare[1] += len(quantities)
    unvouched = []
    for quantity in quantities:
        for value in (*quantity.values, *dates.other_values(quantity, reading)):
            if spare[value] and quantity.sign != "-":
                spare[value] -= 1
                break
        else:
            # `1½` may be `one and a half`.
            if not quantity.parts or not all(part.values and spare[part.values[0]] for part in quantity.parts):
                unvouched.append(quantity)
    return unvouched
