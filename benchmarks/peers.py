"""Translate a Shopify product CSV with a peer, against meter.py, and print what the meter saw.

    python benchmarks/peers.py loop   FEED WORKDIR [--port 8911] [--locales de,fr,es] [--prefill]
    python benchmarks/peers.py packed FEED WORKDIR
    python benchmarks/peers.py lingo  FEED WORKDIR --lingo PATH/node_modules/.bin/lingo.dev

`loop` is the textbook design: a content-keyed SQLite cache, one request for each missed field.
--prefill fills its cache without requests, to time a warm run on a large feed.
`packed` is the cheapest whole-field design: each distinct field once, 50 to a request (cold only).
`lingo` is the Lingo.dev CLI (npm install lingo.dev), given the fields as 64 JSON files so that it
can use every slot. `loop` and `lingo` keep their cache in WORKDIR: run again with the next upload.
Run `lingo` through compare.py, which keeps it in a network namespace with loopback alone.
"""

import argparse
import asyncio
import csv
import hashlib
import json
import os
import sqlite3
import subprocess
import time
import unicodedata
import urllib.request
import zlib
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

COLUMNS = ["Title", "Body (HTML)", "Type", "SEO Title", "SEO Description", "Image Alt Text"]
COLUMNS += [f"Option{n} {part}" for n in (1, 2, 3) for part in ("Name", "Value")]
csv.field_size_limit(2**31 - 1)
SLOTS = 64
PROMPT = (
    "You translate e-commerce product text from {source} to {target}. Keep numbers, units, product codes, "
    "brand names, placeholders and HTML tags unchanged. Reply with the translation only."
)


def fields(feed: Path) -> dict[tuple[str, str, int], str]:
    """Each product's distinct values for each translatable column."""
    values: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    with feed.open(newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            for column in COLUMNS:
                if any(c.isalpha() for c in row.get(column) or ""):
                    values[row["Handle"], column][row[column]] = None
    return {(*key, n): text for key, texts in values.items() for n, text in enumerate(texts)}


async def loop(options: argparse.Namespace, url: str) -> None:
    from openai import AsyncOpenAI

    client = AsyncOpenAI(base_url=url, api_key="unused")
    store = sqlite3.connect(options.workdir / "cache.db", isolation_level=None)
    store.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
        "CREATE TABLE IF NOT EXISTS translation (key TEXT PRIMARY KEY, source TEXT, output TEXT)"
    )
    source = fields(options.feed)

    async def translate(text: str, kind: str, locale: str) -> str:
        normal = " ".join(unicodedata.normalize("NFC", text).split())
        key = hashlib.sha256("\x1f".join([normal, kind, locale, "v1", "model", "g1"]).encode()).hexdigest()
        if row := store.execute("SELECT output FROM translation WHERE key = ?", [key]).fetchone():
            return row[0]
        system = {"role": "system", "content": PROMPT.format(source="en", target=locale) + f" Field: {kind}."}
        output = normal
        if not options.prefill:
            messages = [system, {"role": "user", "content": normal}]
            reply = await client.chat.completions.create(model="model", messages=messages)
            output = reply.choices[0].message.content or ""
        store.execute("INSERT OR IGNORE INTO translation VALUES (?, ?, ?)", [key, normal, output])
        return output

    todo = ((locale, field) for locale in options.locales for field in source.items())
    with ExitStack() as stack:
        paths = {locale: options.workdir / f"{locale}.csv" for locale in options.locales}
        writers = {
            locale: csv.writer(stack.enter_context(path.open("w", newline="", encoding="utf-8")))
            for locale, path in paths.items()
        }

        async def work() -> None:
            for locale, ((handle, column, n), text) in todo:
                writers[locale].writerow([handle, column, n, await translate(text, column, locale)])

        await asyncio.gather(*(work() for _ in range(SLOTS)))


async def packed(options: argparse.Namespace, url: str) -> None:
    from openai import AsyncOpenAI

    client = AsyncOpenAI(base_url=url, api_key="unused")
    texts = list(dict.fromkeys(" ".join(text.split()) for text in fields(options.feed).values()))

    async def translate(start: int, locale: str) -> None:
        segments = json.dumps({"segments": dict(enumerate(texts[start : start + 50]))}, ensure_ascii=False)
        system = {"role": "system", "content": PROMPT.format(source="en", target=locale)}
        await client.chat.completions.create(model="model", messages=[system, {"role": "user", "content": segments}])

    await asyncio.gather(
        *(translate(start, locale) for locale in options.locales for start in range(0, len(texts), 50))
    )


def lingo(options: argparse.Namespace, url: str) -> None:
    files: dict[int, dict[str, str]] = defaultdict(dict)
    for (handle, column, n), text in fields(options.feed).items():
        short = f"{zlib.crc32(f'{handle}{column}{n}'.encode()):x}"  # its keys are billed too
        files[zlib.crc32(handle.encode()) % SLOTS][short] = text
    (options.workdir / "en").mkdir(exist_ok=True)
    for number, texts in files.items():
        (options.workdir / "en" / f"part{number}.json").write_text(json.dumps(texts, ensure_ascii=False))
    (options.workdir / "i18n.json").write_text(
        json.dumps(
            {
                "version": "1.10",
                "locale": {"source": "en", "targets": options.locales},
                "buckets": {"json": {"include": ["[locale]/*.json"]}},
                "provider": {"id": "openai", "model": "gpt-4o-mini", "prompt": PROMPT, "baseUrl": url},
            }
        )
    )
    # Version 0.138 ignores baseUrl; the variable is what keeps its requests on loopback.
    environment = os.environ | {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "unused", "DO_NOT_TRACK": "1", "CI": "1"}
    with (options.workdir / "log.txt").open("w") as log:
        command = [options.lingo, "run", "--concurrency", str(SLOTS)]
        subprocess.run(command, cwd=options.workdir, env=environment, stdout=log, stderr=log, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peer", choices=["loop", "packed", "lingo"])
    parser.add_argument("feed", type=Path)
    parser.add_argument("workdir", type=Path)
    parser.add_argument("--port", type=int, default=8911)
    parser.add_argument("--locales", type=lambda text: text.split(","), default=["de", "fr", "es"])
    parser.add_argument("--lingo", default="lingo.dev")
    parser.add_argument("--prefill", action="store_true")
    options = parser.parse_args()
    options.workdir.mkdir(parents=True, exist_ok=True)
    base = f"http://127.0.0.1:{options.port}"
    urllib.request.urlopen(urllib.request.Request(f"{base}/meter", method="DELETE"))
    started = time.monotonic()
    if options.peer == "lingo":
        lingo(options, f"{base}/v1")
    else:
        asyncio.run({"loop": loop, "packed": packed}[options.peer](options, f"{base}/v1"))
    seconds = round(time.monotonic() - started, 1)
    print(json.dumps(json.load(urllib.request.urlopen(f"{base}/meter")) | {"seconds": seconds}))


if __name__ == "__main__":
    main()
