"""Chat completions through the openai client: OpenAI, Azure, or any server that speaks the same API."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time
from typing import Any

import openai

from catalog_pipeline.errors import ConfigError, StoppedError
from catalog_pipeline.project.config_file import require_url
from catalog_pipeline.project.settings import ModelSettings
from catalog_pipeline.translation.providers.base import Reply, Request, TransientError, UnaskableError, Usage

_CONNECT_SECONDS = 10
_QUOTA_CODES = ("insufficient_quota", "credit_balance_exhausted", "organization_usage_limit_exceeded")
_FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")
_TOO_LONG_CODES = ("context_length_exceeded", "exceed_context_size_error", "string_above_max_length")
_TOO_LONG_WORDS = ("context length", "context size", "context window", "request too large")


def client_arguments(settings: ModelSettings) -> dict[str, Any]:
    """The client does not retry by itself: it would also retry a spent quota."""
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not key:
        raise ConfigError(
            "OPENAI_API_KEY is not set. Run `export OPENAI_API_KEY=<your key>` and try again. "
            "For a server that needs no key, any value will do."
        )
    if not (key.isascii() and key.isprintable()):
        raise ConfigError("OPENAI_API_KEY holds a line break or another character that no key has. Copy it again.")
    if base_url := settings.base_url or os.environ.get("OPENAI_BASE_URL"):
        require_url(base_url, "OPENAI_BASE_URL")
    timeout = openai.Timeout(settings.timeout, connect=min(settings.timeout, _CONNECT_SECONDS))
    return {"api_key": key, "base_url": base_url or "https://api.openai.com/v1", "max_retries": 0, "timeout": timeout}


def request_body(request: Request, settings: ModelSettings) -> dict[str, Any]:
    messages = [{"role": "system", "content": request.system}, {"role": "user", "content": request.message}]
    body: dict[str, Any] = {"response_format": {"type": "json_object"}} if settings.json_mode else {}
    body |= {**request.options, "model": request.model, "messages": messages}
    if request.max_output:
        body["max_completion_tokens"] = min(request.max_output, body.get("max_completion_tokens", request.max_output))
    return body


def read_completion(body: Any) -> Reply:
    """Raises TransientError for anything but a chat completion, such as a proxy's page."""
    try:
        choice = body["choices"][0]
        message, finish = choice.get("message") or {}, choice.get("finish_reason")
        content = message.get("content")
        content = content if isinstance(content, str) else ""
        usage, model = _usage(body.get("usage")), str(body.get("model") or "")
        if finish == "content_filter" or message.get("refusal"):
            return Reply("", "refused", usage, model)
        return Reply(content, "length" if finish == "length" else "stop", usage, model)
    except (LookupError, TypeError, AttributeError, ValueError):
        raise TransientError("the answer is not a chat completion; check base_url in catalog.toml") from None


def _usage(figures: Any) -> Usage | None:
    if not figures:
        return None
    details = figures.get("prompt_tokens_details") or {}
    counts = [figures.get("prompt_tokens"), figures.get("completion_tokens")]
    counts += [details.get("cached_tokens"), details.get("cache_write_tokens")]
    return Usage(*(int(count or 0) for count in counts))


def read_error(status: int, error: Any, headers: Mapping[str, str]) -> Reply:
    """A reply where the fault lies in the pack's text. Otherwise raises what the fault calls for."""
    details = error if isinstance(error, dict) else {"message": error}
    codes = [str(details.get(name) or "") for name in ("code", "type")]
    message = without_key(str(details.get("message") or "no message"))[:400]
    said = f"{status} {without_key(codes[0] or codes[1])}".strip() + f": {message}"
    if status == 402 or any(code in _QUOTA_CODES or code.endswith("_spend_limit_exceeded") for code in codes):
        raise StoppedError(f"The provider's quota is used up ({said}). Raise it, then run again.")
    if status == 401:
        # The server's own words often quote part of the key.
        raise ConfigError("The model server refused the key (401). Set OPENAI_API_KEY to a valid key.")
    if any(code in _FILTER_CODES for code in codes):
        return Reply("", "refused", Usage())
    too_long = any(code in _TOO_LONG_CODES for code in codes) or any(w in message.lower() for w in _TOO_LONG_WORDS)
    if too_long or status == 413:
        return Reply("", "length", Usage())
    if status in (408, 409, 429) or status >= 500:
        raise TransientError(said, retry_after=_retry_after(headers), blames_request=status == 500)
    remedy = "Set json_mode = false" if "response_format" in message else "Check OPENAI_API_KEY and the settings"
    if status in (404, 405):
        remedy = "Check name, and base_url (or OPENAI_BASE_URL), which usually ends in /v1,"
    raise UnaskableError(f"The model server refused the request ({said}). {remedy} under [model] in catalog.toml.")


def without_key(text: str) -> str:
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    return text.replace(key, "[key]") if len(key) > 3 else text


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time()
    return None


class OpenAIProvider:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._client = openai.AsyncOpenAI(**client_arguments(settings))

    async def complete(self, request: Request) -> Reply:
        try:
            # The typed resource would load hundreds of model classes that nothing here reads.
            raw = await self._client.post(
                "/chat/completions", body=request_body(request, self._settings), cast_to=bytes
            )
        except openai.APIStatusError as error:
            return read_error(error.status_code, error.body, error.response.headers)
        except openai.APITimeoutError:
            raise TransientError("the request timed out", may_be_billed=True) from None
        except openai.APIConnectionError:
            raise TransientError(f"no connection to {self._client.base_url.host}") from None
        body = None
        with suppress(ValueError, RecursionError):
            body = json.loads(raw)
        return read_completion(body)

    async def is_up(self) -> bool:
        try:
            await self._client.get("/models", cast_to=bytes, options={"timeout": _CONNECT_SECONDS})
        except openai.APIError as error:
            return not isinstance(error, openai.APIConnectionError)
        return True

    async def close(self) -> None:
        await self._client.close()
