"""How long the review page takes to answer on a large store.

    python benchmarks/review.py [--products 100000] [--database-url postgresql://…]

Fills a temporary store (see review_store.py), starts `catalog-pipeline review serve` on it, waits for the search
index, and times whole pages over loopback. Needs Linux.
Exits with 1 if a median for the queue or a search is over 300 ms.
"""

import argparse
import html
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from review_store import LOCALES, Words, build

TARGET_MS = 300
REPEATS = 7
OPENER = build_opener(ProxyHandler({}))


@contextmanager
def serving(root: Path) -> Iterator[tuple[str, int]]:
    command = [Path(sys.executable).with_name("catalog-pipeline"), "review", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stdout.readline())[0], server.pid
        finally:
            server.terminate()


def cpu_ms(pid: int) -> float:
    """What the process has used so far. Unlike the time on the clock, other work on the machine hardly changes it."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def get(url: str) -> str:
    with OPENER.open(url) as response:
        return response.read().decode()


def link(page: str, marked: str) -> str:
    return html.unescape(re.search(r'href="([^"]*)"', re.search(rf"<a [^>]*{marked}[^>]*>", page)[0])[1])


def pages(base: str, products: int) -> dict[str, str]:
    words = Words().words

    def search(text: str, **more: str) -> str:
        return f"/search?{urlencode({'q': text, **more})}"

    top = get(f"{base}/queue")
    return {
        "queue": "/queue",
        "queue, second page": link(top, 'rel="next"'),
        "queue, far down": "/queue?at=1_0_de",
        "queue, one locale": "/queue?locale=de",
        "queue, a locale that waits whole": f"/queue?locale={LOCALES[-1]}",
        "queue, one category": "/queue?category=Category+7",
        "queue, one check": "/queue?check=number",
        "queue, filters that match nothing": "/queue?category=Category+7&state=sample",
        "search, the commonest word": search(words[0]),
        "search, a rare word": search(words[-1]),
        "search, part of a word": search(max(words[:500], key=len)[1:-1]),
        "search, two letters": search("cm"),
        "search, a rare word in one locale": search(words[-2], locale="fr"),
        "search, three words seldom together": search(" ".join(words[300:303])),
        "search, eight common words": search(" ".join(words[20:28])),
        "search, no match": search(words[0] + words[1]),
        "search, a product id": search(f"sku-{products // 2:06}"),
        "field": link(top, 'class="entry"'),
        "overview": "/",
    }


def megabytes(folder: Path, pattern: str) -> str:
    return f"{sum(path.stat().st_size for path in folder.glob(pattern) if path.is_file()) / 1e6:,.0f} MB"


def measure(root: Path, products: int) -> bool:
    with serving(root) as (base, pid):
        started = time.monotonic()
        while 'id="catching-up"' in get(f"{base}/search?q=nothing"):
            time.sleep(5)
        took = f"{time.monotonic() - started:.0f} s ({cpu_ms(pid) / 1000:.0f} s of CPU)"
        print(f"Search index: {megabytes(root, '.catalog/search/*')}, built in {took}")
        print(f"{'page':38}{'rows':>5}{'median ms':>11}{'slowest ms':>12}{'mean CPU ms':>13}")
        within = True
        for name, path in pages(base, products).items():
            times, before = [], cpu_ms(pid)
            for _ in range(REPEATS):
                started = time.perf_counter()
                page = get(base + path)
                times.append((time.perf_counter() - started) * 1000)
            rows, median = page.count('class="entry"'), statistics.median(times)
            print(
                f"{name:38}{rows:5}{median:11.0f}{max(times):12.0f}{(cpu_ms(pid) - before) / REPEATS:13.0f}", flush=True
            )
            within &= median < TARGET_MS or not name.startswith(("queue", "search"))
        return within


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--products", type=int, default=100_000)
    parser.add_argument("--database-url", help="An empty PostgreSQL database; by default, SQLite.")
    options = parser.parse_args()
    # The project's own setting would otherwise send this data into a real store.
    os.environ.pop("CATALOG_DATABASE_URL", None)
    with tempfile.TemporaryDirectory(prefix="review-benchmark-") as folder:
        started, root = time.monotonic(), Path(folder)
        print(build(root, options.products, options.database_url))
        print(f"Filled in {time.monotonic() - started:.0f} s", flush=True)
        sys.exit(not measure(root, options.products))


if __name__ == "__main__":
    main()
