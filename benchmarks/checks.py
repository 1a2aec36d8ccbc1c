"""How often the checks are right, and how fast they are.

    python benchmarks/checks.py FOLDER [--show]

FOLDER holds cases/checks.jsonl and data/{pairs,errors,feeds}; the data folder itself may be named instead.
The exit status is 1 if a figure misses its target. docs/checks.md explains the method.
"""

import argparse
import json
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from meter import ACUTE, TEXT_FAULTS, accent

from catalog_pipeline.checks import Violation, check_pair
from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import open_feed
from catalog_pipeline.feeds.model import FeedOptions
from catalog_pipeline.text import parse

NO_LANGUAGE = frozenset({"language"})
LOCALES = ("de", "fr", "es", "it", "pt-BR", "nl", "sv", "pl", "fi", "tr", "ru", "ar", "hi", "th", "ja", "zh")
FEED_LANGUAGES = {"german": "de", "spanish": "es", "swedish": "sv", "japanese": "ja", "russian": "ru"}
FEED_OPTIONS = {
    "csv_german_wholesale_cp1252.csv": FeedOptions(encoding="cp1252", id="Artikeltext1", text=("Artikeltext1",)),
}
UNIT_FAMILIES = (
    "mm cm m km in",
    "mg g kg lb oz",
    "ml l",
    "мм см м км",
    "мг г кг",
    "厘米 毫米 米 公里 英里 英寸",
    "MB GB TB",
    "V W A",
    "°C °F",
    "% ‰",
    "$ € £",
)
UNITS = {unit: family.split() for family in UNIT_FAMILIES for unit in family.split()}
SYMBOLS = "|".join(re.escape(unit) for unit in sorted(UNITS, key=len, reverse=True) if unit != "in")
UNIT = re.compile(rf"(?:(?<=\d)|(?<=\d\s))(?:{SYMBOLS})(?![A-Za-zÀ-žа-я'’])|[$€£](?=\s?\d)")
CODE = re.compile(r"(?<![A-Za-z0-9])[A-Z]{1,5}-?[0-9]+[A-Z0-9]*(?![A-Za-z0-9])")


class Pair(NamedTuple):
    source: str
    target: str
    source_locale: str
    locale: str


class Figure(NamedTuple):
    name: str
    count: int
    total: int
    least: float = 0
    most: float = 100

    @property
    def met(self) -> bool:
        return self.total > 0 and self.least <= 100 * self.count / self.total <= self.most


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def pairs(path: Path) -> list[Pair]:
    return [Pair(*(row[key] for key in Pair._fields)) for row in rows(path)]


def spliced(text: str, match: re.Match[str], replacement: str) -> str:
    return text[: match.start()] + replacement + text[match.end() :]


def change_digit(pair: Pair, chance: random.Random) -> str | None:
    if not (digits := list(re.finditer(r"\d", pair.target))):
        return None
    match = chance.choice(digits)
    zero = ord(match[0]) - int(match[0])
    return spliced(pair.target, match, chr(zero + (int(match[0]) + chance.randint(1, 9)) % 10))


def change_sign(pair: Pair, chance: random.Random) -> str | None:
    """Add or remove a minus before a number that follows a word."""
    if not (signs := list(re.finditer(r"(?<=[^\W\d] )[-−]?(?=\d)", pair.target))):
        return None
    match = chance.choice(signs)
    return spliced(pair.target, match, "" if match[0] else "-")


def change_unit(pair: Pair, chance: random.Random) -> str | None:
    if not (units := list(UNIT.finditer(pair.target))):
        return None
    match = chance.choice(units)
    return spliced(pair.target, match, chance.choice([unit for unit in UNITS[match[0]] if unit != match[0]]))


def change_code(pair: Pair, chance: random.Random) -> str | None:
    if not (codes := [match for match in CODE.finditer(pair.target) if match[0] in pair.source]):
        return None
    match = chance.choice(codes)
    letter = chance.choice([letter for letter in "BCFGKMNQRTZ" if letter != match[0][0]])
    return spliced(pair.target, match, letter + match[0][1:])


CORRUPTIONS: dict[str, Callable[[Pair, random.Random], str | None]] = {
    "digit": change_digit,
    "sign": change_sign,
    "unit": change_unit,
    "code": change_code,
}


def feed_segments(folder: Path) -> list[tuple[str, str]]:
    """Each distinct segment of the feeds, with its language."""
    segments: dict[tuple[str, str], None] = {}
    for path in sorted(folder.iterdir()):
        language = next((code for word, code in FEED_LANGUAGES.items() if word in path.name), "en")
        options = FEED_OPTIONS.get(path.name, FeedOptions())
        try:
            records = open_feed(path, path.name, options, language).records()
            fields = dict.fromkeys((field.source, field.html) for record in records for field in record.fields)
        except FeedError as error:
            print(f"Left out: {error}", file=sys.stderr)
            continue
        for source, html in fields:
            segments |= {(segment.text, language): None for segment in parse(source, html, language).segments}
    return list(segments)


class Benchmark:
    def __init__(self, folder: Path, show: bool = False) -> None:
        self.root = folder if (folder / "data").is_dir() else folder.resolve().parent
        self.data = folder / "data" if (folder / "data").is_dir() else folder
        self.show = show
        self.passed: list[Pair] = []

    def judge(self, pair: Pair, ok: bool, disabled: frozenset[str] = frozenset()) -> bool:
        """Whether the checks agree with the label."""
        violations: list[Violation] = check_pair(*pair, disabled=disabled)
        if self.show and ok == bool(violations):
            print(json.dumps([*pair, [violation.message for violation in violations]], ensure_ascii=False))
        return ok != bool(violations)

    def labels(self) -> Iterator[Figure]:
        path = self.root / "cases/checks.jsonl"
        right = [self.judge(pair, row["ok"]) for pair, row in zip(pairs(path), rows(path), strict=True)]
        yield Figure("Cases that get their label", sum(right), len(right), least=100)

    def false_alarms(self) -> Iterator[Figure]:
        for name, file, most in (("WMT22", "wmt22_ecommerce", 3), ("NTREX", "ntrex_digits", 4.5)):
            verdicts = [(pair, self.judge(pair, True)) for pair in pairs(self.data / f"pairs/{file}.jsonl")]
            self.passed += [pair for pair, ok in verdicts if ok]
            with_digit = [not ok for pair, ok in verdicts if re.search(r"\d", pair.source)]
            yield Figure(f"Alarms, {name} pairs with a digit", sum(with_digit), len(with_digit), most=most)
            if len(with_digit) < len(verdicts):
                yield Figure(f"Alarms, all {name} pairs", sum(not ok for _, ok in verdicts), len(verdicts), most=1.5)

    def errors(self) -> Iterator[Figure]:
        caught = [self.judge(pair, False) for pair in pairs(self.data / "errors/demetr_numbers.jsonl")]
        yield Figure("Caught, DEMETR replaced numbers", sum(caught), len(caught), least=95)

    def corruptions(self) -> Iterator[Figure]:
        """Damage only pairs that passed in `false_alarms`, so that an earlier alarm is not counted as a catch."""
        everything = []
        for name, corrupt in CORRUPTIONS.items():
            chance = random.Random(name)
            damaged = (pair._replace(target=target) for pair in self.passed if (target := corrupt(pair, chance)))
            caught = [self.judge(pair, False, NO_LANGUAGE) for pair in damaged]
            everything += caught
            yield Figure(f"Caught, seeded {name}", sum(caught), len(caught))
        yield Figure("Caught, all seeded corruptions", sum(everything), len(everything), least=99)

    def stand_in(self) -> Iterator[Figure]:
        counts: Counter[str] = Counter()
        for index, (source, language) in enumerate(feed_segments(self.data / "feeds")):
            pair = Pair(source, accent(source, {}, ACUTE), language, LOCALES[index % len(LOCALES)])
            counts.update(segments=1, alarms=not self.judge(pair, True, NO_LANGUAGE))
            for damage in TEXT_FAULTS.values():
                if (target := damage(pair.target)) != pair.target:
                    counts.update(faults=1, caught=self.judge(pair._replace(target=target), False, NO_LANGUAGE))
        yield Figure("Alarms, stand-in on the feeds' segments", counts["alarms"], counts["segments"], most=0.1)
        yield Figure("Caught, the stand-in's faults", counts["caught"], counts["faults"], least=100)

    def speed(self, with_digit: bool) -> float:
        """Short human pairs for each second of CPU, once their locales are loaded."""
        human = pairs(self.data / "pairs/wmt22_ecommerce.jsonl") + pairs(self.data / "pairs/ntrex_digits.jsonl")
        short = [pair for pair in human if len(pair.source) <= 80 and (not with_digit or re.search(r"\d", pair.source))]
        # Apart, so that no pair profits from what was remembered about the one before.
        random.Random(0).shuffle(short)
        times = []
        for _ in range(5):
            start = time.process_time()
            for pair in short:
                check_pair(*pair, disabled=NO_LANGUAGE)
            times.append(time.process_time() - start)
        return len(short) / sorted(times)[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="print each pair on which the checks and its label differ")
    options = parser.parse_args()
    benchmark = Benchmark(options.folder, options.show)
    if not (benchmark.data / "pairs").is_dir():
        parser.error(f"{options.folder} holds neither pairs/ nor data/pairs/")
    met = []
    for measure in (
        benchmark.labels,
        benchmark.false_alarms,
        benchmark.errors,
        benchmark.corruptions,
        benchmark.stand_in,
    ):
        for figure in measure():
            met.append(figure.met)
            share = figure.count / max(figure.total, 1)
            remark = "" if figure.met else "  MISSED"
            print(f"{figure.name:<42}{share:>8.2%}  {figure.count:,} of {figure.total:,}{remark}")
    for name, with_digit in (("Short pairs a second", False), ("Short pairs with a digit, a second", True)):
        rate = benchmark.speed(with_digit)
        met.append(rate >= 5000)
        print(f"{name:<42}{rate:>8,.0f}{'' if met[-1] else '  MISSED'}")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
