"""`catalog-pipeline check`: audit pairs of source and translation, without a project."""

import json
import sys
from typing import BinaryIO

import click

from catalog_pipeline.errors import ConfigError

_KEYS = ("source", "target", "source_locale", "locale")
_EXAMPLE = '{"source": "5 kg", "target": "5 kg", "source_locale": "en", "locale": "de"}'


@click.command()
@click.argument("pairs", type=click.File("rb"))
@click.option("--disable", multiple=True, metavar="ID", help="Skip the check with this id. May be repeated.")
def check(pairs: BinaryIO, disable: tuple[str, ...]) -> None:
    """Check translations in a JSON Lines file.

    Each line of PAIRS (- for standard input) has source, target, source_locale and locale, and may have max_length.
    One line of {"ok", "violations"} is printed for each. The exit status is 1 if some pair failed.
    """
    from catalog_pipeline.checks import CHECKS, check_pair

    disabled = frozenset(name.strip().lower() for names in disable for name in names.split(","))
    if unknown := sorted(disabled - CHECKS.keys()):
        raise ConfigError(f"--disable: there is no check {unknown[0]!r}. Choose from {', '.join(CHECKS)}.")
    total = failed = 0
    for number, line in enumerate(pairs, start=1):
        try:
            if not (text := _decode(line)):
                continue
            texts, max_length = _read_pair(text)
            violations = check_pair(*texts, max_length=max_length, disabled=disabled)
        except ConfigError as error:
            raise ConfigError(f"{getattr(pairs, 'name', '<stdin>')}, line {number}: {error}") from None
        total += 1
        failed += bool(violations)
        listed = [{"check": violation.check, "message": violation.message} for violation in violations]
        verdict = json.dumps({"ok": not violations, "violations": listed}, ensure_ascii=False)
        click.echo(verdict.encode(errors="backslashreplace"))
    click.echo(f"{failed} of {total} pairs failed.", err=True)
    if failed:
        sys.exit(1)


def _decode(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise ConfigError("this is not UTF-8. Save the file as UTF-8.") from None


def _read_pair(line: str) -> tuple[tuple[str, str, str, str], int]:
    try:
        pair = json.loads(line)
    except (ValueError, RecursionError):
        pair = None
    if not isinstance(pair, dict):
        raise ConfigError(f"this is not a JSON object. Write one pair on each line, such as {_EXAMPLE}.")
    for key in _KEYS:
        if not isinstance(pair.get(key), str):
            raise ConfigError(f'"{key}" is missing or is not a string. Write each pair like {_EXAMPLE}.')
    max_length = pair.get("max_length") or 0
    if type(max_length) is not int or max_length < 0:
        raise ConfigError('"max_length" is not a whole number of characters. Correct it or leave it out.')
    return (pair["source"], pair["target"], pair["source_locale"], pair["locale"]), max_length
