"""Each mistake gets one message that names the remedy, and changes nothing."""

import pytest

from tests.support.model import HttpError

PRODUCTS = [{"handle": "kettle", "title": "Steel kettle", "body": "<p>Boils water, fast.</p>"}]
NEWER = [{"handle": "kettle", "title": "Copper kettle"}]


@pytest.fixture
def published(shop):
    shop.write_products(PRODUCTS)
    shop.cli("run")
    before = shop.files()
    yield shop
    assert shop.files() == before


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"locales": ["de", "klingon"]}, "'klingon' is not a known locale"),
        ({"locales": ["../etc"]}, "not a known locale"),
        ({"locales": []}, "locales"),
        ({"locale": ["de"]}, "Did you mean 'locales'"),
        ({"model": {"concurency": 3}}, "Did you mean 'concurrency'"),
        ({"model": {"concurrency": 0}}, "model.concurrency"),
        ({"model": {"api_key": "secret"}}, "OPENAI_API_KEY"),
        ({"model": {"name": None}}, "names no model"),
        ({"model": {"base_url": "localhost:8080"}}, "whole URL"),
        ({"model": {"base_url": "http://127.0.0.1:8o80/v1"}}, "whole URL"),
        ({"checks": {"database_url": "postgresql://"}}, "belongs at the top"),
        ({"checks": {"disable": ["langauge"]}}, "Did you mean 'language'"),
        ({"feeds": {"*": {"encodng": "cp1252"}}}, "Did you mean 'encoding'"),
        ({"publish": [{"kinds": ["titel"]}]}, "Did you mean 'title'"),
        ({"reuse": {"fr": "de"}}, "its own language"),
        ({"prompt_version": "v9"}, "no prompts/v9.md"),
        ({"prompt_version": "../v1"}, "prompt_version"),
        ({"database_url": "mysql://root:secret@host/db"}, "database URL looks like"),
    ],
)
def test_a_wrong_setting(published, settings, said):
    published.write_products(NEWER)
    published.configure(**settings)
    error = published.cli("run", expect=2).stderr
    assert said in error
    assert "secret" not in error


@pytest.mark.parametrize("keep", [0, "header", "half a cell"])
def test_an_empty_or_cut_off_feed_never_replaces_a_good_catalog(published, keep):
    feed = published.path / "feeds/products.csv"
    content = feed.read_bytes()
    feed.write_bytes(content[: {0: 0, "header": content.index(b"\n") + 1, "half a cell": content.index(b"fast")}[keep]])
    assert "products.csv" in published.cli("run", expect=2).stderr
    assert published.status()["locales"]["de"]["translated"] == 2


def test_an_empty_feeds_folder(published):
    (published.path / "feeds/products.csv").unlink()
    assert "no feed in feeds/" in published.cli("run", expect=2).stderr


def test_an_id_that_repeats_with_other_text(published):
    published.write_products([*PRODUCTS, {"handle": "mug", "title": "Mug"}, *NEWER])
    error = published.cli("run", expect=2).stderr
    assert "products.csv, row 4" in error
    assert "row 2" in error


def test_a_missing_key(published):
    published.write_products(NEWER)
    published.env["OPENAI_API_KEY"] = None
    assert "export OPENAI_API_KEY" in published.cli("run", expect=2).stderr


@pytest.mark.parametrize(("status", "exit_status"), [(401, 2), (403, 2), (400, 2)])
def test_the_key_is_never_shown_or_stored(published, model, status, exit_status):
    published.write_products(NEWER)
    published.env["OPENAI_API_KEY"] = key = "sk-very-secret-key"
    model.script = lambda *_: HttpError(status, "invalid_api_key", message=f"Incorrect API key provided: {key}")
    result = published.cli("run", expect=exit_status)
    assert "OPENAI_API_KEY" in result.stderr
    assert key not in result.output
    assert not any(key.encode() in path.read_bytes() for path in published.path.rglob("*") if path.is_file())


def test_a_server_that_refuses_a_parameter_is_quoted(published, model):
    published.write_products(NEWER)
    model.script = lambda *_: HttpError(400, "unsupported_parameter", message="No such thing as a system message.")
    assert "No such thing as a system message." in published.cli("run", expect=2).stderr


def test_one_bad_feed_does_not_hold_back_another(shop):
    shop.write_products(PRODUCTS)
    (shop.path / "feeds/bad.csv").write_text('sku,name\n1,"never closed\n')
    assert "bad.csv" in shop.cli("run", expect=2).stderr
    assert list(shop.files()) == ["de/products.csv", "fr/products.csv"]


def test_a_command_outside_a_project(shop):
    (shop.path / "catalog.toml").unlink()
    assert "catalog-pipeline init" in shop.cli("status", expect=2).stderr


def test_init_writes_a_project_that_loads_and_never_overwrites_one(shop):
    from catalog_pipeline.project import load_project

    shop.cli("init", "new")
    assert load_project(shop.path / "new").settings.model.provider == "openai"
    assert (shop.path / "new/prompts/v1.md").read_text() == (shop.path / "prompts/v1.md").read_text()
    assert list((shop.path / "new/feeds").iterdir()) == []
    assert "already holds a project" in shop.cli("init", "new", expect=2).stderr


def test_control_characters_from_a_feed_do_not_reach_the_terminal(shop):
    shop.write_products([{"handle": "a", "title": "Kettle", "type": "Pots\x1b]0;owned\x07"}])
    assert "\x1b" not in shop.cli("plan").output


def test_a_server_address_from_the_environment_is_checked_too(published):
    published.write_products(NEWER)
    published.configure(model={"base_url": None})
    published.env["OPENAI_BASE_URL"] = "127.0.0.1:9/v1"
    assert "OPENAI_BASE_URL: write a whole URL" in published.cli("run", expect=2).stderr


def test_a_feed_table_may_name_the_folder_and_one_that_matches_nothing_is_reported(shop, model):
    shop.write_products(PRODUCTS)
    shop.configure(feeds={"feeds/Products.csv": {"exclude": ["Title"]}, "prodcuts.csv": {"exclude": ["Type"]}})
    warnings = shop.cli("run").stderr
    assert "Steel kettle" not in model.sent
    assert ("prodcuts.csv" in warnings, "Products.csv" in warnings) == (True, False)


@pytest.mark.parametrize(("source_locale", "warns"), [("en", True), ("de", False)])
def test_a_plan_notices_a_wrong_source_locale(shop, source_locale, warns):
    shop.configure(source_locale=source_locale, locales=["fr"])
    body = "Diese warme Jacke aus reiner Wolle hält auch bei {} Grad noch trocken."
    shop.write_products([{"handle": f"p{n}", "title": "X1", "body": body.format(n)} for n in range(25)])
    assert ("seems to be in the language 'de'" in shop.cli("plan").stderr) == warns


def test_a_cap_below_one_request_says_so(shop):
    shop.write_products(PRODUCTS)
    assert "Not even one request" in shop.cli("run", "--max-tokens", 10, expect=1).stderr
