"""Column names that are a usual name with other words around it: `Product short description 2`, `name_en`."""

import re
from collections.abc import Sequence

from catalog_pipeline.feeds.columns import key
from catalog_pipeline.feeds.usual_names import CONNECTORS, PRODUCT, QUALIFIERS

_WORD = re.compile(r"\d+|[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words_of(name: str) -> list[str]:
    """
    >>> words_of("productName.en-GB"), words_of("Descripción 2")
    (['product', 'name', 'en', 'gb'], ['descripcion', '2'])
    """
    return [key(word) for word in _WORD.findall(_HUMP.sub(" ", name))]


def of_the_product(words: Sequence[str]) -> list[str]:
    """Without the words that only say whose it is. A `de` at either end is German rather than "of".

    >>> of_the_product(["nombre", "de", "producto"]), of_the_product(["product", "name", "de"])
    (['nombre'], ['name', 'de'])
    """
    inner = range(1, len(words) - 1)
    return [word for at, word in enumerate(words) if word not in PRODUCT and not (word in CONNECTORS and at in inner)]


def text_names(names: Sequence[str], locale: str) -> list[str]:
    """The usual name within each. One that states the source language counts unless another does without."""
    from babel import Locale

    language, *rest = words_of(locale)
    markers = {language, key(Locale("en").languages.get(language, language))}
    territories = set(rest) or {"us", "gb", "uk", language}
    cores = [
        [word for word in of_the_product(words_of(name)) if word not in QUALIFIERS and not word.isdigit()]
        for name in names
    ]
    plain = {"".join(core) for core in cores}
    found = []
    for core in cores:
        unmarked = "".join(word for word in core if word not in markers | territories)
        found.append(unmarked if markers.intersection(core) and unmarked not in plain else "".join(core))
    return found
