"""Glossary terms are kept, or rendered as required."""

import re
from collections.abc import Iterator, Sequence

from catalog_pipeline.checks.prose import GAP, UNSPACED, WORD, standard, unaccented
from catalog_pipeline.checks.violation import Violation, quoted


def glossary_violations(target: str, terms: Sequence[tuple[str, str]]) -> Iterator[Violation]:
    """A rendering may be inflected or compounded, but not absent.

    >>> terms = [("hoodie", "Kapuzenpullover")]
    >>> [len(list(glossary_violations(text, terms))) for text in ("Grauer Hoodie", "des Kapuzenpullovers")]
    [1, 0]
    """
    for term, rendering in terms:
        if not rendering or _plain(term) == _plain(rendering):
            if _plain(term) not in _plain(target):
                yield Violation("glossary", f"Keep {quoted(term)} as it is.", term)
        elif not _is_rendered(unaccented(standard(term)), unaccented(standard(rendering)), unaccented(target)):
            yield Violation("glossary", f"Translate {quoted(term)} as {quoted(rendering)}.", term)


def _plain(text: str) -> str:
    return re.sub(r"[\s-]+", " ", standard(text).replace(GAP, "").casefold()).strip()


def _is_rendered(term: str, rendering: str, target: str) -> bool:
    target = target.replace(GAP, "")
    # An untranslated `jacket` is no inflection of `Jacke`.
    if term not in rendering and term != rendering + "s":
        target = re.sub(rf"(?<!\w){re.escape(term)}(?!\w)", " ", target) if rendering[:3] in term else target
    if rendering in target:
        return True
    if not set(re.findall("[0-9]+", rendering)) <= set(re.findall("[0-9]+", target)):
        return False
    words = WORD.findall(rendering)
    # Articles and prepositions change with the sentence.
    telling = [word for word in words if len(word) > 3 or UNSPACED.match(word)] or words
    return bool(words) and all(_appears(word, target) for word in telling)


def _appears(word: str, target: str) -> bool:
    if UNSPACED.match(word):
        return (re.sub("(?<=[^ぁ-ん])[ぁ-ん]$|(?<=..)ー$|(?<=..)[다한된운]$", "", word)) in target
    word = word.removeprefix("ال") if len(word) > 4 else word
    if word in target:
        return True
    # The shorter the stem, the likelier it is in some other word, so its ending must be short too.
    cut = 0 if len(word) < 3 else 1 if len(word) < 5 else 2 if len(word) < 9 else 3
    stem = re.escape(word[: len(word) - cut])
    return bool(re.search(stem if len(word) - cut > 4 else rf"(?<!\w)(?:ال)?{stem}\w{{0,5}}(?!\w)", target))
