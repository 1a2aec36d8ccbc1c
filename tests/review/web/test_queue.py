import random

import pytest

from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.store import queue, tables
from catalog_pipeline.store.queue import Filters

CARE = "<p>Wash at 30 degrees.</p>"


@pytest.fixture
def store(shop, database_url):
    shop.configure(database_url=database_url)
    with open_catalog(shop.path) as catalog:
        yield catalog.store


def test_entries_are_ordered_filtered_and_paged_as_a_plain_sort_would(store):
    chance, rows = random.Random(1), []
    for issue in [chance.randrange(-(2**63), 2**63) for _ in range(40)]:
        weight, check = chance.choice([1, 1, 2, 70]), chance.choice(["number", "unit"])
        for locale in chance.sample(["de", "fr", "gone"], 2):
            row = dict.fromkeys(["feed", "product", "name", "item", "output", "violations"], "")
            row |= {"locale": locale, "weight": weight, "issue": issue, "check": check, "field_id": 0, "text_id": 0}
            rows += [
                row | {"state": chance.choice(["a", "b"]), "category": chance.choice(["", "x"])} for _ in range(weight)
            ]
    store.execute(tables.finding.insert(), rows)
    assert queue.checks(store) == ["number", "unit"]
    for filters in (Filters(), Filters("fr"), Filters(category=""), Filters(None, "x", "unit", "b"), Filters("gone")):
        wanted = {name: value for name, value in filters._asdict().items() if value is not None}.items()
        kept = {(r["weight"], r["issue"], r["locale"]) for r in rows if wanted <= r.items() and r["locale"] != "gone"}
        for backwards in (False, True):
            seen = [None]
            while page := queue.entries(store, ["de", "fr"], filters, 7, seen[-1], backwards=backwards):
                seen += [entry.position for entry in page]
            assert seen[1:] == sorted(kept, reverse=not backwards)


def test_the_queue_page(shop, careless, serve):
    shirts = [{"handle": f"s{n}", "title": "Shirt", "body": f"<p>Style {n}.</p>{CARE}", "type": "Tops"} for n in (1, 2)]
    shop.write_products([*({"handle": f"m{n}", "title": f"Mug {n} of 30"} for n in range(100, 130)), *shirts])
    shop.cli("run")
    client = serve()
    first = client.get("/queue")
    assert first.titles[:2] == ["Shirt", "Shirt"]
    assert "2 products" in first.words
    assert "<mark>30" in first.text
    assert "<mark>40" in first.text
    addresses = [address for page in (first, client.get(first.more)) for _, address in page.entries]
    assert len(set(addresses)) == len(addresses) == 62
    assert client.get("/queue", locale="fr", category="Tops", check="number", state="needs_review").titles == ["Shirt"]
    assert "Shirt" not in client.get("/queue", category="(none)").titles
    assert "Nothing is left here" in client.get("/queue", state="stale").words

    def step(address, way=""):
        return client.get(address.replace("?", "/next?") + way).headers["Location"]

    assert [step(addresses[2]), step(addresses[3], "&back"), step(addresses[-1])] == [addresses[n] for n in (3, 2, 0)]


def test_the_overview_shows_counts_violations_spend_and_spot_checks(shop, careless, serve):
    shop.configure(locales=["de"], prices={"stand-in": {"input": 1000, "output": 1000}})
    shop.write_products([{"handle": "a", "title": "Blue mug", "body": CARE}, {"handle": "b", "title": "Red cup"}])
    client = serve()
    assert "Nothing is published yet" in client.get("/").words
    shop.cli("run")
    cost = shop.status()["spend"][0]["cost"]
    assert f"German 2 0 0 1 0 ${cost:.2f}" in client.get("/").words
    assert "Number German 1 33.3% 0" in client.get("/").words

    drawn = client.post("/sample", {"locale": "de", "size": 5}).json
    assert drawn["message"] == "2 texts added to the queue."
    assert "3 texts to review" in client.get("/").words
    (_, one), (_, other) = client.get(drawn["next"]).entries
    assert "Spot check" in client.get(one).words
    assert client.decide(one).json["next"] == other
    assert client.decide(other, sentences=["Tasse"]).json["next"] == drawn["next"]
    assert "German v1/openai/stand-in 2 of 2 1 (50.0%)" in client.get("/").words


def test_settings_and_glossary_are_read_again(shop, serve):
    shop.write_products([{"handle": "a", "title": "Blue mug"}])
    shop.cli("run")
    client = serve()
    address = client.address("a", "Title")
    shop.write_glossary([("mug", "de", "Becher")])
    shop.configure(locales=["de", "it"])
    assert "mug → Becher" in client.get(address).words
    assert "Italian" in client.get("/").words
    assert client.decide(address, sentences=["Blaue Tasse"]).json["problems"][0]["check"] == "glossary"

    for broken, said in (({"locales": ["zz-ZZ"]}, "not a known locale"), ({"project": "other"}, "another store")):
        shop.configure(**{"locales": ["de"]} | broken)
        assert said in client.get(address).words
        assert client.publish()["state"] == "failed"
    shop.configure(project=None)
    assert "earlier ones still apply" not in client.get("/").words
    assert client.publish()["state"] == "done"
