"""Money for tokens, in US dollars. An unknown price is None, never 0."""

from catalog_pipeline.project.settings import Settings
from catalog_pipeline.text.keys import Generation
from catalog_pipeline.translation.providers.base import Usage

_BATCH_SHARE = 0.5


def price(settings: Settings, generation: Generation, usage: Usage, *, batch: bool = False) -> float | None:
    if generation.provider == "local":
        return 0.0
    if own := settings.prices.get(generation.model):
        cached = own.input if own.cached_input is None else own.cached_input
        fresh = usage.tokens_in - usage.cache_read
        cost: float | None = (fresh * own.input + usage.cache_read * cached + usage.tokens_out * own.output) / 1e6
    else:
        cost = _listed_price(generation.model, settings.model.base_url, usage)
    return cost * _BATCH_SHARE if batch and cost else cost


def _listed_price(model: str, base_url: str | None, usage: Usage) -> float | None:
    """From the list that genai-prices ships with; nothing is fetched. An unknown server is taken for a proxy."""
    import genai_prices

    counts = {"input_tokens": usage.tokens_in, "output_tokens": usage.tokens_out}
    if 0 < usage.cache_read + usage.cache_write <= usage.tokens_in:
        counts |= {"cache_read_tokens": usage.cache_read, "cache_write_tokens": usage.cache_write}
    tokens = genai_prices.Usage(**counts)
    try:
        try:
            found = genai_prices.calc_price(tokens, model, provider_api_url=base_url or "https://api.openai.com/v1")
        except LookupError:
            found = genai_prices.calc_price(tokens, model, provider_id="openai")
    except LookupError:
        return None
    return float(found.total_price)


def unknown_price_remedy(model: str) -> str:
    return f'Add [prices."{model}"] to catalog.toml, with `input` and `output` in dollars for a million tokens.'
