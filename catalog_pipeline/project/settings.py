"""The settings of catalog.toml. Their descriptions make up docs/settings.md."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field


class _Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Prices(_Table, frozen=True):
    input: Annotated[float, Meta(ge=0, description="US dollars for a million input tokens.")]
    output: Annotated[float, Meta(ge=0, description="US dollars for a million output tokens.")]
    cached_input: Annotated[
        Annotated[float, Meta(ge=0)] | None, Meta(description="The same for input read from the provider's cache.")
    ] = None


class ModelSettings(_Table, frozen=True):
    provider: Annotated[
        Literal["openai", "local"], Meta(description="`openai` for any OpenAI-compatible server, or `local`.")
    ] = "openai"
    name: Annotated[str, Meta(description="The model; on Azure, the deployment. Required for `openai`.")] = ""
    base_url: Annotated[
        str | None, Meta(description="The server, usually ending in `/v1`. By default `OPENAI_BASE_URL`, or OpenAI.")
    ] = None
    options: Annotated[
        dict[str, Any],
        Meta(description="More request parameters, such as `reasoning_effort`. A change starts a new generation."),
    ] = {}
    json_mode: Annotated[bool, Meta(description="Ask the server for a JSON object.")] = True
    concurrency: Annotated[int, Meta(ge=1, le=1000, description="Requests in flight for each process.")] = 16
    pack_tokens: Annotated[int, Meta(ge=1, description="The most source tokens in one request.")] = 1500
    pack_segments: Annotated[int, Meta(ge=1, description="The most segments in one request.")] = 200
    timeout: Annotated[float, Meta(gt=0, description="Seconds to wait for one reply.")] = 120
    requests_per_minute: Annotated[int, Meta(ge=0, description="For all workers together; 0 for no limit.")] = 0
    tokens_per_minute: Annotated[int, Meta(ge=0, description="For all workers together; 0 for no limit.")] = 0
    batch: Annotated[bool, Meta(description="Use the Batch API: half the price, within a day.")] = False
    publish_drafts: Annotated[bool, Meta(description="Publish the `local` provider's output unreviewed.")] = False


class Budget(_Table, frozen=True):
    max_cost: Annotated[
        Annotated[float, Meta(ge=0)] | None, Meta(description="US dollars that one run or backfill may spend.")
    ] = None
    max_tokens: Annotated[
        Annotated[int, Meta(ge=0)] | None, Meta(description="Input and output tokens that it may use.")
    ] = None


class CheckSettings(_Table, frozen=True):
    disable: Annotated[tuple[str, ...], Meta(description="Ids of checks to skip.")] = ()


class PublishRule(_Table, frozen=True):
    locales: Annotated[tuple[str, ...], Meta(description="Where the rule holds; by default, in every locale.")] = ()
    kinds: Annotated[tuple[str, ...], Meta(description="The field kinds that it covers; by default, all.")] = ()
    approved_only: Annotated[bool | None, Meta(description="Publish only text that a person approved.")] = None
    hold: Annotated[
        Literal["segment", "field", "product"] | None,
        Meta(description="What is held back while a segment is untranslated; by default, the segment alone."),
    ] = None


class ReviewSettings(_Table, frozen=True):
    warn_above: Annotated[
        float, Meta(ge=0, le=1, description="The share of fields waiting for review at which an asset check warns.")
    ] = 0.05


class ScheduleSettings(_Table, frozen=True):
    cron: Annotated[str, Meta(description="When Dagster's daily run starts.")] = "0 3 * * *"
    timezone: Annotated[str, Meta(description="The time zone of `cron`.")] = "UTC"
    settle_seconds: Annotated[
        float, Meta(ge=0, description="How long a feed file must stay unchanged before the sensor takes it.")
    ] = 5


class Storage(_Table, frozen=True):
    feeds: Annotated[str, Meta(description="The folder or fsspec URL of the feeds.")] = "feeds"
    out: Annotated[str, Meta(description="The folder or fsspec URL of the published files.")] = "out"
    snapshots: Annotated[str, Meta(description="The folder or fsspec URL of each feed's last good copy.")] = (
        ".catalog/snapshots"
    )


class Settings(_Table, frozen=True):
    locales: Annotated[tuple[str, ...], Meta(min_length=1, description="The locales to translate into.")]
    source_locale: Annotated[str, Meta(description="The language of the feeds.")] = "en"
    prompt_version: Annotated[
        str, Meta(pattern=r"^\w[\w.-]*$", description="The prompt to use: `prompts/<version>.md`.")
    ] = "v1"
    database_url: Annotated[
        str | None,
        Meta(description="A `postgresql://` URL; by default, SQLite in `.catalog/`. `CATALOG_DATABASE_URL` overrides."),
    ] = None
    project: Annotated[
        Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,49}$")] | None,
        Meta(description="The project's name in a shared database. By default it is tied to the folder's path."),
    ] = None
    glossary_encoding: Annotated[str, Meta(description="The encoding of glossary.csv.")] = "utf-8-sig"
    reuse: Annotated[
        dict[str, str], Meta(description='Regional locales that take their language\'s translations: `de-AT = "de"`.')
    ] = {}
    model: ModelSettings = field(default_factory=ModelSettings)
    prices: Annotated[dict[str, Prices], Meta(description="By model name; overrides the built-in prices.")] = {}
    budget: Budget = field(default_factory=Budget)
    checks: CheckSettings = field(default_factory=CheckSettings)
    publish: Annotated[tuple[PublishRule, ...], Meta(description="Later rules override earlier ones.")] = ()
    review: ReviewSettings = field(default_factory=ReviewSettings)
    schedule: ScheduleSettings = field(default_factory=ScheduleSettings)
    storage: Storage = field(default_factory=Storage)
    feeds: Annotated[
        dict[str, dict[str, Any]], Meta(description="By file name or glob; see [formats](formats.md).")
    ] = {}
