import re
import signal
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from catalog_pipeline.review.web.guard import MOST_BYTES, Access
from catalog_pipeline.review.web.server import listen

TOKEN = "a-token-of-enough-length"
PAGE = {"Accept": "text/html"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--host", ""], "needs a token"),
        (["--host", "::", "--token", "  "], "needs a token"),
        (["--allow-host", "review.example"], "needs a token"),
        (["--host", "0.0.0.0", "--token", "hunter2"], "16 characters"),
    ],
)
def test_nothing_listens_beyond_loopback_without_a_good_token(shop, monkeypatch, arguments, said):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It listened."))
    shop.env["CATALOG_REVIEW_TOKEN"] = None
    output = shop.cli("review", "serve", *arguments, expect=2).output
    assert said in output
    assert "hunter2" not in output


def test_a_busy_port_is_named(shop):
    with listen("127.0.0.1", 0) as taken:
        assert "another --port" in shop.cli("review", "serve", "--port", taken.getsockname()[1], expect=2).output


def test_the_command_serves_on_loopback_and_never_prints_the_token(shop):
    shop.env["CATALOG_REVIEW_TOKEN"] = TOKEN
    server = shop.spawn("review", "serve", "--port", 0)
    announced = server.stdout.readline()
    url = re.search(r"http://127\.0\.0\.1:\d+/", announced)[0]
    with build_opener(ProxyHandler({})).open(f"{url}sign-in?token={TOKEN}") as response:
        assert "Access token" in response.read().decode()
    server.send_signal(signal.SIGINT)
    assert TOKEN not in announced + "".join(server.communicate())
    assert server.returncode == 0


@pytest.mark.parametrize(
    ("access", "known", "foreign"),
    [
        (Access(), ["localhost:1", "127.0.0.1", "[::1]:80", "[::1]"], ["", "localhost.example", "192.0.2.1:1"]),
        (
            Access("0.0.0.0", TOKEN, ["Review.example"]),
            ["192.0.2.1:1", "review.EXAMPLE:443", socket.gethostname()],
            ["other.example", "192.0.2.1.example", "review.example.example"],
        ),
    ],
)
def test_host_names(access, known, foreign):
    assert [host for host in known + foreign if access.knows(host)] == known


def test_only_the_page_itself_is_answered(serve):
    client = serve()
    assert client.request("GET", "/", headers={"Host": f"other.example:{client.port}"}).status == 400
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{client.port + 1}"},
        {"Sec-Fetch-Site": "cross-site"},
        {"X-Requested-With": ""},
    ):
        assert client.post("/publish", {}, headers).status == 403, headers
    assert client.get("/publish").json["state"] == "idle"
    assert client.post("/sign-in", {"token": ""}, {"Origin": client.url}).status == 200
    for path in ("/", "/static/page.js", "/nothing"):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_a_token_guards_every_page_and_action(serve):
    client = serve(Access("0.0.0.0", TOKEN))
    for path in ("/", "/queue", "/search?q=a", "/field/de/1", "/publish"):
        assert client.get(path).status == 401
    assert client.post("/publish", {}).status == 401
    assert client.request("GET", "/queue?locale=de", headers=PAGE).headers["Location"].startswith("/sign-in?then=")
    for wrong in ("", TOKEN[:-1], "é" * 20):
        refused = client.post("/sign-in", {"token": wrong})
        assert (refused.status, refused.headers["Set-Cookie"]) == (401, None)
    cookie = client.post("/sign-in", {"token": TOKEN}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert TOKEN not in cookie
    session = cookie.partition(";")[0]
    assert client.request("GET", "/queue", headers={"Cookie": session}).status == 200
    assert client.request("GET", "/queue", headers={"Cookie": session[:-1]}).status == 401


def test_bad_requests_get_a_message(serve):
    client, own = serve(), {"X-Requested-With": "review-page"}
    assert client.request("POST", "/sample", headers=own | {"Content-Length": MOST_BYTES + 1}).status == 413
    assert client.request("POST", "/sample", headers=own | {"Transfer-Encoding": "chunked"}).status == 411
    for body in (b"", b"\xff", b'{"x":' + b"[" * 100_000, b'{"locale":"de","size":0}', b'{"locale":"xx","size":1}'):
        reply = client.request("POST", "/sample", body, own)
        assert (reply.status, bool(reply.json["message"])) == (400, True), body[:30]
    for path in ("/queue?at=1", f"/queue?at=1_{2**70}_de", "/queue?check=%00", "/search?q=%00", "/search?q=a&from=x"):
        assert client.get(path).status == 400, path
    assert client.get("/search", q="a" * 501).status == 400
    for path in ("/field/xx/1", "/field/de/1", "/field/de/x", f"/field/de/{2**70}", "/search?locale=xx"):
        assert client.get(path).status == 404, path
