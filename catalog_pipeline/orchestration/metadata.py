"""Tables for the UI."""

from collections.abc import Mapping, Sequence
from typing import Any

import dagster as dg

MOST_ROWS = 200
_LONGEST_CELL = 1000
_TYPES = {"i": "int", "f": "float", "b": "bool"}


def table(rows: Sequence[Mapping[str, Any]]) -> dg.MetadataValue[Any]:
    """As records and not as Markdown, so that a product's name is never rendered as a link or an image."""
    if not rows:
        return dg.MetadataValue.text("none")
    import pandas as pd

    frame = pd.DataFrame(list(rows[:MOST_ROWS]))
    types = {str(name): _TYPES.get(dtype.kind, "string") for name, dtype in frame.dtypes.items()}
    for name in (name for name, kind in types.items() if kind == "string"):
        frame[name] = frame[name].astype(str).str.slice(0, _LONGEST_CELL)
    records = [dg.TableRecord(dict(zip(types, row, strict=True))) for row in frame.itertuples(index=False)]
    return dg.MetadataValue.table(records, dg.TableSchema.from_name_type_dict(types))


def share(part: int, whole: int) -> float:
    return round(part / whole, 4) if whole else 0.0


def dollars(cost: float | None) -> float | str:
    return "unknown" if cost is None else round(float(cost), 6)
