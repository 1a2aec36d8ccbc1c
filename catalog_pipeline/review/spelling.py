"""Characters that files cannot hold, and what is left of a text once other programs have saved it."""

import re

from catalog_pipeline.text import normalize

UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    return UNWRITABLE.sub(" ", text)


def plain(text: str) -> str:
    """
    >>> plain(" Warm\\r\\nwool\\x01 ")
    'Warm wool'
    """
    return normalize(writable(text))
