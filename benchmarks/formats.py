"""Time reading and writing feeds at multiples of their size, to show that both grow no faster than the file.

    python benchmarks/formats.py FEED... [--times 1 10 100]

Each feed is repeated with new ids. A fresh process reads it, then reads it again and writes ten locales. Printed are
the CPU seconds of one read and of one locale, and the peak memory beyond what the feed itself needs.
"""

import argparse
import csv
import io
import json
import multiprocessing
import os
import re
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from catalog_pipeline.feeds import open_feed
from catalog_pipeline.feeds.delimited import DelimitedTable
from catalog_pipeline.feeds.model import Feed, FeedOptions
from catalog_pipeline.feeds.source import Source

LOCALES = ("de", "fr", "es", "it", "nl", "pl", "sv", "da", "fi", "ja")
REFERENCES = ("SKU", "Parent")


def opened(path: Path) -> Feed:
    return open_feed(path, path.name, FeedOptions(), "en")


def repeated(header: list[Any], rows: list[list[Any]], ids: set[str], times: int) -> Iterator[list[Any]]:
    yield header
    for copy in range(times):
        for row in rows:
            yield [f"{cell}-{copy}" if cell and name in ids else cell for name, cell in zip(header, row, strict=False)]


def scale_delimited(sample: Path, target: Path, ids: set[str], times: int) -> None:
    table = DelimitedTable(Source(sample, sample.name, FeedOptions(), "en"))
    with target.open("w", newline="", encoding="utf-8") as file:
        rows = repeated(table.header, [cells for _, cells, _ in table.rows()], ids, times)
        csv.writer(file, delimiter=table.delimiter).writerows(rows)


def scale_workbook(sample: Path, target: Path, ids: set[str], times: int) -> None:
    import openpyxl

    header, *rows = map(list, openpyxl.load_workbook(sample, read_only=True).worksheets[0].values)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in repeated(header, rows, ids, times):
        sheet.append(row)
    book.save(target)


def scale_json(sample: Path, target: Path, ids: set[str], times: int) -> None:
    text, lines = sample.read_text(encoding="utf-8"), sample.suffix != ".json"
    products = [json.loads(line) for line in io.StringIO(text) if line.strip()] if lines else json.loads(text)
    copies = (
        one | {name: f"{one[name]}-{copy}" for name in ids & one.keys()} for copy in range(times) for one in products
    )
    text = ("\n" if lines else ",\n").join(json.dumps(one, ensure_ascii=False) for one in copies)
    target.write_text(text if lines else f"[{text}]", encoding="utf-8")


def scale_xml(sample: Path, target: Path, ids: set[str], times: int) -> None:
    head, items, _, tail = re.split(r"(<(item|entry)>.*</\2>)", sample.read_text(encoding="utf-8"), flags=re.DOTALL)
    copies = (items.replace("</g:id>", f"-{copy}</g:id>") for copy in range(times))
    target.write_text(head + "".join(copies) + tail, encoding="utf-8")


SCALERS = {".xlsx": scale_workbook, ".json": scale_json, ".jsonl": scale_json, ".xml": scale_xml}


def scale(sample: Path, target: Path, times: int) -> None:
    ids = {*opened(sample).outline().id, *REFERENCES} - {"Type"}
    SCALERS.get(sample.suffix, scale_delimited)(sample, target, ids, times)


def measure(sample: Path, path: Path) -> tuple[int, float, float, float]:
    write(sample)  # Loads what the format imports on use.
    before, start = peak_megabytes(), time.process_time()
    fields = sum(len(record.fields) for record in opened(path).records())
    read = time.process_time() - start
    write(path)
    return fields, read, (time.process_time() - start - 2 * read) / len(LOCALES), peak_megabytes() - before


def write(path: Path) -> None:
    feed = opened(path)
    with ExitStack() as stack:
        outputs = [stack.enter_context(Path(os.devnull).open("wb")) for _ in LOCALES]
        writers = [stack.enter_context(feed.writer(*pair)) for pair in zip(LOCALES, outputs, strict=True)]
        for record in feed.records():
            texts = [f"{field.source} ü" for field in record.fields]
            for writer in writers:
                writer.write(record, texts)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def in_fresh_process(function: Callable[..., Any], *arguments: object) -> Any:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("feeds", nargs="+", type=Path)
    parser.add_argument("--times", nargs="+", type=int, default=[1, 10, 100])
    arguments = parser.parse_args()
    print("|Feed|Times|MB|Fields|Read, s|One locale, s|Memory, MB|\n|---|--:|--:|--:|--:|--:|--:|")
    for sample in arguments.feeds:
        for times in arguments.times:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / sample.name
                in_fresh_process(scale, sample, path, times)
                fields, read, locale, memory = in_fresh_process(measure, sample, path)
                size = path.stat().st_size / 1e6
            print(f"|{sample.name}|{times}|{size:.1f}|{fields:,}|{read:.2f}|{locale:.3f}|{memory:.0f}|", flush=True)


if __name__ == "__main__":
    main()
