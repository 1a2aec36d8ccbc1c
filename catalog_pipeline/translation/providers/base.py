"""What the core asks of a model, whoever serves it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from catalog_pipeline.errors import ConfigError


@dataclass(frozen=True)
class Request:
    """One pack of segments. A chat model reads `system` and `message`; any other reads `segments`."""

    model: str
    options: Mapping[str, Any]
    source_locale: str
    locale: str
    segments: Mapping[str, str]
    system: str
    message: str
    max_output: int | None = None


class Usage(NamedTuple):
    """The cache figures are part of `tokens_in`."""

    tokens_in: int = 0
    tokens_out: int = 0
    cache_read: int = 0
    cache_write: int = 0


class Reply(NamedTuple):
    """`content` should be a JSON object with a translation under each id."""

    content: str
    finish: Literal["stop", "length", "refused"] = "stop"
    usage: Usage | None = None
    """None where the server gave no figures."""
    model: str = ""


class TransientError(Exception):
    """The same request may succeed later."""

    def __init__(
        self,
        message: str,
        *,
        retry_after: float | None = None,
        blames_request: bool = False,
        may_be_billed: bool = False,
    ) -> None:
        super().__init__(message)
        self.may_be_billed = may_be_billed
        self.retry_after = retry_after
        self.blames_request = blames_request


class UnaskableError(ConfigError):
    """This model, with these options, cannot be asked. Another generation still might."""


class Provider(Protocol):
    async def complete(self, request: Request) -> Reply:
        """Raises TransientError, UnaskableError, ConfigError for a bad key, or StoppedError for a spent quota."""

    async def is_up(self) -> bool:
        """Whether the server still answers at all. Free of charge."""

    async def close(self) -> None: ...
