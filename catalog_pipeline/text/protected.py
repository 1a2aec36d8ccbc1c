"""Finds what a translation must carry over byte for byte: placeholders, template code, URLs, e-mail addresses."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple


class Span(NamedTuple):
    start: int
    end: int
    kind: Literal["placeholder", "url", "email"]


_HINT = re.compile(r"[{%\[@]|://|\.(?:(?<=[wW]{3}\.)|com|net|org|co\.uk)")

# A template tag stops at the next opening, so unclosed ones are not scanned twice.
_BRACE_TOKEN = re.compile(
    r"""\{(?:%(?:[^%{]|%(?!\})|\{(?!%))*+%\}|\{(?:"[^"{]*"|'[^'{]*'|[^{}])*+\}\})?|\}|</?[A-Za-z]"""
)

# No space flag, no digit before and no word after: `100% cotton` and `20%off` are prose.
_PRINTF = re.compile(
    r"%(?<!\d%)(?:[A-Za-z_][A-Za-z0-9_]{2,40}%(?![sd]\b)"
    r"|(?:\d{1,2}\$|\(\w{1,40}\))[-+0#]?\d{0,2}(?:\.\d{1,2})?[sdifeguxr@]"
    r"|[-+0#]?\d{0,2}(?:\.\d{1,2})?(?:[sdif@]|l{1,2}[du])(?=(?:[cmk]?m|k?g|ml|px|x)?(?![A-Za-zÀ-ž])))"
)

_BRACKETS = re.compile(r"""\[(/?)([A-Za-z][A-Za-z0-9_-]*+)((?:"[^"\[]*"|'[^'\[]*'|[^\[\]])*+)\]""")
_NAMED_ARGUMENT = re.compile(r"\s[A-Za-z_][A-Za-z0-9_-]*+(?:=\S|\s=\s?[\"'])")
_BARE_SHORTCODES = frozenset({"audio", "caption", "embed", "gallery", "playlist", "products", "video"})

# Scripts that are written without spaces end an address, as do typographic quotes and dashes.
_URL_TAIL = r"""(?:[^\s<>"{}\[\]«»\u0e00-\u0e7f\u2000-\u206f\u2e80-\uffff]|\{\{[^{}<>]*\}\}|\{[^{}<>\s]*\}|\[\w*\])"""
_URL = re.compile(
    rf"(?i:(?:https?|ftps?)://|(?<![A-Za-z0-9])www\.(?=\w)){_URL_TAIL}++"
    rf"|(?<![A-Za-z0-9À-ž@.-])(?:[A-Za-z0-9-]++\.){{1,4}}(?:com|net|org|co\.uk)(?:\.[a-z]{{2}})?"
    rf"(?![A-Za-z0-9À-ž@-])(?:/{_URL_TAIL}*+)?"
)
_URL_HINT = re.compile(r"://|\.(?:(?<=[wW]{3}\.)|com|net|org|co\.uk)")
_EMAIL = re.compile(
    r"(?<![A-Za-z0-9À-ž._%+-])(?:mailto:)?[A-Za-z0-9À-ž._%+-]++@(?:[A-Za-z0-9À-ž-]++\.){1,8}[A-Za-z]{2,}"
)


def may_hold_placeholder(text: str) -> bool:
    """Much quicker than finding every span, and never wrongly False."""
    return "{" in text or ("%" in text and bool(_PRINTF.search(text))) or ("[" in text and any(_shortcodes(text)))


def protected_spans(text: str) -> Iterator[Span]:
    """The protected stretches of a text, in order and without overlap.

    >>> text = "100% cotton, {team}-{season}, see https://example.com/fit."
    >>> [text[span.start : span.end] for span in protected_spans(text)]
    ['{team}', '{season}', 'https://example.com/fit']
    """
    if not _HINT.search(text):
        return
    spans: list[Span] = []
    if "{" in text:
        spans += _braces(text)
    if "%" in text:
        spans += (Span(*match.span(), "placeholder") for match in _PRINTF.finditer(text))
    if "[" in text:
        spans += _shortcodes(text)
    if "@" in text:
        spans += (Span(*match.span(), "email") for match in _EMAIL.finditer(text))
    if _URL_HINT.search(text):
        spans += _urls(text)
    reached = 0
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.start >= reached:
            reached = span.end
            yield span


def _braces(text: str) -> Iterator[Span]:
    opened: list[int] = []
    last_tag = -1
    for token in _BRACE_TOKEN.finditer(text):
        start, end = token.span()
        if token[0] == "{":
            opened.append(start)
            continue
        if token[0][0] == "<":
            last_tag = start
            continue
        if token[0] == "}":
            if not opened:
                continue
            start = opened.pop()
            # Single braces on either side of an HTML tag are two stray signs, not one placeholder.
            if last_tag > start and not text.startswith("{{", start):
                continue
        if start and text[start - 1] in "$%#":
            start -= 1
        yield Span(start, end, "placeholder")


def _shortcodes(text: str) -> Iterator[Span]:
    matches = list(_BRACKETS.finditer(text))
    closed = {match[2] for match in matches if match[1]}
    for match in matches:
        name, rest = match[2], match[3]
        if rest and rest[0] != "/" and not rest[0].isspace():
            continue
        if (
            name in closed
            or "_" in name
            or rest.strip() == "/"
            or (name in _BARE_SHORTCODES and not rest)
            or (name.islower() and not rest and name.count("-") > 1)
            or _NAMED_ARGUMENT.match(" " + rest.lstrip())
            or (name.islower() and '="' in rest)
        ):
            yield Span(*match.span(), "placeholder")


def _urls(text: str) -> Iterator[Span]:
    for match in _URL.finditer(text):
        url = match[0]
        end, unopened = len(url), url.count(")") - url.count("(")
        while url[end - 1] in ".,;:!?'*" or (url[end - 1] == ")" and unopened > 0):
            unopened -= url[end - 1] == ")"
            end -= 1
        yield Span(match.start(), match.start() + end, "url")
