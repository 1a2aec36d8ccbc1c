"""A person's wording must never land on a source that it was not written for."""

from tests.review.desk import BODY


def bullets(*items):
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


def pan(body):
    return {"handle": "pan", "title": "X1", "body": body}


def test_reordered_bullets_are_not_carried(desk, model):
    german = {"Dishwasher safe": "Spülmaschinenfest", "Made in Italy": "Hergestellt in Italien"}
    german["Hand wash only"] = "Nur von Hand spülen"
    model.script = lambda _, message: {name: german[text] for name, text in message["segments"].items()}
    desk.stock(pan(bullets("Dishwasher safe", "Made in Italy")))
    desk.set("pan", BODY, bullets("In Italien hergestellt", "Spülmaschinenfest"))
    desk.stock(pan(bullets("Hand wash only", "Made in Italy")))
    assert desk.cell("pan", BODY) == bullets("Nur von Hand spülen", "Hergestellt in Italien")


def test_a_sentence_with_another_sentences_number_is_not_carried(desk):
    desk.stock(pan(bullets("Weight 5 kg", "Height 12 cm", "Solid iron")))
    desk.set("pan", BODY, bullets("Stattliche 12 cm hoch", "Mit 5 kg recht schwer", "Massives Eisen"), "--override")
    desk.stock(pan(bullets("Weight 7 kg", "Height 12 cm", "Solid iron")))
    assert desk.cell("pan", BODY) == bullets("Wéíght 7 kg", "Héíght 12 cm", "Massives Eisen")


def test_rejected_wording_does_not_return_when_another_block_changes(desk, model):
    model.script = lambda _, m: {
        n: ("Neu " if n in m.get("notes", ()) else "Alt ") + t for n, t in m["segments"].items()
    }
    desk.stock(pan(bullets("Not waterproof", "Blue tent")))
    desk.do("reject", "pan", BODY, "--note", "Wrong")
    desk.shop.cli("run")
    model.reset()
    desk.stock(pan(bullets("Not waterproof", "Green tent")))
    assert (desk.cell("pan", BODY), model.sent) == (bullets("Neu Not waterproof", "Alt Green tent"), ["Green tent"])


def test_a_correction_is_not_reused_where_its_number_reads_differently(desk):
    desk.shop.configure(locales=["de", "de-CH"], reuse={"de-CH": "de"})
    desk.stock(pan(bullets("Power of 1,299 W", "Solid iron")))
    desk.do("correct", "pan", BODY, "--segment", 1, "--text", "Leistung von 1.299 W")
    desk.do("correct", "pan", BODY, "--segment", 2, "--text", "Massives Eisen")
    desk.shop.cli("run")
    swiss = desk.cell("pan", BODY, "de-CH")
    assert ("1.299" in swiss, "Massives Eisen" in swiss) == (False, True)


def test_a_correction_stays_with_its_source_language(desk):
    desk.shop.configure(feeds={"swedish.csv": {"source_locale": "sv"}})
    desk.shop.write_products([{"handle": "other", "title": "Gift box"}], "swedish.csv")
    desk.stock({"handle": "box", "title": "Gift box"})
    desk.do("correct", "box", "Title", "--segment", 1, "--text", "Geschenkbox")
    assert (desk.cell("box", "Title"), desk.shop.output("de", "swedish.csv")[0]["Title"]) == ("Geschenkbox", "Gíft bóx")


def test_a_stale_field_that_is_already_in_the_locale_is_not_bought(desk, model):
    desk.shop.configure(feeds={"products.csv": {"source_locale": "de"}})
    desk.stock({"handle": "pan", "title": "Schwere Pfanne"})
    desk.set("pan", "Title", "Solide Pfanne")
    desk.stock({"handle": "pan", "title": "Leichte Pfanne"})
    assert (desk.cell("pan", "Title"), desk.counts(), model.requests) == ("Leichte Pfanne", {"stale": 1}, [])
