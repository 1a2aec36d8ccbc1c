"""A project folder, driven as a user drives it."""

import contextlib
import csv
import itertools
import json
import os
import signal
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import tomlkit
from click.testing import CliRunner

COMMAND = Path(sys.executable).with_name("catalog-pipeline")
PRODUCT_COLUMNS = {
    "title": "Title",
    "body": "Body (HTML)",
    "vendor": "Vendor",
    "type": "Type",
    "tags": "Tags",
    "image_alt": "Image Alt Text",
    "seo_title": "SEO Title",
    "seo_description": "SEO Description",
}
COLUMNS = [
    "Handle",
    *list(PRODUCT_COLUMNS.values())[:5],
    *(f"Option{number} {part}" for number in (1, 2, 3) for part in ("Name", "Value")),
    *("Variant SKU", "Variant Price", "Image Src"),
    *list(PRODUCT_COLUMNS.values())[5:],
]


class Shop:
    def __init__(self, path, model_url):
        self.path = path
        self.env = {"OPENAI_API_KEY": "test-key"}
        """Added to the environment of every command; None removes a variable."""
        self.settings = {}
        self._processes = []
        (path / "feeds").mkdir(parents=True)
        (path / "prompts").mkdir()
        self.configure(
            source_locale="en",
            locales=["de", "fr"],
            model={"name": "stand-in", "base_url": model_url, "concurrency": 64},
            checks={"disable": ["language"]},
        )
        self.bump("v1")

    def configure(self, **settings):
        """Merge the settings into catalog.toml, table by table. None removes a setting."""
        self.settings = _merged(self.settings, settings)
        (self.path / "catalog.toml").write_text(tomlkit.dumps(self.settings), encoding="utf-8")

    def bump(self, version, extra_prompt_text=""):
        """Write the default prompt plus some text as a new version, and switch to it."""
        prompt = (files("catalog_pipeline") / "project/templates/v1.md").read_text(encoding="utf-8")
        (self.path / "prompts" / f"{version}.md").write_text(prompt + extra_prompt_text, encoding="utf-8")
        self.configure(prompt_version=version)

    def write_products(self, products, name="products.csv"):
        """Write a Shopify export and return its path.

        A product has `handle` and any of: the keys of PRODUCT_COLUMNS, `price`, `sku`, `options` (such as
        `{"Color": ["Red", "Blue"]}`, a row for each combination), and other columns by their headers.
        """
        rows = [row for product in products for row in _product_rows(product)]
        columns = list(dict.fromkeys(itertools.chain(COLUMNS, *rows)))
        table = ([row.get(column, "") for column in columns] for row in rows)
        return _write_csv(self.path / "feeds" / name, columns, table)

    def write_glossary(self, rows):
        """Write glossary.csv from (term, locale, translation) rows."""
        return _write_csv(self.path / "glossary.csv", ["term", "locale", "translation"], rows)

    def cli(self, *args, input=None, expect=0):
        """Run a command in this process. `expect` is its exit status, or None for any."""
        from catalog_pipeline.cli.main import main

        arguments = [str(argument) for argument in args]
        with contextlib.chdir(self.path):
            result = CliRunner().invoke(main, arguments, input=input, env=self.env, catch_exceptions=False)
        assert expect in (None, result.exit_code), f"{arguments} exited with {result.exit_code}:\n{result.output}"
        return result

    def spawn(self, *args, program=(COMMAND,), **popen_options):
        """Start a command as a process group of its own, which ends with the test.

        Its output is piped, as text: read it with `communicate`, or send it elsewhere through `popen_options`.
        """
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        options["env"] = {name: value for name, value in (os.environ | self.env).items() if value is not None}
        command = [*program, *map(str, args)]
        process = subprocess.Popen(command, cwd=self.path, start_new_session=True, **options | popen_options)
        self._processes.append(process)
        return process

    def status(self):
        return json.loads(self.cli("status", "--json").stdout)

    def output(self, locale, name="products.csv"):
        """The rows of a published CSV file."""
        with (self.path / "out" / locale / name).open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def files(self):
        """Everything published, by its path under out/, such as `de/products.csv`."""
        out = self.path / "out"
        paths = sorted(path for path in out.rglob("*") if path.is_file())
        return {path.relative_to(out).as_posix(): path.read_bytes() for path in paths}

    def close(self):
        for process in self._processes:
            with process, contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _merged(settings, changes):
    merged = dict(settings)
    for name, value in changes.items():
        merged[name] = _merged(settings.get(name, {}), value) if isinstance(value, dict) else value
    return {name: value for name, value in merged.items() if value is not None}


def _product_rows(product):
    cells = dict(product)
    handle, price, options = cells.pop("handle"), cells.pop("price", "10.00"), cells.pop("options", None) or {}
    sku = cells.pop("sku", None)
    first = {PRODUCT_COLUMNS.get(name, name): value for name, value in cells.items()}
    first |= {f"Option{number} Name": name for number, name in enumerate(options, 1)}
    for variant, values in enumerate(itertools.product(*options.values())):
        row = {"Handle": handle, "Variant SKU": sku or f"{handle}-{variant + 1}", "Variant Price": price}
        row |= {f"Option{number} Value": value for number, value in enumerate(values, 1)}
        yield row if variant else row | first


def _write_csv(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path
