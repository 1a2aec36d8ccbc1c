"""One run's dealings with the model: what is still to be asked, and what each reply brought and cost."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from uuid import uuid4

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.project.settings import Budget
from catalog_pipeline.serving.standing import Checker, Standing, standing_of
from catalog_pipeline.store import translations
from catalog_pipeline.store.translations import Spend
from catalog_pipeline.translation.judging import Judgement, judge
from catalog_pipeline.translation.packing import Pack
from catalog_pipeline.translation.pricing import price
from catalog_pipeline.translation.providers.base import Reply, Request, Usage
from catalog_pipeline.translation.request import build_request, input_tokens, output_tokens
from catalog_pipeline.translation.source_language import language_doubts
from catalog_pipeline.translation.tokens import count_tokens

STARVED = (
    "The model reached its token limit before it gave any answer. Under [model.options], raise max_completion_tokens "
    "or lower reasoning_effort; on your own server, enlarge the context; with a spend cap, raise it."
)


@dataclass(frozen=True)
class Terms:
    """How a run buys."""

    run: str = field(default_factory=lambda: uuid4().hex)
    """Recorded with the spend. Runs that give the same name share one cap."""
    cap: Budget | None = None
    """By default, that of catalog.toml."""
    batch: bool | None = None
    """Whether to use the Batch API; by default, as catalog.toml says."""
    wait: bool = True
    """Whether a command waits for its batches."""
    progress: Callable[[int, int], None] = lambda settled, added: None
    """Told how many more segments are settled, and how many more there are to settle."""
    notice: Callable[[str], None] = lambda message: None


@dataclass
class Bill:
    requests: int = 0
    segments: int = 0
    """Distinct segments that were sent."""
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float | None = 0.0
    judged: int = 0
    failed: int = 0
    mended: int = 0

    def add(self, spend: Spend) -> None:
        self.requests += 1
        self.tokens_in += spend.tokens_in
        self.tokens_out += spend.tokens_out
        self.cost = None if self.cost is None or spend.cost is None else self.cost + spend.cost
        self.judged += spend.judged
        self.failed += spend.failed
        self.mended += spend.mended


class Purchase:
    def __init__(self, catalog: Catalog, terms: Terms) -> None:
        self.catalog = catalog
        self.terms = terms
        self.cap = terms.cap or catalog.settings.budget
        self.in_batches = catalog.settings.model.batch if terms.batch is None else terms.batch
        self.submitted: set[bytes] = set()
        """Keys that this run has put in a batch. One that comes back unanswered is left to the next run."""
        self.checker = Checker(catalog.settings)
        self.bill = Bill()
        self.gap_causes: dict[str, None] = {}

    def still_open(self, needs: Iterable[Standing]) -> Pack:
        """Asked with the leases in hand, since another worker may have finished in the meantime."""
        needs = list(needs)
        known = translations.known(self.catalog.store, {need.ask.base for need in needs})
        fresh = []
        for need in needs:
            if (now := standing_of(need.ask, known, self.checker)).is_open:
                now.tokens = need.tokens
                fresh.append(now)
        return fresh

    def warm_up(self, needs: Collection[Standing]) -> Iterator[None]:
        """Load the prices and each locale's checks, a step at a time, while the first replies are awaited."""
        if "language" not in self.checker.disabled and not self.bill.requests:
            for doubt in language_doubts(needs):
                self.terms.notice(doubt)
            yield
        for ask in {need.ask.locale: need.ask for need in needs}.values():
            price(self.catalog.settings, ask.generation, Usage())
            self.checker.violations(ask, f"{ask.source} 1.5 kg")
            yield

    def request_for(self, needs: Pack) -> Request:
        return build_request(needs, self.catalog.prompt(needs[0].ask.generation.prompt_version))

    def assess(self, needs: Pack, request: Request, reply: Reply, *, batch: bool = False) -> tuple[Judgement, Spend]:
        judgement = judge(needs, reply, self.checker)
        generation = needs[0].ask.generation
        usage = reply.usage or Usage(
            input_tokens(request), count_tokens(reply.content.encode(errors="replace").decode())
        )
        cost = price(self.catalog.settings, generation, usage, batch=batch)
        model = "".join(filter(str.isprintable, reply.model))[:200]
        counts = (len(needs), judgement.judged, judgement.failed, judgement.mended)
        spend = Spend(self.terms.run, request.locale, generation.id, model, *usage, output_tokens(needs), cost, *counts)
        self.bill.add(spend)
        if judgement.starved and len(needs) == 1:
            self.gap_causes[STARVED] = None
        return judgement, spend
