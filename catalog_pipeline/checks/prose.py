"""The words of a text as a reader sees them, in one spelling."""

import html
import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from catalog_pipeline.checks.markup import without_tags
from catalog_pipeline.checks.supplement import BATTERIES
from catalog_pipeline.text.protected import protected_spans

# Where an inline tag stood. It counts as white space, but never as a thousands separator.
GAP = "\x1f"
# Where a placeholder or an address stood.
HOLE = "\ufffc"

# Unlike \w, this includes the vowel signs of Indic and Thai scripts.
LETTER = r"[^\d\x00-@\[-`{-¿×÷،؛؟٪-٬।॥฿\u2000-\u2bff\u3000-\u3004\u3008-\u303f・\ufe00-\ufe6f，\uff5f-\uff65\ufffc]"
WORD = re.compile(f"{LETTER}+")
# Scripts in which a word may start anywhere: Thai, Lao, Tibetan, Myanmar, Khmer, kana, Han, and Hangul's particles.
UNSPACED = re.compile("[\u0e01-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u9fff\uac00-\ud7af]")

_INVISIBLE = re.compile("[\xadـ\u061c\u064b-\u0652\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_ACCENT = re.compile("[\u0300-\u036f]")
# The Greek accent moves as a word is inflected.
_PLAINER = dict(zip("ёأإآँάέήίόύώς", "еاااंαεηιουωσ", strict=True))
_INTERCHANGED = re.compile(f"[{''.join(_PLAINER)}]")
_BATTERY_SIZES = {name: size for size, names in BATTERIES.items() for name in names.split()}
_BATTERY = re.compile(f"(?<![簡0-9])({'|'.join(_BATTERY_SIZES)})(?=形|[^0-9,。]{{0,6}}[電电]池)")
_POWER = re.compile(r"(?<![A-Za-zа-я])([cdkm]?m|с?м|ft)([23])(?![\dA-Za-z]|[.,]\d)")


class Prose(NamedTuple):
    text: str
    placeholders: tuple[str, ...]
    addresses: tuple[str, ...]


@lru_cache(maxsize=64)
def prose_of(markup: str) -> Prose:
    """Separate the readable text from tags, placeholders and addresses."""
    text = html.unescape(without_tags(markup, GAP))
    pieces, position = [], 0
    placeholders: list[str] = []
    addresses: list[str] = []
    for span in protected_spans(text):
        (placeholders if span.kind == "placeholder" else addresses).append(text[span.start : span.end])
        pieces.append(text[position : span.start])
        position = span.end
    text = standard(HOLE.join([*pieces, text[position:]]))
    if "池" in text or "形" in text:
        text = _BATTERY.sub(lambda match: f" {_BATTERY_SIZES[match[1]]} ", text)
    return Prose(text, tuple(placeholders), tuple(addresses))


def standard(text: str) -> str:
    """One spelling for digits, spaces and signs, without invisible marks.

    >>> standard("١٢\u00a0ｋｇ, 5 m2")
    '12 kg, 5 m²'
    """
    return aligned(text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def aligned(text: str) -> str:
    """The part of `standard` that keeps every character in its place."""
    if not text.isascii():
        pattern, table = _variants()
        text = pattern.sub(lambda match: table.get(match[0]) or str(int(match[0])), text)
    if "2" in text or "3" in text:
        text = _POWER.sub(lambda match: match[1] + "²³"[match[2] == "3"], text)
    return text


def lowered(text: str) -> str:
    """Lower case of the same length, with the letters that writers use interchangeably made one."""
    if text.isascii():
        return text.lower()
    return _INTERCHANGED.sub(lambda match: _PLAINER[match[0]], text.replace("İ", "i").lower())


def unaccented(text: str) -> str:
    """Lower case without accents, for asking whether two words are akin."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", lowered(text).casefold())))


def splits_words(text: str, position: int) -> bool:
    """Whether a word may end or begin at the position."""
    if not 0 < position < len(text):
        return True
    around = text[position - 1 : position + 1]
    return not WORD.fullmatch(around) or bool(UNSPACED.search(around))


@cache
def _variants() -> tuple[re.Pattern[str], dict[str, str]]:
    table = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if chr(code) != "，"}
    table |= dict.fromkeys("\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    table |= dict(zip("₀₁₂₃₄₅₆₇₈₉‐‑’ʼ⁄∕٪º˚\xb5￥￡〜׳״", "0123456789--''//%°°\u03bc¥£~'\"", strict=True))
    return re.compile(f"[{''.join(table)}]|[^\\D0-9]"), table
