"""The page in Chromium, by keyboard alone."""

import pytest
from playwright.sync_api import expect

from benchmarks import meter
from catalog_pipeline.review.web.guard import Access

pytestmark = pytest.mark.services

BODY = "Body (HTML)"
HOSTILE = """"'><img src=x onerror="window.ran=1"><script>window.ran=1</script>{{7*7}}"""
expect.set_options(timeout=30_000)


class Desk:
    """A reviewer at a page. Whatever the page runs, loads from elsewhere or breaks is noted."""

    def __init__(self, page):
        self.page = page
        self.mishaps = []
        self.outcome, self.toast = page.locator("#outcome"), page.locator("#toast")
        page.on("pageerror", self.mishaps.append)
        page.on("console", lambda said: "status of 4" in said.text or self.mishaps.append(said.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or self.mishaps.append(sent.url))

    def open(self, client, path, who="Ana"):
        if who:
            self.page.add_init_script(f"localStorage.who = '\"{who}\"'")
        self.page.goto(client.url + path)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def go(self, *keys):
        """The last key leads to another page."""
        with self.page.expect_navigation():
            self.press(*keys)
        assert self.page.locator("main img, main script").count() == 0
        assert self.page.evaluate("window.ran") is None

    def tab_to(self, name):
        for _ in range(40):
            self.press("Tab")
            if name in self.page.evaluate("document.activeElement.textContent"):
                return
        pytest.fail(f"Tab does not reach {name}.")

    @property
    def sentence(self):
        """The one in hand, with its chips in brackets."""
        parts = "[...document.activeElement.childNodes].map(node => node.data ?? `[${node.textContent}]`)"
        return "".join(self.page.evaluate(parts))


@pytest.fixture
def desk(serve, request):
    """The browser opens when this is called, since no run can start beside its event loop."""
    desks = []
    yield lambda: desks.append(Desk(request.getfixturevalue("browser_page"))) or desks[-1]
    assert [mishap for one in desks for mishap in one.mishaps] == []


def test_a_queue_with_hostile_text_is_worked_through(shop, model, serve, desk):
    def spoil(text):
        return text + HOSTILE if "Múg" in text else text.replace("30", "40").replace("<1>", "").replace("</1>", "")

    model.script = lambda _, message: meter.each_string(model.usual_answer(message), spoil)
    shop.configure(locales=["de"])
    shop.write_glossary([("Mug", "fr", HOSTILE), ("shirt", "de", "Hemd")])
    groups = {"Shirt": (4, "Wash at 30"), "Sock": (3, "Buy <b>two</b> pairs"), "Cap": (2, "Size 30 only")}
    products = [
        {"handle": f"{name}{n}", "title": name, "body": f"<p>{body}</p>"}
        for name, (count, body) in groups.items()
        for n in range(count)
    ]
    shop.write_products([*products, {"handle": HOSTILE, "title": "Mug", "type": HOSTILE, "body": f"<p>{HOSTILE}</p>"}])
    shop.cli("run")
    client, desk = serve(), desk()
    desk.open(client, "/", who=None)
    heading = desk.page.locator("h1")
    desk.go("q")
    desk.go("j", "j", "k", "Enter")

    expect(heading).to_have_text("Shirt")
    desk.press("Control+Enter")
    desk.type(HOSTILE)
    desk.press("Enter")
    expect(desk.outcome).to_contain_text("“30” became “40”")
    desk.press("Control+a")
    desk.type("Bei 30 waschen")
    expect(desk.outcome).to_be_hidden()
    desk.go("Control+Enter")

    expect(heading).to_have_text("Sock")
    desk.go("Escape", "u")
    assert desk.sentence == "Bei 30 waschen"
    assert shop.status()["locales"]["de"]["approved"] == 0
    desk.go("Control+Enter")

    desk.press("Control+a")
    desk.type("Kaufe zwei Paar")
    desk.press("Control+Enter")
    expect(desk.outcome).to_contain_text("“bold” is not placed yet")
    desk.press("End", *["ArrowLeft"] * 5, *["Shift+ArrowLeft"] * 4, "Control+,")
    assert desk.sentence == "Kaufe [bold]zwei[bold] Paar"
    desk.go("Control+Enter")

    expect(heading).to_have_text("Cap")
    desk.go("Alt+ArrowDown")
    expect(desk.page.locator(".rejected")).to_contain_text(HOSTILE)
    desk.go("Alt+ArrowUp")
    desk.press("Control+Enter")
    expect(desk.outcome).to_contain_text("Save it anyway, in every product")
    desk.go("Escape", "a")

    expect(heading).to_have_text("Mug")
    desk.press("Escape", "r")
    desk.type(HOSTILE)
    desk.go("Enter")
    expect(desk.page.locator("main")).to_contain_text("The queue is empty")
    desk.go("/")
    desk.type("mug")
    client.search("mug")
    desk.go("Enter")
    desk.go("j", "Enter")
    expect(desk.page.locator(".history")).to_contain_text(f"{HOSTILE} asked for a new translation")
    desk.go("Escape", "s")
    desk.press("Escape", "p")
    expect(desk.toast).to_contain_text("Published 1 file.")
    published = ["Bei 30 waschen"] * 4 + ["Kaufe <b>zwei</b> Paar"] * 3 + ["Sízé 40 only"] * 2
    assert [row[BODY] for row in shop.output("de")][:-1] == [f"<p>{text}</p>" for text in published]
    assert shop.output("de")[-1]["Title"] == "Mug"


def test_chips_survive_typing_and_typed_markup_stays_text(shop, serve, desk):
    shop.configure(locales=["ar"])
    shop.write_products([{"handle": "a", "body": '<p>Hi {name} see <a href="/fit">it</a> ok</p><p>Soft wool</p>'}])
    shop.cli("run")
    client, desk = serve(), desk()
    desk.open(client, client.address("a", BODY, "ar"))
    directions = "[...document.querySelectorAll('.sentence:first-child .text')].map(e => getComputedStyle(e).direction)"
    assert desk.page.evaluate(directions) == ["ltr", "rtl"]
    original = desk.sentence
    assert original == "Hi [{name}] séé [link]it[link] ok"

    for keys in (["Backspace"] * 30, ["Control+Backspace"] * 12, ["Control+Home", *["Delete"] * 30]):
        desk.press("Control+End", *keys)
        assert desk.sentence == "[{name}][link][link]", keys[-1]
        desk.press(*["Control+z"] * 30)
        assert desk.sentence == original

    desk.press("Control+a", "Control+x", "Control+v")
    assert desk.sentence == "Hi  séé it ok"

    desk.press("Control+a")
    desk.page.keyboard.insert_text("مرحبا\n<7>")
    assert desk.sentence == "مرحبا "
    desk.press("Control+,")
    desk.type(" انظر ")
    desk.press("Control+,")
    desk.type("هنا")
    assert desk.sentence == "مرحبا [{name}] انظر [link]هنا[link]"
    desk.press("Enter", "Control+a")
    desk.type("صوف <i>ناعم</i> & دافئ")
    desk.press("Control+Enter")
    expect(desk.outcome).to_contain_text("“<i>” is not in the source")
    desk.go("Escape", "a")
    client.publish()
    assert shop.output("ar")[0][BODY] == (
        '<p>مرحبا {name} انظر <a href="/fit">هنا</a></p><p>صوف &lt;i&gt;ناعم&lt;/i&gt; &amp; دافئ</p>'
    )


def test_typed_text_outlasts_a_reload_a_lost_server_and_a_conflict(shop, serve, desk):
    shop.write_products([{"handle": "a", "title": "Kettle"}])
    shop.cli("run")
    client, desk = serve(), desk()
    address = client.address("a", "Title")
    desk.open(client, address)
    desk.press("Control+a")
    desk.type("Wasserkocher")
    desk.page.reload()
    assert desk.sentence == "Wasserkocher"

    desk.page.route("**/field/**", lambda route: route.abort(), times=1)
    desk.press("Control+Enter")
    expect(desk.outcome).to_contain_text("The server does not answer")
    assert desk.mishaps.pop().endswith("ERR_FAILED")

    client.decide(address, sentences=["Kessel"], who="Ben")
    desk.press("Control+Enter")
    expect(desk.outcome).to_contain_text("Ben has decided")
    expect(desk.outcome).to_contain_text("Kessel")
    desk.tab_to("Load the new version")
    desk.go("Enter")
    assert desk.sentence == "Kessel"
    desk.press("Escape")
    desk.tab_to("Put my text back")
    desk.press("Enter", "e")
    assert desk.sentence == "Wasserkocher"

    client.decide(address, sentences=["Teekessel"], who="Ben")
    desk.press("Control+Enter")
    expect(desk.outcome).to_contain_text("Teekessel")
    desk.tab_to("Replace it with mine")
    desk.go("Enter")
    assert client.get(address).attributes("data-draft") == ["Wasserkocher"]


def test_signing_in_and_the_keyboard_help(shop, serve, desk):
    client, desk = serve(Access(token="a-token-of-enough-length")), desk()
    desk.open(client, "/queue?locale=fr", who=None)
    desk.type("Ana")
    desk.press("Tab", "x", "Enter")
    expect(desk.page.get_by_role("alert")).to_contain_text("not the access token")
    desk.press("Control+a")
    desk.type("a-token-of-enough-length")
    desk.go("Enter")
    assert desk.page.url == f"{client.url}/queue?locale=fr"
    expect(desk.page.locator("#who")).to_have_text("Ana")
    desk.press("?")
    expect(desk.page.get_by_role("dialog")).to_contain_text("Approve, and go to the next entry")
