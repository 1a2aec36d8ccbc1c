"""How a field spells `&`, `<` and `>`."""

import html
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from catalog_pipeline.text.normalization import ENTITY, unescape_entities, unescape_html


class Escaping(NamedTuple):
    decode: Callable[[str], str]
    encode: Callable[[str], str]


_HTML = Escaping(unescape_html, partial(html.escape, quote=False))
_PLAIN = Escaping(str, str)


def escaping_of(source: str, is_html: bool, has_tags: bool) -> Escaping:
    """Text that is not declared to be HTML is escaped only as far as the shop escaped it.

    >>> [escaping_of(source, False, False).encode("A & B") for source in ("C & D", "C &amp; D")]
    ['A & B', 'A &amp; B']
    """
    if is_html:
        return _HTML
    if not has_tags and unescape_entities(source) == source:
        return _PLAIN
    signs = [
        "&" if "&amp;" in source else f"(?={ENTITY.pattern})&",
        "<" if "&lt;" in source else r"<(?=[A-Za-z/!?]|\Z)" if has_tags else "(?!)",
        ">" if "&gt;" in source else "(?!)",
    ]
    return Escaping(unescape_entities, partial(re.compile("|".join(signs)).sub, lambda sign: html.escape(sign[0])))


def in_attribute(encode: Callable[[str], str], quote: str) -> Callable[[str], str]:
    return lambda text: encode(text).replace(quote, html.escape(quote))
