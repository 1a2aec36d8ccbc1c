"""Cuts a source into blocks of tokens, and the structure between them. Joined, they are the source again."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from catalog_pipeline.text.protected import protected_spans
from catalog_pipeline.text.tags import (
    BLOCK,
    CLOSE,
    GAP,
    OPEN,
    SILENT,
    TAG,
    TEXT,
    WORD,
    Tag,
    Token,
    is_markup,
    read_tag,
)

_LINE_BREAK = re.compile(r"([\n\r\u2028\u2029]\s*+)")
_PAIRED_CODE = re.compile(r"\[(/?)([\w-]++)|\{%-?\s*+(end)?(\w++)")
_WRAPPED_LINE_WORDS = 6


def tokenize(source: str, html: bool) -> tuple[list[Token], list[str]]:
    """The tokens, and those tags among them that have an `alt` or `title`."""
    parts = TAG.split(source) if "<" in source else [source]
    if not html and not any(map(is_markup, parts[1::2])):
        parts = [source]
    if "{" in source or "[" in source:
        parts = _with_template_code(source, parts)
    tags = [read_tag(raw) if raw[0] in "<]" else _read_code(raw) for raw in parts[1::2]]
    ends = _element_ends(tags) if any(tag.verbatim for tag in tags) else {}
    tokens: list[Token] = []
    labelled: list[str] = []
    at = nesting = preformatted = 0
    while True:
        if text := parts[2 * at]:
            # Inside a block element a line break is a space. Elsewhere, shop systems show it as a new line.
            if (preformatted or not nesting or not html) and _LINE_BREAK.search(text):
                lines = enumerate(_LINE_BREAK.split(text))
                tokens += [(BLOCK, part, "br") if odd % 2 else (TEXT, part, "") for odd, part in lines if part]
            else:
                tokens.append((TEXT, text, ""))
        if at == len(tags):
            return tokens, labelled
        token, depth, verbatim, has_label = tags[at]
        if verbatim:
            last = 2 * ends[at] + 1
            token = BLOCK if token[0] is BLOCK else WORD, "".join(parts[2 * at + 1 : last + 1]), ""
            if (at := ends[at]) == len(tags):
                return [*tokens, token], labelled
        elif token[0] is BLOCK:
            nesting = max(0, nesting + depth)
            if token[2] == "pre":
                preformatted = depth > 0
        if has_label:
            labelled.append(token[1])
        tokens.append(token)
        at += 1


def blocks(tokens: list[Token]) -> Iterator[str | tuple[Token, ...]]:
    """Each block's tokens, and as plain strings what lies between blocks."""
    block: list[Token] = []
    for at, token in enumerate(tokens):
        if token[0] is not BLOCK:
            block.append(token)
        elif token[2] == "br" and block and _wraps(block[-1], token, tokens[at + 1 : at + 2]):
            block.append((GAP, token[1], ""))
        else:
            if len(block) == 1 and block[0][1].isspace():
                yield block[0][1]
            elif block:
                yield tuple(block)
            block = []
            yield token[1]
    if block:
        yield tuple(block)


def _wraps(before: Token, line_break: Token, after: list[Token]) -> bool:
    """Whether a long line was broken in the middle of a sentence."""
    if not after or before[0] is not TEXT or after[0][0] is not TEXT or not after[0][1].lstrip()[:1].islower():
        return False
    words = before[1].split()
    return (
        len(words) >= _WRAPPED_LINE_WORDS
        and (words[-1][-1].isalpha() or words[-1][-1] == ",")
        and len(line_break[1].strip(" \t").splitlines()) == 1
    )


def _with_template_code(source: str, parts: list[str]) -> list[str]:
    """Template code is found in the whole source, since it may hold tags and line breaks."""
    edges = list(accumulate(map(len, parts)))
    spans = list(zip(edges[::2], edges[1::2], strict=False))
    for start, end, kind in protected_spans(source):
        in_text = bisect_right(edges, start) % 2 == bisect_right(edges, end - 1) % 2 == 0
        if kind == "placeholder" and in_text:
            spans.append((start, end))
    merged: list[str] = []
    reached = 0
    for start, end in sorted(spans):
        if start >= reached:
            merged += source[reached:start], source[start:end]
            reached = end
    return [*merged, source[reached:]]


def _read_code(raw: str) -> Tag:
    """`[b]…[/b]` and `{% if %}…{% endif %}` pair up like tags."""
    match = _PAIRED_CODE.match(raw)
    if not match:
        return Tag((WORD, raw, ""))
    if match[4] in ("else", "elsif", "elif", "when"):
        return Tag((SILENT, raw, ""))
    return Tag((CLOSE if match[1] or match[3] else OPEN, raw, raw[0] + (match[2] or match[4])))


def _element_ends(tags: list[Tag]) -> dict[int, int]:
    """The last tag of each element. One that is never closed ends with its parent, or with the source."""
    ends: dict[int, int] = {}
    stack: list[int] = []
    open_count: dict[str, int] = defaultdict(int)
    for at, tag in enumerate(tags):
        name = tag.token[2]
        if tag.depth > 0:
            stack.append(at)
            open_count[name] += 1
        elif tag.depth < 0 and open_count[name]:
            inner = None
            while inner != name:
                ends[stack[-1]] = at
                inner = tags[stack.pop()].token[2]
                open_count[inner] -= 1
    return ends | dict.fromkeys(stack, len(tags))
