"""Looks up the names that start at a position in a text."""

from collections.abc import Mapping
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning")


class Lexicon(Generic[Meaning]):
    """Quicker to build than a regular expression of a thousand names, and as quick to search.

    >>> Lexicon({"m": 1, "mm": 2, "mile": 3}).at("5 mm", 2)
    [(4, 2), (3, 1)]
    """

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self._beginnings = {name[:end] for name in meanings for end in range(1, len(name) + 1)}

    def may_start(self, text: str, start: int) -> bool:
        """A quick test that rules out most words."""
        return text[start : start + 2] in self._beginnings or text[start] in self.meanings

    def at(self, text: str, start: int) -> list[tuple[int, Meaning]]:
        """The end and meaning of each name that starts here, longest first."""
        found = []
        for end in range(start + 1, len(text) + 1):
            if (piece := text[start:end]) not in self._beginnings:
                break
            if piece in self.meanings:
                found.append((end, self.meanings[piece]))
        return found[::-1]
