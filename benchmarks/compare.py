"""Measure catalog-pipeline beside its peers, in one run, on the feeds that you name.

    python -m benchmarks.compare FEED [FEED ...] [--only bill,wait] [--lingo node_modules/.bin/lingo.dev]

bill      input + 4 x output tokens of a first run into de, fr and es
changes   the bill after one description in twenty is edited, and after a noisy re-upload
wait      a first run's wall time, with the stand-in taking 300 ms + 10 ms a token in 64 slots
daily     a re-upload of 20,000 products into 10 locales with a full cache; then `status` at that size
help      the wall time of --help

A ratio is the peer's figure divided by ours. peers.py describes the peers. A feed that they cannot read is
restated as a Shopify export for everyone. With --lingo (npm install lingo.dev) the benchmark moves into a
network namespace that has only loopback, which needs Linux, `unshare` and `ip`.
"""

import argparse
import math
import os
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.contestants import COMMAND, HERE, OURS, Contestant, stand_in, timed
from benchmarks.restate import as_shopify
from catalog_pipeline.errors import CatalogError

MEASURES = ["bill", "changes", "wait", "daily", "help"]
LOCALES = ["de", "fr", "es"]
DAILY_LOCALES = [*LOCALES, "it", "nl", "pt", "pl", "sv", "da", "fi"]
LATENCY = ["--base-ms", "300", "--token-ms", "10"]


def ratio(theirs: float, ours: float) -> float:
    return theirs / ours if ours else math.inf if theirs else 1.0


def verdict(claim: str, met: bool) -> None:
    print(f"  => {claim}: {'met' if met else 'MISSED'}", flush=True)


def table(title: str, figures: dict[str, float], style: str) -> None:
    print(title)
    for name, figure in figures.items():
        times = f"{ratio(figure, figures[OURS]):9.2f}x" if name != OURS and figures[OURS] else ""
        print(f"  {name:8}{figure:>14{style}}{times}", flush=True)


def judge(figures: dict[str, float], peer: str, target: int) -> float:
    times = ratio(figures[peer], figures[OURS])
    verdict(f"{times:.2f}x below {peer}, target {target}x", times >= target)
    return times


def judge_command(limit: float, *arguments: str, cwd: Path | None = None) -> None:
    seconds = statistics.median(timed(COMMAND, *arguments, cwd=cwd) for _ in range(5))
    print(f"catalog-pipeline {' '.join(arguments)}, median of 5")
    verdict(f"{seconds:.2f} s, target under {limit} s", seconds < limit)


@dataclass(frozen=True)
class Comparison:
    feed: Path
    folder: Path
    lingo: Path | None

    def contestants(self, measure: str, port: int, names: list[str], locales: list[str]) -> dict[str, Contestant]:
        names = [name for name in names if name != "lingo" or self.lingo]
        return {name: Contestant(name, self.folder / measure / name, port, locales, self.lingo) for name in names}

    def vary(self, mode: str, feed: Path, *arguments: object) -> Path:
        target = self.folder / f"{mode}-{feed.name}"
        timed(sys.executable, HERE / "vary_feed.py", mode, feed, target, *arguments)
        return target

    def bills(self, with_changes: bool) -> float:
        """Returns how many times cheaper than the cheapest peer the first run was."""
        with stand_in() as port:
            everyone = self.contestants("bill", port, [OURS, "loop", "packed", "lingo"], LOCALES)

            def upload(title: str, feed: Path) -> dict[str, float]:
                bills: dict[str, float] = {name: one.translate(feed).bill for name, one in everyone.items()}
                table(title, bills, ",")
                return bills

            first = upload("First-run bill", self.feed)
            times = judge(first, min(first.keys() - {OURS}, key=first.__getitem__), 2)
            if with_changes:
                del everyone["packed"]  # It keeps no cache.
                edited = self.vary("edit", self.feed)
                judge(upload("Bill after an edit", edited), "loop", 3)
                bill = upload("Bill after a re-upload", self.vary("resend", edited))[OURS]
                verdict(f"{bill:,}, target 0", bill == 0)
        return times

    def wait(self) -> None:
        with stand_in(*LATENCY) as port:
            everyone = self.contestants("wait", port, [OURS, "loop", "packed", "lingo"], LOCALES)
            seconds = {name: one.translate(self.feed).seconds for name, one in everyone.items()}
        table("First-run wait, seconds", seconds, ".1f")
        judge(seconds, "loop", 3)

    def daily(self, products: int) -> None:
        large = self.vary("scale", self.feed, products)
        resent = self.vary("resend", large)
        with stand_in() as port:
            both = self.contestants("daily", port, [OURS, "loop"], DAILY_LOCALES)
            for one in both.values():
                one.translate(large, "--prefill")
            seconds = {name: one.translate(resent).seconds for name, one in both.items()}
        table(f"Daily run, {products:,} products x {len(DAILY_LOCALES)} locales, seconds", seconds, ".1f")
        judge(seconds, "loop", 2)
        judge_command(1, "status", cwd=both[OURS].folder)


def restart_on_loopback_only() -> None:
    """A third party's program runs where it can reach the stand-in and nothing else."""
    script = 'ip link set lo up && exec "$@"'
    command = [sys.executable, "-m", "benchmarks.compare", *sys.argv[1:], "--isolated"]
    os.execvp("unshare", ["unshare", "--net", "--map-root-user", "sh", "-c", script, "sh", *command])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("feeds", nargs="*", type=Path, metavar="FEED")
    parser.add_argument("--only", type=lambda text: text.split(","), default=MEASURES, help=",".join(MEASURES))
    parser.add_argument("--products", type=int, default=20_000, help="the size of the daily run")
    parser.add_argument("--encoding", default="utf-8-sig", help="of the feeds")
    parser.add_argument("--lingo", type=lambda text: Path(text).absolute(), help="the Lingo.dev CLI, as a further peer")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.only) - set(MEASURES):
        parser.error(f"--only takes {', '.join(MEASURES)}, not {', '.join(unknown)}")
    if not options.feeds and options.only != ["help"]:
        parser.error("name at least one feed")
    for path in filter(None, [*options.feeds, options.lingo]):
        if not path.is_file():
            parser.error(f"{path} is not a file")
    return options


def main() -> None:
    options = parse_options()
    if options.lingo and not options.isolated:
        restart_on_loopback_only()
    ratios = []
    for feed in options.feeds:
        with tempfile.TemporaryDirectory(prefix="catalog-compare-") as scratch:
            try:
                shopify = as_shopify(feed, Path(scratch, "restated.csv"), options.encoding)
            except CatalogError as error:
                sys.exit(str(error))
            print(f"\n# {feed.name}{'' if shopify == feed else ', restated as a Shopify export'}", flush=True)
            comparison = Comparison(shopify, Path(scratch), options.lingo)
            if {"bill", "changes"} & set(options.only):
                ratios.append(comparison.bills("changes" in options.only))
            if "wait" in options.only:
                comparison.wait()
            if "daily" in options.only:
                comparison.daily(options.products)
    print()
    if len(ratios) > 1:
        mean = statistics.mean(ratios)
        print(f"First-run bill, mean over {len(ratios)} feeds")
        verdict(f"{mean:.2f}x below the cheapest peer, target 3x", mean >= 3)
    if "help" in options.only:
        judge_command(0.3, "--help")


if __name__ == "__main__":
    main()
