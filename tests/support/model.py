"""The stand-in model, served over HTTP from a thread, with a record of what it was asked."""

import asyncio
import inspect
import json
import threading
from dataclasses import dataclass, field

from aiohttp import web

from benchmarks import meter

PLAIN_VOWELS = {marked: plain for table in (meter.ACUTE, meter.GRAVE) for plain, marked in table.items()}


def unaccent(text):
    """Undo the stand-in's "translation"."""
    return text.translate(PLAIN_VOWELS)


@dataclass(frozen=True)
class Reply:
    """A scripted reply. The content is raw text, segments to write as JSON, or None."""

    content: str | dict | None
    finish_reason: str = "stop"
    refusal: str | None = None


@dataclass(frozen=True)
class HttpError:
    """A scripted error in OpenAI's shape. The message and the type default to the code."""

    status: int
    code: str | int | None = "error"
    headers: dict[str, str] = field(default_factory=dict)
    message: str | None = None
    type: str | None = None


class StandIn(meter.Meter):
    """Answers as benchmarks/meter.py does, unless `script` answers first.

    `script(body, message)` gets the request body and its last user message, parsed. It returns a dict of
    segments, raw content, a Reply, an HttpError, or None for the usual answer. It runs on the server's
    thread, one request at a time: to keep a request waiting, make it `async` and await.
    """

    def __init__(self):
        self._options = meter.parse_options([])
        super().__init__(self._options)
        self.script = None
        self.requests = []
        self.sent = []
        self.script_errors = []
        self.port = 0
        self._thread = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    def reset(self):
        """Forget what was asked. Faults, latency and the script stay."""
        self.counts.clear()
        self.requests.clear()
        self.sent.clear()

    def usual_answer(self, message):
        """The segments that the stand-in would return, for a script to spoil."""
        terms = message.get("terms") or {}
        return meter.each_string(message["segments"], lambda text: meter.accent(text, terms, meter.ACUTE))

    def start(self):
        """Serve on a free port, or after `stop` on the same one."""
        self._loop = asyncio.new_event_loop()
        self.slots = asyncio.Semaphore(self._options.slots)
        self._runner = web.AppRunner(self.application(), shutdown_timeout=0.05, access_log=None)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()

    def stop(self):
        """Close the port and drop the requests in flight."""
        if self._thread is None:
            return
        asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._thread = None

    async def _listen(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]

    async def _hang_up(self):
        await self._runner.cleanup()
        handlers = asyncio.all_tasks() - {asyncio.current_task()}
        for handler in handlers:
            handler.cancel()
        await asyncio.gather(*handlers, return_exceptions=True)

    async def complete(self, http):
        body = await http.json()
        message = _parsed(meter.last_user_text(body["messages"]))
        self.requests.append(body)
        meter.each_string(message.get("segments"), self.sent.append)
        scripted = await self._ask_script(body, message)
        if scripted is None:
            return await super().complete(http)
        self.counts["requests"] += 1
        if isinstance(scripted, HttpError):
            return _error_response(scripted)
        reply = scripted if isinstance(scripted, Reply) else Reply(scripted)
        content = meter.compact(reply.content) if reply.content is not None else None
        envelope = await self.bill(body, content, reply.finish_reason, content or "")
        envelope["choices"][0]["message"]["refusal"] = reply.refusal
        return web.json_response(envelope)

    async def _ask_script(self, body, message):
        try:
            answer = self.script(body, message) if self.script else None
            return await answer if inspect.isawaitable(answer) else answer
        except Exception as error:
            # Otherwise a broken script would pass for a server error that the product survived.
            self.script_errors.append(error)
            raise


def _parsed(prompt):
    try:
        message = json.loads(prompt)
    except ValueError:
        message = None
    return message if isinstance(message, dict) else {"segments": prompt}


def _error_response(error):
    code = str(error.code)
    details = {"message": error.message or code, "type": error.type or code, "param": None, "code": error.code}
    return web.json_response({"error": details}, status=error.status, headers=error.headers)
