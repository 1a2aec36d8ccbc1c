"""Numbers written in words, read with CLDR's spelling rules."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from catalog_pipeline.checks.lexicon import Lexicon
from catalog_pipeline.checks.locales import cldr
from catalog_pipeline.checks.prose import LETTER, UNSPACED, WORD, lowered, splits_words, standard
from catalog_pipeline.checks.supplement import (
    AND_A_HALF,
    DUAL_ENDINGS,
    NUMBER_HINTS,
    PROCLITICS,
    SCALES,
    SHORT_FORMS,
    UNITS_FIRST,
)

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_CARDINALS = (*range(101), *range(200, 1001, 100), 2000)
_ORDINALS = (*range(1, 32), *range(40, 101, 10))
# The oblique cases of a language such as Russian or Finnish are many, and their compounds are read word by word.
_ROOTS = (*range(21), *range(30, 100, 10), *range(100, 1001, 100))
_TENS = frozenset(range(20, 100, 10))
_FULL_RULESETS = 8
_ROMAN = re.compile(r"(?<![A-Za-z])(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?![A-Za-df-z])")
_ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


class NumberWord(NamedTuple):
    start: int
    end: int
    value: Decimal
    # A whole cardinal. An ordinal or the start of a longer word (`dreiteilig`) can vouch for a number, but no more.
    certain: bool


class _Vocabulary(NamedTuple):
    words: Lexicon[tuple[int, bool]]
    hints: Lexicon[list[Decimal]]
    joiner: re.Pattern[str]


def number_words(text: str, locale: str, *, certain_only: bool = False) -> Iterator[NumberWord]:
    """The numbers that a text spells out, or may.

    >>> [(int(word.value), word.certain) for word in number_words("zweihundertfünfzig, dreiteilig", "de")]
    [(250, True), (3, False)]
    """
    vocabulary, language = _vocabulary(locale), cldr(locale).language
    low = lowered(text).replace("-", " ")
    reached = 0
    for start in _word_starts(low, language):
        if start < reached or (certain_only and not vocabulary.words.may_start(low, start)):
            continue
        if word := _read(low, start, vocabulary):
            reached = word.end
            if word.certain or not certain_only:
                yield word
            if not certain_only and word.value in _TENS and not splits_words(low, word.end):
                yield from _compounds(word, low, vocabulary)
        if not certain_only and not (word and word.certain and word.value > 1):
            for end, values in vocabulary.hints.at(low + " " if len(low) - start < 20 else low, start)[:1]:
                yield from (NumberWord(start, end, value, False) for value in values)
    if certain_only:
        return
    for match in _ROMAN.finditer(text):
        yield NumberWord(*match.span(), Decimal(10 * len(match[1]) + _ROMAN_ONES.index(match[2])), False)
    if endings := DUAL_ENDINGS.get(language):
        duals = (match for match in WORD.finditer(low) if match[0].endswith(endings))
        yield from (NumberWord(*match.span(), Decimal(2), False) for match in duals)


def can_spell(locale: str) -> bool:
    return _engine(locale) is not None


@lru_cache(maxsize=512)
def minus_words(locale: str) -> frozenset[str]:
    """What the locale says before a negative number."""
    plain = set(_spellings(locale, 5, _rulesets(locale, "cardinal")[:1]))
    negative = _spellings(locale, -5, _rulesets(locale, "cardinal")[:1])
    return frozenset(word.replace(five, "").strip() for word in negative for five in plain) - {""}


@lru_cache(maxsize=512)
def scale_words(locale: str) -> Lexicon[tuple[int, bool]]:
    """Words such as `million`, `тыс.` and `万`, each with its factor and whether it can mean nothing else."""
    scales: dict[str, tuple[int, bool]] = {}
    known = cldr(locale)
    for length in ("short", "long"):
        for patterns in known.compact_decimal_formats.get(length, {}).values():
            for magnitude, pattern in patterns.items():
                spelled = pattern.pattern.split(";")[0]
                name = lowered(standard(re.sub("[0']", "", spelled))).strip(" .")
                if name and "0" in spelled:
                    factor = int(magnitude) // 10 ** (spelled.count("0") - 1)
                    scales[name] = factor, len(name) > (1 if length == "long" else 2) or bool(UNSPACED.match(name))
    for name, (factor, _) in list(scales.items()):
        if len(name) > 5:
            scales.setdefault(name[:-1], (factor, True))
    usual = {"k": 10**3, "m": 10**6, "mn": 10**6, "mil": 10**6, "b": 10**9, "bn": 10**9, "dozen": 12, "decade": 10}
    usual |= {"million": 10**6, "billion": 10**9}
    scales = {name: (factor, False) for name, factor in usual.items()} | scales
    scales |= {name: (factor, True) for name, factor in SCALES.get(known.language, {}).items()}
    return Lexicon(scales)


@lru_cache(maxsize=512)
def puts_scale_first(locale: str) -> bool:
    """Swahili says `milioni 2`."""
    million = cldr(locale).compact_decimal_formats.get("long", {}).get("other", {}).get("1000000")
    return bool(million and not million.pattern.startswith("0"))


def _word_starts(text: str, language: str) -> Iterator[int]:
    proclitics = PROCLITICS.get(language, "")
    unspaced = language != "ko" and not text.isascii() and UNSPACED.search(text)
    for match in WORD.finditer(text):
        start = match.start()
        if unspaced and UNSPACED.search(match[0]):
            yield from range(start, match.end())
            continue
        yield start
        while text[start] in proclitics and start < min(match.start() + 3, match.end() - 2):
            start += 1
            yield start


def _lexeme(text: str, start: int, words: Lexicon[tuple[int, bool]]) -> tuple[int, tuple[int, bool]] | None:
    found = words.at(text, start)
    if len(found) > 1 and not splits_words(text, found[0][0]):
        return next((entry for entry in found if text[entry[0] : entry[0] + 1] == " "), found[0])
    return found[0] if found else None


def _read(text: str, start: int, vocabulary: _Vocabulary) -> NumberWord | None:
    terms: list[int] = []
    position, end, certain = start, start, False
    while len(terms) < 12 and (lexeme := _lexeme(text, position, vocabulary.words)):
        stop, (value, cardinal) = lexeme
        whole = splits_words(text, stop) or bool(vocabulary.words.at(text, stop))
        if (terms and not whole and position > end) or not _extend(
            terms, value, 10 if UNSPACED.match(text, position) else 100
        ):
            break
        end, certain = stop, cardinal
        joiner = vocabulary.joiner.match(text, end)
        position = joiner.end() if joiner else end
    if not terms:
        return None
    if text.startswith(AND_A_HALF, end):
        return NumberWord(start, end, sum(terms) + Decimal("0.5"), False)
    whole = splits_words(text, end)
    if not whole and end - start < 3 and text[start:end].isascii():
        return None
    if "\uac00" <= text[start] <= "\ud7af":
        whole = end - start > 1 and not re.match(LETTER, text[end : end + 1])
    return NumberWord(start, end, Decimal(sum(terms)), certain and whole)


def _compounds(tens: NumberWord, text: str, vocabulary: _Vocabulary) -> Iterator[NumberWord]:
    """Tens and units in their combining forms, as in `dwudziestoczterogodzinny`."""
    for start in range(tens.end, tens.end + 3):
        found = [(end, Decimal(value)) for end, (value, _) in vocabulary.words.at(text, start)]
        found += [(end, value) for end, values in vocabulary.hints.at(text, start) for value in values]
        for end, value in found:
            if end - start > 2 and value in range(1, 10):
                yield NumberWord(tens.start, end, tens.value + value, False)
                return


def _extend(terms: list[int], value: int, least_factor: int) -> bool:
    """Multiply (`two` `hundred`) or add (`hundred` `five`), unless the word begins another number."""
    if not terms:
        terms.append(value)
    elif value >= least_factor and str(value).rstrip("0") == "1" and 0 < terms[-1] < value:
        count = 0
        while terms and terms[-1] < value:
            count += terms.pop()
        terms.append(count * value)
    elif terms[-1] >= 20 and terms[-1] % 10 ** len(str(value)) == 0:
        terms.append(value)
    else:
        return False
    return True


@lru_cache(maxsize=512)
def _vocabulary(locale: str) -> _Vocabulary:
    words = {name: scale for name, scale in scale_words(locale).meanings.items() if scale[1]}
    for kind, numbers in (("ordinal", _ORDINALS), ("cardinal", _CARDINALS)):
        rulesets = _rulesets(locale, kind)
        for number in numbers:
            for word in _spellings(locale, number, rulesets if number in _ROOTS else rulesets[:_FULL_RULESETS]):
                words[word] = number, kind == "cardinal"
    if cldr(locale).language in ("zh", "yue"):
        words |= dict.fromkeys("两兩", (2, True))
    if forms := SHORT_FORMS.get(cldr(locale).language):
        words = {word.replace(*forms): meaning for word, meaning in words.items()} | words
    if link := UNITS_FIRST.get(cldr(locale).language):
        ones = [(word, number) for word, (number, cardinal) in words.items() if cardinal and 0 < number < 10]
        tens = [(word, number) for word, (number, _) in words.items() if number in _TENS]
        for (one, units), (ten, rest) in product(ones, tens):
            words.setdefault(one + link + ten, (units + rest, False))
            words.setdefault(one + ten, (units + rest, False))
    if cldr(locale).language == "ar":
        # CLDR spells one case and gender, with the article on ordinals.
        for word, meaning in list(words.items()):
            oblique = re.sub(r"ون\b", "ين", word).replace(" و ", " و")
            for variant in (
                oblique,
                oblique.replace("ة", ""),
                oblique.replace("ائة", "ئة"),
                oblique.replace("ان", "ين"),
            ):
                words.setdefault(variant, meaning)
    for word, (number, _) in list(words.items()):
        if len(word) > 3 and not UNSPACED.match(word):
            words.setdefault(word[:-1].rstrip(), (number, False))
    compounds = (word for number in (101, 121) for word in _spellings(locale, number, _rulesets(locale, "cardinal")))
    joiners = {word for compound in compounds for word in compound.split() if word not in words and len(word) < 4}
    attached = [f" {letter}(?=\\S)" for letter in PROCLITICS.get(cldr(locale).language, "")[:1]]
    joiner = re.compile("|".join([*(f" {re.escape(word)} " for word in sorted(joiners)), *attached, " "]))
    hints: dict[str, list[Decimal]] = {}
    for value, beginnings in NUMBER_HINTS.items():
        for beginning in beginnings.split():
            hints.setdefault(re.sub("[$-]", " ", lowered(beginning)), []).append(Decimal(value))
    return _Vocabulary(Lexicon(words), Lexicon(hints), joiner)


def _rulesets(locale: str, kind: str) -> list[str]:
    if not (engine := _engine(locale)):
        return []
    names = [name for name, rules in engine.rulesets.items() if name.startswith("spellout") and not rules.is_private]
    return [name for name in names if "year" not in name and ("ordinal" in name) == (kind == "ordinal")]


def _spellings(locale: str, number: int, rulesets: Iterable[str]) -> set[str]:
    from unicode_rbnf.engine import RbnfError

    spellings = set()
    if engine := _engine(locale):
        for ruleset in rulesets:
            with suppress(RbnfError, RecursionError):
                spellings.add("".join(engine.iter_format_number(number, ruleset)))
    words = {" ".join(lowered(standard(spelling)).replace("-", " ").split()) for spelling in spellings}
    return {word for word in words if WORD.match(word)}


@lru_cache(maxsize=512)
def _engine(locale: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    known = cldr(locale)
    language = {"nb": "no"}.get(known.language, known.language)
    supported = RbnfEngine.get_supported_languages()
    names = (f"{language}_{known.territory}", f"{language}_{known.script}", language)
    return next((RbnfEngine.for_language(name) for name in names if name in supported), None)
