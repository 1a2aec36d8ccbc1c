"""Bare metric measures, which most languages write as the source does."""

import re
from functools import cache

from babel import Locale
from babel.units import format_unit

# `m` and `g` are left to the model: `3m` may be months, and `4g` a network.
_UNITS = {"mm": "length-millimeter", "cm": "length-centimeter", "kg": "mass-kilogram", "ml": "volume-milliliter"}
_MEASURE = re.compile(rf"[0-9]{{1,3}}(?:[.,][0-9]{{1,2}})? ?({'|'.join(_UNITS)})")


def needs_no_translation(text: str, locale: str) -> bool:
    """
    >>> [needs_no_translation(*case) for case in [("165mm", "de"), ("165mm", "ru"), ("165mm arms", "de")]]
    [True, False, False]
    """
    match = _MEASURE.fullmatch(text)
    return bool(match and _keeps_symbol(match[1], locale))


@cache
def _keeps_symbol(symbol: str, locale: str) -> bool:
    return format_unit(2, _UNITS[symbol], "short", locale=Locale.parse(locale, sep="-")).lower().endswith(symbol)
