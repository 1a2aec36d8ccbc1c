"""What counts as cosmetic: Unicode composition, the kind and amount of white space, entities."""

import hashlib
import html
import re
import unicodedata
from html.entities import html5

ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
NO_BREAK_ENTITY = re.compile(r"&(?:nbsp|#160|#[xX]0{0,2}[aA]0);")
_BREAKING_SPACE = re.compile(r"[^\S\u00a0\u202f]+")
_ENDLESS_NUMBER = re.compile(r"&(?=#[0-9]{20})")


def normalize(text: str) -> str:
    """Case, punctuation and compatibility characters stay as they are.

    >>> normalize("  Cafe\\u0301\\u00a0 1½\\n10² ")
    'Café 1½ 10²'
    """
    return " ".join(unicodedata.normalize("NFC", text).split())


def tidy(text: str) -> str:
    """Normalize a translation, whose no-break spaces are part of its spelling."""
    return _BREAKING_SPACE.sub(" ", unicodedata.normalize("NFC", text)).strip()


def fingerprint(source: str) -> str:
    """Identifies a source text. Stored decisions are bound to this value, so it must never change."""
    return hashlib.sha256(normalize(NO_BREAK_ENTITY.sub(" ", source)).encode(errors="surrogatepass")).hexdigest()


def unescape_html(text: str) -> str:
    """As a browser reads it, even without the semicolon. `html.unescape` raises on thousands of digits."""
    return html.unescape(_ENDLESS_NUMBER.sub("&amp;", text)) if "&" in text else text


def unescape_entities(text: str) -> str:
    """Complete entities only.

    >>> unescape_entities("R&amp;D, cut&copy, this&nothing;")
    'R&D, cut&copy, this&nothing;'
    """
    return ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[0][1] == "#" else html5.get(entity[0][1:], entity[0])


def layout_digest(source: str) -> str:
    """Equal for sources that differ only in cosmetic white space. Unlike the fingerprint, it minds line breaks."""
    lines = unicodedata.normalize("NFC", source).strip().replace("\r\n", "\n").split("\n")
    folded = "\n".join([" ".join(line.split()) for line in lines])
    return hashlib.blake2b(folded.encode(errors="surrogatepass"), digest_size=16).hexdigest()
