"""What is sent for a source, and what is not."""

import pytest

from catalog_pipeline.text import parse


def texts(source, html=True, locale="en"):
    return [segment.text for segment in parse(source, html, locale).segments]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<h2>Care</h2>\n<ul><li>Hand wash<li>Dry flat</ul>", ["Care", "Hand wash", "Dry flat"]),
        ("<table><tr><th>Colour</th><td>Red</td><td>42</td></tr></table>", ["Colour", "Red"]),
        ("<p>Warm<br>Light<BR/>Soft</p>", ["Warm", "Light", "Soft"]),
        ('<a href="/fit">Size chart</a>', ["Size chart"]),
        ("<p><span> <b>Size chart</b>&nbsp;</span></p>", ["Size chart"]),
        ("Very <b><i>warm</i></b> wool", ["Very <1>warm</1> wool"]),
        ("<b>Very <i>warm</i></b> wool", ["<1>Very <2>warm</2></1> wool"]),
        ('Very <a href="/w"><img src="w.png">warm<!-- x --></a> wool', ["Very <1>warm</1> wool"]),
        ('<img src="a.png">Warm <img src="b.png"><img src="c.png"> wool', ["Warm <1/> wool"]),
        ("Warm<span>&nbsp;</span>wool", ["Warm <1/> wool"]),
        ("<p>Very <b>warm</b>.</p><p>Very <i>soft</i>.</p>", ["Very <1>warm</1>.", "Very <1>soft</1>."]),
        ("<b>Warm<br>soft</b> wool", ["Warm", "soft<1/> wool"]),
        ("<b>Warm <i>soft</b> pure</i> wool", ["<1>Warm <2/>soft</1> pure<3/> wool"]),
        ("Salt &amp; pepper&nbsp;set, caf&eacute; &#8364;5", ["Salt & pepper set, café €5"]),
        ('<ul><li class"a</li><li>Red</li></ul>', ["Red"]),
        ("<p>Ships {% if a<b %}today{% endif %} by post</p>", ["Ships <1>today</1> by post"]),
        ("Under 5 < 6 kg", ["Under 5 < 6 kg"]),
        ('<a href="/a?b>c" class=x>Fit</a> guide', ["<1>Fit</1> guide"]),
        ("<p>Made by\nBurton in\nVermont</p>", ["Made by Burton in Vermont"]),
        ("Warm wool\n\nHand wash<ul><li>Red</li></ul>", ["Warm wool", "Hand wash", "Red"]),
        ("<pre>Warm wool\nHand wash</pre>", ["Warm wool", "Hand wash"]),
        ("<p>&bull; Warm<br>• Soft<br>- Light<br>-20 degrees</p>", ["Warm", "Soft", "Light", "-20 degrees"]),
        ("<script>if (a<b) say('<p>Hi there')</script><style>p {color: red}</style><!-- <p>Old -->", []),
        ("Run <code>make <b>all</b></code> first", ["Run <1/> first"]),
        ('By <span translate="no">The <span>North</span> Face</span> team', ["By <1/> team"]),
        ('<div class="a notranslate"><div>Keep</div><img alt="Keep"></div><p>Warm</p>', ["Warm"]),
        ("<ul><li translate=NO>Keep</ul>Warm", ["Warm"]),
        ("{team}-{season} jersey", ["<1/>-<2/> jersey"]),
        ('See [size_guide type="shoes"] first', ["See <1/> first"]),
        ("[caption id=1]Our shop[/caption]", ["Our shop"]),
        ("Hi {{ name | append: '<br>' }} there", ["Hi <1/> there"]),
        ("Ships {% if a > b %}today{% endif %} by post", ["Ships <1>today</1> by post"]),
        ("See https://example.com/a?b=1&amp;c=2&nbsp;today", ["See <1/> today"]),
        ('Write to <a href="mailto:a@example.com">a@example.com</a> today', ["Write to <1/> today"]),
        ("Step <1> and &lt;/1&gt; and (1)", ["Step <1/> and <2/> and (1)"]),
    ],
)
def test_html(source, expected):
    assert texts(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Warm wool\r\nhand wash\n\nDry flat", ["Warm wool", "hand wash", "Dry flat"]),
        ("This jacket is cut from a heavy\nwool twill", ["This jacket is cut from a heavy <1/> wool twill"]),
        ("Mug <Limited edition>", ["Mug <Limited edition>"]),
        ("Enter <code> at checkout", ["Enter <code> at checkout"]),
        ("Step <1> of <2/>", ["Step <1/> of <2/>"]),
        ("Very <b>warm</b><br>Soft", ["Very <1>warm</1>", "Soft"]),
        ("Salt &amp; pepper, cut&copy", ["Salt & pepper, cut&copy"]),
        ("Save %d%% on %s, 100% cotton", ["Save <1/>%% on <2/>, 100% cotton"]),
    ],
)
def test_plain_text(source, expected):
    assert texts(source, html=False) == expected


@pytest.mark.parametrize(
    "source",
    [
        *["", " \n", "<p>&nbsp;</p>", "\ufeff", "42", "10.5", "-", "XL", "xl", "S/M", "2XL", "XS - XXL", "32 x 34"],
        *["AB-1234", "WSH12-28", "0C4042Q5 001", "sku_123_red", "IMG_07.JPG", "700x23c", "€ 12,50", "{name}"],
        *["https://example.com/fit", "help@example.com"],
    ],
)
def test_nothing_to_translate(source):
    assert texts(source) == []


@pytest.mark.parametrize(
    "source", ["Red", "RED", "No", "3-pack", "3-PACK", "2pcs", "100%COTTON", "Size XL", "1.5 m", "赤", "5個", "Синий"]
)
def test_short_wording_is_sent(source):
    assert texts(source) == [source]


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("en", ["Pure wool.", "Made in Italy!", "Need more?", "100% natural."]),
        ("en", ["Blanket (fleece), approx. 2 m long.", "Hand wash."]),
        ("en", ["Net wt. 20 oz. Made by Dr. Martens in the U.S.A. Since 1960."]),
        ("en", ["Designed by J. Crew for St. Moritz, e.g. The Alps."]),
        ("en", ["Acne. Made in Italy."]),
        ("en", ["A light saddle. It fits all posts.", "Made in Italy."]),
        ("en", ["Warm (and light. Very light) wool.", 'Buyers said "Great fit. Great price" to us.']),
        ("en", ['Inseam 32".', "Chest 38”.", "Hand wash."]),
        ("en", ["Wait for it... Then ride. iPhone not included."]),
        ("en", ["Modes are 1) off, 2. Low beam, 3. High beam."]),
        ("en", ["LINING:", "Brushed fleece with mesh panels"]),
        ("en", ["Fit: Slim"]),
        ("en", ["Weight:", "1.5 kg"]),
        ("en", ["Table top:", "120 x 60 cm"]),
        ("en", ["Weight: 369g"]),
        ("en", ["Voltage: 12V"]),
        ("en", ["Threads: 1,000"]),
        ("en", ["Fabric: COTTON100"]),
        ("en", ["V-neckline.", "Standing collar."]),
        ("en", ["Note: these bars need a new stem."]),
        ("de-AT", ["Ab 3. Mai inkl. Tasche, z. B. Leder, ca. 20 cm.", "Sehr leicht."]),
        ("de", ["Jacke mit verst. Nähten und gefütt. Kapuze.", "Waschbar bei 30 °C."]),
        ("en", ["Alloy Adj. Stem, Asstd. Colors"]),
        ("es", ["Mide aprox. 20 cm de alto.", "¿Quieres más?"]),
        ("ru", ["Тёплая шерсть.", "Ручная стирка."]),
        ("xx", ["Warm wool.", "Hand wash."]),
    ],
)
def test_sentences(locale, expected):
    assert texts(" ".join(expected), locale=locale) == expected


def test_sentences_without_spaces():
    assert texts("軽いです。「暖かい。」と評判です。", locale="ja") == ["軽いです。", "「暖かい。」と評判です。"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Pure wool.&nbsp;<em>Made in Italy. Hand wash.</em>", ["Pure wool.", "Made in Italy.", "Hand wash."]),
        ("See <a>our guide. Read it</a> today. Hand wash.", ["See <1>our guide. Read it</1> today.", "Hand wash."]),
        ("See <a>our guide</a>. Hand wash.", ["See <1>our guide</1>.", "Hand wash."]),
        ("<span>Pure wool. Color</span> Red.", ["Pure wool.", "Color<1/> Red."]),
        ("<b>Flex rating:</b> 7/10", ["Flex rating:"]),
        ("<b>Item no:</b> AB-1234", ["Item no:"]),
        ("Dimensions (MM): 10 x 42", ["Dimensions (MM): 10 x 42"]),
        ("Grid: 10 x 42", ["Grid:"]),
        ("<b>Stand height:</b>22 mm", ["Stand height:", "22 mm"]),
    ],
)
def test_sentences_and_markup(source, expected):
    assert texts(source) == expected


def test_segments_know_their_block_markers_and_attributes():
    source = '<p>Pure wool. See <a href="/f" title="Fit guide">this</a>.</p><p>42</p><p>Red<img alt="a.jpg"></p>'
    assert [tuple(segment) for segment in parse(source, True, "en").segments] == [
        ("Pure wool.", 0, {}, False),
        ("See <1>this</1>.", 0, {1: '<a href="/f" title="Fit guide">'}, False),
        ("Red", 1, {}, False),
        ("Fit guide", 2, {}, True),
    ]


@pytest.mark.parametrize(
    ("source", "segment"),
    [
        ('<span class="label">Used: </span><span class="value">No</span>', "Used: <1/>No"),
        ("<em>Lana</em> <em>wears a small.</em>", "Lana <1/> wears a small."),
        ("<b>Warm</b> <i>wool</i>", "<1>Warm</1> <2>wool</2>"),
        ("<em>Warm <b>soft</b></em><em> wool</em>", "<1>Warm <2>soft</2></1><3> wool</3>"),
    ],
)
def test_a_seam_is_one_marker_only_where_word_order_cannot_matter(source, segment):
    document = parse(source, True, "en")
    assert [one.text for one in document.segments] == [segment]
    assert document.assemble([segment]) == document.assemble([None]) == source


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        ("Zur <1>Tabelle</1>.", "<a><em>Zur <b>Tabelle</b></em></a>."),
        ("<1>表</1>を参照。", "<a><em><b>表</b>を参照</em></a>。"),
        ("ดู<1>ตาราง</1>", "<a><em>ดู<b>ตาราง</b></em></a>"),
        ("Zur Tabelle.", "<a><em>See the <b>chart</b></em></a>."),
        (None, "<a><em>See the <b>chart</b></em></a>."),
        ("", "<a><em></em></a>"),
    ],
)
def test_markup_around_all_but_the_stop_is_not_sent(translation, expected):
    document = parse("<a><em>See the <b>chart</b></em></a>.", True, "en")
    assert [one.text for one in document.segments] == ["See the <1>chart</1>."]
    assert document.assemble([translation]) == expected


def test_a_country_of_origin_ends_its_sentence():
    assert texts("Made in U.S.A. Lana wears a small.") == ["Made in U.S.A.", "Lana wears a small."]
    assert texts("Made for the U.S. Army in wool.") == ["Made for the U.S. Army in wool."]
