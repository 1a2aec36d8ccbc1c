"""Bare metric measures, which most languages write as the source does."""

import re
from functools import cache

# `m` and `g` are left to the model: `3m` may be months, and `4g` a network.
_UNITS = {"mm": "length-millimeter", "cm": "length-centimeter", "kg": "mass-kilogram", "ml": "volume-milliliter"}
_NUMBER = r"[0-9]{1,4}(?:[.,][0-9]{1,2})?"
_SYMBOL = re.compile("|".join(_UNITS))
MEASURE = re.compile(rf"(?:{_NUMBER}(?: ?(?:{_SYMBOL.pattern}))? ?[-–/x×] ?){{0,3}}{_NUMBER} ?(?:{_SYMBOL.pattern})")
"""One measure, a range or dimensions: `165mm`, `41-44 mm`, `120 x 60 cm`."""


def needs_no_translation(text: str, locale: str) -> bool:
    """
    >>> [needs_no_translation(*case) for case in [("165mm", "de"), ("165mm", "ru"), ("165mm arms", "de")]]
    [True, False, False]
    """
    return bool(MEASURE.fullmatch(text)) and all(_keeps_symbol(symbol, locale) for symbol in _SYMBOL.findall(text))


@cache
def _keeps_symbol(symbol: str, locale: str) -> bool:
    from babel import Locale
    from babel.units import format_unit

    return format_unit(2, _UNITS[symbol], "short", locale=Locale.parse(locale, sep="-")).lower().endswith(symbol)
