import shutil

import pytest

from catalog_pipeline.review.web.words import holds, indexed, terms_of
from catalog_pipeline.store.search import Bookmark, WordIndex


def everything(client, words, **query):
    page = client.search(words, **query)
    entries = page.entries
    while page.more:
        page = client.get(page.more)
        entries += page.entries
    return entries


def test_it_finds_what_each_field_serves_now(shop, careless, serve, database_url):
    shop.configure(database_url=database_url)
    shop.write_products(
        [
            {"handle": "AB-100", "title": "Raincoat", "body": "<p>Taped <b>seams</b>.</p><p>Wash at 30 degrees.</p>"},
            {"handle": "cd-200", "title": "Kettle", "body": '<p class="hidden">Brushed steel.</p>'},
        ]
    )
    shop.cli("run")
    client = serve()
    coat, kettle = client.address("AB-100", "Body (HTML)"), client.address("cd-200", "Title")

    def found(words, locale="de"):
        return [address for _, address in client.search(words, locale=locale).entries]

    assert found("taped SEAMS") == found("40 degrees") == found("30") == [coat]
    assert set(found("AB-100")) == set(found("b-100")) == {coat, client.address("AB-100", "Title")}
    assert found("hidden") == found("taped steel") == found('"*') == found("steel OR taped") == []
    assert "<mark>Kéttlé</mark>" in client.search("kettle").text

    client.decide(kettle, sentences=["Wasserkocher"])
    assert (found("kocher"), found("kocher", "fr"), found("kocher", "")) == ([kettle], [], [kettle])
    assert "Kéttlé" not in client.search("kettle", locale="de").words
    client.decide(kettle, "undo")
    assert found("kocher") == []

    shop.write_products([{"handle": "cd-200", "title": "Teapot"}])
    shop.cli("run")
    assert (found("teapot"), found("kettle"), found("seams")) == ([kettle], [], [])


def test_a_sentence_corrected_everywhere_is_found_in_every_product(shop, careless, serve):
    shop.write_products([{"handle": n, "title": n, "body": f"<p>{n}.</p><p>Wash at 30.</p>"} for n in ("Red", "Blue")])
    shop.cli("run")
    client = serve()
    client.decide(client.address("Red", "Body (HTML)"), sentences=["Rot.", "Bei 30 waschen."], everywhere=[1])
    client.publish()
    assert sorted(client.search("waschen").titles) == ["Blue", "Red"]


def test_pages_hold_every_match_and_a_shared_text_once(shop, serve):
    shop.configure(locales=["de"])
    shop.write_products([{"handle": f"p{n}", "title": f"Mug K{n:03}X", "type": "Crockery"} for n in range(230)])
    shop.cli("run")
    client = serve()
    assert len({address for _, address in everything(client, "mug", locale="de")}) == 230
    assert len(client.search("crockery", locale="de").entries) == 1
    assert "Same source in 229 other places" in client.search("crockery").words


def test_a_damaged_index_or_a_new_store_is_indexed_afresh(shop, serve):
    shop.write_products([{"handle": "a", "title": "Kettle"}])
    shop.cli("run")
    first = serve()
    assert first.search("kettle").entries
    first.site.indexer.stop()
    state = shop.path / ".catalog"
    next(state.glob("search/products-*")).write_bytes(b"not a database" * 100)
    assert "still reading" in first.get("/search", q="kettle").words

    shutil.move(state / "search", shop.path / "kept")
    shop.configure(database_url="sqlite:///other.sqlite")
    shop.write_products([{"handle": "boiler", "title": "Teapot"}])
    shop.cli("run")
    shutil.move(shop.path / "kept", state / "search")
    second = serve()
    assert len(second.search("teapot").entries) == 3
    assert second.search("oiler").titles == ["Teapot"]


@pytest.mark.parametrize(
    ("text", "found", "not_found"),
    [
        ("Wasserdichte Regenjacke, Größe XL", ["JACKE", "grosse xl", "dicht regen"], ["x", "jacken"]),
        ("軽量な防水ジャケット", ["水", "防水", "ジャケット 軽量"], ["水防", "火"]),
        ("سُتْرَة خفيفة", ["سترة", "خفيف"], ["ثقيلة"]),
        ("เสื้อกันฝนสีแดง", ["กันฝน"], ["กางเกง"]),
        ("Куртка 1,5 kg &amp; l'été", ["КУРТ", "1,5 kg", "ete", "l’été"], ["amp", "15"]),
    ],
)
def test_scripts_and_spellings(tmp_path, text, found, not_found):
    index = WordIndex(tmp_path / "odd ?#% name")
    index.start_afresh()
    index.add({-5: indexed(text), 7: indexed("Something else")})
    for query in found + not_found:
        ids = [number for _, batch in index.matches(terms_of(query), Bookmark(), 10) for number in batch]
        assert ids == [-5] * (query in found), query
        assert holds(text, terms_of(query)) == (query in found)


def test_a_part_of_very_many_words_finds_them_all_from_any_bookmark(tmp_path):
    index = WordIndex(tmp_path / "index")
    index.start_afresh()
    index.add({number: indexed(f"code{number} {'odd' if number % 2 else 'even'}") for number in range(1000)})

    def marks(query, start):
        return [Bookmark(word, number) for word, ids in index.matches(terms_of(query), start, 30) for number in ids]

    whole = marks("ode", Bookmark())
    assert sorted(mark.text for mark in whole) == list(range(1000))
    assert marks("ode", whole[555]) == whole[555:]
    assert [mark.text for mark in marks("ode odd", Bookmark())] == list(range(1, 1000, 2))
