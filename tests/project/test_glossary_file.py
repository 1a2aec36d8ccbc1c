"""glossary.csv as people save it."""

import pytest

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.project.glossary import Entry, read_glossary


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        (tmp_path / "glossary.csv").write_bytes(text.encode(saved_as))
        return read_glossary(tmp_path / "glossary.csv", **options).entries

    return read


@pytest.mark.parametrize(
    "text",
    [
        "term,locale,translation\ncap,de-AT,Mütze\nMint,,\n",
        "\ufeffTerm;Locale;Translation\r\n\r\n cap ;de_at;Mütze\r\n;;\r\nMint\r\n",
        "Our glossary\n\nTRANSLATION\tTERM\tLanguage\tNotes\nMütze\tcap\tDE-at\tsee\n\tMint\t*\t\n",
        'sep=;\nterm;locale;translation;\n"cap";de-AT;"Mütze";\nMint;;;\ncap;de-AT;Mütze;\n',
        'term, locale, translation\ncap, de-AT, "Mütze"\nMint, , \n',
    ],
)
def test_spellings_of_one_file(read, text):
    assert read(text) == (Entry("cap", "de-AT", "Mütze"), Entry("Mint"))


def test_kind_and_brand(read):
    assert read("term,kind,brand\nMint,SEO Title,Burton\nMint,Attribute: Color,\n") == (
        Entry("Mint", kind="seo_title", brand="Burton"),
        Entry("Mint", kind="attribute:color"),
    )


@pytest.mark.parametrize("text", ["", "\ufeff\n", "term,locale,translation\n"])
def test_empty(read, text):
    assert read(text) == ()


def test_missing(tmp_path):
    assert read_glossary(tmp_path / "glossary.csv").entries == ()


def test_another_encoding(read):
    text = "term,translation\ncap,Mütze\n"
    assert read(text, "cp1252", encoding="cp1252") == (Entry("cap", "", "Mütze"),)
    with pytest.raises(ConfigError, match=r"glossary\.csv: .*xfctze.* Save it as CSV UTF-8"):
        read(text, "cp1252")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cap,de,Mütze\n", "no `term` column"),
        ("term,locale,translaton\ncap,de,Mütze\n", "Did you mean 'translation'"),
        ("term,de,fr\ncap,Mütze,bonnet\n", "'de' is unknown.* a row of its own"),
        ("term,translation,target\ncap,a,b\n", "two columns hold the translation"),
        ("term,translation,\ncap,Hut,Mütze\n", "row 2: a filled cell has no column name"),
        ("term,locale,translation\ncap,de,Mütze,Hut\n", "row 2: this row has more filled cells"),
        ("term,locale,translation\n\n,de,Mütze\n", "row 3: the term is empty"),
        ("term,locale,translation\ncap,German,Mütze\n", "row 2: 'German' is not a locale"),
        ("term,locale\ncap,de\n", "no `translation` column"),
        ("term,translation\ncap,M\x1btze\n", "row 2: .* control character"),
        ("term,kind\ncap,titel\n", "row 2: .* Did you mean 'title'"),
        ("term,translation\ncap,<1>\n", "row 2: <1> would be read as a marker"),
        (f"term\n{'a' * 201}\n", "row 2: .* limit of 200"),
        ('term,translation\ncap,"Mütze\n', "row 2: a quoted cell is not closed"),
        ("term,locale,translation\ncap,de,Mütze\nCap,DE,Hut\n", "row 3: 'Cap' becomes 'Hut' here but 'Mütze' in row 2"),
        ("term,locale,translation\ncap,de,\ncap,de,Hut\n", "row 3: .* in row 2"),
    ],
)
def test_bad_files(read, text, message):
    with pytest.raises(ConfigError, match=rf"glossary\.csv.*{message}"):
        read(text)
