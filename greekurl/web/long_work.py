"""Work on a whole list, which tells of its progress and ends once its client has gone."""

import asyncio
import threading
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from greekurl.engine.threads import Advance
from greekurl.errors import InputError
from greekurl.web import schemas
from greekurl.web.common import json_response

api = APIRouter(prefix="/api")


async def until_left(request: Request, steps: int, work: Callable[[Advance], Response]) -> Response:
    """`work` tells its argument of each step. A request with `?run=NAME` can be followed under that name."""
    gone, progress = threading.Event(), schemas.Progress(0, steps)
    runs, name = request.app.state.runs, request.query_params.get("run")

    def advance(done: int) -> None:
        progress.done += done
        if gone.is_set():
            raise InputError("stopped")

    runs[name] = progress
    try:
        running = asyncio.ensure_future(run_in_threadpool(work, advance))
        while not (await asyncio.wait([running], timeout=0.25))[0]:
            if await request.is_disconnected():
                gone.set()
        return running.result()
    finally:
        runs.pop(name, None)


@api.get("/progress", responses=schemas.answers(schemas.Progress))
async def progress(run: str, request: Request) -> Response:
    """How far a request with the same `run` in its query has come. Both figures are 0 if it is not under way."""
    return json_response(request.app.state.runs.get(run, schemas.Progress(0, 0)))
