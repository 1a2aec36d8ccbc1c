"""Writes the queue, or every field, to a review file."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import ReviewError
from catalog_pipeline.files import Replacement
from catalog_pipeline.review.choosing import require_outside_feeds
from catalog_pipeline.review.exchange import tables
from catalog_pipeline.review.exchange.importing import holds_unsaved_work
from catalog_pipeline.review.exchange.rows import Reference, Row, is_xliff
from catalog_pipeline.review.fields import FieldView, view_fields
from catalog_pipeline.review.spelling import writable
from catalog_pipeline.store import feeds, findings, samples
from catalog_pipeline.store.database import batches
from catalog_pipeline.store.feeds import Place

_TITLE_CHARACTERS = 200


@dataclass
class ExportReport:
    rows: int = 0
    too_long: list[Row] = field(default_factory=list)
    """Left out, because a spreadsheet would cut them short."""


def export_file(
    catalog: Catalog, path: Path, locales: Sequence[str], *, everything: bool = False, force: bool = False
) -> ExportReport:
    report, xliff = ExportReport(), is_xliff(path)
    require_outside_feeds(catalog, path)
    if not force and path.exists() and path.stat().st_size and holds_unsaved_work(catalog, path):
        raise ReviewError(f"{path.name} holds something that has not been imported. Choose another name, or --force.")

    def rows() -> Iterator[Row]:
        for row in (row for locale in locales for row in _rows(catalog, locale, everything)):
            if xliff or tables.fits(row):
                report.rows += 1
                yield row
            else:
                report.too_long.append(row)

    with closing(Replacement(path)) as draft:
        if xliff:
            from catalog_pipeline.review.exchange.xliff import write

            write(draft.file, rows())
        elif path.suffix.lower() == ".xlsx":
            tables.write_xlsx(draft.file, rows())
        else:
            tables.write_csv(draft.file, rows(), "," if path.suffix.lower() == ".csv" else "\t")
        draft.finish()
        draft.commit()
    return report


def _rows(catalog: Catalog, locale: str, everything: bool) -> Iterator[Row]:
    store = catalog.store
    for batch in batches(findings.all_fields(store) if everything else findings.queued_fields(store, locale)):
        places = list(filter(None, map(feeds.places_by_id(store, batch).get, batch)))
        titles, sampled = _titles(catalog, places), findings.fields_with(store, locale, samples.CHECK, batch)
        for view in view_fields(catalog, locale, places):
            if view.served.state != "idle":
                yield _row(view, titles.get(view.place.product, ""), view.place.id in sampled)


def _titles(catalog: Catalog, places: Sequence[Place]) -> dict[str, str]:
    related = feeds.places_of_products(catalog.store, {place.product for place in places})
    ids = {place.product: place.text_id for place in related if place.kind == "title"}
    texts = feeds.texts(catalog.store, set(ids.values()))
    return {product: texts[text_id].source for product, text_id in ids.items() if text_id in texts}


def _row(view: FieldView, title: str, sampled: bool) -> Row:
    served, place = view.served, view.place
    problems = [violation[1] for finding in served.findings for violation in json.loads(finding.violations)]
    if sampled:
        problems.append(samples.REASON)
    if served.state == "stale" and (old := served.decision):
        problems += [f"Earlier source: {old.source}", f"Earlier translation: {old.text or old.source}"]
    problem = "\n".join(dict.fromkeys(problems))[: tables.CELL_CHARACTERS // 2]
    return Row(
        locale=view.locale,
        product=writable(place.product),
        title=writable(title)[:_TITLE_CHARACTERS],
        field=writable(place.name),
        state=served.state,
        problem=writable(problem),
        source=writable(view.text.source),
        translation=writable(view.suggestion) if view.has_draft else "",
        reference=str(Reference.of(view)),
        source_locale=view.text.source_locale,
    )
