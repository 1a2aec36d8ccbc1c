"""Prices a backfill by building the very requests that it would send."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.store import feeds, generations, spend
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.translation.needs import Search
from catalog_pipeline.translation.packing import Pack, pack
from catalog_pipeline.translation.pricing import price
from catalog_pipeline.translation.providers.base import Usage
from catalog_pipeline.translation.request import build_request, input_tokens, output_tokens
from catalog_pipeline.translation.source_language import language_doubts


@dataclass
class SlicePlan:
    locale: str
    category: str
    generation: str | None
    """The one it is on; None before its first run."""
    fields: int
    segments: int = 0
    tokens_in: float = 0
    tokens_out: float = 0
    cost: float | None = 0.0


@dataclass
class Plan:
    generation: str
    slices: list[SlicePlan]
    batch: bool
    requests: int = 0
    segments: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float | None = 0.0
    warnings: list[str] = field(default_factory=list)
    calibrated: bool = True
    """False where no reply of this model shows how long its translations are. They then count as the source."""


def plan_backfill(catalog: Catalog, slices: Collection[Slice], *, batch: bool | None = None) -> Plan:
    """A segment that several slices share is counted once, for the first. Retries are not counted."""
    histories, fields = generations.slice_histories(catalog.store), feeds.categories(catalog.store)
    rows = {
        one: SlicePlan(*one, str(histories[one][-1]) if one in histories else None, fields.get(one[1], 0))
        for one in slices
    }
    plan = Plan(str(catalog.generation), list(rows.values()), catalog.settings.model.batch if batch is None else batch)
    growth, model = _growth(catalog), catalog.settings.model
    counted: set[bytes] = set()
    for wave in Search(catalog, dict.fromkeys(slices, catalog.generation)).waves():
        needs = [need for key, need in wave.needs.items() if key[:12] not in counted]
        if not counted and any(row.generation is None for row in plan.slices):
            plan.warnings = language_doubts(needs)
        counted.update(key[:12] for key in wave.needs)
        for packed in pack(needs, model, 1 if plan.batch else model.concurrency):
            locale = packed[0].ask.locale
            plan.calibrated &= locale in growth
            shares = [rows[wave.first_slice[need.ask.key]] for need in packed]
            _add_request(catalog, plan, packed, shares, growth.get(locale, 1))
    for row in plan.slices:
        row.tokens_in, row.tokens_out = round(row.tokens_in), round(row.tokens_out)
    return plan


def _add_request(catalog: Catalog, plan: Plan, needs: Pack, rows: list[SlicePlan], growth: float) -> None:
    request = build_request(needs, catalog.prompt(catalog.generation.prompt_version))
    usage = Usage(input_tokens(request), round(output_tokens(needs) * growth))
    cost = price(catalog.settings, catalog.generation, usage, batch=plan.batch)
    plan.requests += 1
    plan.segments += len(needs)
    plan.tokens_in += usage.tokens_in
    plan.tokens_out += usage.tokens_out
    plan.cost = None if cost is None else (plan.cost or 0) + cost
    total = sum(need.tokens for need in needs)
    for need, row in zip(needs, rows, strict=True):
        share = need.tokens / total
        row.segments += 1
        row.tokens_in += share * usage.tokens_in
        row.tokens_out += share * usage.tokens_out
        row.cost = None if cost is None else (row.cost or 0) + share * cost


def _growth(catalog: Catalog) -> dict[str, float]:
    """Output tokens billed for each one estimated, by locale, in this model's replies so far."""
    known, target = generations.generations(catalog.store), catalog.generation
    billed, estimated = Counter[str](), Counter[str]()
    for (locale, generation_id), (tokens, estimate) in spend.output_ratios(catalog.store).items():
        if (known[generation_id].provider, known[generation_id].model) == (target.provider, target.model):
            billed[locale] += tokens
            estimated[locale] += estimate
    return {locale: billed[locale] / estimated[locale] for locale in +billed}
