"""When the sensors start a run, and when they wait."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from upath import UPath

from catalog_pipeline.errors import StoppedError
from catalog_pipeline.orchestration import arrivals, sensors
from catalog_pipeline.project import load_project
from tests.orchestration.loop import recorded
from tests.orchestration.products import cells


@pytest.fixture
def clock(monkeypatch):
    """The time that the sensors see. `on_sleep` stands for what happens while they sleep."""

    def sleep(seconds):
        clock.now += seconds
        clock.on_sleep()

    clock = SimpleNamespace(now=0, sleep=sleep, time=lambda: clock.now, monotonic=lambda: clock.now)
    monkeypatch.setattr(sensors, "time", clock)
    monkeypatch.setattr(arrivals, "time", clock)
    return clock


def grow(path):
    path.write_bytes(path.read_bytes() + b"more")


@pytest.mark.parametrize("remote", [False, True], ids=["disk", "fsspec"])
def test_a_file_is_taken_once_when_it_has_stopped_growing(loop, shop, clock, remote):
    location = f"memory://{uuid4().hex}" if remote else str(shop.path / "incoming")
    shop.configure(schedule={"settle_seconds": 10}, storage={"feeds": location})
    assert "no feed" in loop.ask("changed_files").skip_message
    UPath(location).mkdir()
    feed = UPath(location) / "upload.csv"
    feed.write_bytes(b"")

    def requests_after(seconds):
        clock.now += seconds
        return len(loop.ask("changed_files").run_requests)

    for _ in range(3):
        grow(feed)
        assert (requests_after(6), requests_after(6)) == (0, 0)
    assert (requests_after(6), requests_after(6), requests_after(600)) == (1, 0, 0)
    grow(feed)
    assert (requests_after(1), requests_after(10)) == (0, 1)


def test_a_scheduled_run_waits_for_an_upload_but_not_for_ever(loop, shop, clock):
    shop.configure(schedule={"settle_seconds": 10})
    project, feed = load_project(shop.path), shop.path / "feeds/products.csv"
    clock.on_sleep = lambda: clock.now <= 30 and grow(feed)
    arrivals.wait_for_rest(project, None)
    assert clock.now == 40
    arrivals.wait_for_rest(project, arrivals.files_mark(project))
    assert clock.now == 40
    clock.on_sleep = lambda: grow(feed)
    with pytest.raises(StoppedError, match="still being written"):
        arrivals.wait_for_rest(project, None)


def test_a_misspelt_setting_is_the_reason_for_skipping(loop, shop):
    shop.configure(lokales=["de"])
    assert "Did you mean 'locales'?" in loop.ask("changed_files").skip_message


def test_a_decision_publishes_its_locale_alone(loop, shop, model):
    shop.configure(locales=["de", "fr", "es"])
    loop.turn()
    model.reset()
    for locale in ("de", "es"):
        shop.cli("review", "set", "--product", "hat", "--field", "Title", "--locale", locale, "--text", "Mütze")
    assert loop.turn() == ["publish", "publish"]
    assert [list(recorded(result)) for result in loop.results[-2:]] == [["de"], ["es"]]
    assert (cells(shop, "es", "Title")["hat"], model.requests) == ("Mütze", [])
