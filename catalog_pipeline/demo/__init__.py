"""The sample shop: a project that the local model translates, and its next upload."""

import csv
import itertools
import shutil
from decimal import Decimal
from pathlib import Path

from catalog_pipeline.project import create_project

FEED = "products.csv"
_BUNDLED = Path(__file__).parent
_FOLDER = "catalog-demo"


def create_demo(parent: Path) -> Path:
    """Always a new folder, since someone may have gone on working in an earlier one."""
    parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        root = parent / (_FOLDER if number == 1 else f"{_FOLDER}-{number}")
        try:
            root.mkdir()
            break
        except FileExistsError:
            continue
    create_project(root)
    shutil.copyfile(_BUNDLED / "catalog.toml", root / "catalog.toml")
    shutil.copyfile(_BUNDLED / FEED, root / "feeds" / FEED)
    return root


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def upload_again(root: Path) -> None:
    """The same words, with the products in another order, new prices and stray spaces."""
    path = root / "feeds" / FEED
    rows = sorted(read_rows(path), key=lambda row: row["Handle"])
    for row in rows:
        row["Variant Price"] = str(Decimal(row["Variant Price"]) - Decimal("0.05"))
        row["Title"] = row["Title"].replace(" ", "  ")
        row["Body (HTML)"] = row["Body (HTML)"].replace(" and ", "\u00a0and  ")
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
