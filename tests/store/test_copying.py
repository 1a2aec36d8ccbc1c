import shutil

import pytest
from sqlalchemy import select, text

from catalog_pipeline.catalog import open_catalog
from catalog_pipeline.store import copying, tables
from catalog_pipeline.store.leases import Worker
from tests.support.workload import decide, products, store_of


@pytest.fixture
def used(shop):
    shop.write_products(products(8))
    shop.write_glossary([("wool", "de", "Wolle")])
    return shop


def contents(shop):
    with store_of(shop) as store:
        return {table.name: sorted(store.read(select(table)), key=repr) for table in copying.copied_tables()}


def copied_from(shop, place):
    shop.configure(database_url=f"sqlite:///{place}")
    return contents(shop)


def test_a_backup_restores_everything_and_work_goes_on(used, model, database_url, tmp_path):
    used.cli("run")
    decide(used, "item-1", "Von Hand")
    used.write_products(products(6))
    used.cli("run")
    before, files = contents(used), used.files()
    assert "1 decision " in used.cli("store", "copy", "--to", tmp_path / "back up?.sqlite").stdout
    assert [path.name for path in tmp_path.glob("back*")] == ["back up?.sqlite"]

    shutil.rmtree(used.path / ".catalog")
    shutil.rmtree(used.path / "out")
    used.path = shutil.move(used.path, tmp_path / "new-machine")
    used.configure(database_url=database_url)
    used.cli("store", "copy", "--from", tmp_path / "back up?.sqlite")
    assert contents(used) == before
    used.cli("store", "copy", "--to", "again.sqlite")
    model.reset()
    used.cli("run")
    assert (used.files(), model.sent) == (files, [])

    # The ids of the removed products' texts are not given out again.
    for url in (database_url, "sqlite:///again.sqlite"):
        used.configure(database_url=url)
        used.write_products([*products(6), {"handle": "new", "title": "A new thing"}])
        used.cli("run")
        decide(used, "new", "Neu")
        now = contents(used)
        assert max(row.id for row in now["text"]) > max(row.id for row in before["text"]) + 4
        assert sorted(row.id for row in now["review"]) == [1, 2]


def test_a_store_with_data_is_never_overwritten(used, database_url):
    used.configure(database_url=database_url)
    used.cli("run")
    used.cli("store", "copy", "--to", "backup.sqlite")
    decide(used, "item-1", "Von Hand")
    before = contents(used)
    own = database_url or ".catalog/store.sqlite"
    for arguments in (["--from", "backup.sqlite"], ["--to", "backup.sqlite"], ["--to", own]):
        assert "already holds data" in used.cli("store", "copy", *arguments, expect=2).stderr
    assert contents(used) == before
    assert copied_from(used, "backup.sqlite")["review"] == []


def test_a_missing_or_empty_source_is_refused(shop):
    assert "no store" in shop.cli("store", "copy", "--from", "misspelt.sqlite", expect=2).stderr
    assert not (shop.path / "misspelt.sqlite").exists()
    shop.cli("status")
    assert "is empty" in shop.cli("store", "copy", "--to", "backup.sqlite", expect=2).stderr
    assert "--to" in shop.cli("store", "copy", expect=2).stderr


def test_a_copy_is_one_moment_while_runs_go_on(used, database_url, monkeypatch):
    used.configure(database_url=database_url)
    used.cli("run")
    before, copy_table = contents(used), copying._copy_table

    def copy_and_run(moment, target, connection, table):
        count = copy_table(moment, target, connection, table)
        if table is tables.field:
            used.write_products(products(5, seed=2))
            used.cli("run")
        return count

    monkeypatch.setattr(copying, "_copy_table", copy_and_run)
    used.cli("store", "copy", "--to", "backup.sqlite")
    assert contents(used) != before == copied_from(used, "backup.sqlite")


def test_lost_rows_are_noticed_and_nothing_is_kept(used, database_url):
    used.cli("run")
    used.configure(database_url=database_url or "sqlite:///new.sqlite")
    sqlite = "CREATE TRIGGER lose BEFORE INSERT ON translation WHEN NEW.id = 3 BEGIN SELECT RAISE(IGNORE); END"
    postgres = "CREATE RULE lose AS ON INSERT TO translation WHERE NEW.id = 3 DO INSTEAD NOTHING"
    with store_of(used) as store:
        store.execute(text(postgres if database_url else sqlite))
    assert "nothing was kept" in used.cli("store", "copy", "--from", ".catalog/store.sqlite", expect=1).stderr
    assert not any(contents(used).values())


def test_a_batch_keeps_its_leases_and_a_process_does_not(used):
    used.cli("run")
    with open_catalog(used.path) as catalog, Worker(catalog.store) as worker:
        worker.claim([b"in flight"])
        catalog.store.execute(tables.lease.insert(), [{"key": b"submitted", "worker": "batch:1"}])
        used.cli("store", "copy", "--to", "backup.sqlite")
    assert [row.key for row in copied_from(used, "backup.sqlite")["lease"]] == [b"submitted"]
