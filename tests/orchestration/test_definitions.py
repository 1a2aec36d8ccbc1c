"""The graph, the partition keys and the instance's settings."""

import socket
from importlib.resources import files
from pathlib import Path

import dagster as dg
import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from catalog_pipeline.definitions import defs
from catalog_pipeline.orchestration.partitions import category_key

CHECKOUT = Path(__file__).parents[2]


def test_the_graph():
    dg.Definitions.validate_loadable(defs)
    parents = {
        spec.key.path[0]: [dep.asset_key.path[0] for dep in spec.deps] for spec in defs.resolve_all_asset_specs()
    }
    assert parents == {
        "raw_feed": [],
        "normalized_fields": ["raw_feed"],
        "translations": ["normalized_fields"],
        "validated_catalog": ["translations"],
    }


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sets(st.text("a |,[].~\t\n\0é(none)", max_size=8) | st.text(max_size=200), min_size=1, max_size=8))
@example({"", "(none)", " ", "a|b", "a,b", "a b", "a...b", "a.", "x" * 4000, "x" * 4001, category_key("a|b")})
def test_every_category_has_a_valid_key_of_its_own(names):
    keys = [category_key(name) for name in names]
    # Static partitions are validated, which dynamic ones are not.
    dimensions = {"category": dg.StaticPartitionsDefinition(keys), "locale": dg.StaticPartitionsDefinition(["de"])}
    assert len(set(dg.MultiPartitionsDefinition(dimensions).get_partition_keys())) == len(names)
    assert all(0 < len(key.encode()) < 600 and key == key.strip() for key in keys)


def test_every_instance_file_has_the_same_settings():
    packaged = yaml.safe_load((files("catalog_pipeline.orchestration") / "dagster.yaml").read_text())
    assert packaged["telemetry"] == {"enabled": False}
    assert yaml.safe_load((CHECKOUT / "dagster.yaml").read_text()) == packaged
    celery = yaml.safe_load((CHECKOUT / "deploy/celery/dagster.yaml").read_text())
    assert {name: celery[name] for name in packaged} == packaged


@pytest.mark.parametrize("schedule", [{"cron": "daily at 3"}, {"timezone": "Mars/Olympus"}])
def test_ui_refuses_a_bad_schedule(shop, schedule):
    shop.configure(schedule=schedule)
    assert "[schedule]" in shop.cli("ui", expect=2).stderr


def test_ui_refuses_a_port_in_use(shop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in shop.cli("ui", "--port", taken.getsockname()[1], expect=2).stderr
