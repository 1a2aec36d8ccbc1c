"""Each folder under released/ is a store as a release wrote it. None may ever be edited."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASED = sorted(Path(__file__).with_name("released").iterdir())


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
@pytest.mark.parametrize("same_glossary", [True, False])
def test_what_a_release_stored_is_served_at_no_cost(shop, model, folder, same_glossary):
    """The glossary term that nothing holds makes every text be cut and keyed afresh."""
    (shop.path / ".catalog").mkdir()
    with closing(sqlite3.connect(shop.path / ".catalog/store.sqlite")) as store:
        store.executescript((folder / "store.sql").read_text(encoding="utf-8"))
    shutil.copy(folder / "products.csv", shop.path / "feeds")
    glossary = (folder / "glossary.csv").read_text(encoding="utf-8")
    (shop.path / "glossary.csv").write_text(glossary if same_glossary else f"{glossary}unused,,\n", encoding="utf-8")
    (shop.path / "prompts/v1.md").unlink()
    shop.configure(locales=["de"])
    shop.cli("run")
    assert model.requests == []
    assert shop.files() == {"de/products.csv": (folder / "de.csv").read_bytes()}
    assert shop.status()["locales"]["de"]["approved"] == 1
