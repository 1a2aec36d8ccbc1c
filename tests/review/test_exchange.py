"""The queue goes out as a file and comes back."""

import csv

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from catalog_pipeline.review.exchange.tables import guard, unguard
from tests.review.desk import BODY, COAT, COAT_IN_GERMAN, MUG

XLIFF = {"x": "urn:oasis:names:tc:xliff:document:1.2"}
AWKWARD = [
    "=SUM(A1) total",
    "+ bonus gift",
    "- first line\r\n- second line",
    "@home range",
    "'=quoted sum",
    ' Two  spaces, "quotes"; and\ta tab ',
    "Code _x000D_ name",
    "Vertical\x0btab & <b>bold</b> 🧥",
]


def fill_in(path, changes):
    """Set (translation, decision) for each source text, as the file type's own tools would; None leaves a value."""
    if path.suffix == ".xliff":
        tree = etree.parse(path)
        for unit in tree.iterfind(".//x:trans-unit", XLIFF):
            text, decision = changes(unit.findtext("x:source", namespaces=XLIFF))
            target = unit.find("x:target", XLIFF)
            target.text = text or target.text
            target.set("state", "final" if decision else "translated")
        return tree.write(path, encoding="utf-16")
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        for row in book.active.iter_rows(min_row=2):
            assert "f" not in {cell.data_type for cell in row}
            for cell, value in zip(row[7:9], changes(row[6].value), strict=True):
                cell.value = value or cell.value
        return book.save(path)
    with path.open(newline="", encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    for row in rows:
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)
        row[7:9] = [new or old for new, old in zip(changes(row[6]), row[7:9], strict=True)]
    with path.open("w", newline="", encoding="utf-8") as file:
        return csv.writer(file).writerows([header, *rows])


def edited(rows, changes):
    return [row | changes.get(row["source"], {}) for row in rows]


@pytest.fixture(params=["queue.csv", "queue.xlsx", "queue.xliff"])
def name(request):
    return request.param


def test_only_edited_or_marked_rows_are_approved_and_only_once(shop, desk, careless, name):
    shop.configure(locales=["de", "de-AT"])
    desk.stock(COAT, MUG)
    shop.cli("review", "export", name, "--all")
    assert "Saved 0 decisions" in shop.cli("review", "import", name).stdout
    changes = {COAT["body"]: (COAT_IN_GERMAN, None), "Stone mug": (None, "approve")}
    fill_in(shop.path / name, lambda source: changes.get(source, (None, None)))
    assert "has not been imported" in shop.cli("review", "export", name, expect=2).stderr
    assert "Saved 4 decisions" in shop.cli("review", "import", name).stdout
    assert desk.cell("coat", BODY) == desk.cell("coat", BODY, "de-AT") == COAT_IN_GERMAN
    assert desk.counts() == {"approved": 2, "needs_review": 1, "translated": 4}

    desk.do("undo", "mug", "Title")
    desk.do("keep", "coat", BODY)
    published = shop.files()
    assert "Saved 0 decisions; 4 were saved before" in shop.cli("review", "import", name).stdout
    assert shop.files() == published
    shop.cli("review", "export", name)


def test_awkward_text_is_inert_and_comes_back_unchanged(shop, desk, name):
    desk.stock(*({"handle": f"-{at}", "body": text} for at, text in enumerate(AWKWARD)))
    published = shop.files()
    shop.cli("review", "export", name, "--all")
    assert "Saved 0 decisions" in shop.cli("review", "import", name).stdout
    fill_in(shop.path / name, lambda _: (None, "x"))
    shop.cli("review", "import", name)
    assert (desk.counts(), shop.files()) == ({"approved": len(AWKWARD)}, published)


@settings(derandomize=True)
@given(st.text("'=+-@ \t\r1/a", max_size=6))
def test_guarding_is_undone_exactly(text):
    assert unguard(guard(text)) == text
    assert not guard(text).lstrip().startswith(tuple("=+-@"))


def test_one_bad_row_stops_all_and_each_is_named(shop, desk):
    desk.stock(COAT)
    changes = {
        "Wool coat": {"translation": "Wollmantel"},
        COAT["body"]: {"translation": COAT_IN_GERMAN.replace("2 kg", "5 kg")},
        "Color": {"decision": "maybe"},
        "Navy": {"translation": "Marine", "source": "Blue"},
        "Blue": {"translation": "Blau", "reference": "1.2E+15"},
    }
    rows = edited(desk.export("--all"), changes)
    desk.save([*rows, next(row for row in rows if row["field"] == "Title") | {"translation": "Jacke"}])
    lines = shop.cli("review", "import", "queue.csv", expect=2).stderr.splitlines()[1:]
    causes = {BODY: "5 kg", "Option1 Name": "'maybe'", "Option1 Value": "source is not"}
    expected = [
        (number, "reference" if row["translation"] == "Blau" else causes[row["field"]])
        for number, row in enumerate(rows, 2)
        if row["field"] != "Title"
    ]
    for line, (number, cause) in zip(lines, [*expected, (7, "same field")], strict=True):
        assert line.startswith(f"queue.csv, row {number}: ")
        assert cause in line
    assert desk.counts() == {"translated": 5}


@pytest.mark.parametrize(("cell", "cause"), [("#NAME?", "formula"), ("#¿NOMBRE?", "formula"), ("Wollm?tze", "UTF-8")])
def test_a_spreadsheets_damage_is_no_edit(shop, desk, cell, cause):
    desk.stock({"handle": "cap", "title": "Wool cap"})
    desk.save(edited(desk.export("--all"), {"Wool cap": {"translation": cell}}))
    assert cause in shop.cli("review", "import", "queue.csv", expect=2).stderr


def test_a_file_made_for_one_locale_is_not_taken_for_another(shop, desk):
    desk.stock({"handle": "cap", "title": "Wool cap"})
    [row] = desk.export("--all")
    desk.save([row | {"locale": "fr", "translation": "Bonnet en laine"}])
    assert "exported for de" in shop.cli("review", "import", "queue.csv", expect=2).stderr


def test_rows_are_not_applied_over_a_new_source_or_a_later_decision(shop, desk):
    cap = {"handle": "cap", "title": "Wool cap"}
    desk.stock(COAT, MUG, cap, cap | {"handle": "gone"})
    titles = {"Wool coat": "Wollmantel", "Stone mug": "Steinbecher", "Wool cap": "Wollmütze"}
    desk.save(edited(desk.export("--all"), {source: {"translation": text} for source, text in titles.items()}))
    desk.stock(COAT | {"title": "Long coat"}, MUG, cap)
    desk.set("mug", "Title", "Tasse", "--who", "bo")
    told = shop.cli("review", "import", "queue.csv").stderr
    assert all(cause in told for cause in ("source text has changed", "bo has decided", "no longer in any feed"))
    assert [desk.cell(name, "Title") for name in ("mug", "cap")] == ["Tasse", "Wollmütze"]
    for _ in range(2):
        shop.cli("review", "import", "queue.csv", "--overwrite")
    assert desk.cell("mug", "Title") == "Steinbecher"
    assert desk.counts()["approved"] == 2


def test_keep_reject_and_skip_are_marks_too(shop, desk, model):
    desk.stock(COAT)
    changes = {
        "Navy": {"decision": " Keep "},
        "Wool coat": {"decision": "REJECT", "note": "An overcoat"},
        "Blue": {"decision": "skip", "translation": "Blau?"},
    }
    desk.save(edited(desk.export("--all"), changes))
    for saved in (2, 0):
        assert f"Saved {saved} decision" in shop.cli("review", "import", "queue.csv").stdout
    assert desk.counts() == {"approved": 1, "missing": 1, "translated": 3}


def test_values_of_one_option_may_swap_but_not_collide_within_a_file(shop, desk):
    shop.write_products([COAT])
    desk.set("coat", "Option1 Value", "Blau", "--source", "Navy")
    rows = desk.export("--all")
    desk.save(edited(rows, {"Navy": {"translation": "Marine"}, "Blue": {"translation": "Marine"}}))
    assert "Word them differently" in shop.cli("review", "import", "queue.csv", expect=2).stderr
    desk.save(edited(rows, {"Navy": {"translation": "Marine"}, "Blue": {"translation": "Blau"}}))
    shop.cli("review", "import", "queue.csv")
    assert [row["Option1 Value"] for row in shop.output("de")] == ["Marine", "Blau"]


def test_a_file_as_a_spreadsheet_user_leaves_it(shop, desk):
    desk.stock({"handle": "007", "title": "Wool cap", "body": "<p>Warm.</p>\n<p>Soft.</p>"})
    rows = edited(desk.export("--all"), {"Wool cap": {"translation": "Wollmütze ", "product": "7"}})
    rows = [{f" {name.title()}": row[name].replace("\n", "\r\n") for name in reversed(row)} for row in reversed(rows)]
    desk.save([dict.fromkeys(rows[0], ""), *rows], encoding="cp1252", delimiter=";")
    path = shop.path / "queue.csv"
    path.write_bytes(b"For the agency\r\n\r\n" + path.read_bytes() + b";2 rows\r\n")
    assert "--encoding cp1252" in shop.cli("review", "import", path, expect=2).stderr
    shop.cli("review", "import", path, "--encoding", "cp1252")
    assert (desk.cell("007", "Title"), desk.counts()) == ("Wollmütze", {"approved": 1, "translated": 1})


def test_a_file_outlives_the_name_of_its_feed(shop, desk):
    desk.stock(COAT)
    desk.save(edited(desk.export("--all"), {"Wool coat": {"translation": "Wollmantel"}}))
    (shop.path / "feeds/products.csv").rename(shop.path / "feeds/tuesday.csv")
    shop.cli("run")
    shop.cli("review", "import", "queue.csv")
    assert shop.output("de", "tuesday.csv")[0]["Title"] == "Wollmantel"


def test_a_text_too_long_for_a_cell_is_left_to_xliff(shop, desk):
    desk.stock({"handle": "book", "title": "Long book", "body": "<p>Many warm words.</p>" * 1500})
    assert "Left out Body (HTML) of book" in shop.cli("review", "export", "queue.xlsx", "--all").stderr
    assert "Wrote 2 fields" in shop.cli("review", "export", "queue.xlf", "--all").stdout


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Handle,Title\ncoat,Mantel\n", "column named 'reference'"),
        ("a.csv", "", "empty"),
        ("a.xlsx", "text", "not a whole XLSX"),
        ("a.xliff", "<xliff", "not a whole XLIFF"),
        ("a.xliff", "<html/>", "not a whole XLIFF"),
        ("a.xliff", '<xliff version="2.0"/>', "XLIFF 1.2"),
        ("a.xliff", '<!DOCTYPE xliff [<!ENTITY a "b">]><xliff><file><body/></file></xliff>', "entities"),
        ("a.pdf", "text", "ends in"),
    ],
)
def test_another_kind_of_file_is_refused(shop, name, content, cause):
    (shop.path / name).write_text(content)
    assert cause in shop.cli("review", "import", name, expect=2).stderr


def test_an_export_replaces_no_other_file(shop, desk):
    glossary = shop.write_glossary([("coat", "de", "Mantel")])
    shop.cli("review", "export", glossary, expect=2)
    assert "Mantel" in glossary.read_text()
    assert "read as a feed" in shop.cli("review", "export", "feeds/queue.csv", expect=2).stderr
