"""The routes, and the requests that change something."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Annotated, Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from catalog_pipeline.errors import CatalogError, StoppedError
from catalog_pipeline.phrases import counted
from catalog_pipeline.review.deciding import ConflictError
from catalog_pipeline.review.fields import Version
from catalog_pipeline.review.sampling import queue_sample
from catalog_pipeline.review.web import labels, pages
from catalog_pipeline.review.web.actions import Order, RefusedError, carry_out
from catalog_pipeline.review.web.guard import Access, Guard
from catalog_pipeline.review.web.pages import sheet_of, site_of, walk_of
from catalog_pipeline.review.web.pieces import chips_of, in_words
from catalog_pipeline.review.web.sheet import Sheet
from catalog_pipeline.review.web.site import Site
from catalog_pipeline.review.web.words import readable

Body = TypeVar("Body")


class _SignIn(msgspec.Struct):
    token: str


class _Sample(msgspec.Struct):
    locale: str
    size: Annotated[int, msgspec.Meta(ge=1, le=1000)]


def create_app(site: Site, access: Access) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        pages.compile_templates()
        site.indexer.start()
        yield
        await run_in_threadpool(site.indexer.stop)

    routes = [
        Route("/", pages.show_overview),
        Route("/queue", pages.show_queue),
        Route("/search", pages.show_search),
        Route("/field/{locale}/{field}", pages.show_field),
        Route("/field/{locale}/{field}/next", pages.show_next),
        Route("/sign-in", pages.show_sign_in),
        Route("/publish", _publishing, methods=["GET", "POST"]),
        _post("/field/{locale}/{field}", Order, _decide),
        _post("/sample", _Sample, _sample),
        _post("/sign-in", _SignIn, _sign_in),
        Mount("/static", StaticFiles(packages=[(__package__, "static")])),
    ]
    handlers = {HTTPException: _explain, CatalogError: _explain}
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan)
    app.state.site, app.state.access = site, access
    return Guard(app, access)


def _post(path: str, shape: type[Body], handle: Callable[[Request, Body], Response]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            body = msgspec.json.decode(await request.body(), type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise HTTPException(400, f"The request cannot be read: {error}") from None
        return await run_in_threadpool(handle, request, body)

    return Route(path, endpoint, methods=["POST"])


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status, message = 503 if isinstance(error, StoppedError) else 400, str(error)
    if request.method == "POST":
        return JSONResponse({"message": message}, status)
    return pages.render("error.html", status, message=message)


def _decide(request: Request, order: Order) -> Response:
    site, walk = site_of(request), walk_of(request)
    catalog = site.catalog()
    sheet = sheet_of(request, catalog, afresh=not order.own_layout)
    try:
        message, receipt = carry_out(sheet, order)
    except RefusedError as error:
        return JSONResponse(_refusal(sheet, error), 422)
    except ConflictError as error:
        return JSONResponse(_conflict(sheet_of(request, catalog), order, error), 409)
    site.indexer.wake()
    moves_on = walk.at is not None and order.action != "undo"
    return JSONResponse(
        {
            "message": message,
            "receipt": msgspec.to_builtins(receipt),
            "version": sheet_of(request, catalog).view.version,
            "next": walk.onwards(catalog, sheet.view.locale, sheet.view.place.id) if moves_on else None,
        }
    )


def _refusal(sheet: Sheet, error: RefusedError) -> dict[str, Any]:
    problems = []
    for at, violation in error.problems:
        message = in_words(violation.message, {} if at is None else chips_of(sheet.document.segments[at]))
        problems.append(
            violation._asdict() | {"sentence": at, "name": labels.check_name(violation.check), "message": message}
        )
    return {"message": str(error), "problems": problems, "final": error.final}


def _conflict(sheet: Sheet, order: Order, error: ConflictError) -> dict[str, Any]:
    """Without a `version`, the page must be loaded again: the sentences in hand are no longer the field's."""
    view = sheet.view
    same_source = Version.read(order.version).source == Version.read(view.version).source
    can_insist = same_source and order.action != "undo" and not order.own_layout
    return {"message": str(error), "theirs": readable(view.suggestion), "version": view.version if can_insist else None}


def _sample(request: Request, wish: _Sample) -> Response:
    catalog = site_of(request).catalog()
    locale = catalog.project.choose_locales((wish.locale,))[0]
    drawn = queue_sample(catalog, locale, wish.size)
    message = f"{counted(drawn, 'text')} added to the queue." if drawn else "No translation is left to draw."
    return JSONResponse({"message": message, "next": f"/queue?locale={locale}&state=sample"})


def _publishing(request: Request) -> Response:
    publisher = site_of(request).publisher
    if request.method == "POST":
        publisher.start()
    return JSONResponse({"state": publisher.state, "message": publisher.message})


def _sign_in(request: Request, attempt: _SignIn) -> Response:
    access: Access = request.app.state.access
    if access.needs_token and not access.is_token(attempt.token):
        raise HTTPException(401, "That is not the access token. Ask whoever started the review page.")
    access.sign_in(request, response := JSONResponse({}))
    return response
