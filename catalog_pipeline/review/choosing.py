"""What a person means by the names that they give: one text of a product, or a file."""

from pathlib import Path

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.checks.violation import quoted
from catalog_pipeline.errors import ConfigError
from catalog_pipeline.serving.lookup import find_places
from catalog_pipeline.store import feeds
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.text import fingerprint, normalize

_LISTED = 12


def choose_places(
    store: Store, product: str, field: str, source: str | None = None, feed: str | None = None
) -> list[Place]:
    """Several only where they all have the same source text."""
    every = find_places(store, product, field, feed)
    texts = feeds.texts(store, {place.text_id for place in every})
    places = every
    if source is not None:
        exact = [one for one in every if texts[one.text_id].fingerprint == fingerprint(source)]
        wanted = normalize(source).casefold()
        places = exact or [one for one in every if normalize(texts[one.text_id].source).casefold() == wanted]
    if len({texts[place.text_id].fingerprint for place in places}) == 1:
        return places
    choices = list(dict.fromkeys(f"{quoted(texts[one.text_id].source)} in {one.feed}" for one in every))
    cause = "several texts" if source is None or places else f"no text {quoted(source)}"
    raise ConfigError(
        f"{product!r} has {cause} under {field!r}. Choose with --source or --feed: {', '.join(choices[:_LISTED])}."
    )


def require_outside_feeds(catalog: Catalog, path: Path) -> None:
    folder = catalog.settings.storage.feeds
    if path.resolve().parent == catalog.project.folder(folder):
        raise ConfigError(f"Whatever is in {folder}/ is read as a feed. Keep {path.name} in another folder.")
