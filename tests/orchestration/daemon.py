"""`catalog-pipeline ui` on a test shop, watched through Dagster's GraphQL API."""

import contextlib
import json
import signal
import subprocess
import time
import urllib.request

from tests.support.ports import free_port

RUNS = "{ runsOrError { ... on Runs { results { runId jobName status tags { key value } } } } }"
ENDED = {"SUCCESS", "FAILURE", "CANCELED"}


class Daemon:
    def __init__(self, shop):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = shop.path.parent / f"ui-{self.port}.log"
        # Each run is a new process, which would otherwise compile Dagster afresh.
        shop.env |= {"PYTHONDONTWRITEBYTECODE": None}
        with self.log.open("w") as log:
            self.process = shop.spawn("ui", "--port", self.port, stdout=log, stderr=subprocess.STDOUT)
        self.wait_for(self._answers)

    def _answers(self):
        with contextlib.suppress(OSError):
            return self.query("{ assetNodes { id } }")["assetNodes"]

    def query(self, query, **variables):
        body = json.dumps({"query": query, "variables": variables}).encode()
        request = urllib.request.Request(f"{self.url}/graphql", body, {"Content-Type": "application/json"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as response:
            answer = json.load(response)
        assert not answer.get("errors"), answer
        return answer["data"]

    def runs(self):
        """Oldest first."""
        runs = self.query(RUNS)["runsOrError"]["results"][::-1]
        return [run | {"tags": {tag["key"]: tag["value"] for tag in run["tags"]}} for run in runs]

    def wait_for(self, condition, seconds=240):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, f"Gave up waiting.\n{self.runs()}\n{self.log.read_text()[-5000:]}"
            time.sleep(0.5)
        return found

    @contextlib.contextmanager
    def until_published(self):
        """After the block, wait for a publish that follows from it. Gives a list that then holds the new runs."""
        before, new = len(self.runs()), []
        yield new

        def done():
            new[:] = self.runs()[before:]
            return new and new[-1]["jobName"] == "publish" and all(run["status"] in ENDED for run in new)

        self.wait_for(done)

    def stop(self):
        """Send SIGTERM to the command alone. Returns its exit status once its whole process group has gone."""
        self.process.send_signal(signal.SIGTERM)
        status = self.process.wait(120)
        deadline = time.monotonic() + 60
        while _has_live_members(self.process.pid):
            assert time.monotonic() < deadline, "Processes were left behind."
            time.sleep(0.2)
        return status


def _has_live_members(group):
    """Orphans that nobody reaps, as in a container, do not count."""
    listing = subprocess.run(["ps", "-eo", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
    return any(int(pgid) == group and not state.startswith("Z") for pgid, state in map(str.split, listing.splitlines()))


def steps(runs):
    return [(run["jobName"], run["status"]) for run in runs]
