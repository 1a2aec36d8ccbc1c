"""Token counts, in the encoding of OpenAI's current models."""

from functools import cache
from typing import Any


@cache
def _tokenizer() -> Any:
    from rs_bpe.bpe import openai  # type: ignore[import-not-found]

    return openai.o200k_base()


def count_tokens(text: str) -> int:
    """
    >>> count_tokens("Wool socks")
    3
    """
    return int(_tokenizer().count(text))
