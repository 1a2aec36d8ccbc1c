"""The figures of `status`, arranged by language."""

from collections import Counter
from typing import Any, NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.status import status
from catalog_pipeline.store import publications


class Overview(NamedTuple):
    report: dict[str, Any]
    costs: dict[str, float | None]
    failed: Counter[tuple[str, str]]
    """First replies that failed, by (locale, check)."""
    mended: Counter[tuple[str, str]]
    judged: Counter[str]
    published_at: float | None


def overview(catalog: Catalog) -> Overview:
    report, locales = status(catalog), catalog.settings.locales
    costs: dict[str, float | None] = dict.fromkeys(locales, 0.0)
    for row in report["spend"]:
        if (so_far := costs.get(row["locale"])) is not None:
            costs[row["locale"]] = None if row["cost"] is None else so_far + row["cost"]
    failed: Counter[tuple[str, str]] = Counter()
    mended: Counter[tuple[str, str]] = Counter()
    judged: Counter[str] = Counter()
    for row in (row for row in report["violations"] if row["locale"] in locales):
        judged[row["locale"]] += row["segments"]
        for check, figures in row["checks"].items():
            failed[row["locale"], check] += figures["failed"]
            mended[row["locale"], check] += figures["mended"]
    times = [one.at for one in publications.publications(catalog.store).values() if one.locale in locales]
    return Overview(report, costs, failed, mended, judged, max(times, default=None))
