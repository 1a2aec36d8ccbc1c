"""What is held back although a translation exists: unapproved text, drafts, part-translated fields, twin options."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from catalog_pipeline.checks import Violation
from catalog_pipeline.hashing import number
from catalog_pipeline.project.settings import Settings
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.served import Served, field_finding
from catalog_pipeline.store.feeds import Place
from catalog_pipeline.text import normalize

_UNAPPROVED = Violation("unapproved", "Only approved text is published here.")
_DRAFT = Violation("draft", "The local model writes drafts, which wait for approval.")


class Rule(NamedTuple):
    approved_only: bool = False
    hold: str = "segment"


class Holding:
    def __init__(self, settings: Settings, resolver: Resolver) -> None:
        self._resolver = resolver
        self._rules = [rule for rule in settings.publish if not rule.locales or resolver.locale in rule.locales]
        local = {name for name, generation in resolver.generations.items() if generation.provider == "local"}
        self._drafts = set() if settings.model.publish_drafts else local
        self._twins: dict[int, Served] = {}
        self.holds_products = any(rule.hold == "product" for rule in self._rules)
        self.stamp = number(self._rules, sorted(self._drafts))
        self.rule_for = cache(self._rule_for)

    def _rule_for(self, kind: str) -> Rule:
        found = Rule()
        for rule in self._rules:
            if not rule.kinds or kind.partition(":")[0] in rule.kinds:
                approved_only = found.approved_only if rule.approved_only is None else rule.approved_only
                found = Rule(approved_only, rule.hold or found.hold)
        return found

    def apply(self, places: Sequence[Place], served: list[Served]) -> list[Served]:
        if not (self._rules or self._drafts):
            return served
        return [self._held(place, one) for place, one in zip(places, served, strict=True)]

    def _held(self, place: Place, served: Served) -> Served:
        if served.text is None or served.state == "approved":
            return served
        rule = self.rule_for(place.kind)
        if reason := _UNAPPROVED if rule.approved_only else _DRAFT if place.category in self._drafts else None:
            return _for_review(place, served, reason)
        return served if served.whole or rule.hold == "segment" else replace(served, text=None)

    def keep_distinct(
        self, groups: Sequence[Sequence[int]], places: Sequence[Place], sources: Sequence[str], served: list[Served]
    ) -> None:
        """Where two different values of one option would read the same, the later one stays in the source language."""
        for group in groups:
            if self._twins:
                for at in group:
                    served[at] = self._twins.get(places[at].id, served[at])
            while len(group) > 1 and (twin := _twin(group, sources, served)) is not None:
                at = twin
                message = f"Another value of this option is also “{served[at].text}”. Word them differently."
                served[at] = _for_review(places[at], served[at], Violation("distinct", message))
                self._twins[places[at].id] = served[at]


def _twin(group: Sequence[int], sources: Sequence[str], served: Sequence[Served]) -> int | None:
    if len({(served[at].text or sources[at]).casefold() for at in group}) == len(group):
        return None
    alike: dict[str, list[int]] = defaultdict(list)
    for at in group:
        alike[normalize(served[at].text or sources[at]).casefold()].append(at)
    for twins in alike.values():
        if len({normalize(sources[at]).casefold() for at in twins}) > 1:
            yielding = [
                at for at in twins if served[at].state != "approved" and served[at].text not in (None, sources[at])
            ]
            if yielding:
                return yielding[-1]
    return None


def _for_review(place: Place, served: Served, reason: Violation) -> Served:
    if served.state != "translated":
        return replace(served, text=None, whole=False)
    finding = field_finding([reason], served.text, number(reason.check, place.text_id))
    return replace(served, text=None, state="needs_review", whole=False, findings=[finding])
