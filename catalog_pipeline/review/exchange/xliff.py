"""Review files as XLIFF 1.2, with a `file` element for each pair of locales."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from translate.storage.base import ParseError
from translate.storage.xliff import xlifffile

from catalog_pipeline.errors import ReviewError
from catalog_pipeline.review.exchange.rows import Row

_EMPTY = b"""<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="NoName" source-language="en" datatype="plaintext"><body/></file></xliff>"""
_NOTES = ("product", "title", "field", "problem")
_SIGNED = ("signed-off", "final")
_LARGEST = 512 * 2**20
_Document: Any = xlifffile


def write(file: BinaryIO, rows: Iterable[Row]) -> None:
    document = _Document.parsestring(_EMPTY)
    for row in rows:
        unit = document.addsourceunit(row.source, f"{row.source_locale} to {row.locale}", createifmissing=True)
        document.body.getparent().attrib.update({"source-language": row.source_locale, "target-language": row.locale})
        unit.setid(row.reference)
        unit.target = row.translation
        unit.markapproved(False)
        unit.get_target_dom().set("state", "needs-review-translation" if row.translation else "needs-translation")
        for name in _NOTES:
            unit.addnote(getattr(row, name), origin=name)
    document.serialize(file)


def read(path: Path) -> Iterator[Row]:
    if path.stat().st_size > _LARGEST:
        raise ReviewError(f"{path.name} is larger than the limit of {_LARGEST >> 20} MB. Export one locale at a time.")
    try:
        document = _Document.parsestring(path.read_bytes())
    except (SyntaxError, ParseError, ValueError, AssertionError, StopIteration) as error:
        raise ReviewError(f"{path.name} is not a whole XLIFF 1.2 file. Save it again as one. {error}") from None
    if (declared := document.document.docinfo.internalDTD) is not None and declared.entities():
        raise ReviewError(f"{path.name} declares XML entities, which are not read. Save it without a DOCTYPE.")
    for number, unit in enumerate(document.units, 1):
        target = unit.get_target_dom()
        signed = unit.isapproved() or (target is not None and target.get("state") in _SIGNED)
        yield Row(
            product=unit.getnotes("product"),
            field=unit.getnotes("field"),
            source=unit.source or "",
            translation=unit.target or "",
            decision="approve" if signed else "",
            reference=unit.xmlelement.get("id", ""),
            number=number,
        )
