"""Who may talk to the page: its own host names, its own pages, and holders of the token."""

import hmac
import ipaddress
import secrets
import socket
from collections.abc import Collection
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from catalog_pipeline.errors import ConfigError

MOST_BYTES = 2_000_000
SHORTEST_TOKEN = 16
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(host) for host in ("LOCALHOST", "127.0.0.2", "[::1]", "0.0.0.0", "", "localhost.example")]
    [True, True, True, False, False, False]
    """
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _without_port(host: str) -> str:
    name, colon, port = host.lower().rpartition(":")
    return name if colon and port.isdigit() else host.lower()


class Access:
    """`host` is the address that the server binds; `names` are others by which it is reached."""

    def __init__(self, host: str = "127.0.0.1", token: str | None = None, names: Collection[str] = ()) -> None:
        self._local = is_loopback(host)
        self._token = token = (token or "").strip()
        if not token and (names or not self._local):
            raise ConfigError(
                f"Other computers could reach the page at {next(iter(names), host)!r}, so it needs a token. "
                f"Set CATALOG_REVIEW_TOKEN, or --token, to a secret of {SHORTEST_TOKEN} characters or more."
            )
        if token and len(token) < SHORTEST_TOKEN:
            raise ConfigError(f"The token is short enough to guess. Use {SHORTEST_TOKEN} characters or more.")
        self._names = {_without_port(name) for name in [host, *names, *([] if self._local else [socket.gethostname()])]}
        self._session = secrets.token_urlsafe(32)

    @property
    def needs_token(self) -> bool:
        return bool(self._token)

    def knows(self, host_header: str) -> bool:
        """Another site can point its own name at this server, but cannot pose as a bare address."""
        name = _without_port(host_header)
        return name in self._names or is_loopback(name) or (not self._local and _address(name) is not None)

    def is_token(self, offered: str) -> bool:
        return _same(offered.strip(), self._token)

    def admits(self, request: Request) -> bool:
        return not self._token or _same(request.cookies.get(_cookie(request), ""), self._session)

    def sign_in(self, request: Request, response: Response) -> None:
        """The cookie is not the token, and ends with the server."""
        secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(_cookie(request), self._session, httponly=True, samesite="lax", secure=secure)


def _cookie(request: Request) -> str:
    """Browsers share a host's cookies among its ports, and each project has a server of its own."""
    return f"review_session_{request.scope['server'][1]}"


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode(errors="replace"))


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        if not self._access.knows(request.headers.get("host", "")):
            return PlainTextResponse("The review page is not served under this name. See --allow-host.", 400)
        reads, path = request.method in ("GET", "HEAD"), request.scope["path"]
        if not reads and (refusal := _refused_write(request)):
            return refusal
        if self._access.admits(request) or path == "/sign-in" or path.startswith("/static/"):
            return None
        if reads and "text/html" in request.headers.get("accept", ""):
            wanted = f"{path}?{request.scope['query_string'].decode('latin-1')}".rstrip("?")
            return RedirectResponse(f"/sign-in?then={quote(wanted, safe='')}", 303)
        return JSONResponse({"message": "You are signed out. Reload the page to sign in; your text is kept."}, 401)


def _refused_write(request: Request) -> Response | None:
    """A browser lets another site send neither this header nor a false origin."""
    headers = request.headers
    own = {f"{scheme}://{headers['host']}" for scheme in ("http", "https")}
    foreign = headers.get("origin") not in (None, *own) or headers.get("sec-fetch-site") not in (None, "same-origin")
    if foreign or headers.get("x-requested-with") != "review-page":
        return JSONResponse({"message": "Only the review page itself may send this."}, 403)
    length = headers.get("content-length", "")
    if "transfer-encoding" in headers or not length.isdigit():
        return JSONResponse({"message": "The request does not say how long it is."}, 411)
    if int(length) > MOST_BYTES:
        return JSONResponse({"message": f"The text is longer than the limit of {MOST_BYTES:,} bytes."}, 413)
    return None
