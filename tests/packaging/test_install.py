"""A wheel and a git URL each install into a clean environment, and the commands work there."""

import json
import os
import shutil
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support.ports import free_port

pytestmark = pytest.mark.services

ROOT = Path(__file__).parents[2]
ASSETS = {"raw_feed", "normalized_fields", "translations", "validated_catalog"}


def call(*command, cwd):
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def wheel(folder):
    call(find_uv_bin(), "build", "--out-dir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def installed(request, tmp_path, monkeypatch):
    """The command, in an environment that holds only the package's own dependencies."""
    environment = tmp_path / "environment"
    call(find_uv_bin(), "venv", "--python", sys.executable, environment, cwd=tmp_path)
    # The locked versions are in uv's cache already, and a new release elsewhere cannot fail this test.
    locked = tmp_path / "locked.txt"
    call(find_uv_bin(), "export", "--frozen", "--no-emit-project", "--no-hashes", "-o", locked, cwd=ROOT)
    package = request.param(tmp_path / "dist")
    call(find_uv_bin(), "pip", "install", "--python", environment, "--constraints", locked, package, cwd=tmp_path)
    for name in ("PYTHONPATH", "OPENAI_API_KEY", "VIRTUAL_ENV"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", os.defpath)
    return environment / "bin/catalog-pipeline"


def wait_for(process, log, answer):
    """The first truthy result of `answer`, while the server comes up."""
    deadline = time.monotonic() + 240
    while process.poll() is None and time.monotonic() < deadline:
        try:
            if result := answer():
                return result
        except OSError:
            pass
        time.sleep(0.3)
    pytest.fail(f"{process.args} did not answer:\n{log.read_text()}")


def assets_shown(port):
    query = json.dumps({"query": "{assetNodes {assetKey {path}}}"}).encode()
    request = urllib.request.Request(f"http://127.0.0.1:{port}/graphql", query, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=30) as reply:
        return {node["assetKey"]["path"][-1] for node in json.load(reply)["data"]["assetNodes"]}


def page(port, path):
    with urllib.request.urlopen(f"http://127.0.0.1:{port}{path}", timeout=30) as reply:
        return reply.read().decode()


def test_commands_work_outside_the_checkout(installed, shop, model, tmp_path):
    assert "Wollsocken" in call(installed, "demo", cwd=tmp_path)

    shutil.rmtree(shop.path)
    call(installed, "init", shop.path, cwd=tmp_path)
    shop.configure()
    shop.write_products([{"handle": "socks", "title": "Wool socks"}, {"handle": "hat", "title": "Stubborn hat"}])
    model.refuse = "Stubborn"
    run = shop.spawn("run", program=[installed])
    output = run.communicate()
    assert run.returncode == 0, output
    assert [row["Title"] for row in shop.output("de")] == ["Wóól sócks", "Stubborn hat"]

    def serve(*command):
        log = tmp_path / f"{command[0]}.log"
        with log.open("w") as file:
            return shop.spawn(*command, program=[installed], stdout=file, stderr=file), log

    port = free_port()
    assert "Stubborn hat" in wait_for(*serve("review", "serve", "--port", port), lambda: page(port, "/queue"))
    assert page(port, "/static/page.js")

    port = free_port()
    assert wait_for(*serve("ui", "--port", port), lambda: assets_shown(port)) >= ASSETS
