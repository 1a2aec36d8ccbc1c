"""Finds a field by the names that a user types."""

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.project.config_file import near_names
from catalog_pipeline.store import feeds
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.feeds import Place

_SUGGESTED_FROM = 20_000


def find_places(store: Store, product: str, name: str, feed: str | None = None) -> list[Place]:
    """Several where the product has several texts under the name, or is in several feeds."""
    places = feeds.places_of_products(store, {product, product.strip()})
    if not places:
        known = feeds.product_ids(store, _SUGGESTED_FROM)
        hint = near_names(product, known) if known else "Run `catalog-pipeline run` first."
        raise ConfigError(f"No feed has the product {product!r}. {hint}")
    if feed and not (places := [place for place in places if place.feed == feed]):
        raise ConfigError(f"{product!r} is not in a feed named {feed!r}. Give the name of a file in feeds/.")
    if named := [place for place in places if place.name.casefold() == name.strip().casefold()]:
        return named
    raise ConfigError(f"{product!r} has no text under {name!r}. {near_names(name, {place.name for place in places})}")
