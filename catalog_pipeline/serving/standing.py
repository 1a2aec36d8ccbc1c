"""Where one ask stands: passed, still to be asked, or given up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from catalog_pipeline import checks
from catalog_pipeline.checks import Violation
from catalog_pipeline.hashing import number
from catalog_pipeline.project.settings import Settings
from catalog_pipeline.store.translations import Attempt, Known
from catalog_pipeline.text.keys import Ask

_REJECTED_REPLIES = 2
_FAILURES = 3
"""An unreadable reply says less about the text than a rejected one, so it earns one more try."""


class Checker:
    def __init__(self, settings: Settings) -> None:
        self.disabled = frozenset(settings.checks.disable)
        self.ruleset = number(checks.VERSION, settings.checks.disable)

    def violations(self, ask: Ask, output: str) -> list[Violation]:
        return checks.check_pair(
            ask.source,
            output,
            ask.source_locale,
            ask.locale,
            terms=ask.terms,
            max_length=ask.max_length,
            disabled=self.disabled,
        )


@dataclass(slots=True, eq=False)
class Standing:
    ask: Ask
    output: str | None = None
    revision: int = 0
    """The revision that passed, or else the one to store next."""
    failures: Sequence[Attempt] = ()
    earlier: str | None = None
    """The output under an earlier glossary; or, where a reviewer asked again, the one that was sent back."""
    tokens: int = 0
    """What it adds to a request and to its reply, once packed."""

    @property
    def given_up(self) -> bool:
        rejected = sum(failure.fault != "unreadable" for failure in self.failures)
        return rejected >= _REJECTED_REPLIES or len(self.failures) >= _FAILURES

    @property
    def is_open(self) -> bool:
        return self.output is None and not self.given_up


def standing_of(ask: Ask, known: Known, checker: Checker) -> Standing:
    """Stored verdicts are trusted under the checks that gave them, and made afresh under any others."""
    revision = 0
    rows = known.translations.get(ask.base, ())
    for row in reversed(rows):
        if row.key == ask.key:
            if row.ruleset == checker.ruleset or not checker.violations(ask, row.output):
                return Standing(ask, row.output, row.revision)
            revision = max(revision, row.revision + 1)
    attempts = [one for one in known.attempts.get(ask.base, ()) if one.key == ask.key and one.revision == revision]
    for one in attempts:
        if one.fault == "check" and one.ruleset != checker.ruleset and not checker.violations(ask, one.output):
            return Standing(ask, one.output, revision)
    standing = Standing(ask, None, revision, [one for one in attempts if not one.forgiven])
    wanted = (ask.source, 0 if ask.rejections else ask.max_length, max(ask.rejections - 1, 0))
    for row in reversed(rows):
        comparable = row.key != ask.key and (row.source, row.max_length, row.rejections) == wanted
        if comparable and (
            row.ruleset == checker.ruleset or not checker.violations(replace(ask, terms=()), row.output)
        ):
            standing.earlier = row.output
            break
    return standing
