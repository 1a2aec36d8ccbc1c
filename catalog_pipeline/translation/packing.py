"""Deals segments into requests: few enough to spread the prompt thinly, many enough to keep every slot busy."""

import math
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from catalog_pipeline.project.settings import ModelSettings
from catalog_pipeline.serving.standing import Standing
from catalog_pipeline.text.keys import Ask
from catalog_pipeline.translation.tokens import count_tokens

Pack = list[Standing]

_SMALLEST_TOKENS = 500
"""Below this, a shorter wait no longer makes up for sending the prompt once more."""
_SET_ASIDE = 100


@lru_cache(maxsize=2**15)
def _entry_tokens(source: str) -> int:
    """What a segment adds to a JSON object, with its id."""
    return count_tokens(f'":"{source}","') + 1


def pack(needs: Iterable[Standing], settings: ModelSettings, slots: int) -> list[Pack]:
    """Packs of about one size, as many as fill the slots a whole number of times, so that they finish together."""
    groups: dict[object, list[Standing]] = defaultdict(list)
    for need in needs:
        need.tokens = _entry_tokens(need.ask.source)
        groups[need.ask.source_locale, need.ask.locale, need.ask.generation].append(need)
    # With its prompt and reply, a request takes about three times its source from the allowance.
    largest = min(settings.pack_tokens, settings.tokens_per_minute // 4 or settings.pack_tokens)
    sizes = [sum(need.tokens for need in group) for group in groups.values()]
    fewest = [
        max(math.ceil(size / largest), math.ceil(len(group) / settings.pack_segments))
        for size, group in zip(sizes, groups.values(), strict=True)
    ]
    room = math.ceil(sum(fewest) / slots) * slots
    packs: list[Pack] = []
    for size, least, group in zip(sizes, fewest, groups.values(), strict=True):
        count = max(least, min(room * least // sum(fewest), size // _SMALLEST_TOKENS))
        packs += _deal(group, size, count, largest, settings.pack_segments)
    return packs


def _deal(group: Sequence[Standing], tokens: int, count: int, most_tokens: int, most_segments: int) -> Iterator[Pack]:
    waiting = deque(group)
    while waiting:
        share = min(tokens / max(count, 1), most_tokens)
        filling = _Filling()
        aside: Pack = []
        while waiting and len(filling.needs) < most_segments and len(aside) < _SET_ASIDE:
            if filling.needs and filling.tokens + waiting[0].tokens / 2 > share:
                break
            need = waiting.popleft()
            if not filling.add(need):
                aside.append(need)
        waiting.extendleft(reversed(aside))
        tokens, count = tokens - filling.tokens, count - 1
        yield sorted(filling.needs, key=_list_name)


def _list_name(need: Standing) -> str:
    """Running text keeps its order. Option values and other labels follow it, each kind together as one list."""
    kind = need.ask.kind
    return kind if kind.startswith(("attribute", "label", "category", "keywords")) else ""


class _Filling:
    """A request's terms hold for all its segments, so a segment in which one must not apply goes into another."""

    def __init__(self) -> None:
        self.needs: Pack = []
        self.tokens = 0
        self._terms: dict[str, str] = {}

    def add(self, need: Standing) -> bool:
        ask = need.ask
        if self._terms or ask.terms:
            terms = {term.casefold(): rendering for term, rendering in ask.terms}
            if any(terms[term] != one if term in terms else _holds(ask, term) for term, one in self._terms.items()):
                return False
            if any(_holds(other.ask, term) for term in terms.keys() - self._terms.keys() for other in self.needs):
                return False
            self._terms |= terms
        self.needs.append(need)
        self.tokens += need.tokens
        return True


def _holds(ask: Ask, term: str) -> bool:
    text = ask.source.casefold()
    if term not in text:
        return False
    for longer, _ in ask.terms:
        text = text.replace(longer.casefold(), " ")
    return re.search(rf"(?<![a-z0-9]){re.escape(term)}(?![a-z0-9])", text) is not None


def split(needs: Pack, depth: int) -> list[Pack]:
    """Into halves, then quarters, then eighths: this finds one stubborn segment for fewer tokens than halving.

    >>> [len(part) for part in split(list(range(10)), 1)]
    [3, 3, 3, 1]
    """
    size = math.ceil(len(needs) / 2 ** (depth + 1))
    return [needs[start : start + size] for start in range(0, len(needs), size)]
