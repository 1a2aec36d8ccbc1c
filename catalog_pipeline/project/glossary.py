"""The glossary: which terms apply to a segment, and how each must be rendered."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from catalog_pipeline.project.glossary_matching import Finder, fold, is_name, is_own_brand, without_markers
from catalog_pipeline.text.normalization import normalize
from catalog_pipeline.text.wording import has_words

Terms = tuple[tuple[str, str], ...]


class Entry(NamedTuple):
    """An empty locale, kind or brand means any. An empty translation means keep the term as it is."""

    term: str
    locale: str = ""
    translation: str = ""
    kind: str = ""
    brand: str = ""

    @property
    def kept(self) -> bool:
        return self.translation in ("", self.term)


class _Index(NamedTuple):
    """One locale's entries by folded term, the most specific first."""

    entries: dict[str, list[Entry]]
    finder: Finder


class Glossary:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = tuple(entries)
        self._indexes: dict[str, _Index] = {}

    def digest(self, locale: str) -> str:
        """Changes only when the entries that apply to this locale do."""
        return hashlib.sha256(json.dumps(sorted(set(self._applying(locale)))).encode()).hexdigest()

    def terms_for(self, masked_text: str, locale: str, kind: str, brand: str) -> Terms:
        """Sorted pairs of term and rendering. A term to keep is paired with itself, as the text spells it.

        >>> glossary = Glossary([Entry("hoodie", "de", "Kapuzenpullover"), Entry("Mint", kind="title")])
        >>> glossary.terms_for("Burton Mint Hoodie", "de-AT", "title", "Burton")
        (('Burton', 'Burton'), ('Mint', 'Mint'), ('hoodie', 'Kapuzenpullover'))
        """
        index = self._indexes.get(locale) or self._index(locale)
        if not index.entries and not brand:
            return ()
        brand_key = fold(brand)
        holds_brand = bool(brand_key) and brand_key in fold(masked_text)
        if not index.entries and not holds_brand:
            return ()
        text = without_markers(masked_text)
        terms = set()
        reached = 0
        for start, end in index.finder.spans(text, brand_key if holds_brand else ""):
            if start < reached:
                continue
            found = text[start:end]
            key = fold(found)
            entry = _choose(index.entries.get(key, ()), found, kind.casefold(), brand_key)
            if entry and not entry.kept:
                terms.add((entry.term, entry.translation))
            elif entry or (key == brand_key and is_own_brand(text, start, end, brand, kind)):
                terms.add((found, found))
            else:
                continue
            reached = end
        return tuple(sorted(terms))

    def _applying(self, locale: str) -> list[Entry]:
        wanted = _subtags(locale)
        scopes = {entry.locale for entry in self.entries}
        applying = {scope for scope in scopes if _covers(scope, wanted)}
        return [entry for entry in self.entries if entry.locale in applying]

    def _index(self, locale: str) -> _Index:
        entries = defaultdict(list)
        for entry in self._applying(locale):
            if key := fold(entry.term):
                entries[key].append(entry._replace(term=normalize(entry.term), brand=fold(entry.brand)))
        for same in entries.values():
            same.sort(key=lambda entry: (_specificity(entry), entry), reverse=True)
        self._indexes[locale] = _Index(dict(entries), Finder(entries))
        return self._indexes[locale]


def read_glossary(path: Path, encoding: str = "utf-8-sig") -> Glossary:
    """A missing file is an empty glossary. Raises ConfigError."""
    from catalog_pipeline.project.glossary_file import read_rows

    return Glossary(Entry(*row) for row in read_rows(Path(path), encoding))


def only_kept_terms(text: str, terms: Iterable[tuple[str, str]]) -> bool:
    """Whether nothing is left to translate once the terms to keep are taken out.

    >>> [only_kept_terms(text, [("Burton", "Burton")]) for text in ("Burton® X2", "Burton boots")]
    [True, False]
    """
    terms = tuple(terms)
    if not terms or any(term != rendering for term, rendering in terms):
        return False
    kept = {fold(term) for term, _ in terms}
    text, rest, reached = without_markers(text), [], 0
    for start, end in Finder(kept).spans(text):
        if start >= reached and fold(text[start:end]) in kept:
            rest.append(text[reached:start])
            reached = end
    return not has_words(" ".join([*rest, text[reached:]]))


def _subtags(locale: str) -> list[str]:
    return locale.replace("_", " ").replace("-", " ").lower().split()


def _covers(scope: str, wanted: list[str]) -> bool:
    """`de` covers `de-AT`; `zh-TW` and `zh-Hant` both cover `zh-Hant-TW`."""
    subtags = _subtags(scope)
    return not subtags or (subtags[:1] == wanted[:1] and set(subtags[1:]) <= set(wanted[1:]))


def _specificity(entry: Entry) -> tuple[bool, bool, bool, int]:
    """Brand and kind say what the term means, so they come before the locale."""
    return bool(entry.brand), ":" in entry.kind, bool(entry.kind), len(_subtags(entry.locale))


def _choose(entries: Iterable[Entry], found: str, kind: str, brand: str) -> Entry | None:
    kinds = ("", kind, kind.partition(":")[0])
    fitting = [
        entry
        for entry in entries
        if entry.kind.casefold() in kinds
        and entry.brand in ("", brand)
        and (not entry.kept or is_name(found, entry.term))
    ]
    return max(fitting, key=lambda entry: (_specificity(entry), entry.term == found), default=None)
