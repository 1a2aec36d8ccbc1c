"""Whatever CLDR writes for a locale must pass, as source and as target, and its neighbour must not."""

import datetime
from decimal import Decimal

import pytest
from babel.dates import format_date, format_time
from babel.numbers import format_compact_decimal, format_currency, format_decimal
from babel.units import format_unit
from unicode_rbnf import RbnfEngine

from catalog_pipeline.checks import check_pair, format_numbers
from catalog_pipeline.checks.locales import cldr

SPELLED = """
    af am ar az be bg ca cs cy da de de-CH el es es-MX et fa fi fil fr fr-CA he hi hr hu hy id is it ja ka kk km ko
    lo lt lv mk ms my nb ne nl pl pt pt-PT ro ru sk sl sq sr sr-Latn sv sw ta th tr uk vi zh zh-TW
""".split()  # noqa: SIM905
LOCALES = [*SPELLED, "ar-EG", "bn", "eu", "gu", "kn", "ml", "mn", "mr", "pa", "si", "te", "ur", "uz"]
SWAPS = [
    ("kg", "mass-kilogram", "mass-pound"),
    ("mg", "mass-milligram", "mass-gram"),
    ("oz", "mass-ounce", "mass-gram"),
    ("inches", "length-inch", "length-centimeter"),
    ("mm", "length-millimeter", "length-meter"),
    ("ml", "volume-milliliter", "volume-liter"),
    ("m²", "area-square-meter", "area-square-foot"),
    ("°C", "temperature-celsius", "temperature-fahrenheit"),
    ("GB", "digital-gigabyte", "digital-megabyte"),
    ("W", "power-watt", "electric-volt"),
    ("hours", "duration-hour", "duration-day"),
    ("years", "duration-year", "duration-month"),
]
# Not told apart where the unit comes before the number, as in Sinhala and Swahili.
COMPOUND_SWAPS = [
    ("fl oz", "volume-fluid-ounce", "mass-ounce"),
    ("km/h", "speed-kilometer-per-hour", "length-kilometer"),
    ("m/s", "speed-meter-per-second", "length-meter"),
]


def wrong_verdicts(english, right, wrong, locale):
    directions = [
        (english, right, "en", locale, True),
        (right, english, locale, "en", True),
        (english, wrong, "en", locale, False),
        (wrong, english, locale, "en", False),
    ]
    return [case for case in directions if case[4] == bool(check_pair(*case[:4], disabled={"language"}))]


@pytest.mark.parametrize("locale", LOCALES)
def test_units(locale):
    found = []
    for symbol, *units in SWAPS if locale in ("si", "sw") else SWAPS + COMPOUND_SWAPS:
        for length, number in (("long", 3), ("long", 25), ("short", 25)):
            right, wrong = (format_unit(number, unit, length, locale=cldr(locale)) for unit in units)
            found += wrong_verdicts(f"{number} {symbol}", right, wrong, locale)
    # Indonesian `hr` is a day and English `hr` an hour; Sinhala's short Fahrenheit ends in a bare degree sign.
    assert [case for case in found if "25 hr" not in case and "ෆැර. 25°" not in case] == []


@pytest.mark.parametrize("locale", LOCALES)
def test_separators_signs_and_scales(locale):
    known, found = cldr(locale), []
    for number in map(Decimal, ("1.5", "0.125", "1299", "1234567.25", "-20")):
        right, wrong = (format_decimal(value, locale=known) for value in (number, number * 1000))
        english = format_decimal(number, locale="en")
        found += wrong_verdicts(f"{english} kg", f"{right} kg", f"{wrong} kg", locale)
        published = format_numbers(f"{english} kg", f"{english} kg", "en", locale)
        # Babel drops Swiss apostrophes from millions; test_formatter.py covers them.
        assert published == f"{right} kg" or number < 0 or (locale == "de-CH" and number > 10**6)
    found += wrong_verdicts("-5 kg", *(f"{format_decimal(value, locale=known)} kg" for value in (-5, 5)), locale)
    # Babel misreads Swahili's compact patterns; cases.txt covers them.
    for number in (20_000, 3_000_000, 4_000_000_000) if locale != "sw" else ():
        spelled = (format_compact_decimal(value, format_type="long", locale=known) for value in (number, number * 10))
        found += wrong_verdicts(f"{number:,}", *spelled, locale)
    assert found == []


@pytest.mark.parametrize("locale", LOCALES)
def test_money_dates_and_times(locale):
    known, found = cldr(locale), []
    for style in ("standard", "name"):
        amounts = (format_currency(49.95, code, locale=known, format_type=style) for code in ("USD", "EUR"))
        found += wrong_verdicts("$49.95", *amounts, locale)
    for style in ("long", "medium"):
        days = (format_date(datetime.date(2027, 3, day), style, known) for day in (15, 16))
        found += wrong_verdicts("March 15, 2027", *days, locale)
    times = (format_time(datetime.time(hour, 30), "short", locale=known) for hour in (14, 15))
    assert found + wrong_verdicts("2:30 pm", *times, locale) == []


@pytest.mark.parametrize("locale", SPELLED)
def test_number_words(locale):
    name = {"nb": "no", "zh-TW": "zh_Hant", "es-MX": "es", "fr-CA": "fr"}.get(locale, locale.replace("-", "_"))
    engine, found = RbnfEngine.for_language(name), []
    for number in (3, 8, 12, 24, 50, 250):
        right, wrong = (engine.format_number(value).text for value in (number, number + 1))
        found += wrong_verdicts(str(number), right, wrong, locale)
    assert found == []
