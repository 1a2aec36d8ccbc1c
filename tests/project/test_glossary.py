"""Which terms reach a request."""

import pytest

from catalog_pipeline.project.glossary import Entry, Glossary, only_kept_terms


def terms(entries, text, locale="de", kind="description", brand=""):
    return dict(Glossary(Entry(*entry) for entry in entries).terms_for(text, locale, kind, brand))


@pytest.mark.parametrize(
    ("listed", "text", "found"),
    [
        (["approx.", "fleece"], "Blanket (fleece), approx. 2 m", ["approx.", "fleece"]),
        (["cap"], "Escape the capital, capé", []),
        (["hoodie"], "Grey HOODIE", ["hoodie"]),
        (["fleece"], "Fleece-lined", ["fleece"]),
        (["rain", "rain jacket", "jacket"], "Rain jacket", ["rain jacket"]),
        (["rain", "rain jacket"], "Rain jacket for rain", ["rain", "rain jacket"]),
        (["rain", "rain jacket"], "Rain jackets", ["rain"]),
        (["men's"], "Men’s boots", ["men's"]),
        (["C++", "1"], "<1>C++</1> book", ["C++"]),
        (["Größe"], "GRÖSSE M", ["Größe"]),
        (["ゴアテックス", "防水"], "完全防水のゴアテックスジャケット", ["ゴアテックス", "防水"]),
        (["USB"], "USBケーブル", ["USB"]),
        (["เสื้อ"], "ซื้อเสื้อกันฝน", ["เสื้อ"]),
        (["후드티"], "후드티를 입다", ["후드티"]),
        (["कम"], "कमीज़", []),
    ],
)
def test_whole_words_and_the_longest_match(listed, text, found):
    assert list(terms([(term, "de", "X") for term in listed], text)) == found


def test_a_kept_term_keeps_the_spelling_of_the_text():
    entries = [("Gore-Tex",), ("Mint",)]
    assert terms(entries, "GORE-TEX in mint") == {"GORE-TEX": "GORE-TEX"}
    assert terms(entries, "The Mint board") == {"Mint": "Mint"}


def test_case_tells_a_name_from_a_word():
    assert terms([("Apple",), ("apple", "", "Apfel")], "Apple case, apple green") == {
        "Apple": "Apple",
        "apple": "Apfel",
    }


@pytest.mark.parametrize(
    ("locale", "kind", "brand", "rendering"),
    [
        ("fr", "description", "", "any"),
        ("de", "description", "", "de"),
        ("de-CH", "description", "", "de"),
        ("de-AT", "description", "", "de-AT"),
        ("de-AT", "attribute:flavor", "", "attribute"),
        ("de-AT", "attribute:color", "", "color"),
        ("de-AT", "attribute:color", "BURTON", "Mint"),
    ],
)
def test_the_most_specific_entry_wins(locale, kind, brand, rendering):
    entries = [
        ("Mint", "", "any"),
        ("Mint", "de", "de"),
        ("Mint", "de-AT", "de-AT"),
        ("Mint", "", "attribute", "attribute"),
        ("Mint", "", "color", "attribute:color"),
        ("Mint", "", "", "", "Burton"),
    ]
    for order in entries, entries[::-1]:
        assert terms(order, "Mint", locale, kind, brand) == {"Mint": rendering}


def test_an_entry_that_does_not_apply_hides_no_shorter_one():
    assert terms([("rain jacket", "de", "X", "title"), ("rain", "de", "Regen")], "Rain jacket") == {"rain": "Regen"}


@pytest.mark.parametrize(
    ("brand", "text", "kind", "kept"),
    [
        ("Burton", "Burton makes boards.", "description", "Burton"),
        ("Burton", "Includes BURTON Jacket Features", "description", "BURTON"),
        ("Burton", "Halliburton case", "title", None),
        ("Ride", "Ride Machete Snowboard", "title", "Ride"),
        ("Ride", "A board by Ride for the park.", "description", "Ride"),
        ("Ride", "Ride® bindings last.", "description", "Ride"),
        ("Ride", "Ride all day for a smooth ride.", "description", None),
        ("Ride", "Dampening For A Smoother Ride", "description", None),
        ("Giant", "Giant pockets hold it all.", "description", None),
        ("Giant", "GIANT POCKETS", "description", None),
        ("kids", "Made for kids", "title", None),
        ("Just in Case", "A skirt from Just In Case.", "description", "Just In Case"),
        ("Just in Case", "Just in case it rains.", "description", None),
        ("K2", "K2 skis", "description", "K2"),
        ("無印良品", "無印良品のシャツ", "description", "無印良品"),
        (" ", "Red cap", "title", None),
    ],
)
def test_the_own_brand_is_kept_but_not_the_ordinary_word(brand, text, kind, kept):
    assert terms([], text, kind=kind, brand=brand) == ({kept: kept} if kept else {})


def test_an_entry_overrules_the_own_brand():
    assert terms([("Burton", "ja", "バートン")], "Burton boots", "ja", "title", "Burton") == {"Burton": "バートン"}


def test_digest_follows_only_the_entries_that_apply():
    entries = [Entry("cap", "de", "Mütze"), Entry("Mint")]
    before, after = Glossary(entries), Glossary([Entry("cap", "de-AT", "Haube"), *reversed(entries)])
    assert [before.digest(code) == after.digest(code) for code in ("de", "fr", "de-AT")] == [True, True, False]
    assert before.digest("de-CH") != Glossary(entries[1:]).digest("de-CH")


def test_ten_thousand_terms():
    entries = [(f"part {number}", "de", f"Teil {number}") for number in range(10_000)]
    assert terms(entries, "Use part 9999, not part 10000") == {"part 9999": "Teil 9999"}


@pytest.mark.parametrize(
    ("text", "pairs", "expected"),
    [
        ("Burton <1>Mint</1> 2016, XL", [("Burton", "Burton"), ("Mint", "Mint")], True),
        ("Burton Minty", [("Burton", "Burton"), ("Mint", "Mint")], False),
        ("Burton hoodie", [("Burton", "Burton"), ("hoodie", "Pulli")], False),
        ("無印良品のシャツ", [("無印良品", "無印良品")], False),
        ("Red", [], False),
    ],
)
def test_only_kept_terms(text, pairs, expected):
    assert only_kept_terms(text, pairs) is expected
