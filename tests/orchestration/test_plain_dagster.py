"""Dagster's own commands, run where dagster.yaml and workspace.yaml are, and the storage that those name."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import dagster as dg
import pytest

from catalog_pipeline.orchestration.launcher import end_local_runs
from tests.orchestration.products import PRODUCTS, SECOND_PROMPT, on_second_prompt, translated

pytestmark = pytest.mark.services

CHECKOUT = Path(__file__).parents[2]
MODULE = ("-m", "catalog_pipeline.definitions")


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "checkout").mkdir()
    for name in ("dagster.yaml", "workspace.yaml"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


def dagster(checkout, *arguments, **variables):
    dropped = ("DAGSTER_HOME", "PYTHONDONTWRITEBYTECODE")
    env = {name: value for name, value in os.environ.items() if name not in dropped} | variables
    command = [sys.executable, "-m", "dagster", *arguments]
    done = subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_definitions_load_without_a_project(checkout):
    dagster(checkout, "definitions", "validate", "-w", "workspace.yaml")


def test_a_refresh_and_then_a_backfill_without_a_daemon(checkout, shop, model):
    shop.configure(schedule={"settle_seconds": 0})
    shop.write_products(PRODUCTS)
    variables = shop.env | {"CATALOG_PROJECT": str(shop.path)}
    dagster(checkout, "job", "execute", *MODULE, "-j", "refresh", **variables)
    assert translated(shop, "fr") == {"hat", "bag", "mug"}
    model.grave_if = SECOND_PROMPT
    shop.bump("v2", SECOND_PROMPT)
    for asset, key in (("translations", "Hats|de"), ("validated_catalog", "de")):
        dagster(checkout, "asset", "materialize", *MODULE, "--select", asset, "--partition", key, **variables)
    assert on_second_prompt(shop) == {("de", "hat")}


def test_two_projects_on_one_database_do_not_see_each_other(checkout, shop, postgres, monkeypatch):
    monkeypatch.setenv("CATALOG_PROJECT", str(shop.path))
    shop.configure(database_url=postgres.new_database())

    def categories_after_adding(project, key):
        shop.configure(project=project)
        with dg.DagsterInstance.from_config(str(checkout)) as instance:
            instance.add_dynamic_partitions("catalog_categories", [key])
            return instance.get_dynamic_partitions("catalog_categories")

    assert categories_after_adding("shop-a", "Hats") == ["Hats"]
    assert categories_after_adding("shop-b", "Pans") == ["Pans"]
    assert categories_after_adding("shop-a", "Bags") == ["Hats", "Bags"]


def test_runs_that_died_with_the_daemon_are_failed_and_others_are_left(tmp_path):
    gone = json.dumps({"host": "localhost", "socket": str(tmp_path / "gone")})
    with dg.instance_for_test() as instance:
        started = dg.DagsterRunStatus.STARTED
        launched = instance.add_run(dg.DagsterRun("translate", status=started, tags={".dagster/grpc_info": gone}))
        elsewhere = instance.add_run(dg.DagsterRun("translate", status=started))
        end_local_runs(instance)
        assert instance.get_run_by_id(launched.run_id).is_failure
        assert not instance.get_run_by_id(elsewhere.run_id).is_finished
