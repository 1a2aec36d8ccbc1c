import json
import subprocess
import sys

import pytest

GOOD = {"source": "Weighs 5 kg", "target": "Весит 5 кг", "source_locale": "en", "locale": "ru"}


def check(*arguments, lines=b""):
    command = [sys.executable, "-c", "from catalog_pipeline.cli.main import main; main()", "check", *arguments]
    done = subprocess.run(command, input=lines, capture_output=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()


def line(**changes):
    return json.dumps(GOOD | changes, ensure_ascii=False).encode() + b"\r\n"


def test_a_file_with_a_byte_order_mark_and_blank_lines(tmp_path):
    (tmp_path / "pairs.jsonl").write_bytes(b"\xef\xbb\xbf" + line() + b"\n" + line(locale="RU_ru", kind="unit"))
    assert check(tmp_path / "pairs.jsonl")[:2] == (0, [{"ok": True, "violations": []}] * 2)


def test_a_failed_pair_sets_the_status_and_says_why():
    status, verdicts, summary = check("-", lines=line(target="Весит 5 г") + line() + line(max_length=3))
    assert status == 1
    assert [[entry["check"] for entry in verdict["violations"]] for verdict in verdicts] == [["unit"], [], ["length"]]
    assert "5 г" in verdicts[0]["violations"][0]["message"]
    assert "2 of 3" in summary


def test_disable():
    assert check("-", "--disable", "unit", lines=line(target="Весит 5 г"))[0] == 0
    status, _, error = check("-", "--disable", "units")
    assert status == 2
    assert "no check 'units'" in error


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"source,target\n", "not a JSON object"),
        (line(target=None), '"target" is missing'),
        (line(locale="russian"), "not a known locale"),
        (line(max_length="ten"), '"max_length"'),
        (b'{"source": "\xe9"}\n', "UTF-8"),
    ],
)
def test_bad_input_names_its_line(bad, cause):
    status, verdicts, error = check("-", lines=line() + bad)
    assert (status, len(verdicts)) == (2, 1)
    assert "line 2" in error
    assert cause in error
    assert "Traceback" not in error
