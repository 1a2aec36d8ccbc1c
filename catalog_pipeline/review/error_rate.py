"""The share of sampled fields that reviewers corrected."""

from collections import Counter, defaultdict
from typing import Any

from catalog_pipeline.store import generations, samples
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.samples import Sample, Verdict
from catalog_pipeline.text import normalize


def corrected_shares(store: Store) -> list[dict[str, Any]]:
    """By locale and generation: `drawn`, `reviewed`, `corrected`, and `share`, which is None until one is reviewed."""
    verdicts: dict[Sample, list[Verdict]] = defaultdict(list)
    for verdict in samples.verdicts(store):
        verdicts[verdict.sample].append(verdict)
    names = generations.generations(store)
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for sample in samples.drawn(store):
        generation_id, output, decided = sample.generation_id, sample.output, verdicts[sample]
        # After a backfill, the reviewer read the new generation.
        if decided and decided[0].served and decided[0].generation_id not in (None, generation_id):
            generation_id, output = decided[0].generation_id or 0, decided[0].served
        corrected = bool(decided) and (
            any(one.action == "reject" for one in decided) or normalize(decided[-1].text or "") != normalize(output)
        )
        counts[sample.locale, str(names[generation_id])].update(drawn=1, reviewed=bool(decided), corrected=corrected)
    return [
        {"locale": locale, "generation": generation}
        | {name: int(count[name]) for name in ("drawn", "reviewed", "corrected")}
        | {"share": round(count["corrected"] / count["reviewed"], 4) if count["reviewed"] else None}
        for (locale, generation), count in sorted(counts.items())
    ]
