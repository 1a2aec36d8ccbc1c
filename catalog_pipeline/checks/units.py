"""Finds the unit or currency beside a number."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from catalog_pipeline.checks.lexicon import Lexicon
from catalog_pipeline.checks.prose import UNSPACED, WORD, lowered, splits_words, unaccented
from catalog_pipeline.checks.unit_names import Name, common_names, unit_names

_DEGREES = frozenset({"angle-degree", "temperature-celsius", "temperature-fahrenheit"})
_LONGEST_PREFIX = 24
_MORE = re.compile(r"\s*+[^\W\d_x]|\s*+x[a-z]|[\s-]*+\d")
# In the wrong case, a symbol such as `mA` may be a word.
_SYLLABLE = re.compile("[A-Za-z]?[aeiou][a-z]?")
# After one letter, these show that it is not a symbol: `l'eau`, `m.d.`
_SHORTENED = re.compile(r"['&]|\.[^\W\d]\.|\. m\.")
_POSSESSIVE = re.compile(r"s\b")
_QUOTE_OPENS = re.compile(r"""(?<![^\s(])["“”„][^"”“]*$""")
_SINGLE_QUOTE_OPENS = re.compile(r"(?<![^\s(])['‘][^']*$")


class Unit(NamedTuple):
    # More than one where the name is ambiguous, as `pounds` is.
    meanings: frozenset[str]
    certain: bool
    start: int
    end: int

    @property
    def kinds(self) -> set[str]:
        return {meaning.partition("-")[0] for meaning in self.meanings}


class _Entry(NamedTuple):
    by_case: dict[str, tuple[frozenset[str], bool]]
    any_case: tuple[frozenset[str], bool] | None
    inflected: frozenset[str]


class Units:
    """The units that a text in the given locales may name."""

    def __init__(self, locales: Iterable[str]) -> None:
        self._names = common_names().union(*map(unit_names, locales))
        self._after = _index(name for name in self._names if not name.before)
        self._before = _index(
            name._replace(spelling=name.spelling[::-1], word=False)
            for name in self._names
            if name.before or (name.unit.startswith("money") and not name.word and not UNSPACED.match(name.spelling))
        )
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name in self._names:
            self._spellings[name.unit].add(name.spelling)
        # The word for `fluid` may be inflected, or come first.
        self._spellings["volume-fluid-ounce"] |= self._spellings["mass-ounce"]

    def after(self, text: str, low: str, start: int, attached: bool) -> Unit | None:
        """The unit that starts here. `attached` says that no space parts it from its number."""
        for end, entry in self._after.at(low, start):
            written = text[start:end]
            if not splits_words(low, end) and not (low[end] == "x" and low[end + 1 : end + 2].isdigit()):
                if entry.inflected:
                    return Unit(entry.inflected, False, start, end)
                continue
            if len(written) == 1 and written.isalpha() and _SHORTENED.match(text, end):
                continue
            found = entry.by_case.get(written)
            if not found and entry.any_case and (len(written) > 1 or attached):
                if written[0] == "$" and written.islower():
                    # `20 $ au lieu de` is not `20 $ AU`.
                    continue
                found = (
                    entry.any_case[0],
                    entry.any_case[1] and len(written) > 1 and (attached or not _SYLLABLE.fullmatch(written)),
                )
            if not found:
                if entry.inflected:
                    return Unit(entry.inflected, False, start, end)
                continue
            meanings, certain = found
            if len(written) < 3 and "\u0e00" < written < "\u3000" and WORD.match(text, end):
                # A Thai, Lao or Khmer abbreviation may be the start of any word.
                certain = False
            elif written == "in":
                certain = not _MORE.match(text, end)
            elif written[0] in "\"'“”":
                if not attached or _is_quoted(text[max(0, start - 200) : start], written):
                    return None
                certain = written in '"”' and not _POSSESSIVE.match(text, end)
            elif len(written) == 1 and written.islower() and text[start - 1] == "-" and text[end : end + 1] != "-":
                # A case ending, as in `32-м`.
                certain = False
            elif len(written) == 1 and written.isalpha() and not attached and text[end : end + 1].isdecimal():
                return None
            return Unit(meanings, certain, start, end)
        return None

    def before(self, text: str, end: int) -> Unit | None:
        """The currency or unit that ends here, as in `$5`, `%5` or `摄氏5度`."""
        backwards = text[max(0, end - _LONGEST_PREFIX) : end][::-1]
        for length, entry in self._before.at(lowered(backwards), 0):
            found = entry.by_case.get(backwards[:length]) or (entry.any_case if length > 3 else None)
            # `MP3` is no measure, even where the unit comes first.
            coded = backwards[:length].isupper() and text[end : end + 1].isdecimal()
            if found and splits_words(backwards, length) and not (coded and "money" not in min(found[0])):
                return Unit(*found, end - length, end)
        return None

    def spellings(self, meanings: frozenset[str]) -> set[str]:
        """Every name of these units, without accents."""
        return {unaccented(spelling) for meaning in meanings for spelling in self._spellings[meaning]}


@lru_cache(maxsize=256)
def units_of(*locales: str) -> Units:
    return Units(locales)


def _is_quoted(before: str, mark: str) -> bool:
    """Whether the mark closes a quotation, and so is not for inches or feet."""
    return bool((_SINGLE_QUOTE_OPENS if mark == "'" else _QUOTE_OPENS).search(before))


def _index(names: Iterable[Name]) -> Lexicon[_Entry]:
    spelled: dict[str, list[Name]] = defaultdict(list)
    stems: dict[str, set[str]] = defaultdict(set)
    for name in names:
        key = lowered(name.spelling)
        spelled[key].append(name)
        if name.word and len(key) > 2 and WORD.fullmatch(key) and not UNSPACED.match(key):
            stems[key[: len(key) - (len(key) > 4) - (len(key) > 7)]].add(name.unit)
    entries = {}
    for key in spelled.keys() | stems.keys():
        alike = spelled.get(key, [])
        # Case tells symbols apart (`mW`, `MW`), but not words.
        cases = {name.spelling for name in alike} if len(key) < 4 else set()
        by_case = {case: _meaning([name for name in alike if name.spelling == case]) for case in cases}
        entries[key] = _Entry(by_case, _meaning(alike) if alike else None, _widen(stems.get(key, set())))
    return Lexicon(entries)


def _meaning(names: list[Name]) -> tuple[frozenset[str], bool]:
    return _widen({name.unit for name in names}), any(name.certain for name in names)


def _widen(units: set[str]) -> frozenset[str]:
    """A bare degree may be of any kind."""
    return _DEGREES | units if "angle-degree" in units else frozenset(units)
