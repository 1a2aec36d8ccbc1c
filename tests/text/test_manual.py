import doctest
from pathlib import Path


def test_the_example_in_the_manual_runs():
    result = doctest.testfile(
        str(Path(__file__).parents[2] / "docs" / "segments.md"), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted) == (0, 4)
