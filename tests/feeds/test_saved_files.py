"""Tables as people and spreadsheets save them."""

import pytest

from catalog_pipeline.feeds import is_feed_name
from tests.feeds.helpers import SAMPLES, as_csv, as_workbook, fields_of, rows_of, texts_of, written

DELIMITERS = {"akeneo.csv": ";", "google.tsv": "\t"}
TABLES = {name: rows_of(content, DELIMITERS.get(name, ",")) for name, content in SAMPLES.items() if name.endswith("sv")}


def spaced(rows):
    return "".join(", ".join('"' + cell.replace('"', '""') + '"' for cell in row) + "\n" for row in rows)


SAVED = {
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "pipes": lambda rows: as_csv(rows, delimiter="|"),
    "all quoted": lambda rows: as_csv(rows, quoting=1),
    "carriage returns": lambda rows: as_csv(rows, lineterminator="\r"),
    "no last line end": lambda rows: as_csv(rows).rstrip(),
    "sep line": lambda rows: b"sep=;\r\n" + as_csv(rows, delimiter=";"),
    "space after separator": spaced,
    "title above": lambda rows: as_csv([["Spring, 2024"], ["Exported", "today"], [], *rows]),
    "empty rows": lambda rows: as_csv([rows[0], [], rows[1], [""] * 30, *rows[2:], ["  "]]),
    "header in capitals": lambda rows: as_csv([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "header repeated": lambda rows: as_csv([*rows, rows[0]]),
    "totals": lambda rows: as_csv([*rows, ["Total", "", "27.90"]]),
    "columns reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "short rows": lambda rows: b"\n".join(as_csv([row]).rstrip(b",\r\n") for row in rows),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("way", [*SAVED, "workbook"])
def test_gives_the_clean_result(feed_of, name, way):
    def result(content, name):
        feed = feed_of(content, name)
        output = feed_of(written(feed, lambda source: f'Ü, "{source}";'), name, locale="de")
        return feed.format, sorted(texts_of(feed)), sorted(texts_of(output))

    rows = TABLES[name]
    saved = (as_workbook([["Spring"], [], *rows]), "a.xlsx") if way == "workbook" else (SAVED[way](rows), name)
    assert result(*saved) == result(SAMPLES[name], name)


def test_a_tab_separated_title_may_begin_with_a_quoted_word(feed_of):
    feed = feed_of('sku\ttitle\tdescription\n1\t"Retro" lamp\tA 12" shade\n2\t"Two\nlines"\tPlain\n', "a.tsv")
    assert texts_of(feed) == [("1", '"Retro" lamp'), ("1", 'A 12" shade'), ("2", "Two\nlines"), ("2", "Plain")]
    assert written(feed) == b'sku\ttitle\tdescription\n1\t"""RETRO"" LAMP"\tA 12" SHADE\n2\t"TWO\nLINES"\tPLAIN\n'


@pytest.mark.parametrize("name", ["supplier.csv", "magento.csv", "akeneo.csv", "shopify_translations.csv"])
def test_a_translation_never_becomes_a_formula(feed_of, name):
    output = written(feed_of(SAMPLES[name], name), lambda source: "=1+1")
    assert {cell for row in rows_of(output, DELIMITERS.get(name, ",")) for cell in row if "=" in cell} == {" =1+1"}


def test_rows_are_numbered_as_a_spreadsheet_shows_them(feed_of):
    feed = feed_of('Price list\n\nsku,name\n1,"Two\nlines"\n\n2,Mug\n')
    assert [record.row for record in feed.records() if record.fields] == [4, 6]
    assert len(fields_of(feed)) == 2


@pytest.mark.parametrize(
    "name", [".~lock.a.csv#", "~$a.xlsx", "a.csv.crdownload", "a.csv.PART", "a.csv~", ".DS_Store", ".a.csv.Xy12zQ"]
)
def test_lock_files_and_half_copied_files_are_no_feeds(name):
    assert not is_feed_name(name)


def test_a_quote_that_php_left_single_after_a_backslash_stays_so(feed_of):
    content = 'sku,name,layout\n1,"A 5\\" ""tin"" mug","{\n\\"a\\",\\"b\\""\n2,"Path\\",x\n'
    feed = feed_of(content)
    assert texts_of(feed) == [("1", 'A 5\\" "tin" mug'), ("2", "Path\\")]
    assert written(feed, str) == content.encode()
    assert written(feed_of('sku,store_view_code,name\n1,,"A 5\\" mug"\n')).endswith(b'1,de,"A 5\\" MUG"\n')
