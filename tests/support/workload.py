"""A seeded catalog, and ways to watch and hold up the runs that work on it."""

import asyncio
import contextlib
import random
import shutil
import time
from contextlib import closing

from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.store import reviews
from catalog_pipeline.store.reviews import Decision
from tests.support.shop import Shop

WORDS = "soft warm light classic woven sturdy cotton linen wool jacket shirt scarf pocket collar winter".split()  # noqa: SIM905
CATEGORIES = ("Coats", "Shirts", "Scarves")


def products(count, seed=1):
    pick = random.Random(seed).choices
    return [
        {
            "handle": f"item-{number}",
            "title": " ".join(pick(WORDS, k=5)).capitalize(),
            "body": f"<p>{' '.join(pick(WORDS, k=9)).capitalize()}.</p><p>Wash it by hand.</p>",
            "type": CATEGORIES[number % len(CATEGORIES)],
        }
        for number in range(count)
    ]


def unbroken_run(shop, model):
    """The files that a new project with the same inputs publishes, and the segments that it sends."""
    path = shop.path.with_name("unbroken")
    with closing(Shop(path, model.url)) as twin:
        for name in ("feeds", "prompts"):
            shutil.copytree(shop.path / name, path / name, dirs_exist_ok=True)
        twin.configure(**shop.settings | {"database_url": None, "storage": None})
        before = len(model.sent)
        twin.cli("run")
        files, sent = twin.files(), len(model.sent) - before
    shutil.rmtree(path)
    model.reset()
    return files, sent


def decide(shop, product, text):
    """A person's German title for a product."""
    from catalog_pipeline.serving.lookup import find_places
    from catalog_pipeline.store import feeds

    with open_catalog(shop.path) as catalog:
        [place] = find_places(catalog.store, product, "Title")
        source = feeds.texts(catalog.store, [place.text_id])[place.text_id]
        where = {"field_id": place.id, "feed": place.feed, "product": product, "name": place.name, "item": place.item}
        decision = Decision("de", "edit", source.source, source.fingerprint, place.kind, "tester", text, **where)
        reviews.append(catalog.store, [decision])


def wait_until(condition, seconds=120, pause=0.005):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The awaited state never came."
        time.sleep(pause)


def finish(process, expect=0):
    """What the process wrote to standard error."""
    _, errors = process.communicate(timeout=180)
    assert process.returncode == expect, errors
    assert "Traceback" not in errors, errors
    return errors


class Gate:
    """Makes the model keep requests waiting, after `passes` of them, while `holds(message)` and until `open`."""

    def __init__(self, model, passes=0, holds=lambda message: True):
        self.passes, self.holds = passes, holds
        self.held_requests = self.held_segments = 0
        self._is_open = False
        model.script = self._script

    async def _script(self, body, message):
        self.passes -= 1
        if self.passes < 0 and not self._is_open and self.holds(message):
            self.held_segments += count_segments(message["segments"])
            self.held_requests += 1
            while not self._is_open:
                await asyncio.sleep(0.01)

    def wait_for(self, requests, *processes):
        wait_until(lambda: self.held_requests >= requests or any(one.poll() is not None for one in processes))
        assert self.held_requests >= requests, [one.communicate() for one in processes if one.poll() is not None]

    def let_others_pass(self):
        self.holds = lambda message: False

    def open(self):
        self._is_open = True


def count_segments(node):
    return sum(map(count_segments, node.values())) if isinstance(node, dict) else 1


@contextlib.contextmanager
def store_of(shop):
    with open_catalog(shop.path) as catalog:
        yield catalog.store
