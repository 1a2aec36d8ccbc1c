"""A new prompt or model: priced, tried on a slice, and undone."""

import json

import pytest

from tests.support.model import HttpError

SHARED = "<p>Ships in a recycled box.</p>"
KETTLE = {"handle": "kettle", "title": "Steel kettle", "body": f"<p>Boils water.</p>{SHARED}", "type": "Kitchen"}
SOCKS = {"handle": "socks", "title": "Woollen socks", "body": f"<p>Very warm.</p>{SHARED}", "type": "Clothes | Ü"}
GIFT = {"handle": "gift", "title": "Gift card"}
GRAVE = "Be grave."


@pytest.fixture
def bumped(shop, model):
    shop.write_products([KETTLE, SOCKS, GIFT])
    shop.cli("run")
    shop.first_files = shop.files()
    model.grave_if = GRAVE
    shop.bump("v2", GRAVE)
    model.reset()
    return shop


def plan(shop, *options):
    return json.loads(shop.cli("plan", "--json", *options).stdout)


def titles(shop, locale="de"):
    return [row["Title"] for row in shop.output(locale)]


def test_a_bump_spends_nothing_and_gaps_are_filled_in_the_old_generation(bumped, model):
    bumped.cli("run")
    assert (model.requests, bumped.files()) == ([], bumped.first_files)
    assert len(bumped.status()["other_generations"]) == 6
    (bumped.path / "prompts/v1.md").unlink()
    bumped.write_products(
        [KETTLE | {"title": "Copper kettle"}, SOCKS, GIFT, {"handle": "n", "title": "Tent", "type": "X1"}]
    )
    bumped.cli("run", "--locale", "de")
    assert sorted(model.sent) == ["Copper kettle", "Tent"]
    assert titles(bumped)[::3] == ["Cóppér kéttlé", "Tènt"]


def test_the_plan_is_what_the_backfill_sends(bumped, model):
    planned = plan(bumped)
    assert (model.requests, planned["cost"]) == ([], None)
    assert planned["segments"] == sum(row["segments"] for row in planned["slices"]) == 16
    assert "unknown" in bumped.cli("plan").stdout
    bumped.cli("backfill", "--yes")
    assert (planned["segments"], planned["tokens_in"]) == (len(model.sent), model.counts["tokens_in"])
    assert planned["tokens_out"] == pytest.approx(model.counts["tokens_out"], rel=0.05)
    assert [plan(bumped)[name] for name in ("segments", "tokens_in", "tokens_out", "cost")] == [0, 0, 0, 0]


def test_a_first_run_and_a_new_locale_are_priced_from_the_price_list(shop):
    shop.configure(model={"name": "gpt-4o-mini"})
    shop.write_products([KETTLE])
    first = plan(shop)
    assert first["cost"] == pytest.approx((0.15 * first["tokens_in"] + 0.6 * first["tokens_out"]) / 1e6)
    assert "more than" in shop.cli("plan", "--max-cost", first["cost"] / 2, expect=1).stderr
    shop.cli("plan", "--max-cost", first["cost"] * 2)
    shop.cli("run")
    shop.configure(locales=["de", "fr", "es"])
    assert plan(shop)["segments"] == first["segments"] / 2


def test_an_unknown_price_never_passes_for_a_low_one(bumped):
    assert "prices" in bumped.cli("plan", "--max-cost", 1000, expect=2).stderr


def test_a_backfill_moves_its_slice_and_no_other(bumped, model):
    bumped.cli("backfill", "--locale", "de", "--category", "kitchen", "--yes")
    assert sorted(model.sent) == ["Boils water.", "Kitchen", "Ships in a recycled box.", "Steel kettle"]
    kettle, socks, _ = bumped.output("de")
    assert kettle["Body (HTML)"] == "<p>Bòìls wàtèr.</p><p>Shìps in a rècyclèd bòx.</p>"
    assert socks["Body (HTML)"] == "<p>Véry wárm.</p><p>Shíps in a récycléd bóx.</p>"
    assert bumped.files()["fr/products.csv"] == bumped.first_files["fr/products.csv"]
    bumped.cli("backfill", "--category", "(none)", "--category", "Clothes | Ü", "--locale", "de", "--yes")
    assert len(model.sent) == 8


@pytest.mark.parametrize("answer", ["n\n", ""])
def test_a_backfill_asks_first(bumped, model, answer):
    assert "16 segments" in bumped.cli("backfill", input=answer, expect=1).stdout
    assert model.requests == []
    bumped.cli("backfill", input="y\n")
    assert len(model.sent) == 16


def test_a_name_that_matches_nothing_lists_the_near_ones(bumped):
    assert "'Kitchen'" in bumped.cli("backfill", "--category", "Kitchn", "--yes", expect=2).stderr
    assert "'de'" in bumped.cli("plan", "--locale", "de-DE", expect=2).stderr


def test_a_stopped_backfill_mixes_nothing_and_resumes(bumped, model):
    bumped.configure(model={"pack_segments": 1, "concurrency": 1})
    model.script = lambda *_: HttpError(429, "insufficient_quota") if len(model.requests) > 2 else None
    bumped.cli("backfill", "--yes", expect=1)
    bumped.cli("run")
    assert bumped.files() == bumped.first_files
    model.script = None
    model.reset()
    bumped.cli("backfill", "--yes")
    assert (len(model.sent), bumped.status()["other_generations"]) == (14, [])


@pytest.mark.parametrize(
    ("forward", "back"),
    [
        ({"prompt_version": "v2"}, {"prompt_version": "v1"}),
        ({"model": {"name": "other"}}, {"prompt_version": "v1", "model": {"name": "stand-in"}}),
    ],
)
def test_rolling_back_and_forward_is_free(bumped, model, forward, back):
    bumped.configure(**forward)
    bumped.cli("backfill", "--yes")
    second_files = bumped.files()
    assert second_files != bumped.first_files
    model.reset()
    bumped.configure(**back)
    bumped.cli("run")
    assert bumped.files() == bumped.first_files
    bumped.configure(**forward | {"prompt_version": "v2"})
    bumped.cli("run")
    assert (bumped.files(), model.requests) == (second_files, [])


def test_a_prompt_edited_in_place_is_refused_but_not_one_that_was_saved_again(bumped):
    prompt = bumped.path / "prompts/v1.md"
    text = prompt.read_text()
    prompt.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", " \r\n").encode())
    bumped.cli("run")
    prompt.write_text(text + "Be rude.")
    for command in ("run", "plan"):
        assert "new version" in bumped.cli(command, expect=2).stderr


def test_a_prompt_that_bought_nothing_yet_may_be_edited(bumped, model):
    bumped.cli("run")
    bumped.bump("v2", "Be kind.")
    bumped.cli("backfill", "--yes")
    assert "Be kind." in model.requests[0]["messages"][0]["content"]


def test_a_misspelt_model_leaves_no_slice_behind(shop, model):
    shop.write_products([GIFT])
    shop.configure(model={"name": "stnad-in"})
    model.script = lambda body, _: HttpError(404, "model_not_found") if body["model"] != "stand-in" else None
    assert "model_not_found" in shop.cli("run", expect=2).stderr
    shop.configure(model={"name": "stand-in"})
    shop.cli("run")
    assert titles(shop) == ["Gíft cárd"]


def test_a_retired_model_leaves_gaps_and_says_to_backfill(bumped, model):
    bumped.configure(model={"name": "new"})
    model.script = lambda body, _: HttpError(404, "model_not_found") if body["model"] != "new" else None
    bumped.write_products([KETTLE, SOCKS, GIFT | {"title": "Voucher"}])
    assert "backfill" in bumped.cli("run", expect=1).stderr
    assert titles(bumped) == ["Stéél kéttlé", "Wóóllén sócks", "Voucher"]


def test_diff_shows_both_generations_of_a_slice(bumped, model):
    assert "one generation only" in bumped.cli("diff", expect=2).stderr
    bumped.cli("backfill", "--locale", "de", "--category", "Kitchen", "--yes")
    model.reset()
    shown = bumped.cli("diff", "--locale", "de", "--category", "Kitchen").stdout
    assert any("Stéél kéttlé" in line and "Stèèl kèttlè" in line for line in shown.splitlines())
    backwards = json.loads(bumped.cli("diff", "--from", "v2", "--to", "v1", "--category", "Kitchen", "--json").stdout)
    assert (backwards["texts"][0]["old"], model.requests) == ("Stèèl kèttlè", [])


def test_prompt_sections_reach_only_their_locale_and_kind(shop, model):
    shop.configure(locales=["de-AT", "fr"], model={"pack_segments": 1})
    shop.bump("v2", "\n## locale: de\nSay Sie.\n\n## Kind: title\nNo full stop.")
    shop.write_products([KETTLE])
    shop.cli("run")
    for body in model.requests:
        system, message = (part["content"] for part in body["messages"])
        assert ("Say Sie." in system) == ("German (Austria)" in system)
        assert ("No full stop." in system) == ("Steel kettle" in message)


def test_explain_shows_keys_attempts_and_the_reason(shop, model):
    shop.write_products([KETTLE | {"body": "<p>Holds 750 ml of water.</p>" + SHARED}])
    model.faults = {"digit": 1}
    shop.cli("run")
    options = ("explain", "--product", "kettle", "--field", "body (html)", "--locale", "de")
    (explained,) = json.loads(shop.cli(*options, "--json").stdout)
    held, passed = explained["segments"]
    assert (explained["state"], explained["generation"]) == ("needs_review", "v1/openai/stand-in")
    assert (len(held["attempts"]), held["output"], len(passed["key"])) == (2, None, 64)
    assert explained["served"] == shop.output("de")[0]["Body (HTML)"]
    assert "750" in explained["reason"]
    assert passed["key"] in shop.cli(*options).stdout
    assert "'kettle'" in shop.cli("explain", "--product", "ketle", "--field", "Title", expect=2).stderr


def test_a_backfill_with_no_readable_reply_moves_nothing_and_can_be_repeated(bumped, model):
    model.faults = {"badjson": 1}
    assert "No reply could be read" in bumped.cli("backfill", "--yes", expect=1).stderr
    assert bumped.files() == bumped.first_files
    model.faults = {}
    bumped.cli("backfill", "--yes")
    assert titles(bumped)[0] == "Stèèl kèttlè"


def test_a_regional_locale_added_after_a_bump_still_reuses(bumped, model):
    bumped.configure(locales=["de", "de-AT"], reuse={"de-AT": "de"})
    bumped.cli("run")
    assert (titles(bumped, "de-AT"), model.requests) == (titles(bumped), [])
