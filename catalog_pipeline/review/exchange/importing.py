"""Turns the rows that were edited or marked into decisions: all of them, or none if one is bad."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import CatalogError, ReviewError
from catalog_pipeline.feeds.columns import key
from catalog_pipeline.review.deciding import record
from catalog_pipeline.review.exchange import tables
from catalog_pipeline.review.exchange.rows import Reference, Row, is_xliff, require_intact
from catalog_pipeline.review.fields import FieldView, Version, view_fields, wording_mark
from catalog_pipeline.review.preparing import ConflictError, Request, prepare, require_version
from catalog_pipeline.review.spelling import plain, writable
from catalog_pipeline.store import feeds, reviews
from catalog_pipeline.store.database import batches
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.store.reviews import Decision
from catalog_pipeline.text.normalization import tidy

_MARKS = {
    **dict.fromkeys(("approve", "approved", "edit", "edited", "ok", "yes", "y", "x", "true", "1", "✓", "✔"), "approve"),
    **dict.fromkeys(("keep", "keep source"), "keep"),
    **dict.fromkeys(("reject", "rejected"), "reject"),
    **dict.fromkeys(("", "-", "false", "0"), ""),
    **dict.fromkeys(("skip", "no"), "skip"),
}
_LISTED = 50


class Options(NamedTuple):
    who: str = "-"
    override: bool = False
    overwrite: bool = False
    """Apply rows whose field someone has decided since the export."""
    encoding: str = "utf-8-sig"
    sheet: str | None = None


@dataclass
class ImportReport:
    decisions: list[Decision] = field(default_factory=list)
    locales: list[str] = field(default_factory=list)
    untouched: int = 0
    repeated: int = 0
    """Rows that say what the store already knows."""
    passed_over: dict[int, str] = field(default_factory=dict)
    bad: dict[int, str] = field(default_factory=dict)
    """Both by the row's number."""


class _Entry(NamedTuple):
    row: Row
    reference: Reference
    action: str


def import_file(catalog: Catalog, path: Path, options: Options) -> ImportReport:
    report = ImportReport()
    entries = _entries(catalog, path, options, report)
    report.locales = list(entries)
    with reviews.lock(catalog.store):
        _weigh(catalog, entries, options, report)
        if report.bad:
            raise ReviewError("\n".join([f"Nothing was imported from {path.name}.", *listed(path, report.bad)]))
        record(catalog, report.decisions)
    return report


def holds_unsaved_work(catalog: Catalog, path: Path) -> bool:
    report = ImportReport()
    try:
        _weigh(catalog, _entries(catalog, path, Options(), report), Options(), report)
    except CatalogError:
        return True
    return bool(report.decisions or report.bad)


def listed(path: Path, messages: dict[int, str]) -> list[str]:
    unit = "unit" if is_xliff(path) else "row"
    lines = [f"{path.name}, {unit} {number}: {messages[number]}" for number in sorted(messages)[:_LISTED]]
    return lines + [f"And {len(messages) - _LISTED:,} more."] * (len(messages) > _LISTED)


def _read(path: Path, options: Options) -> Iterator[Row]:
    if is_xliff(path):
        from catalog_pipeline.review.exchange import xliff

        return xliff.read(path)
    return tables.read(path, options.encoding, options.sheet)


def _entries(catalog: Catalog, path: Path, options: Options, report: ImportReport) -> dict[str, list[_Entry]]:
    """By locale, the rows that ask for something."""
    locales = {locale.lower(): locale for locale in catalog.settings.locales}
    entries: dict[str, list[_Entry]] = defaultdict(list)
    firsts: dict[tuple[str, int], _Entry] = {}
    for row in _read(path, options):
        if not (row.reference + row.translation + row.decision).strip():
            continue
        try:
            reference = Reference.read(row.reference)
            if not (action := _action(row, reference)):
                report.untouched += 1
                continue
            if reference.locale not in locales:
                raise ReviewError(f"It was exported for {reference.locale}, which is not a locale in catalog.toml.")
            if key(row.locale) not in ("", key(reference.locale)):
                raise ReviewError(f"It was exported for {reference.locale}, but its locale now says {row.locale!r}.")
            entry = _Entry(row, reference, action)
            if (first := firsts.setdefault(reference[:2], entry)) is entry:
                entries[locales[reference.locale]].append(entry)
            elif (first.action, plain(first.row.translation)) != (action, plain(row.translation)):
                raise ReviewError(f"Number {first.row.number} decides the same field differently. Remove one of them.")
        except ReviewError as error:
            report.bad[row.number] = str(error)
    return entries


def _action(row: Row, reference: Reference) -> str:
    if (mark := _MARKS.get(plain(row.decision).casefold())) is None:
        raise ReviewError(f"{row.decision[:40]!r} is not a decision. Write approve, keep, reject or skip, or nothing.")
    edited = plain(row.translation) and wording_mark(row.translation) != reference.version.suggestion
    if edited and (mark == "reject" or (mark == "keep" and plain(row.translation) != plain(row.source))):
        raise ReviewError(f"It is marked {mark!r}, which would discard its edited translation. Undo one of the two.")
    return "" if mark == "skip" else mark or ("approve" if edited else "")


def _weigh(catalog: Catalog, entries: dict[str, list[_Entry]], options: Options, report: ImportReport) -> None:
    for locale, of_locale in entries.items():
        places = _places(catalog, of_locale)
        wanted: list[tuple[int, FieldView, Request]] = []
        for batch in batches(of_locale):
            found = [places[one.row.number] for one in batch if one.row.number in places]
            views = {view.place.id: view for view in view_fields(catalog, locale, found)}
            for entry in batch:
                number = entry.row.number
                try:
                    if number not in places or (view := views.get(places[number].id)) is None:
                        raise ConflictError("Its field is no longer in any feed.")
                    if request := _request(entry, view, options):
                        wanted.append((number, view, request))
                    else:
                        report.repeated += 1
                except ConflictError as conflict:
                    report.passed_over[number] = str(conflict)
                except ReviewError as error:
                    report.bad[number] = str(error)
        _prepare(catalog, wanted, report)


def _prepare(catalog: Catalog, wanted: Sequence[tuple[int, FieldView, Request]], report: ImportReport) -> None:
    pending = {
        view.place.id: (request.text or view.suggestion) if request.action == "approve" else view.text.source
        for _, view, request in wanted
    }
    for number, view, request in wanted:
        try:
            if (decision := prepare(catalog, view, request, pending)).id:
                report.repeated += 1
            else:
                report.decisions.append(decision)
        except ReviewError as error:
            report.bad[number] = str(error)


def _places(catalog: Catalog, entries: Sequence[_Entry]) -> dict[int, Place]:
    """By the row's number. Where the feed's file has been renamed, a field is found by its names and its source."""
    store = catalog.store
    known = feeds.places_by_id(store, {one.reference.field_id for one in entries})
    lost = {one.row.product.strip() for one in entries if one.reference.field_id not in known}
    others = feeds.places_of_products(store, lost)
    texts = feeds.texts(store, {place.text_id for place in others})
    named = {(one.product, one.name.casefold(), texts[one.text_id].fingerprint[:12]): one for one in others}
    found = {
        row.number: known.get(reference.field_id)
        or named.get((row.product.strip(), row.field.strip().casefold(), reference.version.source))
        for row, reference, _ in entries
    }
    return {number: place for number, place in found.items() if place}


def _request(entry: _Entry, view: FieldView, options: Options) -> Request | None:
    """None if an earlier import has applied this row, even where someone has overruled it since."""
    row, reference, action = entry
    typed = _typed(row.translation, view) if action == "approve" else None
    request = Request(action, options.who, typed, row.note, options.override)
    seen = reference.version
    if not options.overwrite and any(_says(one, request, view, seen) for one in view.history):
        return None
    if options.overwrite:
        seen = seen._replace(decision=Version.read(view.version).decision)
    require_version(view, str(seen))
    require_intact(row, view, override=options.override)
    if action == "reject" and (current := view.decision) and _says(current, request, view, reference.version):
        return None
    return request


def _typed(cell: str, view: FieldView) -> str | None:
    """None for the suggestion itself, which keeps the white space that the file may have lost."""
    if view.has_draft and tidy(writable(cell)) == tidy(writable(view.suggestion)):
        return None
    return cell.strip() if "\r\n" in view.text.source else cell.strip().replace("\r\n", "\n")


def _says(decision: Decision, request: Request, view: FieldView, seen: Version) -> bool:
    if decision.id <= int(seen.decision) or decision.imported or not decision.fingerprint.startswith(seen.source):
        return False
    if request.action == "approve":
        return tidy(decision.text or "\0") == tidy(view.suggestion if request.text is None else request.text)
    return decision.action == request.action and plain(decision.note) == plain(request.note)
