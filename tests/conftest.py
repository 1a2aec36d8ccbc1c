"""Fixtures for every test. Each imports its helpers itself, so that a test loads only what it uses."""

import contextlib
import signal

import pytest

pytest.register_assert_rewrite("tests.support")


def pytest_configure():
    """A script's background job ignores SIGINT, and so would every command that a test interrupts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def model():
    """The stand-in model on a free loopback port."""
    from tests.support.model import StandIn

    stand_in = StandIn()
    stand_in.start()
    yield stand_in
    stand_in.stop()
    if stand_in.script_errors:
        raise stand_in.script_errors[0]


@pytest.fixture
def shop(tmp_path, model):
    """A project with no feed yet, which `model` translates into German and French."""
    from tests.support.shop import Shop

    with contextlib.closing(Shop(tmp_path / "shop", model.url)) as project:
        yield project


@pytest.fixture(scope="session")
def postgres():
    """A running cluster, one for each test process."""
    from tests.support.postgres import Postgres

    with contextlib.closing(Postgres()) as cluster:
        cluster.start()
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def database_url(request):
    """The setting for each kind of store: None for SQLite, then an empty PostgreSQL database."""
    return request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None


@pytest.fixture
def browser_page():
    """A page in headless Chromium.

    Playwright keeps an event loop running on the test's thread, so the browser lasts for one test only, and
    such a test runs whatever needs `asyncio.run` before asking for the page, or in a process or thread.
    """
    from tests.support.browser import open_page

    with open_page() as page:
        yield page


def pytest_sessionfinish(session):
    """A test that did not run proves nothing: a skip or an expected failure fails the session."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(session.config, "workerinput"):
        return
    evaded = [report for outcome in ("skipped", "xfailed", "xpassed") for report in reporter.stats.get(outcome, [])]
    for report in evaded:
        reporter.write_line(f"\nNo test may skip or xfail: {report.nodeid}", red=True)
    if evaded and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
