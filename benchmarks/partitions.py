"""What Dagster adds to a refresh of 10 locales × 400 categories: `python -m benchmarks.partitions`.

Prints processor seconds for the same three uploads through the assets, with Dagster's storage on SQLite, and through
`catalog-pipeline run`. Both run in this process beside the stand-in model, so starting processes is not counted.
"""

import contextlib
import os
import tempfile
import time
from pathlib import Path

import dagster as dg

from catalog_pipeline.orchestration.materialize import materialize_all, run_steps
from catalog_pipeline.orchestration.resources import ProjectFolder
from tests.support.model import StandIn
from tests.support.shop import Shop

LOCALES = ["de", "fr", "es", "it", "nl", "pt", "sv", "da", "pl", "cs"]
CATEGORIES = 400
PRODUCTS = 2000
UPLOADS = {"first upload": ("10.00", False), "new prices": ("11.00", False), "1% of titles edited": ("11.00", True)}


def products(price, edited):
    for number in range(PRODUCTS):
        title = f"{'Light' if edited and number % 101 == 0 else 'Warm'} jacket number {number}"
        yield {"handle": f"p{number}", "title": title, "type": f"Range {number % CATEGORIES}", "price": price}


def seconds(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def main():
    os.environ["OPENAI_API_KEY"] = "unused"
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        model = StandIn()
        model.start()
        stack.callback(model.stop)
        warm_up, plain, orchestrated = (Shop(Path(folder, name), model.url) for name in ("warm-up", "run", "dagster"))
        warm_up.write_products([{"handle": "hat", "title": "Warm hat"}])
        materialize_all(warm_up.path)
        overrides = {"telemetry": {"enabled": False}}
        instance = stack.enter_context(dg.DagsterInstance.local_temp(folder, overrides))
        print("|Upload|`run`|Dagster|\n|---|--:|--:|")
        for name, upload in UPLOADS.items():
            for shop in (plain, orchestrated):
                shop.configure(locales=LOCALES, schedule={"settle_seconds": 0})
                shop.write_products(products(*upload))
            alone, _ = seconds(plain.cli, "run")
            through, failures = seconds(run_steps, instance, ProjectFolder(path=str(orchestrated.path)))
            assert not failures, failures
            assert plain.files() == orchestrated.files()
            print(f"|{name}|{alone:.1f} s|{through:.1f} s|")


if __name__ == "__main__":
    main()
