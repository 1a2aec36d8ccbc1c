"""An XLSX package: its sheets, their cells as text, and writing a copy with one sheet replaced."""

import errno
import posixpath
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import BinaryIO, NamedTuple

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import limits
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.xml_items import Element, Item, ItemScanner, escape

_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")
_CALCULATION_ORDER = re.compile(rb"<[^<>]*calcChain\.xml[^<>]*/>")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeDecodeError)
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_RELATION = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_RELATIONS}/{{}}" Target="{{}}"/></Relationships>'
)
_NEW_SHEET = "xl/worksheets/sheet1.xml"
_NEW_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/{_NEW_SHEET}" ContentType="{_TYPE}.worksheet+xml"/></Types>',
    "_rels/.rels": _RELATION.format("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
    '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": _RELATION.format("worksheet", "worksheets/sheet1.xml"),
}


class Sheet(NamedTuple):
    name: str
    part: str
    visible: bool


class Workbook:
    def __init__(self, source: Source) -> None:
        self.source = source
        with self._package() as package:
            source.check_unpacked(sum(part.file_size for part in package.infolist()))
        book = next((part for kind, part in self._relations("").values() if kind == "officeDocument"), "")
        relations = self._relations(book)
        self.sheets = [
            Sheet(sheet.get("name", ""), relations[value][1], sheet.get("state", "visible") == "visible")
            for sheet in (element.attributes for element in self._elements(book, "sheet"))
            for name, value in sheet.items()
            if " id " in name and relations.get(value, ("",))[0] == "worksheet"
        ]
        self._strings = [
            _string(element)
            for kind, part in relations.values()
            if kind == "sharedStrings"
            for element in self._elements(part, "si")
        ]

    def _damaged(self) -> FeedError:
        return self.source.error("this is not a whole XLSX workbook. Save it again as .xlsx, without a password.")

    @contextmanager
    def _package(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.source.path) as package:
                yield package
        except _DAMAGE:
            raise self._damaged() from None
        except OSError as error:  # With bytes missing, an entry seems to lie before the start of the file.
            if error.errno != errno.EINVAL:
                raise
            raise self._damaged() from None

    @contextmanager
    def scan(self, part: str, name: str) -> Iterator[ItemScanner]:
        with self._package() as package:
            if part not in package.namelist():
                raise self._damaged()
            with package.open(part) as file:
                yield ItemScanner(self.source, file.read, [name], part)

    def _elements(self, part: str, name: str) -> Iterator[Element]:
        with self.scan(part, name) as items:
            yield from (item.element for item in items)

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that this one refers to."""
        folder, name = posixpath.split(part)
        elements = self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        return {
            relation.get("Id", ""): (
                posixpath.basename(relation.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/"),
            )
            for relation in (element.attributes for element in elements)
        }

    def texts(self, row: Item, width: int = limits.COLUMNS) -> list[str]:
        try:
            texts = {column: self._text(cell) for column, cell in cells_of(row).items() if column < width}
        except (ValueError, IndexError):
            raise self._damaged() from None
        width = max((column + 1 for column, text in texts.items() if text), default=0)
        return [texts.get(column, "") for column in range(width)]

    def _text(self, cell: Element) -> str:
        kind = cell.attributes.get("t", "n")
        if kind == "inlineStr":
            return _string(inline) if (inline := cell.find("is")) else ""
        value = stored.text if (stored := cell.find("v")) else ""
        if not value or kind == "e":
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind == "n" and not value.isdigit():
            return f"{float(value):.15g}"  # As Excel shows it, so that an id reads the same however it was stored.
        return _unescape(value)

    @contextmanager
    def copy(self, output: BinaryIO, sheet: Sheet) -> Iterator[Callable[[bytes], object]]:
        """Writes every other part as it is, and then the sheet.

        The order of calculation may name a formula that became text. It is left out, and Excel rebuilds it.
        """
        with zipfile.ZipFile(output, "w") as copy:
            with self._package() as package:
                sizes = {part.filename: part.file_size for part in package.infolist()}
                for name, size in sizes.items():
                    if name.endswith(("[Content_Types].xml", "workbook.xml.rels")):
                        copy.writestr(_entry(name), _CALCULATION_ORDER.sub(b"", package.read(name)))
                    elif name != sheet.part and not name.endswith("calcChain.xml"):
                        with package.open(name) as original, copy.open(_entry(name, size), "w") as part:
                            shutil.copyfileobj(original, part)
            with copy.open(_entry(sheet.part, 4 * sum(sizes.values())), "w") as part:
                yield part.write


@contextmanager
def new_workbook(output: BinaryIO) -> Iterator[Callable[[list[str]], None]]:
    """Writes one sheet of text, row by row."""
    number = 0

    def write(texts: list[str]) -> None:
        nonlocal number
        number += 1
        cells = (text_cell(text, {"r": f"{_letters(at)}{number}"}) for at, text in enumerate(texts) if text)
        sheet.write(f'<row r="{number}">{"".join(cells)}</row>'.encode())

    with zipfile.ZipFile(output, "w") as package:
        for name, content in _NEW_PARTS.items():
            package.writestr(_entry(name), content)
        with package.open(_entry(_NEW_SHEET), "w") as sheet:
            sheet.write(f'<worksheet xmlns="{_MAIN}"><sheetData>'.encode())
            yield write
            sheet.write(b"</sheetData></worksheet>")


def _entry(name: str, expected_size: int = 0) -> zipfile.ZipInfo:
    """An entry without a date, so that the same content gives the same bytes."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type, entry.file_size = zipfile.ZIP_DEFLATED, expected_size
    return entry


def text_cell(text: str, attributes: dict[str, str], prefix: str = "") -> str:
    """A cell with this place and style whose content is text, whatever it looks like."""
    kept = "".join(f' {name}="{value}"' for name in "rs" if (value := attributes.get(name, "")).isalnum())
    text = escape(_ESCAPE.sub(r"_x005F\g<0>", text))
    content = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    return f'<{prefix}c{kept} t="inlineStr">{content}</{prefix}c>'


def cells_of(row: Item) -> dict[int, Element]:
    cells, column = {}, -1
    for cell in row.element.children:
        if cell.name == "c":
            place = cell.attributes.get("r")
            column = _column(place.rstrip("0123456789")) if place else column + 1
            cells[column] = cell
    return cells


@lru_cache(maxsize=limits.COLUMNS)
def _column(letters: str) -> int:
    """
    >>> _column("A"), _column("AB"), _letters(27)
    (0, 27, 'AB')
    """
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _string(element: Element) -> str:
    """The text of all runs, without the phonetic guide."""
    parts = (child.find("t") if child.name == "r" else child for child in element.children)
    return _unescape("".join(part.text for part in parts if part and part.name == "t"))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
