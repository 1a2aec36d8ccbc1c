"""Samples stay queued and published until they are read, and give an error rate by generation."""

from tests.review.desk import BODY, COAT, MUG

TITLES = [{"handle": name, "title": f"Wool {name}"} for name in ("coat", "cap", "scarf", "glove", "sock")]


def figures(shop):
    return [(one["generation"][:2], one["drawn"], one["reviewed"], one["share"]) for one in shop.status()["samples"]]


def test_samples_survive_publishes_until_decided(shop, desk, database_url):
    shop.configure(database_url=database_url)
    desk.stock(*TITLES)
    published = shop.files()
    shop.cli("review", "sample", "--size", 4)
    first, second, third, fourth = drawn = [product for product, *_ in desk.queue()]
    desk.stock(*(product | {"price": "12.00"} for product in TITLES))
    desk.stock(*TITLES)
    assert [product for product, *_ in desk.queue()] == drawn
    assert (shop.files(), desk.counts(), figures(shop)) == (published, {"translated": 5}, [("v1", 4, 0, None)])

    desk.do("approve", first, "Title")
    desk.set(second, "Title", "Ganz anders")
    assert [product for product, *_ in desk.queue()] == [third, fourth]
    assert figures(shop) == [("v1", 4, 2, 0.5)]
    assert "50.0%" in shop.cli("status").stdout

    desk.do("undo", second, "Title")
    desk.stock(*(product for product in TITLES if product["handle"] != third))
    assert [product for product, *_ in desk.queue()] == [second, fourth]
    assert figures(shop) == [("v1", 4, 1, 0)]


def test_only_unread_machine_text_is_drawn_and_only_once(shop, desk, careless):
    desk.stock(MUG, COAT | {"options": None})
    desk.set("coat", "Title", "Wollmantel")
    assert "Queued 1 field " in shop.cli("review", "sample").stdout
    assert "Queued 0 fields" in shop.cli("review", "sample").stdout
    [sample] = [row for row in desk.export() if row["field"] != BODY]
    assert sample["source"] == "Stone mug"
    assert "random" in sample["problem"]


def test_a_verdict_counts_for_the_generation_that_was_read(shop, desk, model):
    desk.stock(*TITLES[:3])
    shop.cli("review", "sample")
    desk.do("correct", "coat", "Title", "--segment", 1, "--text", "Wollmantel")
    desk.do("approve", "coat", "Title")
    model.script = lambda _, message: dict.fromkeys(message["segments"], "Etwas aus Wolle")
    shop.bump("v2", "Be brief.")
    shop.cli("backfill", "--yes")
    desk.do("approve", "cap", "Title")
    desk.do("reject", "scarf", "Title")
    assert figures(shop) == [("v1", 1, 1, 1), ("v2", 2, 2, 0.5)]
