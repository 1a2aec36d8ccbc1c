"""A small shop in which the model gets one number wrong."""

import pytest

from benchmarks import meter
from catalog_pipeline.catalog import open_catalog


@pytest.fixture
def careless(model):
    """The model turns 30 into 40, however often it is asked."""
    model.script = lambda _, message: meter.each_string(model.usual_answer(message), lambda t: t.replace("30", "40"))
    return model


@pytest.fixture
def catalog(shop):
    """Opened with the settings that the shop has when the test first asks for it."""
    with open_catalog(shop.path) as opened:
        yield opened
