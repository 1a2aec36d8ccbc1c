"""A person's translation of a whole field, segment by segment."""

import pytest

from catalog_pipeline.text import align, parse


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("Red", "Rot", ["Rot"]),
        ("Red", "", [None]),
        ("42", "42", []),
        ("Size: M", "Taille\u00a0: M", ["Taille\u00a0: M"]),
        ("<p>Red<br>42<br>Blue</p>", "<p>Rot<br />\n42<br />Blau</p>\n", ["Rot", "Blau"]),
        ("Pure silk. Hand wash.", "Reine Seide. Nur Handwäsche.", ["Reine Seide.", "Nur Handwäsche."]),
        ("Pure silk. Hand wash.", "絹です。手洗い。", ["絹です。", "手洗い。"]),
        ("Pure silk. Hand wash.", "Reine Seide, Handwäsche.", ["Reine Seide, Handwäsche.", ""]),
        ("Pure silk, hand wash.", "Reine Seide. Nur Handwäsche.", ["Reine Seide. Nur Handwäsche."]),
        ("Takes 2 cups. Has 3 lids.", "Hat 3 Deckel. Fasst 2 Tassen.", ["Hat 3 Deckel. Fasst 2 Tassen.", ""]),
        ("<b>Red</b> or <i>blue</i>", "<i>Blau</i> oder <b>rot</b>", ["<2>Blau</2> oder <1>rot</1>"]),
        ("{a} and {b}", "{b} &amp; auch {a}", ["<2/> & auch <1/>"]),
        ("<b>Pure</b> silk. Hand wash.", "Seide, <b>rein</b>, Handwäsche.", ["Seide, <1>rein</1>, Handwäsche.", ""]),
        ("Pure silk. <b>Hand</b> wash.", "Seide, <b>Hand</b>wäsche.", [None, None]),
        ('See <a href="/a">this</a>', 'Siehe <a href="/b">das</a>', [None]),
        ("<p>Very <b>red</b></p><p>Blue</p>", "<p>Sehr rot</p><p>Blau</p>", [None, "Blau"]),
        ("<p>Red</p><p>Blue</p>", "<p>Rot, blau</p>", [None, None]),
        ("Red\nBlue", "Rot\nBlau\nGrün", [None, None]),
        ("<p>Red</p><p>42</p>", "<p>42</p><p>Rot</p>", [None]),
        ('<a title="Fit">See</a> it', '<a title="Sitz">Sieh</a> es', ["<1>Sieh</1> es", "Sitz"]),
        ('<img alt="Red" title="Cap">', '<img alt="Rot" title="Hut">', ["Rot", "Hut"]),
        ('<img alt="Red"><img alt="Blue">', '<img alt="Rot"><img alt="42">', [None, None]),
    ],
)
def test_align(source, translation, expected):
    document = parse(source, True, "en")
    outputs = align(document, translation, "de")
    assert outputs == expected
