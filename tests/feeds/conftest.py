import itertools

import pytest

from catalog_pipeline.feeds import open_feed
from catalog_pipeline.feeds.model import FeedOptions


@pytest.fixture
def feed_of(tmp_path):
    """Opens content as the pipeline does: from a copy that has no extension."""
    numbers = itertools.count()

    def open_content(content, name="feed.csv", locale="en", **options):
        path = tmp_path / f"snapshot{next(numbers)}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_feed(path, name, FeedOptions(**options), locale)

    return open_content
