import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from catalog_pipeline.store import tables
from tests.support.ports import free_port
from tests.support.shop import Shop
from tests.support.workload import decide, finish, products, store_of


@pytest.fixture
def other(tmp_path, model):
    with closing(Shop(tmp_path / "elsewhere/shop", model.url)) as project:
        yield project


def test_the_migrations_make_the_declared_tables(shop, database_url):
    shop.configure(database_url=database_url)
    with store_of(shop) as store:
        assert store.look(lambda on: compare_metadata(MigrationContext.configure(on), tables.metadata)) == []


def test_processes_that_start_together_migrate_once(shop, database_url):
    shop.configure(database_url=database_url)
    for process in [shop.spawn("status") for _ in range(4)]:
        finish(process)
    with store_of(shop) as store:
        assert len(store.read(text("SELECT * FROM alembic_version"))) == 1


def test_a_newer_store_is_refused(shop, database_url):
    shop.configure(database_url=database_url)
    with store_of(shop) as store:
        store.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    for command in (["status"], ["store", "copy", "--to", "backup.sqlite"]):
        assert "newer version" in shop.cli(*command, expect=2).stderr


def test_a_file_that_is_something_else_is_left_alone(shop):
    (shop.path / "notes.txt").write_text("Not a database. " * 100)
    with closing(sqlite3.connect(shop.path / "orders.db")) as connection:
        connection.execute("CREATE TABLE orders (id)")
    for name, cause in (("notes.txt", "not a database"), ("orders.db", "not catalog-pipeline's")):
        before = (shop.path / name).read_bytes()
        shop.configure(database_url=f"sqlite:///{name}")
        assert cause in shop.cli("status", expect=2).stderr
        assert (shop.path / name).read_bytes() == before


@pytest.mark.services
@pytest.mark.parametrize("names", [(None, None), ("first", "second")])
def test_projects_in_one_database_see_nothing_of_each_other(shop, other, postgres, names):
    url = postgres.new_database()
    for one, name in zip((shop, other), names, strict=True):
        one.configure(database_url=url, project=name)
    shop.write_products(products(3))
    shop.cli("run")
    decide(shop, "item-0", "Von Hand")
    assert other.status()["feeds"] == []
    other.write_products(products(1))
    other.cli("run")
    shop.cli("run")
    assert [row["Title"] == "Von Hand" for row in shop.output("de") + other.output("de")] == [True, False, False, False]


@pytest.mark.services
def test_a_moved_folder_is_told_how_to_find_its_store(shop, model, postgres):
    shop.configure(database_url=postgres.new_database())
    shop.write_products(products(2))
    shop.cli("run")
    shop.path = shutil.move(shop.path, shop.path.with_name("moved"))
    model.reset()
    message = shop.cli("run", expect=2).stderr
    shop.configure(project=message.split('project = "')[1].split('"')[0])
    shop.cli("run")
    assert model.sent == []


def test_a_sqlite_file_outside_the_folder_has_one_owner(shop, other, tmp_path):
    for one in (shop, other):
        one.configure(database_url=f"sqlite:///{tmp_path}/shared.sqlite")
    shop.cli("status")
    assert "holds the project" in other.cli("status", expect=2).stderr
    shop.cli("status")


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("postgresql://user:hunter2@127.0.0.1:{port}/db", 1),
        ("postgresql://127.0.0.1:{port}/db?password=hunter2", 1),
        ("postgresql://127.0.0.1:{port}/db?password=a@hunter2", 2),
        ("postgresql://user:a@hunter2@127.0.0.1:{port}/db", 2),
        ("postgresql://user:hunter2/db", 2),
        ("postgresql:/user:hunter2@127.0.0.1:{port}/db", 2),
        ("mysql://user:hunter2@127.0.0.1:{port}/db", 2),
        ("host=127.0.0.1 password=hunter2", 2),
    ],
)
def test_no_message_shows_a_password(shop, url, status):
    url = url.format(port=free_port())
    shop.cli("status")
    results = [shop.cli("store", "copy", option, url, expect=status) for option in ("--to", "--from")]
    shop.configure(database_url=url)
    for result in [*results, shop.cli("status", expect=status)]:
        assert "Error" in result.output
        assert "hunter2" not in result.output


@pytest.mark.services
def test_a_wrong_database_is_bad_configuration(shop, postgres):
    url = postgres.new_database().replace("@", ":hunter2@")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE ROLE powerless LOGIN")
        connection.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    for wrong, cause in (
        (url + "_misspelt", "does not exist"),
        (url.replace("catalog:", "powerless:"), "permission denied"),
        (url.rpartition("/")[0] + "/latin", "UTF8"),
    ):
        shop.configure(database_url=wrong)
        message = shop.cli("status", expect=2).output
        assert cause in message
        assert "hunter2" not in message


@pytest.mark.services
def test_a_cluster_made_without_a_locale_keeps_every_script(shop, postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    shop.configure(database_url=url.rpartition("/")[0] + "/plain")
    shop.write_products([{"handle": "cup", "title": "Tea cup 茶碗 🍵"}])
    shop.cli("run")
    assert shop.output("de")[0]["Title"] == "Téá cúp 茶碗 🍵"
