"""The text is translated, and into the right language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from catalog_pipeline.checks.locales import cldr, script_of
from catalog_pipeline.checks.prose import UNSPACED, WORD
from catalog_pipeline.checks.violation import Violation

# The identifier cannot tell these apart in a sentence or two.
_KIN = (
    "no nb nn da",
    "hr bs sr",
    "id ms jv su",
    "fil tl",
    "zh yue wuu",
    "ar ary arz",
    "es gl ext an ast",
    "pt gl",
    "nl af",
    "en pcm",
    "de lb gsw",
    "ca oc",
    "lv ltg",
)
_SCRIPTS = {"Jpan": "Han Hiragana Katakana", "Kore": "Hangul Han", "Hans": "Han", "Hant": "Han"}
_SCRIPT_EDGE = re.compile(f"(?<=[A-Za-z])(?={UNSPACED.pattern})|(?<={UNSPACED.pattern})(?=[A-Za-z])")
_FEWEST_WORDS = 4
_FEWEST_BYTES = 20
_LONGEST_NAME = 7
_SAMPLE = 1000
_TEXTS_PER_VOTE = 20
# How much likelier, in log units for each square root of a byte, another language must be.
_MARGIN = 2.0


def seeming_language(text: str) -> str | None:
    """The language that a text seems to be in, or None if it is too short or too mixed to tell."""
    if _size(_words(text[:_SAMPLE])) < _FEWEST_WORDS:
        return None
    scores = _scores(text)
    best = next(iter(scores))
    rival = next(score for language, score in scores.items() if language not in _kin(best))
    return best if scores[best] - rival > _MARGIN / 4 else None


def prevailing_language(texts: Sequence[str]) -> str | None:
    """By a vote among groups of short texts. Latin is taken for placeholder text."""
    groups = (" ".join(texts[at : at + _TEXTS_PER_VOTE]) for at in range(0, len(texts), _TEXTS_PER_VOTE))
    votes = Counter(language for group in groups if (language := seeming_language(group)) not in (None, "la"))
    return max(votes, key=votes.__getitem__, default=None)


def other_language(texts: Sequence[str], locale: str) -> str | None:
    """The language of the texts, if there are enough to tell and it is not the locale's."""
    seeming = prevailing_language(texts) if len(texts) >= _TEXTS_PER_VOTE else None
    return None if seeming in _kin(cldr(locale).language) else seeming


def language_violations(source: str, target: str, source_locale: str, locale: str) -> Iterator[Violation]:
    """Compare two texts that hold no markup. Names and short strings are not judged."""
    language, source_language = cldr(locale).language, cldr(source_locale).language
    words = _words(target[:_SAMPLE])
    if _size(words) < 2:
        return
    known = set(_words(source.lower()))
    fresh = [word for word in words if word.lower() not in known]
    if _size(fresh) * 5 <= _size(words):
        if language not in _kin(source_language) and _is_untranslated(words, bool(fresh), source_language, locale):
            yield Violation("language", f"The text was left untranslated. Translate it into {_name(locale)}.")
    elif _in_other_script(fresh, locale):
        yield Violation("language", f"The text is not in the script of {_name(locale)}. Translate it into that.")
    elif _size(fresh) >= _FEWEST_WORDS and len("".join(fresh).encode(errors="replace")) >= _FEWEST_BYTES:
        # Capitalized words that both texts share are names, which would mislead the identifier.
        sample = " ".join(word for word in words if word.lower() not in known or (word.islower() and len(word) < 5))
        scores = _scores(sample)
        best = next(iter(scores))
        if _lead(scores, best, language) > _MARGIN * (1 if _size(fresh) > 6 else 1.5):
            seen = cldr("en").languages.get(best, best)
            yield Violation("language", f"The text seems to be {seen}. Translate it into {_name(locale)}.")


def _is_untranslated(words: list[str], touched: bool, source_language: str, locale: str) -> bool:
    ordinary = [word for word in words if not word[0].isupper() and len(word) > 1]
    if (
        _size(ordinary) >= 3
        and _in_other_script(ordinary, locale)
        and not _script(script_of(locale)).search("".join(words))
    ):
        return True
    # Capitalized words may all be a product's name, unless there are many and not one was translated.
    if _size(ordinary) < (4 if touched else 2) and (touched or len(words) < _LONGEST_NAME):
        return False
    if _size(words) < _FEWEST_WORDS:
        return False
    scores = _scores(" ".join(words).lower())
    best = next(iter(scores))
    fits_source = _lead(scores, best, source_language) < _MARGIN / 4
    return fits_source and _lead(scores, best, cldr(locale).language) > _MARGIN / 2


def _in_other_script(words: list[str], locale: str) -> bool:
    ordinary = [word for word in words if not word.isupper()]
    if _size(ordinary) < (3 if all(map(str.isascii, ordinary)) else 2):
        return False
    text = "".join(ordinary)
    if _script(script_of(locale)).search("".join(words)):
        return _in_other_han(text, script_of(locale))
    # A name may be written in Latin letters in any language.
    return not text.isascii() or sum(word.islower() for word in ordinary) > 1


def _in_other_han(text: str, script: str) -> bool:
    """Simplified and traditional characters are told apart by the legacy encodings that hold them."""
    if script not in ("Hans", "Hant"):
        return False
    simplified, traditional = (len(text.encode(codec, "ignore").decode(codec)) for codec in ("gb2312", "big5"))
    return (traditional - simplified if script == "Hans" else simplified - traditional) > 2


def _words(text: str) -> list[str]:
    """A name in Latin letters is a word of its own, even amid Chinese or Japanese."""
    return WORD.findall(text if text.isascii() else _SCRIPT_EDGE.sub(" ", text))


def _size(words: list[str]) -> int:
    """About how many words these are, where a script has no spaces."""
    return sum(1 if word < "\u0e00" else _unspaced_size(word) for word in words)


def _unspaced_size(word: str) -> int:
    return max(1, len(word) // (5 if word < "\u3000" else 3)) if UNSPACED.match(word) else 1


def _name(locale: str) -> str:
    return cldr(locale).english_name or locale


@lru_cache(maxsize=512)
def _kin(language: str) -> frozenset[str]:
    return frozenset({language}).union(*(group.split() for group in _KIN if language in group.split()))


def _lead(scores: dict[str, float], best: str, language: str) -> float:
    """How far the best guess is ahead of a language; zero if the identifier does not know that language."""
    return scores[best] - max((scores[kin] for kin in _kin(language) if kin in scores), default=scores[best])


def _scores(text: str) -> dict[str, float]:
    """Languages by likelihood, best first."""
    import py3langid  # type: ignore[import-untyped]

    sample = text[:_SAMPLE]
    scale = len(sample.encode(errors="replace")) ** 0.5
    return {language: score / scale for language, score in py3langid.rank(sample) if language != "zxx"}


@cache
def _script(code: str) -> Any:
    import regex  # type: ignore[import-untyped, unused-ignore]

    try:
        return regex.compile("|".join(rf"\p{{Script={name}}}" for name in _SCRIPTS.get(code, code).split()))
    except regex.error:
        return re.compile(".")
