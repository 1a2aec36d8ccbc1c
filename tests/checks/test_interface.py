import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog_pipeline.checks import CHECKS, check_pair, check_structure, format_numbers
from catalog_pipeline.checks.language import seeming_language
from catalog_pipeline.errors import ConfigError

WORDS = "12 000 1,299 1.5 分の ล้าน kg in pm March two million AB- <1> </1> <2/> <b> </b> &amp; {a} %s a@b.com www.a.de"
PIECES = [*WORDS.split(), *"0125½²٣５.,'-−/:x×%$€±<>()\"={}[]&;万折三İßmvร이\n\x1f\u200f", *" " * 12]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
LOCALES = st.sampled_from(["en", "de", "fr", "de-CH", "ar", "zh", "ko", "th", "sw"])
NO_LANGUAGE = {"language"}


def ids(violations):
    return [violation.check for violation in violations]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(TEXTS, TEXTS, LOCALES, LOCALES)
def test_any_pair_gets_known_violations(source, target, source_locale, locale):
    assert set(ids(check_pair(source, target, source_locale, locale) + check_structure(source, target))) <= set(CHECKS)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(TEXTS, LOCALES, LOCALES)
def test_a_copy_passes_before_and_after_formatting(text, source_locale, locale):
    assert check_pair(text, text, source_locale, locale, disabled=NO_LANGUAGE) == []
    published = format_numbers(text, text, source_locale, locale)
    assert check_pair(text, published, source_locale, locale, disabled=NO_LANGUAGE) == []
    assert format_numbers(text, published, source_locale, locale) == published


def test_both_swaps_are_named():
    found = check_pair("Save $15 on the 12 in pan", "15 € sparen bei der Pfanne mit 12 cm", "en", "de")
    assert {(entry.check, entry.source_text, entry.target_text) for entry in found} == {
        ("currency", "$15", "15 €"),
        ("unit", "12 in", "12 cm"),
    }
    assert all(entry.source_text in entry.message and entry.target_text in entry.message for entry in found)


@pytest.mark.parametrize(
    ("term", "rendering", "target", "ok"),
    [
        ("hoodie", "Kapuzenpullover", "Grauer Hoodie", False),
        ("hoodie", "Kapuzenpullover", "Graue Kapuzenjacke", False),
        ("hoodie", "Kapuzenpullover", "Farbe des Kapuzenpullovers", True),
        ("jacket", "Jacke", "Warme Winterjacken", True),
        ("jacket", "Jacke", "Warmes Jacket", False),
        ("apple", "Apfel", "Grüne Äpfel", True),
        ("backpack", "sac à dos", "Deux sacs à dos", True),
        ("backpack", "sac à dos", "Un sac de voyage", False),
        ("hoodie", "толстовка", "Карманы толстовки", True),
        ("jacket", "takki", "Takin taskut", True),
        ("lock", "замок", "Два замка", True),
        ("bag", "حقيبة", "الحقيبتان", True),
        ("hoodie", "パーカー", "グレーのパーカーです", True),
        ("hoodie", "パーカー", "グレーのフーディー", False),
        ("Gore-Tex", "Gore-Tex", "GORE-TEX-Membran", True),
        ("Gore-Tex", "Gore-Tex", "Мембрана Гор-Текс", False),
        ("Air Max", "Air Max", "<1>Air</1> Max", True),
        ("R&D", "R&D", "Aus der R&amp;D-Abteilung", True),
        ("size 2", "Größe 2", "Größe 3", False),
    ],
)
def test_glossary(term, rendering, target, ok):
    found = check_pair(term, target, "en", "de", terms=[(term, rendering)], disabled=CHECKS.keys() - {"glossary"})
    assert [entry.source_text for entry in found] == ([] if ok else [term])


def test_length_limit():
    assert check_pair("Bag", "Tasche", "en", "de", max_length=6) == []
    assert ids(check_pair("Bag", "Tasche", "en", "de", max_length=5)) == ["length"]
    assert ids(check_structure("Tasche", "Tasche", max_length=5)) == ["length"]


def test_a_disabled_check_leaves_the_others_on():
    assert ids(check_pair("<b>5 kg</b>", "5 lb", "en", "de", disabled={"markup"})) == ["unit"]
    assert ids(check_pair("5 kg", "", "en", "de", disabled={"empty"})) == ["number"]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("<p>One<p><b>Two</i> 5 kg", "<p>Eins<p><b>Zwei</i> 6 lb", []),
        ("<p>{a} and {b}</p>", "<p>{b} und {a}</p>", []),
        ("<ul><li>A</li></ul>", "<ul>A</ul>", ["markup", "markup"]),
        ("<p>{name}</p>", "<p>{Name}</p>", ["placeholder"]),
        ("[tab]Care[/tab]", "[/tab]Pflege[tab]", ["placeholder"]),
        ("Scarf", "=1+1", ["formula"]),
    ],
)
def test_structure(source, target, expected):
    assert ids(check_structure(source, target)) == expected


def test_a_long_list_of_faults_is_cut_short():
    source, target = (" and ".join(map(str, range(start, start + 500))) for start in (1000, 3000))
    assert ids(check_pair(source, target, "en", "de", disabled=NO_LANGUAGE)) == ["number"] * 20


def test_an_unknown_locale_is_named():
    with pytest.raises(ConfigError, match="'german' is not a known locale"):
        check_pair("Bag", "Bag", "en", "german")


def test_seeming_language():
    assert seeming_language("Diese Jacke hält Sie an den längsten Wintertagen warm.") == "de"
    assert seeming_language("Burton Custom X") is None


def test_importing_loads_no_locale_data_or_model():
    script = "import sys, catalog_pipeline.checks; print({'babel', 'numpy', 'unicode_rbnf', 'lxml'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
