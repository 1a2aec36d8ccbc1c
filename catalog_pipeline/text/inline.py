"""Cuts one block into the stretches that are translated, and the markup and spaces around them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from catalog_pipeline.text.masking import Masked, mask
from catalog_pipeline.text.normalization import NO_BREAK_ENTITY, normalize
from catalog_pipeline.text.protected import protected_spans
from catalog_pipeline.text.sentences import CLOSERS, STOPS, WIDE_STOPS, ends_sentence, is_heading
from catalog_pipeline.text.tags import CLOSE, GAP, OPEN, SILENT, SPACE, TEXT, WORD, Token

Decode = Callable[[str], str]

_BLANK = rf"(?:[\s\ufeff\u200b]|{NO_BREAK_ENTITY.pattern})"
_BULLET = (
    rf"(?:[•●○◦▪■□▸►✓✔★・·]|&(?:bull|middot|#8226|#x2022);"
    rf"|(?:[-–—*]|&[nm]dash;)(?={_BLANK}++[^0-9.$€£])|-(?=[A-Z][a-z]))"
)
_LEAD = re.compile(rf"{_BLANK}*+")
_BULLET_LEAD = re.compile(rf"{_BLANK}*+(?:{_BULLET}{_BLANK}*+)?")
_BLANKS = re.compile(rf"{_BLANK}++")
_STOP = re.compile(
    rf"[{STOPS}:](?:[{CLOSERS}]|&(?:quot|[rl]dquo|rsquo);){{0,3}}+({_BLANK}++)|[{WIDE_STOPS}]++({_BLANK}*+)"
)
_LITERAL_MARKER = re.compile(
    rf"(?:[<＜]|&(?:lt|LT|#0*60|#[xX]0*3[cC]);?){_BLANK}*+/?{_BLANK}*+[0-9]{{1,6}}{_BLANK}*+/?{_BLANK}*+"
    r"(?:[>＞]|&(?:gt|GT|#0*62|#[xX]0*3[eE]);?)"
)
_ENDS_ADDRESS = re.compile(rf"{NO_BREAK_ENTITY.pattern}|&(?:lt|gt|quot|[lr][ds]quo);")
_SENTENCE_MEMORY = 40
_CACHED_CHARACTERS = 2000


def cut(block: tuple[Token, ...], decode: Decode, language: str | None) -> tuple[str | Masked, ...]:
    """Without a language, the block is not split into sentences."""
    small = len(block) < 40 and sum([len(token[1]) for token in block]) < _CACHED_CHARACTERS
    return (_cut_cached if small else _cut)(block, decode, language)


def _cut(block: tuple[Token, ...], decode: Decode, language: str | None) -> tuple[str | Masked, ...]:
    tokens: list[Token] = []
    lead = _BULLET_LEAD
    for token in block:
        if token[0] is TEXT:
            for part in _protect(token[1]):
                if part[0] is TEXT:
                    _add_text(tokens, part[1], lead)
                else:
                    tokens.append(part)
                if tokens[-1][0] is not SPACE:
                    lead = _LEAD
        else:
            tokens.append(token)
            if token[0] is WORD:
                lead = _LEAD
    partners: dict[int, int] = {}
    if len(block) > 1 or block[0][0] is not TEXT:
        tokens, partners = _pair_up(tokens)
    parts: list[str | Masked] = []
    done = 0
    for start, end in _sentences(tokens, partners, decode, language):
        wrappers = 0
        if tokens[start][0] is OPEN:
            start, end = _without_seams(tokens, start, end, partners)
            wrappers = _wrappers_up_to_stop(tokens, start, end, partners)
        if wrappers:
            start += wrappers
            masked = _mask_past_closers(tokens[start:end], wrappers, decode)
        else:
            masked = mask(tokens, start, end, partners, decode)
        if masked:
            parts += _written(tokens[done:start]), masked
            done = end
    parts.append(_written(tokens[done:]))
    return tuple(parts)


_cut_cached = lru_cache(maxsize=8192)(_cut)


def _written(tokens: list[Token]) -> str:
    return "".join([token[1] for token in tokens])


def _wrappers_up_to_stop(tokens: list[Token], start: int, end: int, partners: dict[int, int]) -> int:
    """How many pairs hold the whole sentence but for its stop, as in `<a>See the size chart</a>.`"""
    count = 0
    if tokens[end - 1][1] in (".", "!", "?", "。"):
        while tokens[start + count][0] is OPEN and partners[start + count] == end - 2 - count:
            count += 1
    return count


def _mask_past_closers(sentence: list[Token], closers: int, decode: Decode) -> Masked | None:
    """Masks the sentence as if the closing tags before its stop were not there."""
    shown = [*sentence[: -1 - closers], sentence[-1]]
    masked = mask(shown, 0, len(shown), _partners(shown), decode)
    return masked and masked._replace(raw=_written(sentence), before_stop=_written(sentence[-1 - closers : -1]))


def _without_seams(tokens: list[Token], start: int, end: int, partners: dict[int, int]) -> tuple[int, int]:
    """Where pairs in a row cover a sentence, its outer tags stay outside and each seam is one marker, not four.

    Word order must not matter to the markup: the tags are all alike, or they are a label's and its value's.
    """
    tags = [at for at in range(start, end) if at in partners]
    seams = list(zip(tags[1::2], tags[2::2], strict=False))
    flat = [partners[at] for at in tags[::2]] == tags[1::2] and tags[-1] == end - 1
    if not flat or not seams or any(token[0] is not SPACE for a, b in seams for token in tokens[a + 1 : b]):
        return start, end
    label = _written(tokens[start : tags[1]]).rstrip().endswith((":", "-"))
    if len({tokens[at][1] for at in tags[::2]}) > 1 and not (label and len(seams) == 1):
        return start, end
    for closer, opener in seams:
        raw = _written(tokens[closer : opener + 1])
        tokens[closer:opener] = [(SILENT, "", "")] * (opener - closer)
        tokens[opener] = GAP if opener > closer + 1 else SILENT, raw, ""
    inner = [at for at in range(start + 1, end - 1) if tokens[at][0] is not SPACE]
    return inner[0], inner[-1] + 1


def _protect(text: str) -> Sequence[Token]:
    """Sets apart addresses, placeholders, and anything that would read as a marker."""
    escaped = "&" in text
    readable = _ENDS_ADDRESS.sub(lambda entity: " " * len(entity[0]), text) if escaped else text
    spans = [span[:2] for span in protected_spans(readable)]
    if escaped or "<" in text or "＜" in text:
        spans = sorted(spans + [match.span() for match in _LITERAL_MARKER.finditer(text)])
    if not spans:
        return [(TEXT, text, "")]
    tokens: list[Token] = []
    done = 0
    for start, end in spans:
        if start >= done:
            tokens += (TEXT, text[done:start], ""), (WORD, text[start:end], "")
            done = end
    return [token for token in (*tokens, (TEXT, text[done:], "")) if token[1]]


def _add_text(tokens: list[Token], text: str, lead: re.Pattern[str]) -> None:
    """Spaces at the ends, and wherever a sentence might end, become tokens of their own."""
    if start := len(match[0] if (match := lead.match(text)) else ""):
        tokens.append((SPACE, text[:start], ""))
    for stop in _STOP.finditer(text, start):
        tokens.append((TEXT, text[start : stop.start(stop.lastindex or 0)], ""))
        if space := stop[1] or stop[2]:
            tokens.append((SPACE, space, ""))
        start = stop.end()
    if start < len(text):
        end = len(text)
        if text[-1] in ";\ufeff\u200b" or text[-1].isspace():
            end = next((run.start() for run in _BLANKS.finditer(text, start) if run.end() == end), end)
        tokens.append((TEXT, text[start:end], ""))
        if end < len(text):
            tokens.append((SPACE, text[end:], ""))


def _pair_up(tokens: list[Token]) -> tuple[list[Token], dict[int, int]]:
    """Finds each tag's partner. A pair around no text becomes one token; a tag with no partner stands alone."""
    partners = _partners(tokens)
    texts = list(accumulate([token[0] is TEXT for token in tokens]))
    kept: list[Token] = []
    at = 0
    while at < len(tokens):
        kind, raw, name = token = tokens[at]
        if kind is OPEN or kind is CLOSE:
            if at not in partners:
                token = WORD if name[0] == "[" and kind is OPEN else SILENT, raw, ""
            elif kind is OPEN and texts[at] == texts[partners[at]]:
                inside = tokens[at : partners[at] + 1]
                kinds = {token[0] for token in inside}
                kind = WORD if WORD in kinds else GAP if SPACE in kinds else SILENT
                token = kind, _written(inside), ""
                at = partners[at]
        kept.append(token)
        at += 1
    return kept, partners if len(kept) == len(tokens) else _partners(kept)


def _partners(tokens: list[Token]) -> dict[int, int]:
    partners: dict[int, int] = {}
    stack: list[int] = []
    opened: dict[str, int] = {}
    for at, (kind, _, name) in enumerate(tokens):
        if kind is OPEN:
            stack.append(at)
            opened[name] = opened.get(name, 0) + 1
        elif kind is CLOSE and opened.get(name):
            while (inner := tokens[opener := stack.pop()][2]) != name:
                opened[inner] -= 1
            opened[name] -= 1
            partners[opener], partners[at] = at, opener
    return partners


def _sentences(
    tokens: list[Token], partners: dict[int, int], decode: Decode, language: str | None
) -> Iterator[tuple[int, int]]:
    """Ranges of tokens. Markup that wraps a whole sentence, or several, stays outside them."""
    content = [at for at, token in enumerate(tokens) if token[0] is TEXT or token[0] is WORD]
    if not content:
        return
    cuts = {0, len(content)}
    if language and len(content) > 1:
        cuts.update(_stops(tokens, content, decode, language))
    if partners and len(cuts) > 2:
        _mend_pairs(cuts, tokens, partners)
    for first, following in pairwise(sorted(cuts)):
        start, last = content[first], content[following - 1]
        if partners and start < last:
            reached = [start, last, *[partners[at] for at in range(start, last) if at in partners]]
            start, last = min(reached), max(reached)
        yield start, last + 1


def _stops(tokens: list[Token], content: list[int], decode: Decode, language: str) -> Iterator[int]:
    visible = [normalize(decode(tokens[at][1])) if tokens[at][0] is TEXT else "_" for at in content]
    sentence = [visible[0]]
    heading = is_heading(" ".join(visible))
    for number in range(1, len(content)):
        between = tokens[content[number - 1] + 1 : content[number]]
        spaced = any(token[0] is SPACE or token[0] is GAP for token in between)
        before = "".join(sentence[-_SENTENCE_MEMORY:])
        if not (heading and before.endswith(".")) and ends_sentence(before, visible[number], spaced, language):
            yield number
            sentence = []
        sentence.append(" " * spaced + visible[number])


def _mend_pairs(cuts: set[int], tokens: list[Token], partners: dict[int, int]) -> None:
    """Takes back the cuts inside any pair that starts or ends in the middle of a sentence.

    Editors leave `span` and `font` tags anywhere. Those do not hold sentences together: each tag stands alone.
    """
    passed = list(accumulate([token[0] is TEXT or token[0] is WORD for token in tokens]))
    ordered = sorted(cuts)
    reached = 0
    for opener, closer in sorted(partners.items()):
        first, following = passed[opener], passed[closer]
        if not reached <= opener < closer or (first in cuts and following in cuts):
            continue
        if tokens[opener][2] in ("span", "font") and ordered[bisect_right(ordered, first)] < following:
            for at in opener, closer:
                tokens[at] = SILENT, tokens[at][1], ""
                del partners[at]
        else:
            cuts.difference_update(range(first + 1, following))
            reached = closer
