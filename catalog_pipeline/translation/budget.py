"""The spend cap. A request's most is set aside before it is sent, so the cap holds with any number in flight."""

from typing import NamedTuple

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.errors import ConfigError, StoppedError
from catalog_pipeline.project.settings import Budget
from catalog_pipeline.store import limits
from catalog_pipeline.text.keys import Generation
from catalog_pipeline.translation.pricing import price, unknown_price_remedy
from catalog_pipeline.translation.providers.base import Usage

_REASONING_TOKENS = 4000
_INPUT_MARGIN = 1.25
"""For models with another tokenizer than ours, and for the surcharge on cache writes."""


class CapReachedError(StoppedError):
    """The next request might have passed the spend cap."""


class Reservation(NamedTuple):
    tokens: int = 0
    cost: float = 0
    max_output: int | None = None


class Allowance:
    """Runs that name one `scope` share one cap."""

    def __init__(self, catalog: Catalog, cap: Budget, scope: str, *, batch: bool = False) -> None:
        self._catalog, self._cap, self._scope, self._batch = catalog, cap, scope, batch
        self.is_capped = cap.max_cost is not None or cap.max_tokens is not None

    def reserve(self, generation: Generation, estimate: Usage, *, tight: bool) -> Reservation | None:
        """None if there is no room. `tight` leaves none for reasoning, to use the last of the allowance."""
        if not self.is_capped:
            return Reservation()
        max_output = 2 * estimate.tokens_out + 50 if tight else 3 * estimate.tokens_out + _REASONING_TOKENS
        most = Usage(int(estimate.tokens_in * _INPUT_MARGIN), max_output)
        cost = price(self._catalog.settings, generation, most, batch=self._batch)
        if cost is None and self._cap.max_cost is not None:
            remedy = unknown_price_remedy(generation.model)
            raise ConfigError(f"A cap in money needs the price of {generation.model}, which is unknown. {remedy}")
        wanted = Reservation(most.tokens_in + most.tokens_out, cost or 0, max_output)
        caps = (self._cap.max_tokens, self._cap.max_cost)
        return wanted if limits.reserve(self._catalog.store, self._scope, wanted.tokens, wanted.cost, *caps) else None

    def reserve_any(self, generation: Generation, estimate: Usage) -> Reservation | None:
        return self.reserve(generation, estimate, tight=False) or self.reserve(generation, estimate, tight=True)

    def settle(self, reserved: Reservation, usage: Usage, cost: float | None) -> None:
        if reserved.tokens:
            tokens = usage.tokens_in + usage.tokens_out
            limits.adjust(self._catalog.store, self._scope, tokens - reserved.tokens, (cost or 0) - reserved.cost)

    def reached(self) -> CapReachedError:
        cost, tokens = self._cap.max_cost, self._cap.max_tokens
        caps = [f"${cost:g}"] if cost is not None else []
        caps += [f"{tokens:,} tokens"] if tokens is not None else []
        used, _ = limits.used(self._catalog.store, self._scope)
        remedy = "Run again to go on, or raise it." if used else "Not even one request fits under it: raise it."
        return CapReachedError(f"Stopped under the spend cap of {' and '.join(caps)}. {remedy}")
