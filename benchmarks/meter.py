"""A metered stand-in for an OpenAI chat endpoint, on loopback only.

    python benchmarks/meter.py --port 8911 [--fault digit=0.05 --fault http429=0.1]

It "translates" by accenting vowels, so removing the accents gives back the source and a
misplaced or damaged string shows. It bills o200k tokens as if the target were as long as the
source. It says nothing about translation quality.

The last user message is plain text, or JSON whose `segments` (any nesting) the reply mirrors;
`terms` maps source terms to their required rendering. A message with `data` instead of
`segments` is answered in the same envelope, as the Lingo.dev CLI expects.

GET /meter returns the counters; DELETE /meter resets them; PUT /faults replaces the fault rates.
"""

import argparse
import asyncio
import json
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from aiohttp import web
from rs_bpe.bpe import openai as bpe

ACUTE = str.maketrans("aeiou", "áéíóú")
GRAVE = str.maketrans("aeiou", "àèìòù")
KEPT = r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|&#?\w+;|https?://\S+|\S+@\S+|www\.\S+|\S*\d\S*(?:\s+[^\s<\d]+)?"
WORD = r"[A-Za-z]{3,}"
TEXT_FAULTS: dict[str, Callable[[str], str]] = {
    "digit": lambda s: re.sub(r"(?<![<\w/{#])\d", lambda m: str((int(m[0]) + 3) % 10), s, count=1),
    "marker": lambda s: re.sub(r"<[^<>]*>", "", s, count=1),
    "script": lambda s: s + "<script>alert()</script>",
    "chatter": lambda s: "Sure! Here is the translation: " + s,
    "empty": lambda s: "",
}
REPLY_FAULTS = ["http429", "http500", "hang", "truncate", "badjson", "drop", "quota"]
TOKENIZER = bpe.o200k_base()


def accent(text: str, terms: dict[str, str], vowels: dict[int, int]) -> str:
    terms = {term.lower(): rendering for term, rendering in terms.items()}
    pinned = "|".join(rf"(?<!\w){re.escape(t)}(?!\w)" for t in sorted(terms, key=len, reverse=True))
    pattern = rf"(?P<term>(?i:{pinned or '(?!)'}))|(?P<kept>{KEPT})|{WORD}"
    return re.sub(
        pattern,
        lambda m: terms[m[0].lower()] if m["term"] else m[0] if m["kept"] else m[0].translate(vowels),
        text,
    )


def each_string(node: Any, change: Callable[[str], str]) -> Any:
    if isinstance(node, dict):
        return {key: each_string(value, change) for key, value in node.items()}
    if isinstance(node, list):
        return [each_string(value, change) for value in node]
    return change(node) if isinstance(node, str) else node


def text_of(message: dict[str, Any]) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


def last_user_text(messages: list[dict[str, Any]]) -> str:
    return text_of([m for m in messages if m["role"] == "user"][-1])


def compact(node: Any) -> str:
    return node if isinstance(node, str) else json.dumps(node, ensure_ascii=False, separators=(",", ":"))


def error(status: int, code: str, headers: dict[str, str] | None = None) -> web.Response:
    body = {"error": {"message": code, "type": code, "param": None, "code": code}}
    return web.json_response(body, status=status, headers=headers)


def chat_reply(content: str, finish: str, tokens_in: int, tokens_out: int) -> dict[str, Any]:
    message = {"role": "assistant", "content": content, "refusal": None}
    return {
        "object": "chat.completion",
        "created": int(time.time()),
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {"prompt_tokens": tokens_in, "completion_tokens": tokens_out, "total_tokens": tokens_in + tokens_out},
    }


def responses_reply(content: str, _finish: str, tokens_in: int, tokens_out: int) -> dict[str, Any]:
    """Just enough of the Responses API for the Lingo.dev CLI."""
    text = {"type": "output_text", "text": content, "annotations": []}
    return {
        "created_at": int(time.time()),
        "output": [{"type": "message", "id": "message", "role": "assistant", "content": [text]}],
        "usage": {"input_tokens": tokens_in, "output_tokens": tokens_out},
    }


class Meter:
    def __init__(self, options: argparse.Namespace) -> None:
        self.base_ms: float = options.base_ms
        self.token_ms: float = options.token_ms
        self.refuse: str | None = options.refuse
        self.grave_if: str | None = options.grave_if
        self.faults = {name: float(rate) for name, rate in (f.split("=") for f in options.fault)}
        self.random = random.Random(options.seed)
        self.slots = asyncio.Semaphore(options.slots)
        self.counts: Counter[str] = Counter()

    def strikes(self, fault: str) -> bool:
        struck = self.random.random() < self.faults.get(fault, 0)
        self.counts[f"fault_{fault}"] += struck
        return struck

    def answer(self, prompt: str, vowels: dict[int, int]) -> tuple[Any, Any]:
        """Return the reply and its unaccented twin, which is what gets billed."""
        try:
            request = json.loads(prompt)
        except ValueError:
            request = None
        if not isinstance(request, dict):
            request = {"segments": prompt}

        def translate(text: str) -> str:
            self.counts["strings"] += 1
            text = accent(text, request.get("terms") or {}, vowels)
            for name, damage in TEXT_FAULTS.items():
                if self.strikes(name):
                    return damage(text)
            return text

        if "data" in request:
            return request | {"data": each_string(request["data"], translate)}, request
        return each_string(request["segments"], translate), request["segments"]

    async def complete(self, http: web.Request) -> web.Response:
        body = await http.json()
        messages = body.get("messages") or body["input"]
        self.counts["requests"] += 1
        if self.strikes("quota"):
            return error(429, "insufficient_quota")
        if self.strikes("http429"):
            return error(429, "rate_limit_exceeded", {"retry-after-ms": "50"})
        if self.strikes("http500"):
            return error(500, "server_error")
        if self.strikes("hang"):
            await asyncio.sleep(900)

        prompt = last_user_text(messages)
        grave = self.grave_if and any(self.grave_if in text_of(m) for m in messages)
        reply, billed = self.answer(prompt, GRAVE if grave else ACUTE)
        if isinstance(reply, dict) and reply and self.strikes("drop"):
            reply.pop(next(iter(reply)))
        content, finish = compact(reply), "stop"
        if self.refuse and self.refuse in prompt:
            content, finish, billed = "", "content_filter", ""
        elif self.strikes("truncate"):
            content, finish = content[: len(content) // 2], "length"
        elif self.strikes("badjson"):
            content = content[:-1]
        return web.json_response(await self.bill(body, content, finish, billed))

    async def bill(self, body: dict[str, Any], content: str, finish: str, billed: Any) -> dict[str, Any]:
        """Count the tokens, take as long as a model would, and wrap the content in the API's envelope."""
        messages = body.get("messages") or body["input"]
        tokens_in = sum(TOKENIZER.count(text_of(m)) + 4 for m in messages) + 3
        if schema := (body.get("response_format") or {}).get("json_schema"):
            tokens_in += TOKENIZER.count(compact(schema))
        tokens_out = TOKENIZER.count(compact(billed))
        self.counts.update(tokens_in=tokens_in, tokens_out=tokens_out, bill=tokens_in + 4 * tokens_out)
        async with self.slots:
            await asyncio.sleep((self.base_ms + self.token_ms * tokens_out) / 1000)
        envelope = chat_reply if "messages" in body else responses_reply
        return {"id": "reply", "model": body["model"], **envelope(content, finish, tokens_in, tokens_out)}

    async def counters(self, http: web.Request) -> web.Response:
        response = web.json_response(+self.counts)
        if http.method == "DELETE":
            self.counts.clear()
        return response

    async def set_faults(self, http: web.Request) -> web.Response:
        self.faults = await http.json()
        return web.json_response(self.faults)

    def application(self) -> web.Application:
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/v1/chat/completions", self.complete)
        app.router.add_post("/v1/responses", self.complete)
        app.router.add_get("/meter", self.counters)
        app.router.add_delete("/meter", self.counters)
        app.router.add_put("/faults", self.set_faults)
        return app


def parse_options(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--port", type=int, default=8911)
    parser.add_argument("--base-ms", type=float, default=0, help="latency of every reply")
    parser.add_argument("--token-ms", type=float, default=0, help="latency per output token")
    parser.add_argument("--slots", type=int, default=64, help="replies generated at once; the rest queue")
    parser.add_argument("--refuse", help="a request holding this text trips the content filter")
    parser.add_argument("--grave-if", help="a request holding this text gets grave accents, to tell two prompts apart")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--fault",
        action="append",
        default=[],
        metavar="NAME=RATE",
        help=f"per string: {', '.join(TEXT_FAULTS)}\nper request: {', '.join(REPLY_FAULTS)}",
    )
    return parser.parse_args(arguments)


def main() -> None:
    options = parse_options()
    web.run_app(Meter(options).application(), host="127.0.0.1", port=options.port, print=None, shutdown_timeout=0.1)


if __name__ == "__main__":
    main()
