"""A server that fails, stalls or runs out. The waits are shortened; the logic is not."""

import asyncio
import time

import pytest

from catalog_pipeline.translation import line
from tests.support.model import HttpError, unaccent

PRODUCTS = [
    {"handle": f"p{n}", "title": f"Kettle number {n}", "body": f"<p>Holds <b>{n + 100} ml</b> of water.</p>"}
    for n in range(30)
]
TEXT_FAULTS = ["digit", "marker", "script", "chatter", "empty"]
REPLY_FAULTS = ["http429", "http500", "hang", "truncate", "badjson", "drop"]


@pytest.fixture(autouse=True)
def _impatient(shop, monkeypatch):
    monkeypatch.setattr(line, "_SILENT_SHARE_OF_TIMEOUT", 0.01)
    shop.configure(locales=["de"], model={"pack_segments": 4})
    shop.write_products(PRODUCTS)


def counts(shop):
    return shop.status()["locales"]["de"]


@pytest.mark.parametrize(
    "faults", [*([name] for name in TEXT_FAULTS + REPLY_FAULTS), TEXT_FAULTS + REPLY_FAULTS], ids=str
)
def test_nothing_damaged_is_published_and_nothing_stays_missing(shop, model, faults):
    shop.configure(model={"pack_segments": 2})
    model.faults = dict.fromkeys(faults, 0.1)
    for _ in range(3):
        status = shop.cli("run", expect=None).exit_code
        assert (
            unaccent(shop.files()["de/products.csv"].decode())
            == (shop.path / "feeds/products.csv").read_bytes().decode()
        )
    assert any(model.counts[f"fault_{name}"] for name in faults)
    assert (status, counts(shop)["missing"]) == (0, 0)
    assert counts(shop)["translated"] >= 45


def test_a_model_that_always_errs_is_asked_twice_and_then_left_alone(shop, model):
    model.faults = {"digit": 1}
    shop.cli("run")
    assert {model.sent.count(text) for text in model.sent} == {2}
    assert counts(shop)["needs_review"] == 60
    model.reset()
    shop.cli("run")
    assert model.requests == []


@pytest.mark.parametrize("code", ["insufficient_quota", "project_spend_limit_exceeded"])
def test_a_spent_quota_stops_at_once_and_keeps_what_was_paid_for(shop, model, code):
    shop.configure(model={"concurrency": 1})
    model.script = lambda *_: HttpError(429, code) if len(model.requests) > 2 else None
    assert "quota" in shop.cli("run", expect=1).stderr
    assert (len(model.requests), counts(shop)["translated"]) == (3, 8)
    model.script = None
    model.reset()
    shop.cli("run")
    assert len(model.sent) == 52


def test_a_server_that_is_down_ends_the_run_with_gaps(shop, model, monkeypatch):
    monkeypatch.setattr(line, "_OUTAGE_SECONDS", 0.5)
    model.stop()
    assert "no connection to 127.0.0.1" in shop.cli("run", expect=1).stderr
    assert counts(shop)["missing"] == 60


def test_a_request_that_times_out_is_sent_again(shop, model, monkeypatch):
    monkeypatch.setattr(line, "_OUTAGE_SECONDS", 0.25)
    shop.configure(model={"timeout": 0.5, "pack_segments": 100})

    async def first_one_stalls(*_):
        if len(model.requests) == 1:
            await asyncio.sleep(60)

    model.script = first_one_stalls
    shop.cli("run")
    assert counts(shop)["translated"] == 60


def test_retry_after_is_honoured(shop, model):
    shop.configure(model={"concurrency": 1, "pack_segments": 100})
    times = []

    def busy_once(*_):
        times.append(time.monotonic())
        return HttpError(429, "rate_limit_exceeded", {"Retry-After": "1"}) if len(times) == 1 else None

    model.script = busy_once
    shop.cli("run")
    assert times[1] - times[0] >= 1


def test_one_segment_that_crashes_the_server_leaves_one_gap(shop, model, monkeypatch):
    monkeypatch.setattr(line, "_LONGEST_PAUSE", 0.01)
    model.script = lambda _, message: HttpError(500) if "Kettle number 7" in message["segments"].values() else None
    shop.cli("run", expect=1)
    assert (counts(shop)["missing"], counts(shop)["needs_review"]) == (1, 0)


def test_a_pack_too_large_for_the_context_is_split(shop, model):
    too_large = HttpError(400, 400, type="exceed_context_size_error")
    model.script = lambda _, message: too_large if len(message["segments"]) > 2 else None
    shop.cli("run")
    assert counts(shop)["translated"] == 60


@pytest.mark.parametrize("limit", [{"requests_per_minute": 600}, {"tokens_per_minute": 120_000}])
def test_requests_keep_to_a_rate_limit(shop, model, limit):
    shop.configure(model=limit)
    started = time.monotonic()
    shop.cli("run")
    minutes = (time.monotonic() - started) / 60
    used = (
        len(model.requests)
        if "requests_per_minute" in limit
        else model.counts["tokens_in"] + model.counts["tokens_out"]
    )
    assert used * (1 - 2 / len(model.requests)) <= minutes * next(iter(limit.values()))


@pytest.mark.parametrize(("option", "cap"), [("--max-tokens", 2000), ("--max-cost", 0.003)])
def test_a_run_stops_under_its_cap_and_publishes_what_it_has(shop, model, option, cap):
    shop.configure(prices={"stand-in": {"input": 1, "output": 4}})
    assert "spend cap" in shop.cli("run", option, cap, expect=1).stderr
    tokens = model.counts["tokens_in"] + model.counts["tokens_out"]
    assert cap / 2 < (tokens if option == "--max-tokens" else model.counts["bill"] / 1e6) <= cap
    assert all(body["max_completion_tokens"] for body in model.requests)
    assert 0 < counts(shop)["translated"] < 60
    assert sum(row["tokens_in"] + row["tokens_out"] for row in shop.status()["spend"]) == tokens
    shop.cli("run")
    assert len(model.sent) == 60


def test_a_cap_in_money_needs_a_price(shop, model):
    shop.configure(budget={"max_cost": 1})
    assert '[prices."stand-in"]' in shop.cli("run", expect=2).stderr
    assert model.requests == []
