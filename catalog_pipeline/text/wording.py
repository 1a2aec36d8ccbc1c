"""Tells text that needs a translator from codes, sizes and numbers."""

import re

_LOWER_CASE_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z]++(?<!xl)(?<!xs)[,.:]?(?!\S)")
_DECIMAL_MEASURE = re.compile(r"(?<![\w.,-])[0-9]++[.,][0-9]++ ?[A-Za-z\"”″°%](?![0-9])")
_FILE_NAME = re.compile(r"\S+\.(?:jpe?g|png|gif|webp|svg|pdf|mp4)", re.IGNORECASE)
_CHUNK = re.compile(r"[A-Za-z0-9_]++(?:[-./#+][A-Za-z0-9_]++)*+")
_SIZES = re.compile(r"(?:(?:[0-9]?X{0,5}[SL]|M|[0-9]X|[0-9]{1,3})(?:[-/]|$))++", re.IGNORECASE)
_WORD_IN_CHUNK = re.compile(
    r"[a-z]{2}|(?<![A-Z0-9])[A-Z]{3,}+(?![0-9]|[-_.#]?[A-Z]{0,3}[0-9])|[0-9][A-Z]{4,}+$|[A-Z]{6}"
)
_DIGIT = re.compile(r"[0-9]")
_NOT_WORDS = frozenset("ºªØøµμΩ")


def has_words(text: str) -> bool:
    """A measure with a decimal counts as wording, since its separator depends on the locale.

    >>> [text for text in ("42", "XL", "S / M", "AB-1234", "IMG_07.jpg", "Red", "3-PACK", "1.5 m") if has_words(text)]
    ['Red', '3-PACK', '1.5 m']
    """
    if _LOWER_CASE_WORD.search(text) or _DECIMAL_MEASURE.search(text):
        return True
    if _FILE_NAME.fullmatch(text):
        return False
    if not text.isascii() and any(c.isalpha() and not c.isascii() and c not in _NOT_WORDS for c in text):
        return True
    return any(map(_is_word, _CHUNK.findall(text)))


def _is_word(chunk: str) -> bool:
    if len(chunk) == 1 or _SIZES.fullmatch(chunk):
        return False
    if not _DIGIT.search(chunk):
        return bool(chunk.strip("_"))
    return "_" not in chunk and bool(_WORD_IN_CHUNK.search(chunk))
