"""The fixtures do what other tests rely on."""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path

import openai
import psycopg
import pytest

from tests.support.model import HttpError, Reply, unaccent


def ask(model, segments):
    with openai.OpenAI(base_url=model.url, api_key="unused", max_retries=0) as client:
        messages = [{"role": "user", "content": json.dumps({"segments": segments})}]
        return client.chat.completions.create(model="stand-in", messages=messages).choices[0]


def test_stand_in_mirrors_records_and_bills(model):
    reply = ask(model, {"title": {"1": "Wool socks <1/>"}}).message.content
    assert json.loads(reply) == {"title": {"1": "Wóól sócks <1/>"}}
    assert "Wool socks <1/>" in unaccent(reply)
    assert (model.sent, len(model.requests), model.counts["requests"]) == (["Wool socks <1/>"], 1, 1)
    assert model.counts["bill"] == model.counts["tokens_in"] + 4 * model.counts["tokens_out"] > 0
    model.reset()
    assert (model.sent, model.requests, model.counts["requests"]) == ([], [], 0)


def test_script_answers_first(model):
    answers = iter([{"1": "Socken"}, "not JSON", Reply(None, refusal="No."), None, HttpError(429, "slow_down")])

    async def script(body, message):
        await asyncio.sleep(0)
        return next(answers)

    model.script = script
    messages = [ask(model, {"1": "Socks"}).message for _ in range(4)]
    assert [message.content for message in messages] == ['{"1":"Socken"}', "not JSON", None, '{"1":"Sócks"}']
    assert messages[2].refusal == "No."
    with pytest.raises(openai.RateLimitError, match="slow_down"):
        ask(model, {"1": "Socks"})
    assert model.counts["requests"] == 5


def test_stand_in_comes_back_on_its_port(model):
    url = model.url
    model.stop()
    with pytest.raises(openai.APIConnectionError):
        ask(model, {"1": "Socks"})
    model.start()
    model.refuse = "Socks"
    assert (model.url, ask(model, {"1": "Socks"}).finish_reason) == (url, "content_filter")


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_skipped_test_fails_the_session(tmp_path, monkeypatch, workers):
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    (tmp_path / "test_skip.py").write_text("import pytest\ndef test_skip(): pytest.skip()\n")
    done = subprocess.run([sys.executable, "-m", "pytest", "-n", workers], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "No test may skip or xfail: test_skip.py::test_skip" in done.stdout


@pytest.mark.services
def test_postgres_keeps_data_over_a_restart(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE kept AS SELECT 'Größe' AS word")
    postgres.restart()
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT word FROM kept").fetchall() == [("Größe",)]


@pytest.mark.services
def test_browser_reaches_loopback(browser_page, model):
    ask(model, {"1": "Socks"})
    assert browser_page.goto(f"http://127.0.0.1:{model.port}/meter").json()["requests"] == 1
