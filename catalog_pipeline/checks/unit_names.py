"""The names of units and currencies in a locale, from CLDR."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from catalog_pipeline.checks.locales import cldr
from catalog_pipeline.checks.prose import UNSPACED, lowered, standard
from catalog_pipeline.checks.supplement import SHARED_MONEY, UNIT_NAMES, UNITS_BEFORE

# CLDR also has points, drops, chains and items, which in a catalog are ordinary words.
_MEASURES = {
    "length": "kilometer meter decimeter centimeter millimeter micrometer nanometer mile yard foot inch",
    "area": "square-kilometer square-meter square-centimeter square-mile square-foot square-inch hectare acre",
    "volume": "cubic-meter cubic-foot cubic-inch liter deciliter centiliter milliliter gallon quart pint fluid-ounce"
    " cup tablespoon teaspoon",
    "mass": "tonne kilogram gram milligram microgram pound ounce carat",
    "temperature": "celsius fahrenheit kelvin",
    "angle": "degree",
    "concentr": "percent permille",
    "digital": "terabyte gigabyte gigabit megabyte megabit kilobyte kilobit byte bit",
    "duration": "century year month week day hour minute second millisecond",
    "electric": "ampere milliampere ohm volt",
    "energy": "kilocalorie kilojoule joule kilowatt-hour",
    "frequency": "gigahertz megahertz kilohertz hertz",
    "graphics": "pixel megapixel",
    "light": "lux lumen",
    "power": "megawatt kilowatt watt milliwatt horsepower",
    "pressure": "pound-force-per-square-inch bar millibar pascal hectopascal kilopascal megapascal",
    "torque": "newton-meter",
}
# A speed is read as a distance, whose denominator is compared apart.
SPEEDS = {"speed-kilometer-per-hour": "length-kilometer", "speed-mile-per-hour": "length-mile"}
# Units that translators rightly use for one another.
_SAME = {
    "mass-ton": "mass-tonne",
    "concentr-karat": "mass-carat",
    "volume-cubic-centimeter": "volume-milliliter",
    "energy-calorie": "energy-kilocalorie",
    **SPEEDS,
}
# In many languages their names also mean other things: a table has four feet.
_HOMONYMS = (
    "length-foot",
    "length-yard",
    "area-hectare",
    "area-acre",
    "pressure-bar",
    "pressure-pascal",
    "digital-bit",
    "digital-byte",
    "mass-tonne",
    "volume-quart",
    "volume-cup",
    "volume-tablespoon",
    "volume-teaspoon",
)
_HOURLY = {
    "electric-milliampere": "charge-milliampere-hour",
    "electric-ampere": "charge-ampere-hour",
    "power-watt": "energy-watt-hour",
    "power-kilowatt": "energy-kilowatt-hour",
}
_CURRENCIES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD SGD HKD TWD KRW INR RUB UAH PLN CZK HUF RON BGN SEK NOK DKK TRY ILS AED SAR"
    " EGP ZAR BRL MXN ARS CLP COP THB VND IDR MYR PHP PKR BDT NGN"
)


class Name(NamedTuple):
    spelling: str
    unit: str
    # False if the spelling is also an ordinary word or letter.
    certain: bool = True
    # A word, which may be inflected, and not a symbol.
    word: bool = False
    before: bool = False


@lru_cache(maxsize=512)
def unit_names(locale: str) -> frozenset[Name]:
    measures = set(_measures(locale))
    return frozenset((*measures, *_hourly(measures), *_currencies(locale)))


@lru_cache(maxsize=1)
def common_names() -> frozenset[Name]:
    """Names that any text may use: international symbols, English, and the supplement."""
    names = set(unit_names("en"))
    for unit, spellings in UNIT_NAMES.items():
        for spelling in spellings.replace("_", "\xa0").split(" "):
            names.add(Name(standard(spelling.rstrip("?")), unit, not spelling.endswith("?")))
    # Japanese and Korean have one character for `cm`, `kg` and the like.
    squared = {standard(unicodedata.normalize("NFKC", chr(code))): chr(code) for code in range(0x3380, 0x33C0)}
    names |= {name._replace(spelling=squared[name.spelling]) for name in names if name.spelling in squared}
    names |= {Name(spelling, unit, before=True) for spelling, unit in UNITS_BEFORE.items()}
    for spellings, codes in SHARED_MONEY.items():
        names |= {Name(spelling, f"money-{code}") for spelling in spellings.split() for code in codes.split()}
    return frozenset(names)


def cldr_patterns(locale: str, unit: str) -> Iterator[tuple[str, str, str]]:
    """The length, plural form and pattern of each way to write a unit. The form `per` is for a denominator."""
    # Babel formats a unit but has no public way to list its patterns.
    for length, forms in cldr(locale)._data["unit_patterns"].get(unit, {}).items():
        for form, pattern in forms.items():
            yield length, form, pattern


def around_number(pattern: str) -> tuple[str, str]:
    """What a pattern writes before and after its number; nothing if it has no number."""
    before, number, after = map(_clean, pattern.partition("{0}"))
    return (before, after) if number else ("", "")


def _clean(name: str) -> str:
    name = standard(name).strip()
    return name if len(name) == 2 and UNSPACED.match(name) else name.rstrip(".")


def _measures(locale: str) -> Iterator[Name]:
    units = {f"{kind}-{name}": f"{kind}-{name}" for kind, names in _MEASURES.items() for name in names.split()} | _SAME
    for cldr_id, unit in units.items():
        for length, pattern in {(size, text) for size, form, text in cldr_patterns(locale, cldr_id) if form != "per"}:
            before, after = around_number(pattern)
            if not (name := before or after):
                continue
            lone = len(name) == 1 and name.isalpha() and not UNSPACED.match(name)
            if unit.startswith("duration") and (lone or not name[0].isalpha()):
                if lone and (length != "narrow" or name in ("h", "s")):
                    yield Name(name, unit, False)
                continue
            if (length == "narrow" and (lone or name == "#")) or (unit == "volume-cup" and length != "long"):
                continue
            word = length == "long" and len(name) > 2 and name[-1].islower() == name[-1].lower().islower()
            homonym = unit in _HOMONYMS and name[0].isalpha() and name not in ("ft", "yd", "qt", "Pa")
            yield Name(name, unit, not homonym and not (before and after), word, bool(before))
            if unit == "mass-pound" and not name.startswith("lb"):
                yield Name(name, "money-GBP", True, word, bool(before))
            if before and after and unit.startswith("temperature"):
                yield Name(after, "angle-degree")


def _hourly(measures: set[Name]) -> Iterator[Name]:
    hours = {name.spelling for name in measures if name.unit == "duration-hour"}
    for name in measures:
        if name.unit in _HOURLY:
            joints = ("",) if UNSPACED.match(name.spelling) else ("", " ", "-", "·", "⋅", "*", "/", ".")
            for hour in hours | set("时時시") if joints == ("",) else hours:
                if joints == ("",) or (len(hour) > 2 if name.word else len(hour) < 4):
                    yield from (Name(name.spelling + joint + hour, _HOURLY[name.unit]) for joint in joints)


def _currencies(locale: str) -> Iterator[Name]:
    known = cldr(locale)
    plurals = known._data["currency_names_plural"]

    def words(code: str) -> list[list[str]]:
        names = {known.currencies.get(code, code), *plurals.get(code, {}).values()}
        return [re.split("[ -]", lowered(standard(name))) for name in names]

    spelled = {code: words(str(code)) for code in known.currencies}
    spread = Counter(word for names in spelled.values() for word in {word for name in names for word in name})
    for code in _CURRENCIES.split():
        unit = f"money-{code}"
        symbol = _clean(known.currency_symbols.get(code, code))
        yield Name(code, unit)
        yield Name(symbol, unit, len(symbol) > 1 or not symbol.isalpha())
        for name in spelled.get(code, ()):
            yield Name(" ".join(name), unit, True, True)
            # `dollar` is the word of `US dollar` that most other currencies share.
            heads = [word for word in name if len(word) > 2 and word not in ("des", "del", "dos", "the")]
            if len(name) > 1 and heads:
                head = heads[-1] if known.language == "en" else max(heads, key=lambda word: (spread[word], -len(word)))
                yield Name(head, unit, False, True)
