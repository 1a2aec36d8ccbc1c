"""How the search compares text: by words and parts of words, whatever their case, accents and markup."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from catalog_pipeline.text.normalization import unescape_html
from catalog_pipeline.text.tags import BLOCK, TAG, is_markup, labels, read_tag

_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0640\u00ad\u200b-\u200f\u202a-\u202e\u2066-\u2069]+")
_PUNCTUATION = re.compile(r"[\x00-\x1f!-/:-@\[-`{-\x7f¡«»¿،؛؟।\u2010-\u2027\u3001-\u3003\u3008-\u3011\u30fb]+")
_IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff]+")
_FILLER = "\ue000"
_SHORTEST = 3


def readable(text: str) -> str:
    """
    >>> readable('<p>Warm <b>wool</b> &amp; silk.</p><img alt="A scarf"> <Limited edition>')
    'Warm wool & silk. A scarf <Limited edition>'
    """
    return " ".join(unescape_html(TAG.sub(_without_tag, text) if "<" in text else text).split())


def _without_tag(match: re.Match[str]) -> str:
    tag = match[0]
    if not is_markup(tag):
        return tag
    if "=" in tag and (values := [tag[start:end] for start, end, _ in labels(tag)]):
        return f" {' '.join(values)} "
    return " " if read_tag(tag).token[0] is BLOCK else ""


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())


_fold_character = lru_cache(maxsize=20_000)(fold)


def _words(text: str) -> list[str]:
    spaced = _PUNCTUATION.sub(" ", fold(text))
    if not spaced.isascii():
        spaced = _IDEOGRAPHS.sub(_in_pairs, spaced)
    return list(dict.fromkeys(spaced.split()))


def _in_pairs(run: re.Match[str]) -> str:
    """Chinese and Japanese have no spaces. Fillers make a single character long enough to look up."""
    pairs = (run[0][at : at + 2] for at in range(max(len(run[0]) - 1, 1)))
    return "".join(f" {_FILLER}{_FILLER.join(pair)}{_FILLER} " for pair in pairs)


def squeezed(product: str) -> str:
    """An id as one word, so that any part of it can be found.

    >>> holds(squeezed("AB-100/x"), terms_of(squeezed("b 10")))
    True
    """
    return "".join(_PUNCTUATION.sub("", product).split())


def indexed(text: str) -> str:
    return f" {' '.join(_words(readable(text)))} "


def terms_of(query: str) -> list[str]:
    """Longest first. A word of one or two letters is looked for whole.

    >>> terms_of("Größe XL"), holds("Regenjacke, Größe XL", terms_of("JACKE grosse")), holds("防水仕様", terms_of("水"))
    (['grosse', ' xl '], True, True)
    """
    return sorted((word if len(word) >= _SHORTEST else f" {word} " for word in _words(query)), key=len, reverse=True)


def holds(text: str, terms: Sequence[str]) -> bool:
    words = indexed(text)
    return all(term in words for term in terms)


def spans(text: str, terms: Sequence[str]) -> list[tuple[int, int]]:
    """Where the terms stand in a readable text.

    >>> spans("Größe XL, XXL", terms_of("xl grosse"))
    [(0, 5), (6, 8)]
    """
    folded = fold(text)
    origins: Sequence[int] = range(len(text))
    if len(folded) != len(text):
        origins = [at for at, character in enumerate(text) for _ in _fold_character(character)]
    patterns = [rf"\b{re.escape(t.strip())}\b" if t[0] == " " else re.escape(t.replace(_FILLER, "")) for t in terms]
    found = sorted((match for pattern in patterns for match in re.finditer(pattern, folded)), key=re.Match.span)
    return [(origins[match.start()], origins[match.end() - 1] + 1) for match in found if match[0]]
