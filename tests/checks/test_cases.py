import json
from pathlib import Path

import pytest

from catalog_pipeline.checks import CHECKS, check_pair, format_numbers

SHARED = Path(__file__).parents[3] / "shared"


def own_cases():
    lines = Path(__file__).with_name("cases.txt").read_text(encoding="utf-8").split("\n")
    for number, line in enumerate(lines, start=1):
        if not line or line.startswith("#"):
            continue
        label, text = line.split(": ", 1)
        if " " not in label:
            source_locale, source = label, text
            continue
        verdict, locale = label.split()
        yield pytest.param(source, text, source_locale, locale, verdict, id=f"line{number}-{verdict}-{locale}")


@pytest.mark.parametrize(("source", "target", "source_locale", "locale", "verdict"), list(own_cases()))
def test_case_gets_its_verdict(source, target, source_locale, locale, verdict):
    violations = check_pair(source, target, source_locale, locale)
    assert {violation.check for violation in violations} <= CHECKS.keys()
    if verdict != "ok":
        assert verdict in {violation.check for violation in violations}
        return
    assert violations == []
    published = format_numbers(source, target, source_locale, locale)
    assert check_pair(source, published, source_locale, locale) == []
    assert format_numbers(source, published, source_locale, locale) == published


@pytest.mark.shared
def test_shared_cases_get_their_labels():
    cases = [json.loads(line) for line in (SHARED / "cases/checks.jsonl").read_bytes().splitlines()]
    verdicts = [not check_pair(case["source"], case["target"], case["source_locale"], case["locale"]) for case in cases]
    assert cases
    assert [case for case, ok in zip(cases, verdicts, strict=True) if ok != case["ok"]] == []
