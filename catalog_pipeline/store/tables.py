"""The tables. A change here needs a migration; a test compares the two.

Ids named `*_id` that are 64-bit digests (generation, field, edition) are the same in every store.
"""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()


def _table(name: str, *parts: Column[Any] | Index) -> Table:
    return Table(name, metadata, *parts)


def _log(name: str, *parts: Column[Any] | Index) -> Table:
    """A table whose ids only ever grow."""
    serial = Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    return Table(name, metadata, serial, *parts, sqlite_autoincrement=True)


def _columns(kind: Any, names: str, *, nullable: bool = False) -> list[Column[Any]]:
    return [Column(name, kind, nullable=nullable) for name in names.split()]


def _digest_id() -> Column[int]:
    return Column("id", BigInteger, primary_key=True, autoincrement=False)


def _name() -> Column[str]:
    return Column("name", Text, primary_key=True)


def _at() -> Column[float]:
    """Seconds since 1970."""
    return Column("at", Double, nullable=False)


# What was paid for or decided.

prompt = _table("prompt", Column("version", Text, primary_key=True), *_columns(Text, "text"), _at())
generation = _table("generation", _digest_id(), *_columns(Text, "prompt_version provider model options_json"))
slice_ = _log("slice", *_columns(Text, "locale category"), *_columns(BigInteger, "generation_id"), _at())
translation = _log(
    "translation",
    *_columns(BigInteger, "base generation_id ruleset"),
    *_columns(LargeBinary, "key"),
    *_columns(Integer, "revision max_length rejections"),
    *_columns(Text, "source kind source_locale locale terms note output"),
    _at(),
    Index("translation_by_key", "base", "key", "revision", unique=True),
)
attempt = _log(
    "attempt",
    *_columns(BigInteger, "base generation_id ruleset"),
    *_columns(LargeBinary, "key"),
    *_columns(Integer, "revision"),
    *_columns(Text, "source locale fault output violations"),
    *_columns(Boolean, "forgiven"),
    _at(),
    Index("attempt_by_base", "base"),
)
review = _log(
    "review",
    *_columns(
        Text, "locale scope action feed product name item kind source source_locale fingerprint note violations who"
    ),
    *_columns(Text, "text served", nullable=True),
    *_columns(BigInteger, "field_id"),
    *_columns(BigInteger, "undoes generation_id", nullable=True),
    *_columns(Boolean, "html imported"),
    _at(),
    Index("review_by_product", "locale", "scope", "product"),
    Index("review_by_time", "locale", "scope", "id"),
    Index("review_by_action", "locale", "action"),
)
sample = _log(
    "sample",
    *_columns(Text, "locale product fingerprint output"),
    *_columns(BigInteger, "field_id generation_id"),
    _at(),
    Index("sample_by_field", "field_id"),
)
glossary = _log("glossary", *_columns(Text, "term locale kind brand translation change"), _at())
spend = _log(
    "spend",
    *_columns(Text, "run locale model"),
    *_columns(BigInteger, "generation_id tokens_in tokens_out cache_read cache_write estimated_out"),
    *_columns(Integer, "segments judged failed mended"),
    *_columns(Double, "cost", nullable=True),
    _at(),
)
wording = _log("wording", *_columns(Text, "locale"), *_columns(LargeBinary, "digests"))
owner = _table("owner", _name())

# The feeds as last read.

feed = _table(
    "feed",
    _name(),
    *_columns(Text, "snapshot reading options source_locale format"),
    *_columns(BigInteger, "bytes products previous_products"),
    _at(),
)
text = _log(
    "text",
    *_columns(LargeBinary, "digest"),
    *_columns(Text, "source fingerprint kind brand source_locale"),
    *_columns(Boolean, "html"),
    *_columns(Integer, "max_length segments"),
    Index("text_by_digest", "digest", unique=True),
)
field = _table(
    "field",
    _digest_id(),
    *_columns(Text, "feed product name item kind category"),
    *_columns(BigInteger, "spelling text_id"),
    Index("field_by_text", "text_id"),
    Index("field_by_product", "product"),
)
adoption = _table(
    "adoption",
    Column("feed", Text, primary_key=True),
    Column("locale", Text, primary_key=True),
    *_columns(BigInteger, "stamp"),
)
category = _table("category", *_columns(Text, "feed name"), *_columns(BigInteger, "fields"))

# What the last publish found, which can be worked out again.

edition = _table("edition", _digest_id(), *_columns(Text, "locale"), *_columns(BigInteger, "generation_id stamp"))
rendering = _log(
    "rendering",
    *_columns(BigInteger, "edition_id text_id"),
    *_columns(Text, "output"),
    Index("rendering_by_text", "edition_id", "text_id", unique=True),
)
publication = _table(
    "publication",
    Column("feed", Text, primary_key=True),
    Column("locale", Text, primary_key=True),
    *_columns(BigInteger, "stamp last_purchase gaps withheld"),
    *_columns(Text, "file_mark examples"),
    _at(),
)
tally = _table("tally", *_columns(Text, "feed locale category state"), *_columns(BigInteger, "fields"))
finding = _log(
    "finding",
    *_columns(Text, "feed locale product name item category state check output violations"),
    *_columns(BigInteger, "field_id text_id issue weight"),
    *_columns(Integer, "segment", nullable=True),
    # The review page filters the queue within these two, without reading its rows.
    Index("finding_by_weight", "locale", "weight", "issue", "state", "category"),
    Index("finding_by_check", "check", "locale", "weight", "issue", "state", "category"),
    Index("finding_by_field", "field_id", "locale"),
    Index("finding_by_issue", "issue", "locale"),
)

# What running workers share.

worker = _table("worker", _name(), *_columns(BigInteger, "generation_id", nullable=True))
lease = _table("lease", Column("key", LargeBinary, primary_key=True), *_columns(Text, "worker"))
budget = _table("budget", _name(), *_columns(BigInteger, "tokens"), *_columns(Double, "cost"))
throttle = _table("throttle", _name(), *_columns(Double, "free_at"))
batch = _table(
    "batch",
    _name(),
    *_columns(Text, "run"),
    *_columns(Text, "file_id remote_id", nullable=True),
    *_columns(BigInteger, "generation_id"),
    _at(),
)
batch_line = _table(
    "batch_line",
    Column("batch", Text, primary_key=True),
    _name(),
    *_columns(Text, "asks"),
    *_columns(BigInteger, "reserved_tokens"),
    *_columns(Double, "reserved_cost"),
)
awaited_move = _table(
    "awaited_move",
    Column("locale", Text, primary_key=True),
    Column("category", Text, primary_key=True),
    *_columns(BigInteger, "generation_id"),
)
