"""The review page of `shop`, served from a thread on a free loopback port."""

import contextlib
import html
import http.client
import json
import re
import threading
import time
from typing import NamedTuple
from urllib.parse import urlencode

import pytest

from catalog_pipeline.review.web.guard import Access
from catalog_pipeline.review.web.server import listen, server_for
from catalog_pipeline.review.web.shelves import Library
from catalog_pipeline.review.web.site import Site
from catalog_pipeline.serving.lookup import find_places


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def words(self):
        """What a person reads in the page's main part."""
        main = self.text.partition("<main")[2].partition("</main>")[0]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", f"<{main}")).split())

    def attributes(self, name):
        return [html.unescape(value) for value in re.findall(rf' {name}="([^"]*)"', self.text)]

    @property
    def entries(self):
        """(title, address) of each row of the queue or the search."""
        found = re.findall(r'<a href="([^"]*)" class="entry"[^>]*>([^<]*)', self.text)
        return [(html.unescape(title), html.unescape(address)) for address, title in found]

    @property
    def titles(self):
        return [title for title, _ in self.entries]

    @property
    def more(self):
        link = re.search(r'<a [^>]*rel="next"[^>]*>', self.text)
        return link and html.unescape(re.search(r'href="([^"]*)"', link[0])[1])


class Client:
    def __init__(self, site, port):
        self.site = site
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def request(self, method, path, body=None, headers=()):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())

    def get(self, path, **query):
        return self.request("GET", f"{path}?{urlencode(query)}" if query else path)

    def post(self, path, body, headers=()):
        return self.request("POST", path, json.dumps(body), {"X-Requested-With": "review-page", **dict(headers)})

    def address(self, product, name, locale="de"):
        return f"/field/{locale}/{find_places(self.site.catalog().store, product, name)[0].id}"

    def decide(self, address, action="approve", **order):
        """As the page does, on the field as it is now."""
        page = self.get(address)
        seen = {"version": page.attributes("data-version")[0], "sentences": page.attributes("data-draft")}
        return self.post(address, {"action": action, "who": "Ana"} | seen | order)

    def search(self, words, **query):
        assert self.site.indexer.catch_up(Library(self.site.catalog()).shelves, 60), self.site.indexer.problem
        return self.get("/search", q=words, **query)

    def publish(self):
        reply = self.post("/publish", {}).json
        while reply["state"] == "running":
            time.sleep(0.02)
            reply = self.get("/publish").json
        return reply


@contextlib.contextmanager
def _serving(root, access):
    with contextlib.closing(Site(root)) as site, listen("127.0.0.1", 0) as listener:
        server = server_for(site, access)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Client(site, listener.getsockname()[1])
        finally:
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve(shop):
    """Starts a server. Whatever `Access` is told, it listens on loopback."""
    with contextlib.ExitStack() as stack:
        yield lambda access=None: stack.enter_context(_serving(shop.path, access or Access()))
