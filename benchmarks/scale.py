"""Time and peak memory of `catalog-pipeline run` as the catalog grows, in ten locales, on both databases.

    python -m benchmarks.scale SHOPIFY.csv [--products 1000 10000] [--databases sqlite]

The feed is multiplied by vary_feed.py, and meter.py answers at once, so the time is the pipeline's own.
Each case is a first run, a daily run (one description in twenty edited), and a run with nothing changed.
A finished case is saved to --results and skipped next time. PostgreSQL is a private cluster with fsync on.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from tests.support.ports import free_port
from tests.support.postgres import Postgres

HERE = Path(__file__).parent
COMMAND = Path(sys.executable).with_name("catalog-pipeline")
LOCALES = ["de", "fr", "es", "it", "nl", "pt", "sv", "da", "pl", "cs"]
Figures = dict[str, Any]


@contextmanager
def stand_in_model() -> Iterator[str]:
    port = free_port()
    with subprocess.Popen([sys.executable, HERE / "meter.py", "--port", str(port)]) as server:
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@contextmanager
def database(kind: str) -> Iterator[str]:
    if kind == "sqlite":
        yield "sqlite:///.catalog/store.sqlite"
        return
    with closing(Postgres()) as cluster:
        cluster.start()
        url = cluster.new_database()
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = on")
        cluster.restart()
        yield url


def vary(*arguments: object) -> None:
    subprocess.run([sys.executable, HERE / "vary_feed.py", *map(str, arguments)], check=True)


def family_memory(pid: int) -> int:
    """Resident bytes of a process and its children, since a large run publishes in two processes."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        return sum(one.memory_info().rss for one in [parent, *parent.children(recursive=True)])
    return 0


def timed_run(project: Path, model: str, database_url: str) -> Figures:
    environment = os.environ | {"OPENAI_API_KEY": "none", "CATALOG_DATABASE_URL": database_url}
    started = time.monotonic()
    process = subprocess.Popen([COMMAND, "run"], cwd=project, env=environment, stdout=sys.stderr)
    together = 0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        together = max(together, family_memory(process.pid))
        time.sleep(0.1)
    seconds, (_, status, usage) = time.monotonic() - started, ended
    alone = usage.ru_maxrss * (1 if sys.platform == "darwin" else 2**10)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"The run exited with {process.returncode}.")
    with urllib.request.urlopen(urllib.request.Request(f"{model}/meter", method="DELETE")) as response:
        segments = json.load(response).get("strings", 0)
    return {
        "seconds": round(seconds, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "peak_mb": round(max(alone, together) / 2**20),
        "segments": segments,
    }


def measure(seed: Path, products: int, kind: str) -> Figures:
    with tempfile.TemporaryDirectory() as folder, stand_in_model() as model, database(kind) as url:
        project, edited = Path(folder) / "shop", Path(folder) / "edited.csv"
        feed = project / "feeds/products.csv"
        subprocess.run([COMMAND, "init", project], check=True, capture_output=True)
        (project / "catalog.toml").write_text(
            f'locales = {json.dumps(LOCALES)}\n[checks]\ndisable = ["language"]\n'
            f'[model]\nname = "stand-in"\nbase_url = "{model}/v1"\nconcurrency = 64\n'
        )
        vary("scale", seed, feed, products)
        vary("edit", feed, edited)
        runs = {"first": timed_run(project, model, url)}
        shutil.move(edited, feed)
        runs["daily"] = timed_run(project, model, url)
        runs["unchanged"] = timed_run(project, model, url)
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    return {"seed": seed.name, "products": products, "database": kind, "machine": machine, "runs": runs}


def print_table(cases: list[Figures]) -> None:
    print("|Products|Database|Run|Segments sent|Seconds|CPU seconds|Peak MB|\n|--:|---|---|--:|--:|--:|--:|")
    for case in sorted(cases, key=lambda case: (case["database"], case["products"])):
        for name, run in case["runs"].items():
            figures = "|".join(f"{run[figure]:,}" for figure in ("segments", "seconds", "cpu_seconds", "peak_mb"))
            print(f"|{case['products']:,}|{case['database']}|{name}|{figures}|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("seed", type=Path, help="a Shopify product export")
    parser.add_argument("--products", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--databases", nargs="+", choices=["sqlite", "postgres"], default=["sqlite", "postgres"])
    parser.add_argument("--results", type=Path, default=HERE / "results/scale.json")
    options = parser.parse_args()
    results, seed = options.results, options.seed
    results.parent.mkdir(parents=True, exist_ok=True)
    cases = json.loads(results.read_text()) if results.exists() else []
    done = {(case["seed"], case["products"], case["database"]) for case in cases}
    for products in options.products:
        for kind in options.databases:
            if (seed.name, products, kind) not in done:
                print(f"{products:,} products on {kind}", file=sys.stderr)
                cases.append(measure(seed, products, kind))
                draft = results.with_suffix(".tmp")
                draft.write_text(json.dumps(cases, indent=2) + "\n")
                draft.replace(results)
    print_table([case for case in cases if case["seed"] == seed.name])


if __name__ == "__main__":
    main()
