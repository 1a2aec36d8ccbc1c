"""Knows a field's published text again when the platform exports it, in the platform's own spelling."""

import re
from collections.abc import Iterator, Sequence

from catalog_pipeline.hashing import number
from catalog_pipeline.publish.chunks import Chunk
from catalog_pipeline.serving.served import Served
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.text.normalization import normalize, unescape_entities

ROUND_TRIP_FORMATS = frozenset({"shopify-translations", "magento", "akeneo"})
"""The formats whose exports hold translations."""

_RESPELLED = re.compile(r"(?<=>) | (?=<)| ?/(?=>)")


def folded(text: str) -> str:
    """
    >>> folded("<p>Salz &amp;  Pfeffer<br /></p>\\r\\n<p class='a'>")
    '<p>Salz & Pfeffer<br></p><p class="a">'
    """
    text = normalize(unescape_entities(text))
    return _RESPELLED.sub("", text).replace("'", '"') if "<" in text else text


def wording_digest(place: Place, text: str) -> int:
    """The feed's name is left out, since each export may have a new one."""
    return number(place.product, place.name.casefold(), place.item, folded(text))


def own_wordings(chunk: Chunk, served: Sequence[Served]) -> Iterator[int]:
    for at in chunk.firsts:
        one = served[at]
        if one.text and not (one.state == "approved" and one.decision and one.decision.imported):
            yield wording_digest(chunk.places[at], one.text)
