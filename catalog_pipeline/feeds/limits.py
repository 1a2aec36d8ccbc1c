"""Sizes past which a feed is refused."""

FILE_BYTES = 4 * 2**30
"""Of the file, and of what it unpacks to."""

UNPACK_RATIO = 500
UNPACK_ALLOWANCE = 64 * 2**20
"""A packed file may unpack to this many bytes, or to UNPACK_RATIO times its own size if that is more."""

CELL_CHARACTERS = 8_000_000
RECORD_CHARACTERS = 32_000_000
"""Of a line, a JSON product or an XML item."""

RECORD_VALUES = 200_000
"""Elements of one XML item or workbook row."""

EXCEL_CELL_CHARACTERS = 32_767
COLUMNS = 16_384
NESTING = 64
OPTION_VALUES = 3_000
"""Of one product. They are kept distinct together, wherever its rows lie."""


def unpacked_bytes(packed: int) -> int:
    return min(FILE_BYTES, max(UNPACK_ALLOWANCE, packed * UNPACK_RATIO))
