"""Times and dates, whose digits rightly change: `2 pm` is `14 Uhr`, and `March 5` is `3月5日`."""

import re
from decimal import Decimal
from functools import lru_cache

from catalog_pipeline.checks.lexicon import Lexicon
from catalog_pipeline.checks.locales import cldr
from catalog_pipeline.checks.prose import LETTER, WORD, lowered, splits_words, standard
from catalog_pipeline.checks.quantities import Quantity, Reading
from catalog_pipeline.checks.units import units_of

_CLOCK = re.compile(
    r"[0-9](?::[0-9]{2}| ?[ap]\.? ?m\b| ?(?:h|uhr|uur)(?![a-z])|[时時点點시月월]|/[0-9])|\b(?:kl|klo|godz)\b"
)
_MERIDIEM = re.compile(r"(?:[:.][0-9]{2})? ?([ap])\.? ?m(?![a-z])")
_FULL_HOUR = re.compile(r"[0-9](?:[:.]| ?h ?|[时時点點시] ?)00$")
_ALWAYS = re.compile(r"24 ?[/x×] ?7(?![0-9])")
_AFTER_HOUR = re.compile(r"(?:[:.][0-9]{2})?([^0-9,;]{0,20}[0-9]?)")
# A part of the day that a number follows belongs to that number.
_ENDS = f"(?! ?[0-9]|{LETTER})"
_PADDED_HOUR = re.compile("0[1-9]:[0-9]{2}")
_CENTURY = re.compile("(?:st|th)[ -]centur")
_DECADE = re.compile("(?<![0-9])[0-9]0(?![0-9])")
_BUDDHIST_ERA = 543
_NEAR = 18


def months(reading: Reading, *, beside_number: bool = False) -> list[tuple[int, str]]:
    """The months that the text names."""
    found, low = [], reading.low
    for word in WORD.finditer(low):
        for end, (month, inflects) in _month_names(reading.locale).at(low, word.start()):
            if splits_words(low, end) or (inflects and word.end() - end < 5):
                around = low[max(0, word.start() - 6) : word.end() + 5]
                if not beside_number or (inflects and re.search("[0-9]", around)):
                    found.append((month, reading.text[word.start() : word.end()]))
                break
    return found


def numbered_months(reading: Reading) -> list[tuple[int, str]]:
    """The months of a locale that names them by number, as in `3月` and `tháng 3`."""
    before, number, after = lowered(cldr(reading.locale).months["format"]["wide"][3]).partition("3")
    if not number:
        return []
    pattern = f"{re.escape(before.strip())} ?(?<![0-9])([0-9]{{1,2}}) ?{re.escape(after.strip())}"
    return [(int(match[1]), match[0].strip()) for match in re.finditer(pattern, reading.low)]


def tells_time(reading: Reading) -> bool:
    """Whether the text has a time or date, so that `14.30` or `5.3` beside it may be one too."""
    return bool(_CLOCK.search(reading.low) or months(reading))


def meridiem(quantity: Quantity, reading: Reading) -> str:
    match = _MERIDIEM.match(reading.low, quantity.end)
    # Outside English, `am` after a space may be a word.
    return match[1] if match and (not match[0].endswith(" am") or cldr(reading.locale).language == "en") else ""


def half_of_day(quantity: Quantity, reading: Reading) -> str:
    """`a` or `p`, by a meridiem, the locale's word for the time of day, or a leading zero."""
    if (half := meridiem(quantity, reading)) or not quantity.values or not 0 < quantity.values[0] < 12:
        return half
    before = reading.low[max(0, quantity.start - _NEAR) : quantity.start].rstrip()
    after = _AFTER_HOUR.match(reading.low, quantity.end)
    periods = _day_periods(reading.locale, "format")
    named = {period for name, period in periods if after and re.search(f" {re.escape(name)}{_ENDS}", after[1])}
    named = named or {period for name, period in periods if before.endswith(name)}
    night = "a" if quantity.values[0] < 6 else "p"
    halves = {night if period == "night" else "a" if period in ("am", "morning") else "p" for period in named}
    if not halves and _PADDED_HOUR.match(reading.low, quantity.start):
        return "a"
    return halves.pop() if len(halves) == 1 else ""


def other_values(quantity: Quantity, reading: Reading) -> list[Decimal]:
    """The hour on a 24-hour clock, the year without its century or in the common era, and a century's first year."""
    if not quantity.values or (quantity.unit and quantity.unit.certain and "duration" not in quantity.unit.kinds):
        return []
    value = quantity.values[0]
    if 2450 < value < 2650 and cldr(reading.locale).language in ("th", "lo"):
        return [value - _BUDDHIST_ERA]
    if 1900 <= value < 2100 and quantity.spelling.isdecimal():
        dated = quantity.link in ("/", "-") or reading.low[quantity.start - 1] == "."
        return [value % 100] if dated or value % 100 > 9 else []
    if _CENTURY.match(reading.low, quantity.end):
        return [(value - 1) * 100]
    if value > 12:
        return []
    half = meridiem(quantity, reading)
    if value == 12:
        return [Decimal(0), Decimal(24)] if half == "a" else []
    around = reading.low[max(0, quantity.start - _NEAR) : quantity.end + _NEAR]
    periods = () if half else _day_periods(reading.locale, "format", "stand-alone")
    later = half == "p" or any(name in around for name, period in periods if period not in ("am", "morning"))
    opens_range = not half and re.match(
        r"[^0-9]{1,5}[0-9:.]{1,5} ?p\.?m", reading.low[quantity.end : quantity.end + 16]
    )
    return [value + 12] if later or opens_range else []


def may_go_unsaid(quantity: Quantity, reading: Reading) -> bool:
    """The minutes of a full hour, the century before a decade, and `24/7`."""
    low, start = reading.low, quantity.start
    if quantity.spelling == "00":
        return bool(_FULL_HOUR.search(low[max(0, start - 4) : quantity.end]))
    if quantity.spelling in ("24", "7"):
        return bool(_ALWAYS.search(low[max(0, start - 5) : quantity.end + 5]))
    if re.match(" ?世[纪紀] ?[0-9]0", low[quantity.end : quantity.end + 6]):
        return True
    if quantity.spelling not in ("19", "20", "21"):
        return False
    word = WORD.search(low, quantity.end, quantity.end + 3)
    unit = word and units_of(reading.locale).after(reading.text, low, word.start(), False)
    around = low[max(0, start - _NEAR) : start] + " " + low[quantity.end : quantity.end + _NEAR]
    return bool(unit and "duration-century" in unit.meanings and _DECADE.search(around))


@lru_cache(maxsize=512)
def _month_names(locale: str) -> Lexicon[tuple[int, bool]]:
    names = {}
    for width in ("abbreviated", "wide"):
        for context in ("format", "stand-alone"):
            for month, name in cldr(locale).months[context][width].items():
                key = lowered(standard(name)).rstrip(".").removeprefix("de ").removeprefix("d'")
                if not re.search("[0-9]", key):
                    names[key] = month, width == "wide"
                    if width == "wide" and len(key) > 4:
                        names.setdefault(key[:-1], (month, True))
                        names.setdefault(key[:4], (month, False))
    return Lexicon(names)


@lru_cache(maxsize=512)
def _day_periods(locale: str, *contexts: str) -> frozenset[tuple[str, str]]:
    """Each name for a part of the day, with that part: am, pm, morning, afternoon, evening or night."""
    names = {
        (lowered(standard(name)), period.rstrip("12"))
        for context in contexts
        for width in ("abbreviated", "wide")
        for period, name in cldr(locale).day_periods[context].get(width, {}).items()
        if period not in ("midnight", "noon")
    }
    return frozenset(entry for entry in names if len(entry[0]) > (2 if entry[0].isascii() else 1))
