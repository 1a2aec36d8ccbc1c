"""OpenAI's Batch API: files of requests in, files of results out."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import openai

from catalog_pipeline.errors import CatalogError, StoppedError
from catalog_pipeline.project.settings import ModelSettings
from catalog_pipeline.translation.providers.base import Reply, Request, TransientError
from catalog_pipeline.translation.providers.openai import (
    client_arguments,
    read_completion,
    read_error,
    request_body,
    without_key,
)

_FINAL = ("completed", "failed", "expired", "cancelled")
_SEARCHED_BATCHES = 2000


class Finished(NamedTuple):
    files: list[str]
    summary: str
    """How the batch ended, in words for the user."""


class BatchService:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._client = openai.OpenAI(**client_arguments(settings))
        # Creating a batch is the one call that costs money if it is repeated.
        self._patient = self._client.with_options(max_retries=2)

    def line(self, name: str, request: Request) -> bytes:
        body = request_body(request, self._settings)
        line = {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": body}
        return json.dumps(line, ensure_ascii=False).encode() + b"\n"

    def upload(self, name: str, content: bytes) -> str:
        with _explained():
            return self._patient.files.create(file=(f"{name}.jsonl", content), purpose="batch").id

    def start(self, file_id: str) -> str:
        with _explained():
            return self._client.batches.create(
                input_file_id=file_id, endpoint="/v1/chat/completions", completion_window="24h"
            ).id

    def find(self, file_id: str | None) -> str | None:
        """The batch that was made from a file, if the request to make it got through."""
        with _explained():
            listed = zip(range(_SEARCHED_BATCHES), self._patient.batches.list(limit=100), strict=False)
            return next((batch.id for _, batch in listed if batch.input_file_id == file_id), None)

    def finished(self, remote_id: str) -> Finished | None:
        with _explained():
            try:
                batch = self._patient.batches.retrieve(remote_id)
            except openai.NotFoundError:
                return Finished([], f"The provider no longer knows batch {remote_id}")
        if batch.status not in _FINAL:
            return None
        errors = "; ".join(str(error.message) for error in ((batch.errors and batch.errors.data) or [])[:3])
        summary = f"Batch {remote_id} ended as {batch.status}" + (f" ({without_key(errors)})" if errors else "")
        return Finished([file for file in (batch.output_file_id, batch.error_file_id) if file], summary)

    def results(self, file_id: str) -> Iterator[tuple[str, Reply | str]]:
        """For each line's name, the reply or why there is none. The provider deletes results after 30 days."""
        content = b""
        with _explained(), suppress(openai.NotFoundError):
            content = self._patient.files.content(file_id).content
        for line in content.splitlines():
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                result = json.loads(line)
                yield str(result["custom_id"]), _reply(result)

    def close(self) -> None:
        self._client.close()


def _reply(result: Mapping[str, Any]) -> Reply | str:
    if not (response := result.get("response")):
        return without_key(str((result.get("error") or {}).get("code") or "no response"))
    try:
        if response["status_code"] == 200:
            return read_completion(response.get("body"))
        return read_error(response["status_code"], (response.get("body") or {}).get("error"), {})
    except (CatalogError, TransientError) as error:
        return str(error)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except openai.NotFoundError:
        raise CatalogError(
            "The model server has no Batch API (404). Run without --batch, or set batch = false."
        ) from None
    except openai.APIStatusError as error:
        with suppress(TransientError):
            read_error(error.status_code, error.body, error.response.headers)
        raise StoppedError(f"The Batch API answered {error.status_code}. Run again; nothing is sent twice.") from None
    except openai.APIConnectionError:
        raise StoppedError("The Batch API cannot be reached. Run again; nothing is sent twice.") from None
