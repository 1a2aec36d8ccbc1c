"""Samples, and reading and writing them without the rest of the pipeline."""

import csv
import io
from pathlib import Path

import openpyxl

SAMPLES = {path.name: path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())}


def rows_of(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def dicts_of(content, delimiter=","):
    header, *rows = rows_of(content, delimiter)
    return [dict(zip(header, row, strict=True)) for row in rows]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def as_workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def load_workbook(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def fields_of(feed):
    return [field for record in feed.records() for field in record.fields]


def texts_of(feed):
    return list(dict.fromkeys((field.product, field.source) for field in fields_of(feed)))


def written(feed, translate=str.upper, locale="de"):
    """The file in one locale. `translate` is a function of the source, or a dict in which a gap is untranslated."""
    translate = translate.get if isinstance(translate, dict) else translate
    output = io.BytesIO()
    with feed.writer(locale, output) as writer:
        for record in feed.records():
            writer.write(record, [translate(field.source) for field in record.fields])
    return output.getvalue()
