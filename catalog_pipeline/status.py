"""Where the catalog stands, from the counts that the last publish left. No feed is read."""

import json
from collections import Counter, defaultdict
from typing import Any

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.review.error_rate import corrected_shares
from catalog_pipeline.store import feeds, generations, publications, spend
from catalog_pipeline.store.spend import Total

STATES = ("translated", "approved", "stale", "needs_review", "missing")


def field_counts(catalog: Catalog) -> dict[str, dict[str, int]]:
    """By locale: `fields`, and how many are in each state. The fields of a feed not yet published are missing."""
    fields = feeds.field_counts(catalog.store)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    published = set()
    for locale, feed, state, count in publications.counts_by_feed(catalog.store):
        if feed in fields:
            counts[locale][state] += count
            published.add((locale, feed))
    result = {}
    for locale in catalog.settings.locales:
        counts[locale]["missing"] += sum(count for feed, count in fields.items() if (locale, feed) not in published)
        result[locale] = {"fields": counts[locale].total()} | {state: counts[locale][state] for state in STATES}
    return result


def withheld_products(catalog: Catalog) -> dict[str, dict[str, Any]]:
    """By locale: how many products are left out of the files, and some of their ids."""
    found: dict[str, dict[str, Any]] = {}
    for one in publications.publications(catalog.store).values():
        if one.withheld and one.locale in catalog.settings.locales:
            entry = found.setdefault(one.locale, {"products": 0, "examples": []})
            entry["products"] += one.withheld
            entry["examples"] += json.loads(one.examples)["withheld"]
    return found


def status(catalog: Catalog) -> dict[str, Any]:
    """What `status --json` prints."""
    store = catalog.store
    names = {number: str(generation) for number, generation in generations.generations(store).items()}
    totals = sorted(spend.totals(store), key=lambda total: (total.locale, names[total.generation_id]))
    spent = ("requests", "tokens_in", "tokens_out", "cost")
    return {
        "generation": str(catalog.generation),
        "locales": field_counts(catalog),
        "withheld": withheld_products(catalog),
        "feeds": [{"name": f.name, "format": f.format, "products": f.products} for f in feeds.stored_feeds(store)],
        "other_generations": [
            {"locale": locale, "category": category, "generation": str(generation)}
            for (locale, category), generation in catalog.slices().items()
            if generation != catalog.generation
        ],
        "spend": [_about(total, names) | {name: getattr(total, name) for name in spent} for total in totals],
        "violations": _violations(catalog, totals, names),
        "samples": corrected_shares(store),
    }


def _about(total: Total, names: dict[int, str]) -> dict[str, Any]:
    return {"locale": total.locale, "generation": names[total.generation_id]}


def _violations(catalog: Catalog, totals: list[Total], names: dict[int, str]) -> list[dict[str, Any]]:
    """Rates are of segments' first replies."""
    failed, mended = spend.failures(catalog.store)

    def figures(failures: int, mends: int, judged: int) -> dict[str, Any]:
        return {"failed": failures, "rate": round(failures / judged, 5), "mended": mends}

    return [
        _about(total, names)
        | {"segments": total.judged}
        | figures(total.failed, total.mended, total.judged)
        | {
            "checks": {
                key[2]: figures(count, mended[key], total.judged)
                for key, count in failed.most_common()
                if key[:2] == total[:2]
            }
        }
        for total in totals
        if total.judged
    ]
