"""The slices that a user's --locale and --category name."""

from collections.abc import Collection

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import ConfigError
from catalog_pipeline.project.config_file import near_names
from catalog_pipeline.store import feeds
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.text import normalize

NO_CATEGORY = "(none)"


def select_slices(catalog: Catalog, locales: tuple[str, ...] = (), categories: tuple[str, ...] = ()) -> list[Slice]:
    known = feeds.categories(catalog.store)
    chosen = [match for name in categories for match in _matches(name, known)] or list(known)
    return [(locale, name) for locale in catalog.project.choose_locales(locales) for name in dict.fromkeys(chosen)]


def _matches(name: str, known: Collection[str]) -> list[str]:
    if name in known:
        return [name]
    folded = normalize(name).casefold()
    if matches := [one for one in known if normalize(one or NO_CATEGORY).casefold() == folded]:
        return matches
    raise ConfigError(f"No product has the category {name!r}. {near_names(name, (n or NO_CATEGORY for n in known))}")
