"""Which of a product's decisions bears on a field."""

from collections.abc import Sequence
from typing import NamedTuple

from catalog_pipeline.store.feeds import Place, Text
from catalog_pipeline.store.reviews import Decision


class Bearing(NamedTuple):
    current: Decision | None = None
    """The latest that was made for today's source text, unless it asked again."""
    stale: Decision | None = None
    """With no current one, the latest that was made for another."""
    rejection: Decision | None = None
    """The latest decision, if it asked again. It holds for the segments of its source, even in a changed text."""
    rejections: int = 0


def may_bear_on(place: Place, decision: Decision) -> bool:
    return same_name(place, decision) or (decision.homeless and decision.kind == place.kind)


def same_name(place: Place, decision: Decision) -> bool:
    return decision.item == place.item and decision.name.casefold() == place.name.casefold()


def bearing_on(place: Place, text: Text, decisions: Sequence[Decision]) -> Bearing:
    """A decision follows its text into another feed, and into a renamed column, option or image of its product."""
    related = [one for one in decisions if may_bear_on(place, one)]
    if matching := [one for one in related if one.fingerprint == text.fingerprint]:
        # No import outranks a person, and no other feed's decision outranks one on this very field.
        current = max(matching, key=lambda one: (not one.imported, one.field_id == place.id, one.id))
        return _asking_again(current, related) if current.action == "reject" else Bearing(current)
    own = [one for one in related if one.field_id == place.id or (one.homeless and same_name(place, one))]
    latest = max(own, key=lambda one: one.id, default=None)
    return _asking_again(latest, related) if latest and latest.action == "reject" else Bearing(stale=latest)


def _asking_again(rejection: Decision, related: Sequence[Decision]) -> Bearing:
    count = sum(one.action == "reject" and one.id <= rejection.id for one in related)
    return Bearing(rejection=rejection, rejections=count)
