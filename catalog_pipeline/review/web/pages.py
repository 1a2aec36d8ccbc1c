"""The pages. None of them saves anything."""

from datetime import UTC, datetime
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.phrases import counted
from catalog_pipeline.project.locales import language_name
from catalog_pipeline.review.fields import view_fields
from catalog_pipeline.review.web import labels, listing
from catalog_pipeline.review.web.listing import PAGE, Walk, stored_number
from catalog_pipeline.review.web.overview import overview
from catalog_pipeline.review.web.searching import LONGEST_QUERY, Search
from catalog_pipeline.review.web.sheet import Sheet, violations_in
from catalog_pipeline.review.web.site import Site
from catalog_pipeline.review.web.words import readable
from catalog_pipeline.status import field_counts
from catalog_pipeline.store import feeds, queue, samples

_BAD_ADDRESS = "This address is not one that the page made. Go back to the queue."
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(STATES=labels.STATES, ACTIONS=labels.ACTIONS, NO_CATEGORY=listing.NO_CATEGORY)
_TEMPLATES.globals.update(LONGEST_QUERY=LONGEST_QUERY)
_TEMPLATES.filters.update(
    {one.__name__: one for one in (labels.check_name, labels.direction, counted, labels.dollars)},
    language=language_name,
    readable=readable,
    violations=violations_in,
    number="{:,}".format,
    percent="{:.1%}".format,
    moment=lambda at: datetime.fromtimestamp(at, UTC).isoformat(timespec="minutes"),
)


def compile_templates() -> None:
    """So that no reviewer's first page waits for it."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def render(template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(template).render(values), status)


def _page(request: Request, catalog: Catalog, name: str, **values: Any) -> HTMLResponse:
    locales = catalog.settings.locales
    waiting = sum(one["needs_review"] + one["stale"] for one in field_counts(catalog).values())
    waiting += queue.count_under(catalog.store, locales, samples.CHECK)
    return render(f"{name}.html", page=name, site=site_of(request), locales=locales, waiting=waiting, **values)


def walk_of(request: Request) -> Walk:
    try:
        if any("\0" in value for value in request.query_params.values()):
            raise ValueError
        return Walk.read(request.query_params)
    except ValueError:
        raise HTTPException(400, _BAD_ADDRESS) from None


def _field_of(request: Request, catalog: Catalog) -> tuple[str, int]:
    if (locale := request.path_params["locale"]) not in catalog.settings.locales:
        raise HTTPException(404, "This language is not in the project.")
    try:
        return locale, stored_number(request.path_params["field"])
    except ValueError:
        raise HTTPException(404, _BAD_ADDRESS) from None


def sheet_of(request: Request, catalog: Catalog, *, afresh: bool = False) -> Sheet:
    locale, field_id = _field_of(request, catalog)
    if not (views := view_fields(catalog, locale, list(feeds.places_by_id(catalog.store, [field_id]).values()))):
        raise HTTPException(404, "This text is no longer in the catalog.")
    return Sheet(catalog, views[0], afresh)


def show_overview(request: Request) -> Response:
    catalog = site_of(request).catalog()
    return _page(request, catalog, "overview", overview=overview(catalog))


def show_queue(request: Request) -> Response:
    catalog, walk = site_of(request).catalog(), walk_of(request)
    entries = walk.entries(catalog, PAGE + 1)
    return _page(
        request,
        catalog,
        "queue",
        walk=walk,
        lines=listing.lines(catalog, entries[:PAGE]),
        more=walk.to(entries[PAGE - 1].position) if len(entries) > PAGE else None,
        checks=sorted({*queue.checks(catalog.store), *filter(None, [walk.filters.check])}, key=labels.check_name),
        categories=list(feeds.categories(catalog.store)),
    )


def show_search(request: Request) -> Response:
    site, locale = site_of(request), walk_of(request).filters.locale
    catalog, query = site.catalog(), request.query_params.get("q", "").strip()
    if len(query) > LONGEST_QUERY:
        raise HTTPException(400, f"Search for {LONGEST_QUERY} characters at most.")
    if locale not in (None, *catalog.settings.locales):
        raise HTTPException(404, "This language is not in the project.")
    try:
        start = request.query_params.get("from", "")
        results = Search(catalog, site.indexer, query, locale).page(start) if query else None
    except ValueError:
        raise HTTPException(400, _BAD_ADDRESS) from None
    return _page(request, catalog, "search", query=query, locale=locale, results=results)


def show_field(request: Request) -> Response:
    catalog = site_of(request).catalog()
    sheet = sheet_of(request, catalog, afresh="afresh" in request.query_params)
    product = sheet.view.place.product
    title = listing.titles(catalog.store, [product]).get(product, product)
    return _page(request, catalog, "field", sheet=sheet, view=sheet.view, title=title, walk=walk_of(request))


def show_next(request: Request) -> Response:
    catalog, backwards = site_of(request).catalog(), "back" in request.query_params
    return RedirectResponse(walk_of(request).onwards(catalog, *_field_of(request, catalog), backwards=backwards), 303)


def show_sign_in(_request: Request) -> Response:
    return render("sign_in.html")
