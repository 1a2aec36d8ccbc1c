import importlib.util
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.shared
def test_false_alarms_and_catches_meet_their_targets(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    spec = importlib.util.spec_from_file_location("checks_benchmark", ROOT / "benchmarks/checks.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    benchmark = module.Benchmark(ROOT.parent / "shared")
    figures = [*benchmark.false_alarms(), *benchmark.errors(), *benchmark.corruptions()]
    assert len(figures) == 9
    assert [figure for figure in figures if not figure.met] == []
