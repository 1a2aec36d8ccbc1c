"""Each number keeps its unit or currency."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from catalog_pipeline.checks.locales import cldr, currencies_of
from catalog_pipeline.checks.pairing import Pairing, is_measure
from catalog_pipeline.checks.prose import WORD, unaccented
from catalog_pipeline.checks.quantities import Quantity, Reading
from catalog_pipeline.checks.supplement import FLUID
from catalog_pipeline.checks.units import Unit
from catalog_pipeline.checks.violation import Violation, became

_NEAR = 40
_IMPERIAL = frozenset(
    {"length-inch", "length-foot", "length-yard", "length-mile", "mass-pound", "mass-ounce", "temperature-fahrenheit"}
)
# CLDR has no local names for these.
_UNNAMED = frozenset({"frequency-revolution", "sound-decibel", "electric-kilovolt", "electric-millivolt"})
# Their names in any script start like one that CLDR or the supplement has.
_METRIC = re.compile("(?:length|mass|volume)-(?:kilo|centi|milli)?(?:meter|gram|liter)")
_CALENDAR = frozenset({"duration-year", "duration-month", "duration-day"})
_ALPHABETIC = re.compile("[A-Za-z\xc0-\u052f\u1e00-\u1eff]")


def unit_violations(pairing: Pairing) -> Iterator[Violation]:
    ours, theirs = _Side(pairing.source), _Side(pairing.target)
    for old, new in pairing.pairs:
        if not (old.unit or new.unit) or old.text == new.text:
            continue
        if old.unit and new.unit and old.unit.meanings & new.unit.meanings:
            if _is_other_dollar(old, new.unit, pairing.source):
                yield became("currency", old.text, new.text, "Keep the currency as the source writes it.")
            continue
        same_word = old.tail == new.tail and old.tail.isalpha() and not _leads(old) and not _leads(new)
        if same_word and not (old.unit and new.unit and _clash(old.unit, new.unit)):
            continue
        before, after = old.unit or ours.shared.get(old), new.unit or theirs.shared.get(new)
        if before and after and before.meanings & after.meanings:
            continue
        if before and after and _is_same_otherwise(before, after, pairing):
            continue
        if before and after and _clash(before, after):
            advice = "Keep the {}, and do not convert it."
        elif old.unit and old.unit.certain and not after and old.unit.meanings & _gained(pairing):
            advice = "Keep the {} with its number."
        elif old.unit and is_measure(old) and not theirs.names(old.unit, new, pairing.target):
            advice = "Keep the {}."
        elif new.unit and _is_symbol(new, pairing.target) and not ours.names(new.unit, old, pairing.target):
            advice = "Add no {}."
        else:
            continue
        unit = old.unit or new.unit
        check = "currency" if unit and unit.kinds == {"money"} else "unit"
        yield became(check, old.text, new.text, advice.format(check))


def shared_units(reading: Reading) -> dict[Quantity, Unit]:
    """The unit that `120` borrows in `120 x 60 cm`, and `20` in `$10-20`."""
    shared: dict[Quantity, Unit] = {}
    neighbours = list(pairwise(reading.quantities))
    for first, second in reversed(neighbours):
        unit = second.unit or shared.get(second)
        if unit and not first.unit and second.link in ("x", "-", "/"):
            shared[first] = unit._replace(certain=False)
    for first, second in neighbours:
        if first.unit and _leads(first) and not second.unit and second.link == "-":
            shared[second] = first.unit._replace(certain=False)
    return shared


def twin_measures(pairing: Pairing) -> set[int]:
    """Where the source restates a measure that the translation has kept, as `45 miles` does in `45 miles (72 km)`."""
    paired = {old for old, _ in pairing.pairs}
    measures = sorted([*paired, *pairing.lost], key=lambda quantity: quantity.start)
    text, twins = pairing.source.text, set()
    for first, second in pairwise(measures):
        if not (first.unit and second.unit):
            continue
        systems = {bool(unit.meanings & _IMPERIAL) for unit in (first.unit, second.unit)}
        bracketed = text[first.unit.end : second.start].strip() == "(" and text.startswith(")", second.unit.end)
        if bracketed and len(systems) == 2 and first.unit.kinds & second.unit.kinds:
            twins |= {one.start for one, other in ((first, second), (second, first)) if other in paired}
    return twins


class _Side:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading

    @cached_property
    def shared(self) -> dict[Quantity, Unit]:
        return shared_units(self._reading)

    def names(self, unit: Unit, quantity: Quantity, vocabulary: Reading) -> bool:
        """Whether the unit may be named near the number, in a form or place that we do not read."""
        shared = self.shared.get(quantity)
        if shared and shared.meanings & unit.meanings:
            return True
        tail = unaccented(quantity.tail)
        # In scripts without word breaks or with many spellings, whatever follows the number may be its unit.
        if WORD.match(tail) and not quantity.unit and (not _ALPHABETIC.match(tail) or unit.meanings <= _UNNAMED):
            initials = {name[0] for name in vocabulary.spellings(unit)}
            if tail[0] in initials or not all(map(_METRIC.fullmatch, unit.meanings)):
                return True
        near = unaccented(self._reading.text[max(0, quantity.start - _NEAR) : quantity.end + _NEAR])
        words = WORD.findall(near)
        unread = "" if quantity.unit else tail
        return any(_mentions(name, near, words) or _abbreviates(unread, name) for name in vocabulary.spellings(unit))


def _mentions(name: str, text: str, words: list[str]) -> bool:
    if not _ALPHABETIC.match(name) or not name.isalpha():
        return name in text and name not in "'\"“”"
    if len(name) < 3:
        return name in words and bool(re.search(rf"[0-9(\[] ?{name}\b", text))
    return name in words or (len(name) > 3 and any(word.startswith(name[: max(4, len(name) - 3)]) for word in words))


def _abbreviates(word: str, name: str) -> bool:
    """Whether the word is cut from the name or inflected like it: `mtrs`, `Pfd`, `cali`."""
    if len(word) < 2 or len(name) < 4 or word[0] != name[0]:
        return False
    letters = iter(name + "s")
    return word[:3] == name[:3] or all(letter in letters for letter in word)


def _is_same_otherwise(before: Unit, after: Unit, pairing: Pairing) -> bool:
    """An ounce beside a word for `fluid` is a fluid ounce, and `1°` is the first day of a month."""
    for unit, other, reading in ((before, after, pairing.source), (after, before, pairing.target)):
        if "mass-ounce" in unit.meanings and "volume-fluid-ounce" in other.meanings:
            return bool(re.search(FLUID, " ".join(reading.low[unit.start : unit.end + _NEAR].split()[:2])))
        if reading.text[unit.start : unit.end] == "°" and "duration" in other.kinds:
            return True
    return False


@lru_cache(maxsize=1)
def _gained(pairing: Pairing) -> set[str]:
    """The units that are now on a number that counted things. A bare year or day rightly gains its own."""
    counts = (new for old, new in pairing.pairs if not (old.unit or old.link or old.in_words) and len(old.tail) > 3)
    return {meaning for new in counts if new.unit for meaning in new.unit.meanings} - _CALENDAR


def _is_other_dollar(amount: Quantity, after: Unit, source: Reading) -> bool:
    """An English `$` is the US dollar or the country's own, unless a name follows it."""
    if "$" not in amount.text or "money-USD" in after.meanings or cldr(source.locale).language != "en":
        return False
    if not after.certain and "money-AUD" in after.meanings:
        # The plain word for dollar, in a language that writes the American one as a compound.
        return False
    bare = amount.unit and "money-USD" in amount.unit.meanings and not amount.tail[:1].isupper()
    return bool(bare) and after.meanings.isdisjoint(f"money-{code}" for code in currencies_of(source.locale))


def _leads(quantity: Quantity) -> bool:
    return bool(quantity.unit and quantity.unit.start < quantity.start)


def _clash(one: Unit, other: Unit) -> bool:
    return (one.certain and other.certain) or bool(one.kinds & other.kinds)


def _is_symbol(quantity: Quantity, reading: Reading) -> bool:
    """Only a symbol is surely an added unit: a word may be there for another reason."""
    if not quantity.unit or not quantity.unit.certain or "duration" in quantity.unit.kinds or quantity.in_words:
        return False
    if "angle-degree" in quantity.unit.meanings:
        return False
    written = reading.text[quantity.unit.start : quantity.unit.end]
    symbol = written.isascii() or not written.isalpha() or (len(written) > 1 and _ALPHABETIC.match(written))
    return len(written) < 4 and written not in ("°C", '"', "”", "in") and bool(symbol)
