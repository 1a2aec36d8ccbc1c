"""Listens on an address until the process is told to stop."""

import socket
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.review.web.app import create_app
from catalog_pipeline.review.web.guard import Access
from catalog_pipeline.review.web.site import Site


def serve_page(
    root: Path, host: str, port: int, token: str | None, names: Collection[str], announce: Callable[[str], None]
) -> None:
    access = Access(host, token, names)
    with closing(Site(root)) as site, listen(host, port) as listener:
        shown = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        announce(f"The review page is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl+C stops it)")
        with suppress(KeyboardInterrupt):
            server_for(site, access).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ConfigError(f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host.") from None


def server_for(site: Site, access: Access) -> uvicorn.Server:
    """Requests are not logged: someone may paste the token into an address."""
    config = uvicorn.Config(
        create_app(site, access),
        http="h11",
        ws="none",
        loop="asyncio",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
