"""Finds terms as whole words, and tells a name from the ordinary word that is spelled like it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from catalog_pipeline.text.markers import MARKER
from catalog_pipeline.text.normalization import normalize

_ASCII_UNIT = re.compile(r"\w+|\S", re.ASCII)
_ORDINARY_SPELLING = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*")
_NAME_KINDS = ("title", "seo_title", "alt", "keywords")
_BRAND_SIGN = re.compile(r"['’]s\b|\s?[®™©]")
_CONTEXT = 40


def fold(text: str) -> str:
    text = text.casefold()
    return " ".join(text.split()) if text.isascii() else normalize(text).replace("’", "'").replace("‑", "-")


def without_markers(masked: str) -> str:
    """No term matches a marker's number or reaches across one."""
    return MARKER.sub("\0", masked) if "<" in masked else masked


class Finder:
    """Its work for a text does not grow with the number of terms."""

    def __init__(self, folded_terms: Iterable[str]) -> None:
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for term in folded_terms:
            first, length = _shape(term)
            self._lengths[first].add(length)

    def spans(self, text: str, extra_term: str = "") -> Iterator[tuple[int, int]]:
        """Stretches that begin like a term and have as many words: leftmost first, then longest."""
        extra_first, extra_length = _shape(extra_term) if extra_term else ("", 0)
        units = list(_units(text))
        for at, unit in enumerate(units):
            word = unit[0].lower() if unit[0].isascii() else fold(unit[0])
            if word in self._lengths or word == extra_first:
                lengths = self._lengths.get(word, set()) | ({extra_length} if word == extra_first else set())
                for length in sorted(lengths, reverse=True):
                    if at + length <= len(units):
                        yield unit.start(), units[at + length - 1].end()


def is_name(found: str, name: str) -> bool:
    """`mint` is not the name `Mint`, but `gore-tex` can only be `Gore-Tex`."""
    return not found.islower() or name.islower() or not _ORDINARY_SPELLING.fullmatch(name)


def is_own_brand(text: str, start: int, end: int, brand: str, kind: str) -> bool:
    """A brand that is also a common word counts only where that word would have no capital letter.

    >>> texts = ("Made by Ride.", "Ride all day.", "A Smoother Ride", "Ride's best")
    >>> [is_own_brand(text, text.index("Ride"), text.index("Ride") + 4, "Ride", "description") for text in texts]
    [True, False, False, True]
    """
    found = text[start:end]
    if not _ORDINARY_SPELLING.fullmatch(found) or (_BRAND_SIGN.match(text, end) and not found.islower()):
        return True
    if " " in found:
        return not found[1:].islower()
    if not _is_common_word(found.lower()):
        return not found.islower() or found == brand
    if found.islower():
        return False
    if kind in _NAME_KINDS or not (found.istitle() or found.isupper()):
        return True
    before = text[max(0, start - _CONTEXT) : start].replace("\0", " ").split()
    after = text[end : end + _CONTEXT].replace("\0", " ").strip(" .").split()
    if not before or before[-1][-1] in ".!?:":
        return not after or (found.isupper() and not after[0].isupper())
    return before[-1].islower() or (len(before) == 1 and any(word.islower() for word in after[:3]))


@lru_cache(maxsize=4096)
def _is_common_word(word: str) -> bool:
    """A tokenizer's vocabulary is a list of frequent words in many languages, and it never changes."""
    from rs_bpe.bpe import openai  # type: ignore[import-not-found, unused-ignore]

    return bool(openai.o200k_base().count(f" {word}") == 1)


@lru_cache(maxsize=1024)
def _shape(term: str) -> tuple[str, int]:
    units = [unit[0] for unit in _units(term)]
    return units[0], len(units)


def _units(text: str) -> Iterator[re.Match[str]]:
    """Words and signs; in scripts that put no space after a word, single characters."""
    return _ASCII_UNIT.finditer(text) if text.isascii() else _unicode_units()(text)


@cache
def _unicode_units() -> Callable[[str], Iterator[re.Match[str]]]:
    import regex  # type: ignore[import-untyped, unused-ignore]

    scripts = ("Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan")
    unspaced = "".join(rf"\p{{{script}}}" for script in scripts) + "ー"
    pattern = regex.compile(rf"[\w--[{unspaced}]]+|\S\p{{M}}*", regex.VERSION1)
    return pattern.finditer  # type: ignore[no-any-return, unused-ignore]
