"""Spell a sentence in the characters that t5-small knows, and undo that in its translation."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count

_STAND_IN = re.compile(r"(X\d+|\(/?\d+\))")
_PAIRED = r"</?\d+>"
# Digits that follow go into the stand-in, or they would change its number.
_KEPT = r"(?:<\d+/>|\(/?\d+\)|(?!</?\d+>)[<>])\d*"
_WORD = r"""(?:[^\s<>().,;:!?"“”…]|(?<=\d)[.,:](?=\d))+"""
_LONGEST_WORD = 60


@dataclass(frozen=True)
class Spelling:
    """`text` is for the model. `meanings` says what each stand-in in it has to become."""

    text: str
    meanings: Mapping[str, str]

    def pieces(self) -> Iterator[str]:
        """The stretches of text between the stand-ins."""
        return (piece.strip() for piece in _STAND_IN.split(self.text)[::2])

    def restore(self, translation: str) -> str | None:
        """None if a stand-in was lost, repeated or made up, or if paired markers changed places.

        >>> spelling = respell("Made of <1>wool</1> by <2/>", {}, str.isascii)
        >>> spelling.text
        'Made of (1)wool(/1) by X1'
        >>> spelling.restore("Von X1 aus (1) Wolle (/1)"), spelling.restore("Von X1 aus Wolle(/1)")
        ('Von <2/> aus <1>Wolle</1>', None)
        """
        sent, returned = _STAND_IN.findall(self.text), _STAND_IN.findall(translation)
        if Counter(sent) != Counter(returned) or _paired(sent) != _paired(returned):
            return None
        for marker in _paired(sent):
            # The model pads brackets, which would move a space into the link or the bold text.
            padded = f" {marker}" if "/" in marker else f"{marker} "
            if padded not in self.text:
                translation = translation.replace(padded, f"{marker} " if "/" in marker else f" {marker}")
        tidy = re.sub(r" (?= |[.,](?!\w))", "", translation.strip())
        return _STAND_IN.sub(lambda match: self.meanings[match[0]], tidy)

    def join(self, translations: Mapping[str, str]) -> str:
        """Put the translations of `pieces` between the stand-ins, which stay where they were."""
        parts = _STAND_IN.split(self.text)
        parts[::2] = [
            spaced.replace(piece, translations.get(piece, piece))
            for spaced, piece in zip(parts[::2], self.pieces(), strict=True)
        ]
        parts[1::2] = [self.meanings[stand_in] for stand_in in parts[1::2]]
        return "".join(parts)


def respell(sentence: str, terms: Mapping[str, str], is_known: Callable[[str], bool]) -> Spelling:
    """Replace markers, glossary terms, and words with a character that the model lacks.

    >>> respell("The Fjord towel is 70 × 140 cm", {"fjord": "FJORD"}, str.isascii)
    Spelling(text='The X1 towel is 70 X2 140 cm', meanings={'X1': 'FJORD', 'X2': '×'})
    """
    renderings = {term.casefold(): rendering for term, rendering in terms.items()}
    any_term = "|".join(map(re.escape, sorted(terms, key=len, reverse=True))) or "(?!)"
    tokens = rf"(?P<paired>{_PAIRED})|(?P<kept>{_KEPT})|(?P<term>(?i:(?<!\w)(?:{any_term})(?!\w)))|{_WORD}"
    meanings: dict[str, str] = {}
    numbers = count(1)

    def replace(match: re.Match[str]) -> str:
        text = match[0]
        if match["paired"]:
            stand_in = f"({text[1:-1]})"
        elif match.lastgroup or _STAND_IN.search(text) or len(text) > _LONGEST_WORD or not is_known(text):
            stand_in = f"X{next(numbers)}"
        else:
            return text
        meanings[stand_in] = renderings.get(text.casefold()) or text
        return stand_in

    return Spelling(re.sub(tokens, replace, sentence), meanings)


def _paired(stand_ins: list[str]) -> list[str]:
    return [stand_in for stand_in in stand_ins if stand_in.startswith("(")]
