import pytest

from tests.orchestration.products import PRODUCTS


@pytest.fixture
def loop(shop, monkeypatch):
    """The shop with its products in place, and the daemon's loop to be turned by hand."""
    import dagster as dg

    from tests.orchestration.loop import Loop

    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    shop.configure(schedule={"settle_seconds": 0})
    shop.write_products(PRODUCTS)
    with dg.DagsterInstance.ephemeral() as instance:
        yield Loop(instance, shop.path)
