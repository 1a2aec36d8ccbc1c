"""What a run holds in memory follows the wave, not the catalog."""

import pytest

from catalog_pipeline import pipeline
from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.translation import needs
from tests.support.workload import products, unbroken_run


@pytest.mark.parametrize(
    "limits", [{"_PLACES": 30, "_WAVE_FIELDS": 60}, {"_TEXTS": 5, "_WAVE_TEXTS": 10}], ids=["fields", "texts"]
)
def test_small_waves_buy_and_publish_the_same(shop, model, monkeypatch, limits):
    shop.write_products([one | {"options": {"Color": ["Red", "Blue", "Green"]}} for one in products(30)])
    expected, sent = unbroken_run(shop, model)
    for name, limit in limits.items():
        monkeypatch.setattr(needs, name, limit)
    with open_catalog(shop.path) as catalog:
        pipeline.ingest(catalog)
        sizes = [wave.fields.total() for wave in needs.Search(catalog, catalog.slices()).waves()]
    assert sum(sizes) == 2 * 30 * 7
    assert max(sizes) <= sum(sizes) * 0.7
    shop.cli("run")
    assert (shop.files(), len(model.sent)) == (expected, sent)
