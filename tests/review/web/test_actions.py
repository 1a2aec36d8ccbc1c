import pytest

from benchmarks import meter
from catalog_pipeline.review.web.pieces import changes

BODY = "Body (HTML)"


@pytest.fixture
def client(shop, careless, serve):
    shop.configure(locales=["de"])
    bodies = {handle: f"<p>{handle} shirt.</p><p>Wash at <b>30</b> degrees.</p>" for handle in ("Red", "Blue", "Pink")}
    shop.write_products([{"handle": handle, "title": "Shirt", "body": body} for handle, body in bodies.items()])
    shop.cli("run")
    return serve()


def counts(shop, *states):
    return [shop.status()["locales"]["de"][state] for state in states]


def undo(client, address, saved):
    order = {"action": "undo", "who": "Ana", "version": saved["version"], "undo": saved["receipt"]}
    return client.post(address, order)


def test_a_sentence_is_corrected_in_every_product_and_taken_back_at_once(shop, client):
    address = client.address("Red", BODY)
    assert "Use in all 3 products" in client.get(address).words
    saved = client.decide(address, sentences=["Rotes Hemd.", "Bei <1>30</1> Grad waschen."], everywhere=[1]).json
    assert counts(shop, "approved", "needs_review") == [1, 0]
    assert client.publish() == {"state": "done", "message": "Published 1 file."}
    assert all(row[BODY].endswith("<p>Bei <b>30</b> Grad waschen.</p>") for row in shop.output("de"))
    assert "Ana corrected this for every product" in client.get(client.address("Blue", BODY)).words
    assert undo(client, address, saved).status == 200
    assert counts(shop, "approved", "needs_review") == [0, 3]
    assert undo(client, address, saved).status == 409


@pytest.mark.parametrize(
    ("sentences", "sentence", "check", "final"),
    [
        (["5 rote Hemden.", "Bei <1>30</1> Grad waschen."], 0, "number", False),
        (["Rotes Hemd.", "Bei <1>35</1> Grad waschen."], 1, "number", False),
        ([" ", "Bei <1>30</1> Grad waschen."], 0, "empty", False),
        (["Rotes Hemd.", "Bei </1>30<1> Grad waschen."], 1, "markup", True),
    ],
)
def test_a_failure_saves_no_part_unless_overridden(shop, client, sentences, sentence, check, final):
    address = client.address("Red", BODY)
    refusal = client.decide(address, sentences=sentences, everywhere=[1]).json
    assert [(one["sentence"], one["check"]) for one in refusal["problems"]] == [(sentence, check)]
    assert refusal["final"] == final
    assert counts(shop, "approved", "needs_review") == [0, 3]
    assert client.decide(address, sentences=sentences, everywhere=[1], override=True).status == (422 if final else 200)
    assert ("Overrode" in client.get(address).words) == (not final)


def test_a_rejected_reply_does_not_pass_once_it_is_escaped(shop, model, serve):
    model.script = lambda _, message: meter.each_string(model.usual_answer(message), lambda text: f"{text} <u>x</u>")
    shop.write_products([{"handle": "a", "body": "<p>Soft wool</p>"}])
    shop.cli("run")
    client = serve()
    address = client.address("a", BODY)
    for typed in ({}, {"sentences": ["Weiche <u>Wolle</u>"]}):
        assert {one["check"] for one in client.decide(address, **typed).json["problems"]} == {"markup"}


def test_orders_that_the_page_would_not_send(shop, client):
    address, good = client.address("Red", BODY), ["Rotes Hemd.", "Bei <1>30</1> Grad waschen."]
    for order in (
        {"sentences": good[:1]},
        {"everywhere": [2]},
        {"everywhere": [-1]},
        {"who": " "},
        {"sentences": ["Hemd\0", good[1]]},
        {"action": "undo"},
        {"action": "undo", "undo": {"sentences": [9]}},
    ):
        assert client.decide(address, **{"sentences": good} | order).status == 400, order
    assert counts(shop, "approved", "needs_review") == [0, 3]


def test_a_colleagues_correction_is_not_overwritten_from_another_product(client):
    red, blue = client.address("Red", BODY), client.address("Blue", BODY)
    seen = client.get(blue).attributes("data-version")[0]
    client.decide(red, sentences=["Rot.", "Bei <1>30</1> Grad waschen."], everywhere=[1], who="Ben")
    late = client.decide(blue, sentences=["Blau.", "Mit <1>30</1> Grad."], everywhere=[1], version=seen)
    assert late.status == 409
    assert "Ben" in late.json["message"]
    assert "Bei 30 Grad waschen." in late.json["theirs"]
    assert "Bei <1>30</1> Grad waschen." in client.get(client.address("Pink", BODY)).attributes("data-draft")


def test_a_text_that_waits_for_approval_is_approved_in_all_its_products(shop, client):
    shop.configure(publish=[{"kinds": ["title"], "approved_only": True}])
    client.publish()
    address = client.address("Red", "Title")
    assert "for all 3 products with this text" in client.get(address).words
    saved = client.decide(address, sentences=["Hemd"], alike=True).json
    client.publish()
    assert [row["Title"] for row in shop.output("de")] == ["Hemd"] * 3
    client.decide(client.address("Pink", "Title"), sentences=["Bluse"], who="Ben")
    assert undo(client, address, saved).status == 200
    client.publish()
    assert [row["Title"] for row in shop.output("de")] == ["Shirt", "Shirt", "Bluse"]


def test_a_stale_field_shows_what_changed_and_refuses_a_decision_on_the_old_source(shop, client):
    address = client.address("Red", BODY)
    seen = client.decide(address, sentences=["Rotes Hemd.", "Bei <1>30</1> Grad waschen."]).json["version"]
    shop.write_products([{"handle": "Red", "body": "<p>Red blouse.</p><p>Wash at <b>30</b> degrees.</p>"}])
    shop.cli("run")
    page = client.get(client.get("/queue", state="stale").entries[0][1])
    assert "Red <del>shirt</del>." in page.text
    assert "Red <ins>blouse</ins>." in page.text
    assert page.attributes("data-draft")[1] == "Bei <1>30</1> Grad waschen."
    late = client.decide(address, version=seen)
    assert (late.status, late.json["version"]) == (409, None)
    assert client.decide(address).status == 200
    assert counts(shop, "approved", "stale") == [1, 0]


def test_a_translation_with_another_layout_is_still_edited_by_sentence(shop, client):
    other = "<ul><li>Rotes Hemd.</li><li>Bei <i>30</i> Grad waschen.</li></ul>"
    shop.cli("review", "set", "--product", "Red", "--field", BODY, "--locale", "de", "--text", other, "--override")
    address = client.address("Red", BODY)
    assert client.get(address).attributes("data-draft") == ["Rotes Hemd.", "Bei <1>30</1> Grad waschen."]
    sentences = ["Rote Bluse.", "Bei <1>30</1> Grad."]
    client.decide(address, sentences=sentences, own_layout=True, override=True)
    client.publish()
    assert shop.output("de")[0][BODY] == "<ul><li>Rote Bluse.</li><li>Bei <i>30</i> Grad.</li></ul>"
    client.decide(f"{address}?afresh", sentences=sentences)
    client.publish()
    assert shop.output("de")[0][BODY] == "<p>Rote Bluse.</p><p>Bei <b>30</b> Grad.</p>"


def test_a_long_rewritten_source_is_marked_whole():
    old, new = changes("Start " + "a b " * 50_000 + "x end", "Start " + "b a " * 50_000 + "y end")
    assert [piece.marked for piece in old] == [piece.marked for piece in new] == [False, True, False]
