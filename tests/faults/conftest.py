import threading
from contextlib import contextmanager, suppress

import pytest

from tests.support.workload import products


@pytest.fixture
def busy(shop):
    """A shop whose run takes some fifty requests, of which four are in flight with five segments each."""
    shop.configure(model={"concurrency": 4, "pack_segments": 5})
    shop.write_products(products(60))
    return shop


@pytest.fixture
def reader(shop):
    """`with reader() as seen` collects every content that a reader of the published files meets."""

    @contextmanager
    def watching():
        seen, done = set(), threading.Event()

        def watch():
            while not done.wait(0.01):
                for path in shop.path.glob("out/*/products.csv"):
                    with suppress(FileNotFoundError):
                        seen.add(path.read_bytes())

        thread = threading.Thread(target=watch)
        thread.start()
        try:
            yield seen
        finally:
            done.set()
            thread.join()

    return watching
