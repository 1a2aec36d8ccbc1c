"""Writes the separators of numbers for the locale, after the checks have passed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from catalog_pipeline.checks.codes import VERSIONED
from catalog_pipeline.checks.locales import cldr, decimal_mark
from catalog_pipeline.checks.markup import TAG
from catalog_pipeline.checks.measures import shared_units
from catalog_pipeline.checks.numerals import may_be_list, split_numeral
from catalog_pipeline.checks.pairing import Pairing
from catalog_pipeline.checks.prose import GAP, HOLE, aligned
from catalog_pipeline.checks.quantities import Quantity
from catalog_pipeline.text.protected import protected_spans

_SEPARATED = re.compile(r"[.,'’][0-9]")
_ASCII_NUMERAL = re.compile(r"[0-9.,'’\s]+")
# What comes before digits that name something: a version, an article number, the letters of a code.
_LABEL = re.compile(
    rf"(?:{VERSIONED}[ -]?|(?i:\b(?:no|nr|n°|art|ref|réf|sku|mpn|ean|iso|din|model+o?|mod[eè]le)\b[.:]{{0,2}} ?)"
    r"|[#№§] ?|(?<![0-9A-Za-z])(?!x$)[A-Za-z]+[0-9]*-?|f/)$"
)


def format_numbers(source: str, target: str, source_locale: str, locale: str) -> str:
    """Write measures for the locale, and any other number that would read as another value there.

    >>> format_numbers("1.5 L, 1,299 W, Bluetooth 5.3", "1.5 L, 1,299 W, Bluetooth 5.3", "en", "de")
    '1,5 L, 1.299 W, Bluetooth 5.3'
    """
    if not _SEPARATED.search(target):
        return target
    pairing = Pairing(_blanked(source), _blanked(target), source_locale, locale)
    respelled = dict(_respellings(pairing, target, source_locale, locale))
    pieces, position = [], 0
    for quantity in sorted(
        respelled.keys() - _already_swapped(pairing, respelled), key=lambda quantity: quantity.start
    ):
        pieces += [target[position : quantity.start], respelled[quantity]]
        position = quantity.start + len(quantity.spelling)
    return "".join([*pieces, target[position:]])


def _respellings(pairing: Pairing, target: str, source_locale: str, locale: str) -> Iterator[tuple[Quantity, str]]:
    measured = _measured(pairing)
    for old, new in pairing.pairs:
        written = target[new.start : new.start + len(new.spelling)]
        if new.spelling.isdecimal() or not _ASCII_NUMERAL.fullmatch(written) or may_be_list(new.spelling):
            continue
        copied = old.spelling == new.spelling
        digits = split_numeral(new.spelling, decimal_mark(source_locale if copied else locale))
        if not digits or not new.values or _is_label(old, pairing.source.text, old in measured):
            continue
        misread = digits != split_numeral(new.spelling, decimal_mark(locale))
        grouped = len(re.findall("[.,']", new.spelling)) > bool(digits[1])
        if old in measured or misread or grouped:
            yield new, _written(written, *digits, grouped, locale)


def _already_swapped(pairing: Pairing, respelled: dict[Quantity, str]) -> set[Quantity]:
    """If the source has both `1,299 kg` and `1.299 kg`, only their order shows whether they were copied."""

    def key(quantity: Quantity, spelling: str = "") -> tuple[str, object]:
        return spelling or quantity.spelling, quantity.unit and min(quantity.unit.meanings)

    present = set(map(key, pairing.source.quantities))
    mirrored = {key(new) for new, text in respelled.items() if text != new.spelling and key(new, text) in present}
    mirrored = {key(new) for new, text in respelled.items() if {key(new), key(new, text)} <= mirrored}
    ours, theirs = (
        [entry for entry in map(key, side.quantities) if entry in mirrored] for side in (pairing.source, pairing.target)
    )
    return set() if ours == theirs else {new for new in respelled if key(new) in mirrored}


def _blanked(text: str) -> str:
    """The readable text, with every character in its place."""
    text = TAG.sub(lambda tag: GAP * len(tag[0]), text)
    pieces, position = [], 0
    for span in protected_spans(text):
        pieces += [text[position : span.start], HOLE * (span.end - span.start)]
        position = span.end
    return aligned("".join([*pieces, text[position:]]))


def _measured(pairing: Pairing) -> set[Quantity]:
    """The source's numbers that have a unit or scale, their own or a neighbour's."""
    source = pairing.source
    measured = set(shared_units(source))
    for old, new in pairing.pairs:
        attached = old.unit and old.unit.start == old.end
        if old.scale > 1 or attached or (old.unit and old.unit.certain) or (new.unit and new.unit.certain):
            measured.add(old)
    for first, second in pairwise(source.quantities):
        if second in measured and second.link == "word":
            measured.add(first)
    return measured


def _is_label(quantity: Quantity, text: str, measured: bool) -> bool:
    if quantity.link == "x" or (quantity.unit and quantity.unit.start < quantity.start):
        return False
    if not measured and re.match("-?[A-Z][A-Z0-9]|-[0-9]", text[quantity.end : quantity.end + 3]):
        return True
    label = _LABEL.search(text[max(0, quantity.start - 24) : quantity.start])
    return bool(label) and not (quantity.unit and quantity.unit.certain and len(quantity.tail) > 1)


def _written(spelling: str, whole: str, decimals: str, grouped: bool, locale: str) -> str:
    if grouped:
        whole = _grouped(whole, locale)
    elif spelling[0].isdecimal() or decimal_mark(locale) == spelling[0]:
        # Digits parted by spaces may be two numbers, and read the same everywhere.
        whole = spelling[: -len(decimals) - 1] if decimals else spelling
    return whole + decimal_mark(locale) + decimals if decimals else whole


def _grouped(digits: str, locale: str) -> str:
    """Babel's own formatting takes two Swiss apostrophes for quotation marks, and drops them."""
    known = cldr(locale)
    last, others = known.decimal_formats[None].grouping
    mark = known.number_symbols["latn"]["group"]
    return re.sub(f"(?<=[0-9])(?=(?:[0-9]{{{others}}})*[0-9]{{{last}}}$)", mark, digits)
