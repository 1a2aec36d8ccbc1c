"""From translated segments back to a field."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog_pipeline.text import clean_reply, fingerprint, parse
from catalog_pipeline.text.normalization import layout_digest


@pytest.mark.parametrize(
    ("source", "html", "outputs", "expected"),
    [
        ("<P CLASS=a>Red\n<li >Blue &#38; 1", True, ["Rot", None], "<P CLASS=a>Rot\n<li >Blue &#38; 1"),
        ('<a href="/fit">Size chart</a>', True, ["Tabelle der Größen"], '<a href="/fit">Tabelle der Größen</a>'),
        ("<b>Red</b> and <i>blue</i>", True, ["<2>Blau</2>, <1>rot</1>"], "<i>Blau</i>, <b>rot</b>"),
        ("Red", True, ["<script>a & b</script>"], "&lt;script&gt;a &amp; b&lt;/script&gt;"),
        ("Under 1 kg", True, ["<1 kg"], "&lt;1 kg"),
        ("Salt & pepper", False, ["Salz & Pfeffer"], "Salz & Pfeffer"),
        ("Salt &amp; pepper", False, ["Salz & Pfeffer"], "Salz &amp; Pfeffer"),
        ("<b>Salt & pepper</b>", False, ["Salz & <img src=x>"], "<b>Salz & &lt;img src=x></b>"),
        ("Warm\r\n\r\n  Soft ", False, ["Mollig", "Weich"], "Mollig\r\n\r\n  Weich "),
        (
            "Cut from a very heavy and\nwarm wool",
            False,
            ["Aus schwerer, <1/> warmer Wolle"],
            "Aus schwerer,\nwarmer Wolle",
        ),
        ("Step <1> now", False, ["Jetzt Schritt <1/>"], "Jetzt Schritt <1>"),
        ("{team}-{season} jersey", False, ["Trikot <1/>-<2/>"], "Trikot {team}-{season}"),
        (
            "<p>Pure silk. Hand wash. Dry flat.</p>",
            True,
            ["Seide, Handwäsche.", "", None],
            "<p>Seide, Handwäsche. Dry flat.</p>",
        ),
        ("Pure silk. Hand wash.", False, ["絹です。", "手洗い。"], "絹です。手洗い。"),
        ("絹です。手洗い。", False, ["Pure silk.", "Hand wash."], "Pure silk. Hand wash."),
        (
            "<img alt=\"Red\" title='Blue'>",
            True,
            ['"Rot" <b>', "l'azur"],
            "<img alt=\"&quot;Rot&quot; &lt;b&gt;\" title='l&#x27;azur'>",
        ),
        ("<img alt=Red src=a>", True, ["Rot onload=x"], '<img alt="Rot onload=x" src=a>'),
        ('See <a title="Fit">this</a>', True, ["<1>Das</1> sehen", "Sitz"], '<a title="Sitz">Das</a> sehen'),
        ('See <a title="Fit">this</a>', True, [None, "Sitz"], 'See <a title="Sitz">this</a>'),
        (
            '<img alt="Red"><p translate="no"><img alt="Red"></p>',
            True,
            ["Rot"],
            '<img alt="Rot"><p translate="no"><img alt="Red"></p>',
        ),
    ],
)
def test_assemble(source, html, outputs, expected):
    assert parse(source, html, "en").assemble(outputs) == expected


@pytest.mark.parametrize(
    "output",
    [
        *["a <1>b</1> c", "<1>b <2/>", "</1>b<1> <2/>", "<1>b</1> <2/> <2/>", "<1>b</1> <2/> <3/>", "<1>b</1 <2/>"],
        *["<1>b</1> <2>", "<1>b</1> <2/> </2", "<1>b</1> <2/> 2/>", "<1>b</1> <2/> < 1 >"],
    ],
)
def test_damaged_markers_give_the_source(output):
    source = "<p>Very <b>warm</b> for {name}</p>"
    assert parse(source, True, "en").assemble([output]) == source


def test_an_invented_marker_gives_the_source():
    assert parse("Red", False, "en").assemble(["<1>Rot</1>"]) == "Red"


def test_outputs_must_match_the_segments():
    with pytest.raises(ValueError, match="2 outputs for 1 segments"):
        parse("Red", False, "en").assemble(["Rot", "Blau"])


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("Salt & pepper", " Salz  &amp;amp;\nPfeffer\x00 ", "Salz & Pfeffer"),
        ("Write &amp; for &", "Schreibe &amp; f&uuml;r &", "Schreibe &amp; für &"),
        ("Size: 1,000", "Taille\u00a0: 1\u202f000", "Taille\u00a0: 1\u202f000"),
        ("Cafe", "Cafe\u0301 R&D", "Café R&D"),
        ("<1>Red</1> <2/>", "&lt;1&gt;Rot</ 1> ＜2 /＞", "<1>Rot</1> <2/>"),
    ],
)
def test_clean_reply(source, output, expected):
    assert clean_reply(source, output) == expected


def identities(source):
    return layout_digest(source), fingerprint(source)


@pytest.mark.parametrize(
    "noisy", ["<p>Café  au lait</p> ", "<p>Café\u00a0au lait</p>\r\n", "<p>Cafe\u0301 au lait</p>"]
)
def test_cosmetic_noise_keeps_digest_and_fingerprint(noisy):
    assert identities(noisy) == identities("<p>Café au lait</p>")


def test_real_changes_alter_digest_and_fingerprint():
    sources = ["Red 1½", "Red 11⁄2", "red 1½", "Red 1½.", "<b>Red</b> 1½", "<i>Red</i> 1½", "Red 10²", "Red 102"]
    for values in zip(*map(identities, sources), strict=True):
        assert len(set(values)) == len(sources)


def test_digest_tells_apart_what_assembles_differently():
    assert len({layout_digest(source) for source in ("A & b\nRed", "A & b Red", "A & b\n\nRed")}) == 3


def test_fingerprint_never_changes():
    assert fingerprint(" a&nbsp;b ") == "c8687a08aa5d6ed2044328fa6a697ab8e96dc34291e8c2034ae8c38e6fcc6d65"


PIECES = [
    *["<p>", "</p>", "<br>", "<b>", "</b>", "<i>", "</i>", "<span>", "</span>", "<code>", "</code>", "<!--", "-->"],
    *['<img alt="Red cap">', "<a title='See {x}'>", "</a>", "<", ">", "<1>", "</1>", "&lt;2/&gt;", "&", "&amp;", '"'],
    *[
        "&nbsp;",
        " ",
        " ",
        "\n",
        "{",
        "}",
        "{x}",
        "[b]",
        "[/b]",
        "{% if a %}",
        "{% endif %}",
        "www.example.com",
        "(",
        "•",
    ],
    *["Warm wool. ", "Hand wash.", "soft", "Label: ", "It is one of the very best", "42", "軽い。", "\ufeff", "\ud800"],
]


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans())
def test_any_soup_survives(source, html):
    document = parse(source, html, "en")
    assert document.assemble([None] * len(document.segments)) == source
    # Each segment takes a translation, and all of its markup comes back.
    translated = document.assemble([segment.text + "§" for segment in document.segments])
    if not any(segment.attribute for segment in document.segments):
        assert translated.count("§") == len(document.segments)
        for tag in ("<p>", "</p>", "<b>", "</b>", "<span>", "</span>", "<1>", "{x}", "[b]"):
            assert translated.count(tag) == source.count(tag)


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("<b>" * 20_000 + "Deep" + "</b>" * 20_000, 1),
        ("<div>" * 20_000 + "Deep", 1),
        ("<i>Warm wool. " * 5_000 + "</i>" * 5_000, 5_000),
        ("Deep &#" + "1" * 5_000 + ";", 1),
    ],
    ids=["inline", "block", "sentences", "entity"],
)
def test_extreme_sources(source, count):
    document = parse(source, True, "en")
    assert len(document.segments) == count
    assert document.assemble([None] * count) == source
