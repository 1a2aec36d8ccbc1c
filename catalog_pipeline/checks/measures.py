"""Each number keeps its unit or currency."""

import re
from collections.abc import Iterator
from functools import cached_property

from catalog_pipeline.checks.pairing import Pairing, is_measure
from catalog_pipeline.checks.prose import WORD, unaccented
from catalog_pipeline.checks.quantities import Quantity, Reading
from catalog_pipeline.checks.units import Unit
from catalog_pipeline.checks.violation import Violation, quoted

_NEAR = 40
_ALPHABETIC = re.compile("[A-Za-z\xc0-\u052f\u1e00-\u1eff]")


def unit_violations(pairing: Pairing) -> Iterator[Violation]:
    ours, theirs = _Side(pairing.source), _Side(pairing.target)
    for old, new in pairing.pairs:
        if not (old.unit or new.unit) or (old.unit and new.unit and old.unit.meanings & new.unit.meanings):
            continue
        if old.tail == new.tail and old.tail.isalpha() and not _leads(old) and not _leads(new):
            if not (old.unit and new.unit) or not _clash(old.unit, new.unit):
                continue
        before, after = old.unit or ours.shared.get(old), new.unit or theirs.shared.get(new)
        if before and after and before.meanings & after.meanings:
            continue
        if before and after and _clash(before, after):
            advice = "Keep the {}, and do not convert it."
        elif old.unit and is_measure(old) and not theirs.names(old.unit, new, pairing.target):
            advice = "Keep the {}."
        elif new.unit and _is_symbol(new, pairing.target) and not ours.names(new.unit, old, pairing.target):
            advice = "Add no {}."
        else:
            continue
        unit = old.unit or new.unit
        check = "currency" if unit and unit.kinds == {"money"} else "unit"
        yield Violation(
            check, f"{quoted(old.text)} became {quoted(new.text)}. {advice.format(check)}", old.text, new.text
        )


def shared_units(reading: Reading) -> dict[Quantity, Unit]:
    """The unit that `120` borrows in `120 x 60 cm`, and `20` in `$10-20`."""
    shared: dict[Quantity, Unit] = {}
    neighbours = list(zip(reading.quantities, reading.quantities[1:], strict=False))
    for first, second in reversed(neighbours):
        unit = second.unit or shared.get(second)
        if unit and not first.unit and second.link in ("x", "-", "/"):
            shared[first] = unit._replace(certain=False)
    for first, second in neighbours:
        if first.unit and _leads(first) and not second.unit and second.link == "-":
            shared[second] = first.unit._replace(certain=False)
    return shared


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
        if WORD.match(tail) and not _ALPHABETIC.match(tail) and not quantity.unit:
            return True
        near = unaccented(self._reading.text[max(0, quantity.start - _NEAR) : quantity.end + _NEAR])
        words = WORD.findall(near)
        for name in vocabulary.spellings(unit):
            if not _ALPHABETIC.match(name) or not name.isalpha():
                if name in near and name not in "'\"“”":
                    return True
            elif name in words and (len(name) > 2 or re.search(rf"[0-9(\[] ?{name}\b", near)):
                return True
            elif len(name) > 3 and any(word.startswith(name[: max(4, len(name) - 3)]) for word in words):
                return True
            elif len(name) > 3 and not quantity.unit and _abbreviates(tail, name):
                return True
        return False


def _abbreviates(word: str, name: str) -> bool:
    """Whether the word is cut from the name or inflected like it: `mtrs`, `Pfd`, `cali`."""
    letters = iter(name + "s")
    return len(word) > 1 and word[0] == name[0] and (word[:3] == name[:3] or all(letter in letters for letter in word))


def _leads(quantity: Quantity) -> bool:
    return bool(quantity.unit and quantity.unit.start < quantity.start)


def _clash(one: Unit, other: Unit) -> bool:
    return (one.certain and other.certain) or bool(one.kinds & other.kinds)


def _is_symbol(quantity: Quantity, reading: Reading) -> bool:
    """Only a symbol is surely an added unit: a word may be there for another reason."""
    if not quantity.unit or not is_measure(quantity) or quantity.in_words:
        return False
    written = reading.text[quantity.unit.start : quantity.unit.end]
    return (
        len(written) < 4 and written not in ("°", "°C", '"', "”", "in") and (written.isascii() or not written.isalpha())
    )
