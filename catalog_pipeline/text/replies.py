"""Undoes the harmless liberties that a model takes with a segment."""

import re

from catalog_pipeline.text.markers import LOOSE_MARKER
from catalog_pipeline.text.normalization import ENTITY, tidy, unescape_entities

_UNWRITABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffe\uffff]")
_ESCAPING_DEPTH = 3


def clean_reply(source_segment_text: str, output: str) -> str:
    """Fold white space, decode entities that the source did not have, and respell markers. Nothing is guessed.

    >>> clean_reply("<1>Salt</1> & pepper", " < 1 >Salz&lt;/1&gt; &amp;\\nPfeffer")
    '<1>Salz</1> & Pfeffer'
    """
    if "&" in output:
        own = set(ENTITY.findall(source_segment_text))
        for _ in range(_ESCAPING_DEPTH):
            output = ENTITY.sub(lambda entity: entity[0] if entity[0] in own else unescape_entities(entity[0]), output)
    output = tidy(_UNWRITABLE.sub("", output))
    if "<" in source_segment_text:
        output = LOOSE_MARKER.sub(r"<\1\2\3>", output)
    return output
