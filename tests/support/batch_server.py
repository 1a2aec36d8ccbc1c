"""The stand-in model with OpenAI's documented Files and Batch endpoints."""

import json

from aiohttp import web

from tests.support.model import StandIn


class _Line:
    """A line of a batch, in the shape of the HTTP request that the stand-in answers."""

    def __init__(self, body):
        self._body = body

    async def json(self):
        return self._body


class BatchStandIn(StandIn):
    """A batch stays in progress while `ending` is None, and otherwise ends in that state when it is next polled.

    An `expired` batch answers its first line only; a `failed` one answers none. With `lose_confirmation`, the next
    batch is made but the client is told 500.
    """

    def __init__(self):
        super().__init__()
        self.ending = "completed"
        self.lose_confirmation = False
        self.files = {}
        self.batches = {}

    def application(self):
        app = super().application()
        app.router.add_post("/v1/files", self._upload)
        app.router.add_get("/v1/files/{id}/content", self._download)
        app.router.add_post("/v1/batches", self._create)
        app.router.add_get("/v1/batches", self._list)
        app.router.add_get("/v1/batches/{id}", self._retrieve)
        return app

    def _store(self, content):
        self.files[name := f"file-{len(self.files)}"] = content
        return name

    async def _upload(self, http):
        form = await http.post()
        assert form["purpose"] == "batch"
        with form["file"].file as file:
            return web.json_response({"id": self._store(file.read()), "object": "file", "purpose": "batch"})

    async def _download(self, http):
        return web.Response(body=self.files[http.match_info["id"]], content_type="application/octet-stream")

    async def _create(self, http):
        batch = await http.json() | {"id": f"batch_{len(self.batches)}", "object": "batch", "status": "in_progress"}
        self.batches[batch["id"]] = batch
        lost, self.lose_confirmation = self.lose_confirmation, False
        return web.json_response({"error": {"message": "lost"}} if lost else batch, status=500 if lost else 200)

    async def _list(self, _http):
        return web.json_response({"object": "list", "data": list(self.batches.values())[::-1], "has_more": False})

    async def _retrieve(self, http):
        batch = self.batches[http.match_info["id"]]
        if batch["status"] == "in_progress" and self.ending:
            batch["status"] = "finalizing"
            batch |= await self._outcome(batch, self.ending)
        return web.json_response(batch)

    async def _outcome(self, batch, ending):
        lines = [json.loads(line) for line in self.files[batch["input_file_id"]].splitlines()]
        valid = (
            len({line["custom_id"] for line in lines}) == len(lines) and len({x["body"]["model"] for x in lines}) == 1
        )
        if ending == "failed" or not valid:
            error = {"code": "token_limit_exceeded", "message": "Enqueued token limit reached"}
            return {"status": "failed", "errors": {"object": "list", "data": [error]}}
        results = {"output_file_id": [], "error_file_id": []}
        for number, line in enumerate(lines):
            result = {"id": f"result-{number}", "custom_id": line["custom_id"], "response": None, "error": None}
            if ending == "expired" and number:
                result["error"] = {"code": "batch_expired", "message": "Not run before the window closed."}
            else:
                answer = await self.complete(_Line(line["body"]))
                result["response"] = {"status_code": answer.status, "body": json.loads(answer.text)}
            succeeded = result["response"] and result["response"]["status_code"] == 200
            results["output_file_id" if succeeded else "error_file_id"].insert(0, json.dumps(result))
        files = {name: self._store("\n".join(rows).encode()) if rows else None for name, rows in results.items()}
        return {"status": ending, **files}
