"""A small shop, and a model that can get one number wrong."""

import pytest

from benchmarks import meter
from tests.review.desk import Desk


@pytest.fixture
def careless(model):
    """The model turns 30 into 40, however often it is asked."""
    model.script = lambda _, message: meter.each_string(model.usual_answer(message), lambda t: t.replace("30", "40"))
    return model


@pytest.fixture
def desk(shop):
    shop.configure(locales=["de"])
    return Desk(shop)
