"""Reads a reply, which is untrusted, and gives each segment its verdict."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec.json import encode

from catalog_pipeline.checks import Violation
from catalog_pipeline.serving.standing import Checker, Standing
from catalog_pipeline.store.translations import Attempt, Verdict
from catalog_pipeline.text import clean_reply
from catalog_pipeline.translation.packing import Pack
from catalog_pipeline.translation.providers.base import Reply

_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)
_UNSTORABLE = re.compile("[\0\ud800-\udfff\ufffe\uffff]")
_KEPT_CHARACTERS = 20_000
_REFUSED = Violation("refused", "The provider refused to translate this text.")
_CUT_OFF = Violation("unreadable", "The reply was cut off at the model's token limit.")
_UNREADABLE = Violation("unreadable", "The reply was not a JSON object with a translation of this text.")


@dataclass
class Judgement:
    verdicts: list[Verdict] = field(default_factory=list)
    again: Pack = field(default_factory=list)
    """To be asked again, with the failures so far."""
    split: bool = False
    """Nothing in the reply could be used, and one segment may be the cause."""
    starved: bool = False
    """The token limit was reached before any answer. That is no fault of the text."""
    judged: int = 0
    failed: int = 0
    mended: int = 0


def judge(needs: Pack, reply: Reply, checker: Checker) -> Judgement:
    content = _without_thinking(reply.content)
    outputs = _outputs(content) if reply.finish == "stop" else {}
    answers = [outputs.get(str(number)) for number in range(1, len(needs) + 1)]
    answers = [one if isinstance(one, str) and not _UNSTORABLE.search(one) else None for one in answers]
    judgement = Judgement(starved=reply.finish == "length" and not content)
    if any(answer is not None for answer in answers):
        echoed = _echo_violations(needs, answers, checker)
        for need, answer in zip(needs, answers, strict=True):
            if answer is None:
                judgement.again.append(need)
            else:
                output = clean_reply(need.ask.source, answer)
                violations = checker.violations(need.ask, output) or (echoed if _is_prose(output) else [])
                _record(need, output, violations, checker, judgement)
    elif len(needs) > 1:
        judgement.again, judgement.split = list(needs), True
    elif not judgement.starved:
        violation = {"refused": _REFUSED, "length": _CUT_OFF, "stop": _UNREADABLE}[reply.finish]
        _fail(needs[0], violation.check, "", [violation], checker, judgement)
    return judgement


def _without_thinking(content: str) -> str:
    """
    >>> _without_thinking('<think>Use {"a":1}?</think> {}'), _without_thinking("<think>Hmm")
    ('{}', '')
    """
    content = content.strip()
    return content.partition("</think>")[2].strip() if content.startswith("<think>") else content


def _outputs(content: str) -> dict[str, Any]:
    fenced = _FENCED.fullmatch(content)
    try:
        parsed = json.loads(fenced[1] if fenced else content, strict=False, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        return {}
    if not isinstance(parsed, dict):
        return {}
    wrapped = parsed.get("segments", parsed.get("translations"))
    return wrapped if isinstance(wrapped, dict) else parsed


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An id with two different answers has none."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        found[name] = value if found.get(name, value) == value else None
    return found


def _echo_violations(needs: Pack, answers: list[str | None], checker: Checker) -> list[Violation]:
    """One short text may rightly stay as it is, but a whole pack that comes back unchanged is judged as one text."""
    if any(answer not in (None, need.ask.source) for need, answer in zip(needs, answers, strict=True)):
        return []
    prose = " ".join(answer for answer in answers if answer and _is_prose(answer))
    return [one for one in checker.violations(replace(needs[0].ask, source=prose), prose) if one.check == "language"]


def _is_prose(text: str) -> bool:
    return any(word.isalpha() and word.islower() for word in text.split())


def _record(need: Standing, output: str, violations: list[Violation], checker: Checker, judgement: Judgement) -> None:
    is_retry = any(failure.fault == "check" for failure in need.failures)
    judgement.judged += not is_retry
    if violations:
        judgement.failed += not is_retry
        _fail(need, "check", output[: _KEPT_CHARACTERS + 2 * len(need.ask.source)], violations, checker, judgement)
    else:
        judgement.mended += is_retry
        judgement.verdicts.append(Verdict(need.ask, need.revision, output))


def _fail(
    need: Standing, fault: str, output: str, violations: list[Violation], checker: Checker, judgement: Judgement
) -> None:
    ask = need.ask
    judgement.verdicts.append(Verdict(ask, need.revision, output, fault, violations))
    listed = encode(violations).decode()
    attempt = Attempt(ask.base, 0, ask.key, need.revision, checker.ruleset, fault, output, listed, False, 0)
    if (after := replace(need, failures=[*need.failures, attempt])).is_open:
        judgement.again.append(after)
