"""What a reviewer does and sees, in short."""

import csv
from contextlib import contextmanager

from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.review.choosing import choose_places
from catalog_pipeline.review.deciding import ConflictError, decide
from catalog_pipeline.review.fields import view_fields

BODY = "Body (HTML)"
COAT = {
    "handle": "coat",
    "title": "Wool coat",
    "body": "<ul><li>Warm <b>merino</b> lining.</li><li>Weighs 2 kg.</li><li>Wash at 30 degrees.</li></ul>",
    "options": {"Color": ["Navy", "Blue"]},
}
MUG = {"handle": "mug", "title": "Stone mug", "body": "<p>Holds tea.</p><p>Wash at 30 degrees.</p>"}
COAT_IN_GERMAN = "<ul><li>Warmes Futter aus <b>Merino</b>.</li><li>Wiegt 2 kg.</li><li>Bei 30 Grad waschen.</li></ul>"


class Desk:
    def __init__(self, shop):
        self.shop = shop

    def stock(self, *products):
        self.shop.write_products(products)
        self.shop.cli("run")

    def do(self, command, product, field, *more, expect=0):
        names = ("--product", product, "--field", field, "--locale", "de")
        return self.shop.cli("review", command, *names, *more, expect=expect)

    def set(self, product, field, text, *more, expect=0):
        return self.do("set", product, field, "--text", text, *more, expect=expect)

    def cell(self, product, field, locale="de"):
        return next(row[field] for row in self.shop.output(locale) if row["Handle"] == product)

    def counts(self):
        """The German counts that are not zero."""
        return {state: n for state, n in self.shop.status()["locales"]["de"].items() if n and state != "fields"}

    def export(self, *options, name="queue.csv"):
        self.shop.cli("review", "export", name, *options)
        with (self.shop.path / name).open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def queue(self):
        return sorted((row["product"], row["field"], row["state"]) for row in self.export("--force"))

    def save(self, rows, name="queue.csv", encoding="utf-8", **dialect):
        with (self.shop.path / name).open("w", newline="", encoding=encoding) as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)

    @contextmanager
    def open(self, product, field, source=None):
        """The catalog, the locale and the place, as the core's functions take them."""
        with open_catalog(self.shop.path) as catalog:
            yield catalog, "de", choose_places(catalog.store, product, field, source)[0]


def decide_in_process(root, handles, who, barrier):
    """Edit each title at the same moment as the other process. Returns who won each."""
    winners = []
    with open_catalog(root) as catalog:
        for handle in handles:
            [view] = view_fields(catalog, "de", choose_places(catalog.store, handle, "Title"))
            barrier.wait()
            try:
                saved = decide(
                    catalog, "de", view.place, "edit", who=who, text=f"Mantel von {who}", version=view.version
                )
            except ConflictError as conflict:
                saved = conflict.decision
            winners.append(saved.who)
    return winners
