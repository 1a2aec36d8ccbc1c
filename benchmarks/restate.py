"""Restate any feed as a Shopify product CSV, the one format that the peers and vary_feed.py read."""

import csv
import html
from collections import defaultdict
from pathlib import Path

from catalog_pipeline.feeds import open_feed
from catalog_pipeline.feeds.model import FeedOptions, Field

BODY, OTHER = "Body (HTML)", "Image Alt Text"
NEEDED = ["Handle", "Title", BODY, "Variant Price"]
COLUMNS = {"title": "Title", "category": "Type", "seo_title": "SEO Title", "seo_description": "SEO Description"}


def as_shopify(feed: Path, target: Path, encoding: str = "utf-8-sig") -> Path:
    """The feed itself if the peers can read it; otherwise `target`, written with the same texts."""
    with feed.open(encoding="utf-8-sig", errors="replace") as file:
        header = {name.strip('"') for name in file.readline().strip().split(",")}
    if header.issuperset(NEEDED) and encoding.startswith("utf-8"):
        return feed
    products: dict[str, list[Field]] = defaultdict(list)
    for record in open_feed(feed, feed.name, FeedOptions(encoding=encoding), "en").records():
        for field in record.fields:
            products[field.product].append(field)
    with target.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, dict.fromkeys([*NEEDED, *COLUMNS.values(), "Vendor", OTHER]))
        writer.writeheader()
        for handle, fields in products.items():
            writer.writerows(row | {"Handle": handle} for row in _rows(fields))
    return target


def _rows(fields: list[Field]) -> list[dict[str, str]]:
    """A product's rows. A text with no column of its own gets a further row."""
    first = {"Variant Price": "10.00", "Vendor": fields[0].brand}
    descriptions, others = [], []
    for field in dict.fromkeys(fields):
        column = COLUMNS.get(field.kind)
        if field.kind == "description":
            descriptions.append(field.source if field.html else html.escape(field.source, quote=False))
        elif column and column not in first:
            first[column] = field.source
        else:
            others.append({OTHER: field.source})
    return [first | {BODY: "\n".join(descriptions)}, *others]
