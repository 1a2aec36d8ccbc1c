"""The demo, and the local model in a project of one's own."""

import re

from click.testing import CliRunner

from catalog_pipeline.cli.main import main
from catalog_pipeline.demo import create_demo, read_rows, upload_again

LOCAL = {"provider": "local", "name": None, "base_url": None}


def test_demo_translates_without_a_key_and_a_re_upload_is_free(tmp_path):
    # Neither store exists, so the demo fails if it follows the shell's settings.
    elsewhere = {"CATALOG_DATABASE_URL": "no database", "DAGSTER_HOME": str(tmp_path / "absent")}
    result = CliRunner().invoke(main, ["demo", str(tmp_path)], env={"OPENAI_API_KEY": None, **elsewhere})
    assert result.exit_code == 0, result.output
    assert re.search(r"Wool socks +\W +Wollsocken +\W +Chaussettes", result.stdout)
    assert "draft" in result.stdout
    assert re.search(r"First upload: [1-9]\d* requests", result.stdout)
    assert "Re-upload: 0 requests, 0 tokens." in result.stdout

    root = tmp_path / "catalog-demo"
    source = read_rows(root / "feeds/products.csv")
    for locale in ("de", "fr"):
        published = read_rows(root / "out" / locale / "products.csv")
        assert [row["Variant Price"] for row in published] == [row["Variant Price"] for row in source]
        assert not any("You can return" in row["Body (HTML)"] for row in published)


def test_an_earlier_demo_is_left_alone(tmp_path):
    first = create_demo(tmp_path)
    (first / "feeds/products.csv").write_text("mine")
    (tmp_path / "catalog-demo-2").write_text("mine too")
    assert create_demo(tmp_path) == tmp_path / "catalog-demo-3"
    assert (first / "feeds/products.csv").read_text() == "mine"


def test_the_re_upload_is_noisy(tmp_path):
    root = create_demo(tmp_path)
    before = {row["Variant SKU"]: row for row in read_rows(root / "feeds/products.csv")}
    upload_again(root)
    after = {row["Variant SKU"]: row for row in read_rows(root / "feeds/products.csv")}
    assert list(after) != list(before)
    for column in ("Title", "Body (HTML)", "Variant Price"):
        assert after["0011"][column] != before["0011"][column]


def test_drafts_wait_for_review_until_the_project_publishes_them(shop):
    shop.env["OPENAI_API_KEY"] = None
    shop.configure(locales=["de"], model=LOCAL)
    shop.write_products([{"handle": "socks", "title": "Wool socks"}])
    shop.cli("run")
    assert (shop.output("de")[0]["Title"], shop.status()["locales"]["de"]["needs_review"]) == ("Wool socks", 1)
    shop.configure(model={"publish_drafts": True})
    shop.cli("run")
    assert shop.output("de")[0]["Title"] == "Wollsocken"


def test_another_locale_is_refused_by_name(shop):
    shop.configure(locales=["de", "es"], model=LOCAL)
    shop.write_products([{"handle": "socks", "title": "Wool socks"}])
    assert "cannot translate en into es" in shop.cli("run", expect=2).stderr
