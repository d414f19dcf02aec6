"""The routes that work on a whole list."""

import asyncio
import io
import re
import threading
from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from greekurl.engine.engine import BATCH_ROWS
from greekurl.engine.threads import chunks_of
from greekurl.errors import InputError
from greekurl.jobs.summary import counted_words
from greekurl.matching import auditing
from greekurl.matching.audit_report import Report
from greekurl.matching.matcher import PageIndex
from greekurl.matching.redirects import redirect_lines
from greekurl.tables.columns import QUERIES, URLS, UnclearColumn
from greekurl.tables.inputs import content_rows
from greekurl.tables.shape import listing
from greekurl.tables.source import InputOptions
from greekurl.tables.write import Writer
from greekurl.text.letters import encodable
from greekurl.text.search_key import key_of
from greekurl.web import schemas
from greekurl.web.common import WithReaders, json_response, within_limit
from greekurl.web.schemas import answers
from greekurl.web.uploads import MOST_ROWS, Table, read_table

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# The page's controls, for the options that the reader's messages name.
_CONTROLS = {"with --encoding": "under Encoding", "with --column": "under Column", "with --input-format": "on the command line"}
Upload = Annotated[bytes, Body(media_type="application/octet-stream")]
api = APIRouter(prefix="/api")


async def _until_left(request: Request, work: Callable[[Callable[[], bool]], Any]) -> Response:
    """`work` calls its argument often, which ends it once the client has gone."""
    gone = threading.Event()

    def go_on() -> bool:
        if gone.is_set():
            raise InputError("stopped")
        return True

    running = asyncio.ensure_future(run_in_threadpool(lambda: json_response(work(go_on))))
    while not (await asyncio.wait([running], timeout=0.25))[0]:
        if await request.is_disconnected():
            gone.set()
    return running.result()


@api.post("/urls", responses=answers(schemas.UrlList))
def urls(file: Upload, column: str | None = None, encoding: str | None = None) -> Response:
    """The URLs in any file that the command line reads."""
    rows = content_rows("the file", file, InputOptions(None, column, encoding))
    found = [str(row[0]) for row in islice(rows, MOST_ROWS + 1)]
    if len(found) > MOST_ROWS:
        raise HTTPException(413, f"the list is over the limit of {MOST_ROWS:,} URLs; use the command line")
    return json_response({"urls": found})


@api.post("/table", responses=answers(Table))
def table(
    file: Upload = b"",
    name: str = "the file",
    column: str | None = None,
    encoding: str | None = None,
    holds: Literal["urls", "queries"] = "urls",
) -> Response:
    """The same with every column. Where the key column is unclear, the refusal lists the `columns`."""
    try:
        return json_response(read_table(name, file, column, encoding, URLS if holds == "urls" else QUERIES))
    except InputError as error:
        message = re.sub("|".join(_CONTROLS), lambda found: _CONTROLS[found[0]], str(error))
        return json_response({"error": message, "columns": error.columns if isinstance(error, UnclearColumn) else []}, 422)


@api.post("/digest", responses=answers(schemas.Digests))
def digest(body: schemas.UrlsRequest, readers: WithReaders) -> Response:
    """What a table's row needs of each URL. `terms` are the lemmas and forms that `summary` counts."""
    found = []
    for result in readers.engine.results(within_limit(body.urls)):
        terms = counted_words(readers.engine, result)
        keys = " ".join(dict.fromkeys(key_of(text) for word in result.words for text in (word.text, word.lemma)))
        least = min((word.confidence for word in result.words), default=None)
        found.append(schemas.Digest(result.keywords, list(terms.items()), keys, least, result.error))
    return json_response({"results": found})


@api.post("/audit", responses=answers(schemas.Audited))
async def audit(body: schemas.AuditRequest, request: Request, readers: WithReaders) -> Response:
    """The findings for each row of a URL, its title and perhaps its meta keywords."""
    rows = (list(map(encodable, row)) for row in body.rows)
    return await _until_left(request, lambda go_on: {"results": auditing.audit_rows(readers.engine, rows, go_on)})


@api.post("/report", response_class=Response)
def report(body: schemas.ReportRequest) -> Response:
    """The results of `audit` as a report."""
    if len(body.weights) not in (0, len(body.results)):
        raise InputError("there must be a weight for each result, or none")
    written = Report(encodable(body.source), schemas.audit_rows(body.results), body.weights, encodable(body.weight_name))
    return (
        Response(written.workbook(), media_type=WORKBOOK)
        if body.format == "xlsx"
        else Response(written.page(), media_type="text/html")
    )


@api.post("/match", responses=answers(schemas.Matched))
async def match(body: schemas.MatchRequest, request: Request, readers: WithReaders) -> Response:
    """The best URLs for each query, title or old URL."""

    def work(go_on: Callable[[], bool]) -> Any:
        index = PageIndex(readers.engine, (encodable(url) for url in body.urls if go_on()))
        chunks = (chunk for chunk in chunks_of(map(encodable, body.queries), BATCH_ROWS) if go_on())
        return {"results": [answer for chunk in chunks for answer in index.answers(chunk, body.top, body.min_score)]}

    return await _until_left(request, work)


@api.post("/redirects", response_class=Response)
def redirects(body: schemas.RedirectsRequest) -> Response:
    """A redirect map, from `pairs` of an old URL and its successor. The `live` URLs are never redirected."""
    lines = redirect_lines(body.pairs, body.live, body.server)
    return Response(encodable("".join(line + "\n" for line in lines)), media_type="text/plain")


@api.post("/export", response_class=Response)
def export(body: schemas.ExportRequest) -> Response:
    """A table as CSV or a workbook, in which no cell is a formula."""
    file = io.BytesIO()
    rows = ([*row, *[None] * (len(body.columns) - len(row))] for row in body.rows)
    Writer(listing(*body.columns), body.format).write(file, rows)
    return Response(file.getvalue(), media_type="text/csv" if body.format == "csv" else WORKBOOK)
