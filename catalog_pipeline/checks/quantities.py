"""Reads the numbers of a text, each with its sign, scale, unit and link to the one before."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from catalog_pipeline.checks.locales import decimal_mark
from catalog_pipeline.checks.number_words import NumberWord, puts_scale_first, scale_words
from catalog_pipeline.checks.numerals import NUMERAL, fraction_value, may_be_list, numeral_value
from catalog_pipeline.checks.prose import LETTER, UNSPACED, WORD, lowered, splits_words
from catalog_pipeline.checks.punctuation import link_of, sign_of
from catalog_pipeline.checks.units import Unit, units_of

_SPACE = re.compile(r"\+?[ \x1f\t]{0,24}(?:-(?=[^\W\d]))?[多余餘여]?")
_TAIL = re.compile(f"{LETTER}{{1,30}}[²³]?|[^\\s0-9]?")
_YEAR = re.compile(r"(?:^|\.[0-9]+\.)(?:1[89]|20)[0-9]{2}(?![0-9])|^[1-9]0s")
# `2 millions d'euros`
_OF = re.compile("d[ei] |d'")
# `8折` is the tenths left to pay, and `2割` the tenths taken off.
_TENTHS = re.compile("折(?![叠疊り])|割")
_MYRIAD = 10_000
_BOUNDS = {"<": "<", "≤": "<", ">": ">", "≥": ">"}
_PIECE = re.compile(r"[0-9]+/[0-9]+$|[0-9]+|[¼-¾⅐-⅞]")
_LISTED = re.compile(r"[0-9]+(?:,[0-9]+){2,}|[0-9]{1,2}\.[0-9]{1,2}\.(?:[0-9]{2}){1,2}|[0-9]{4}(?:\.[0-9]{1,2}){2}")
_SHORT_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}|[0-9]{1,2}\.[0-9]{4}|[0-9]{4}\.[0-9]{1,2}")


@dataclass(slots=True, eq=False)
class Quantity:
    start: int
    end: int
    spelling: str
    # Every value that it may have: `10k` is 10 or 10,000. Empty for digits that must be copied as they are.
    values: tuple[Decimal, ...]
    # As written, with sign and unit.
    text: str = ""
    scale: int = 1
    unit: Unit | None = None
    # The word after the digits.
    tail: str = ""
    # "-", "±", "" or, after a dash that may be a hyphen or a bullet, "?".
    sign: str = ""
    bound: str = ""
    # What joins it to the number before: "x", "-", ":", "/", a short "word" or nothing.
    link: str = ""
    in_words: bool = False
    certain: bool = True
    # The numbers that it may be instead: `116 123`, `3/4` and `5.3.2024` can each be several.
    parts: tuple["Quantity", ...] = ()


class Reading:
    """The quantities in a text. A translation may also keep the units of its `source_locale`."""

    def __init__(self, text: str, locale: str, source_locale: str = "") -> None:
        self.text, self.low, self.locale = text, lowered(text), locale
        self.locales = (locale, source_locale) if source_locale else (locale,)
        self.quantities: list[Quantity] = []
        for match in NUMERAL.finditer(text):
            self._add(match)

    def spelled(self, word: NumberWord) -> Quantity:
        """The quantity for a number in words."""
        spelling = self.text[word.start : word.end]
        quantity = Quantity(word.start, word.end, spelling, (word.value,), spelling, in_words=True)
        quantity.certain = word.certain
        if word.certain:
            self._read_after(quantity)
            self._read_before(quantity, None)
        return quantity

    def as_date(self, quantity: Quantity) -> tuple[Quantity, ...]:
        """The parts of `14.30` or `5.3`, were it a time or a date."""
        return self._split(quantity) if _SHORT_DATE.fullmatch(quantity.spelling) else ()

    def spellings(self, unit: Unit) -> set[str]:
        return units_of(*self.locales).spellings(unit.meanings)

    def _add(self, match: re.Match[str]) -> None:
        spelling, mark = match[0], decimal_mark(self.locale)
        value = fraction_value(spelling) if match["fraction"] else numeral_value(spelling, mark)
        quantity = Quantity(*match.span(), spelling, () if value is None else (value,))
        previous = self.quantities[-1] if self.quantities else None
        self._read_after(quantity)
        self._read_before(quantity, previous)
        if not spelling.isdecimal() and len(spelling) > 1:
            foreign_comma = (
                "，" in spelling
                or "،" in spelling
                or ("," in spelling and mark != "," and not re.search(",...", spelling))
            )
            listed = _LISTED.fullmatch(spelling) and (value is None or may_be_list(spelling))
            if match["fraction"] or " " in spelling or foreign_comma or listed:
                quantity.parts = self._split(quantity)
        if previous and _continues(previous, quantity, self.text):
            total = previous.values[0] + quantity.values[0]
            if quantity.scale > previous.scale:
                # The myriad at the end of `4천 2백만` multiplies both.
                total += previous.values[0] % _MYRIAD * (_MYRIAD - 1)
            self.quantities[-1] = replace(
                previous,
                end=quantity.end,
                spelling=self.text[previous.start : quantity.end],
                text=self.text[previous.start : max(quantity.end, quantity.unit.end if quantity.unit else 0)],
                values=(total,),
                scale=quantity.scale,
                unit=quantity.unit or previous.unit,
                parts=(previous, quantity),
            )
        else:
            self.quantities.append(quantity)

    def _read_after(self, quantity: Quantity) -> None:
        text, low, units = self.text, self.low, units_of(*self.locales)
        start = _end(_SPACE, text, quantity.end)
        quantity.tail = text[start : _end(_TAIL, text, start)]
        unit = units.after(text, low, start, start == quantity.end)
        if (
            unit
            and (quantity.tail == "s" or "duration-year" in unit.meanings)
            and _YEAR.search(quantity.spelling + quantity.tail)
        ):
            # Not seconds in `1980s`, and perhaps not grams in `2018 г.`
            unit = unit._replace(meanings=unit.meanings | {"duration-year"}, certain=False)
        for _ in range(3):
            scale = self._scale(start)
            if not scale or (unit and unit.end > scale[0]):
                break
            end, factor, certain = scale
            scaled = tuple(value * factor for value in quantity.values)
            if not certain or (unit and unit.end == end):
                if text[quantity.start - 1 : quantity.start] in ("$", "€", "£", "¥"):
                    quantity.values = scaled
                elif text[start:end] != "m":
                    quantity.values += scaled
                    unit = unit and unit._replace(certain=False)
                break
            quantity.values, quantity.scale, quantity.end = scaled, quantity.scale * factor, end
            start = _end(_SPACE, text, end + (text[end : end + 1] == "." and end - start < 5))
            unit = units.after(text, low, start, False) or units.after(text, low, _end(_OF, low, start), False)
        if unit and quantity.scale > 1 and "graphics-pixel" in unit.meanings:
            # `4800万像素` is 48 megapixels.
            quantity.values += tuple(value / 10**6 for value in quantity.values)
            unit = unit._replace(meanings=unit.meanings | {"graphics-megapixel"})
        if _TENTHS.match(quantity.tail) and quantity.values and quantity.values[0] < 100:
            share = quantity.values[0] * (10 if quantity.values[0] < 10 else 1)
            quantity.values = (100 - share if quantity.tail[0] == "折" else share,)
            quantity.scale, unit = 10, Unit(frozenset({"concentr-percent"}), False, start, start + 1)
        quantity.unit = unit
        quantity.text = text[quantity.start : self._word_end(unit.end) if unit else quantity.end]

    def _scale(self, start: int) -> tuple[int, int, bool] | None:
        for end, (factor, certain) in scale_words(self.locale).at(self.low, start):
            word_end = self._word_end(end)
            if word_end == end or (end - start > 3 and word_end - end < 5):
                return word_end, factor, certain and (word_end == end or end - start > 4)
        return None

    def _word_end(self, position: int) -> int:
        return position if splits_words(self.low, position) else _end(WORD, self.low, position)

    def _read_before(self, quantity: Quantity, previous: Quantity | None) -> None:
        text, start = self.text, quantity.start
        if not start:
            return
        if previous and start - previous.end < 24:
            quantity.link = link_of(text[previous.end : start])
        spaced = text[start - 1] in " \x1f"
        if spaced and not quantity.in_words and puts_scale_first(self.locale):
            word = self.low[max(0, start - 20) : start - 1].rpartition(" ")[2]
            if scale := scale_words(self.locale).meanings.get(word):
                quantity.values = tuple(value * scale[0] for value in quantity.values)
                quantity.scale, start = scale[0], start - len(word) - 1
        if unit := units_of(*self.locales).before(text, start - spaced):
            taken = previous and previous.unit and previous.unit.end > unit.start
            if taken and previous and not spaced and text[unit.start - 1] == " " and quantity.link != "-":
                previous.unit, taken = None, False
            after = quantity.unit
            outranked = spaced and after and after.certain and "duration" not in after.kinds
            if not taken and not (after and outranked and not after.meanings & unit.meanings):
                shared = after and after.meanings & unit.meanings
                quantity.unit = unit._replace(meanings=shared, certain=True) if shared else unit
                start = unit.start
                quantity.text = text[start : after.end if after and shared else quantity.end]
        elif text[start - 1].isascii() and text[start - 1].isalpha() and quantity.unit and not quantity.link:
            # The end of a code, as in `X200 m`.
            quantity.unit = quantity.unit._replace(certain=False)
        before = text[max(0, start - 6) : start].replace("\x1f", "")
        quantity.sign = sign_of(before, bool(previous and quantity.link == "-" and _adjoins(previous, start, text)))
        quantity.bound = _BOUNDS.get(before.rstrip(" =")[-1:], "")
        if quantity.sign in ("-", "±"):
            quantity.text = quantity.sign + quantity.text

    def _split(self, whole: Quantity) -> tuple[Quantity, ...]:
        spelling, mark = whole.spelling, decimal_mark(self.locale)
        if " " in spelling and "/" not in spelling:
            pieces = list(re.finditer(r"\S+", spelling))
        elif spelling.count("/") == 1 and not re.search("[ -]", spelling):
            pieces = list(re.finditer("[0-9]+", spelling))
        else:
            pieces = list(_PIECE.finditer(spelling))
        parts = []
        for piece in pieces:
            fraction = "/" in piece[0] or not piece[0][-1].isdecimal()
            value = fraction_value(piece[0]) if fraction else numeral_value(piece[0], mark)
            last = piece is pieces[-1]
            values = () if value is None else (value * whole.scale if last else value,)
            part = Quantity(whole.start + piece.start(), whole.start + piece.end(), piece[0], values, whole.text)
            if last:
                part.unit, part.tail, part.scale = whole.unit, whole.tail, whole.scale
            if piece.start():
                part.link = "/" if spelling[piece.start() - 1] == "/" else ""
            else:
                part.sign, part.link, part.bound = whole.sign, whole.link, whole.bound
            if "/" in piece[0]:
                part.parts = self._split(part)
            parts.append(part)
        return tuple(parts)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _continues(previous: Quantity, quantity: Quantity, text: str) -> bool:
    """Whether the two are one number, as in `2万5000`."""
    if previous.scale == 1 or not (previous.values and quantity.values) or quantity.start - previous.end > 1:
        return False
    if text[previous.end : quantity.start].strip():
        return False
    myriads = previous.scale < _MYRIAD <= quantity.scale and UNSPACED.match(text, previous.end - 1)
    return quantity.values[0] < previous.scale * (_MYRIAD if myriads else 1)


def _adjoins(previous: Quantity, start: int, text: str) -> bool:
    """Whether only a unit and a dash lie between the numbers: `3 cm -5 cm` is a range, and `3 to -5` is not."""
    unit = previous.unit
    end = max(previous.end, unit.end) if unit and "duration" not in unit.kinds else previous.end
    return text[end:start] == " -" or not text.endswith((" -", " –"), 0, start)
