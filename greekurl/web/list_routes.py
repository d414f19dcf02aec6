"""The routes that work on a whole list."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from starlette.exceptions import HTTPException

from greekurl.engine.engine import BATCH_ROWS
from greekurl.engine.threads import chunks_of
from greekurl.errors import InputError
from greekurl.jobs.audit import suggestions_map
from greekurl.jobs.match import contests
from greekurl.jobs.redirects import sure_map
from greekurl.jobs.summary import counted_words
from greekurl.matching import auditing
from greekurl.matching.audit_report import Report
from greekurl.matching.matcher import PageIndex
from greekurl.matching.site_pages import Advance
from greekurl.redirecting.maps import MAP_FORMATS, RedirectMap, redirect_map
from greekurl.redirecting.proposing import Redirect, propose
from greekurl.redirecting.review import review_workbook
from greekurl.tables.columns import QUERIES, URLS, UnclearColumn
from greekurl.tables.inputs import content_rows
from greekurl.tables.shape import listing
from greekurl.tables.source import InputOptions
from greekurl.tables.write import Writer
from greekurl.text.letters import encodable
from greekurl.text.search_key import key_of
from greekurl.web import schemas
from greekurl.web.common import WithReaders, json_response, within_limit
from greekurl.web.long_work import until_left
from greekurl.web.schemas import answers
from greekurl.web.uploads import MOST_ROWS, Table, read_table

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# The page's controls, for the options that the reader's messages name.
_CONTROLS = {"with --encoding": "under Encoding", "with --column": "under Column", "with --input-format": "on the command line"}
Upload = Annotated[bytes, Body(media_type="application/octet-stream")]
api = APIRouter(prefix="/api")


def _clean(rows: Iterable[Sequence[str]]) -> Iterator[list[str]]:
    return (list(map(encodable, row)) for row in rows)


def _map_file(written: RedirectMap) -> Response:
    headers = {"Rules": str(written.rules), "Left-Out": str(len(written.left_out))}
    if written.left_out:
        headers["First-Left-Out"] = quote(encodable(": ".join(written.left_out[0]))[-300:])
    return Response(written.text, media_type="text/plain", headers=headers)


@api.post("/urls", responses=answers(schemas.UrlList))
def urls(file: Upload, column: str | None = None, encoding: str | None = None) -> Response:
    """The URLs in any file that the command line reads."""
    rows = content_rows("the file", file, InputOptions(None, column, (encoding,) if encoding else ()))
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
    sheet: str | None = None,
    holds: Literal["urls", "queries"] = "urls",
) -> Response:
    """The same with every column. Where the key column is unclear, the refusal lists the `columns`."""
    try:
        return json_response(read_table(name, file, column, encoding, URLS if holds == "urls" else QUERIES, sheet or None))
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
    """The findings for each row of a URL, its title and perhaps its meta keywords and description."""
    rows = _clean(body.rows)
    return await until_left(
        request, len(body.rows), lambda step: {"results": auditing.audit_rows(readers.engine, rows, (), step)}
    )


@api.post("/report", response_class=Response)
def report(body: schemas.ReportRequest, readers: WithReaders) -> Response:
    """The results of `audit` as a report, or as the redirects that its suggestions need."""
    rows = schemas.records(body.results, auditing.AuditRow)
    if body.format in MAP_FORMATS:
        return _map_file(suggestions_map(readers.engine, rows, body.format))
    written = Report(encodable(body.source), rows, body.weights, encodable(body.weight_name), body.language)
    return (
        Response(written.workbook(), media_type=WORKBOOK)
        if body.format == "xlsx"
        else Response(written.page(), media_type="text/html")
    )


@api.post("/match", responses=answers(schemas.Matched))
async def match(body: schemas.MatchRequest, request: Request, readers: WithReaders) -> Response:
    """The best URLs for each query, title or old URL."""

    def work(advance: Advance) -> Any:
        index = PageIndex(readers.engine, _clean(zip_longest(body.urls, body.titles, fillvalue="")), advance)
        found = index.answers(map(encodable, body.queries), body.top, body.min_score, advance)
        return {"results": found, "competing": contests(found, [0] * len(found))}

    return await until_left(request, len(body.urls) + len(body.queries), work)


@api.post("/sites", responses=answers(schemas.Verdicts))
async def sites(body: schemas.SitesRequest, request: Request, readers: WithReaders) -> Response:
    """One verdict for each site, from all its URLs, after one for each refused URL."""
    job = readers.classifier(body.model)

    def findings(advance: Advance) -> Iterator[Any]:
        for chunk in chunks_of(map(encodable, body.urls), BATCH_ROWS):
            yield job.findings(chunk)
            advance(len(chunk))

    return await until_left(request, len(body.urls), lambda step: {"results": list(job.pooled(findings(step)))})


@api.post("/migration", responses=answers(schemas.Proposed))
async def migration(body: schemas.MigrationRequest, request: Request, readers: WithReaders) -> Response:
    """Each old URL's successor. A row of `old` or `new` is a URL and perhaps its title."""
    old, new, steps = _clean(body.old), _clean(body.new), 2 * len(body.old) + len(body.new)
    return await until_left(request, steps, lambda step: schemas.Proposed(*propose(readers.engine, old, new, step)))


@api.post("/map", response_class=Response)
def migration_map(body: schemas.MapRequest, readers: WithReaders) -> Response:
    """The sure results of `migration` as a redirect map, or all of them as the reviewer's workbook."""
    found = schemas.records(body.results, Redirect)
    if body.format == "xlsx":
        return Response(
            review_workbook(found, body.weights or [1] * len(found), encodable(body.weight_name)), media_type=WORKBOOK
        )
    return _map_file(sure_map(readers.engine, found, list(map(encodable, body.live)), body.format))


@api.post("/redirects", response_class=Response)
def redirects(body: schemas.RedirectsRequest, readers: WithReaders) -> Response:
    """A redirect map, from `pairs` of an old URL and its successor. The `live` URLs are never redirected."""
    pairs, unruled = [(old, new) for old, new in body.pairs if new], [(old, "no match") for old, new in body.pairs if not new]
    return _map_file(redirect_map(readers.engine, pairs, body.live, body.server, unruled))


@api.post("/export", response_class=Response)
def export(body: schemas.ExportRequest) -> Response:
    """A table as CSV or a workbook, in which no cell is a formula."""
    file = io.BytesIO()
    rows = [[*row, *[None] * len(body.columns)][: len(body.columns)] for row in body.rows]
    writer = Writer(listing(*body.columns[:1]), body.format, body.columns[1:])
    writer.write(file, rows, (row[1:] for row in rows))
    return Response(file.getvalue(), media_type="text/csv" if body.format == "csv" else WORKBOOK)
