"""The routes that work on a whole list."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from starlette.exceptions import HTTPException

from greekurl.engine.engine import BATCH_ROWS
from greekurl.engine.threads import Advance, chunks_of
from greekurl.errors import InputError
from greekurl.jobs.audit import Audit
from greekurl.jobs.job import ListJob
from greekurl.jobs.match import QueryMatch
from greekurl.jobs.redirects import Migration
from greekurl.jobs.summary import counted_words
from greekurl.matching.auditing import AuditRow
from greekurl.matching.match_report import contests
from greekurl.redirecting.maps import MAP_FORMATS, RedirectMap
from greekurl.redirecting.redirects import Redirect
from greekurl.tables.columns import QUERIES, URLS, UnclearColumn
from greekurl.tables.inputs import content_rows
from greekurl.tables.listing import Listing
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


def _listing(rows: Iterable[Sequence[str]]) -> Listing:
    return Listing([list(map(encodable, row)) for row in rows])


def _map_file(written: RedirectMap) -> Response:
    headers = {"Rules": str(written.rules), "Left-Out": str(len(written.left_out))}
    if written.left_out:
        headers["First-Left-Out"] = quote(encodable(": ".join(written.left_out[0]))[-300:])
    if written.notes:
        headers["First-Note"] = quote(encodable(written.notes[0])[:300])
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
    pattern: str | None = None,
    holds: Literal["urls", "queries"] = "urls",
) -> Response:
    """The same with every column. Where the key column is unclear, the refusal lists the `columns`.

    `pattern` is that of --url-pattern.
    """
    encodings, patterns = (encoding,) if encoding else (), (pattern,) if pattern else ()
    options = InputOptions(
        None, column, encodings, (), QUERIES if holds == "queries" else URLS, sheet=sheet, url_patterns=patterns
    )
    try:
        return json_response(read_table(name, file, options))
    except InputError as error:
        message = re.sub("|".join(_CONTROLS), lambda found: _CONTROLS[found[0]], str(error))
        return json_response({"error": message, "columns": error.columns if isinstance(error, UnclearColumn) else []}, 422)


@api.post("/digest", responses=answers(schemas.Digests))
def digest(body: schemas.UrlsRequest, readers: WithReaders) -> Response:
    """What a table's row needs of each URL. `terms` are the lemmas and forms that `summary` counts."""
    found, readings = [], readers.engine.read(within_limit(body.urls))
    for result, terms in zip(readings.results(), counted_words(readers.engine, readings.words()), strict=True):
        keys = " ".join(dict.fromkeys(key_of(text) for word in result.words for text in (word.text, word.lemma)))
        least = min((word.confidence for word in result.words), default=None)
        found.append(schemas.Digest(result.keywords, list(terms.items()), keys, least, result.error))
    return json_response({"results": found})


async def _run(request: Request, job: ListJob[Any], more: Callable[[Any], dict[str, Any]] = lambda _: {}) -> Response:
    """`more` gives the answer's other fields, from the job's items."""
    return await until_left(
        request, job.steps, lambda step: json_response({"results": (items := job.items(step)), **more(items)})
    )


async def _file(request: Request, job: ListJob[Any], items: Sequence[Any], format: str, language: str) -> Response:
    def write(advance: Advance) -> Response:
        if format in MAP_FORMATS:
            return _map_file(job.redirect_map(items, format, advance))
        return Response(job.report(items, format, language), media_type=WORKBOOK if format == "xlsx" else "text/html")

    return await until_left(request, 2 * len(items), write)


def _weighed(body: schemas.ResultsRequest, rows: Sequence[Any] = ()) -> Listing:
    return Listing(rows, encodable(body.source), body.weights, encodable(body.weight_name))


@api.post("/audit", responses=answers(schemas.Audited))
async def audit(body: schemas.AuditRequest, request: Request, readers: WithReaders) -> Response:
    """The findings for each row of a URL, its title and perhaps its meta keywords and description."""
    return await _run(request, Audit(readers.engine, _listing(body.rows)))


@api.post("/report", response_class=Response)
async def report(body: schemas.ReportRequest, request: Request, readers: WithReaders) -> Response:
    """The results of `audit` as a report, or as the redirects that its suggestions need."""
    return await _file(
        request, Audit(readers.engine, _weighed(body)), schemas.records(body.results, AuditRow), body.format, body.language
    )


@api.post("/match", responses=answers(schemas.Matched))
async def match(body: schemas.MatchRequest, request: Request, readers: WithReaders) -> Response:
    """The best URLs for each query, title or old URL."""
    queries, pages = _listing(zip(body.queries)), _listing(zip_longest(body.urls, body.titles, fillvalue=""))
    job = QueryMatch(readers.engine, queries, pages, body.top, body.min_score)
    return await _run(request, job, lambda found: {"competing": contests(found, queries)})


@api.post("/sites", responses=answers(schemas.Verdicts))
async def sites(body: schemas.SitesRequest, request: Request, readers: WithReaders) -> Response:
    """One verdict for each site, from all its URLs, after one for each refused URL."""
    job = readers.classifier(body.model)

    def findings(advance: Advance) -> Iterator[Any]:
        for chunk in chunks_of(map(encodable, body.urls), BATCH_ROWS):
            yield job.findings(chunk)
            advance(len(chunk))

    return await until_left(request, len(body.urls), lambda step: json_response({"results": list(job.pooled(findings(step)))}))


@api.post("/migration", responses=answers(schemas.Proposed))
async def migration(body: schemas.MigrationRequest, request: Request, readers: WithReaders) -> Response:
    """Each old URL's successor. A row of `old` or `new` is a URL and perhaps its title."""
    job = Migration(readers.engine, _listing(body.old), _listing(body.new))
    return await _run(request, job, lambda found: {"live": job.live, "pages": job.identities(found)})


@api.post("/map", response_class=Response)
async def migration_map(body: schemas.MapRequest, request: Request, readers: WithReaders) -> Response:
    """The sure results of `migration` as a redirect map, or all of them as the reviewer's workbook."""
    old, new = _weighed(body, _listing(body.titles.items()).rows), _listing(zip(body.live))
    return await _file(
        request, Migration(readers.engine, old, new), schemas.records(body.results, Redirect), body.format, body.language
    )


@api.post("/redirects", response_class=Response)
async def redirects(body: schemas.RedirectsRequest, request: Request, readers: WithReaders) -> Response:
    """A redirect map, from `pairs` of an old URL and its successor. The `live` URLs are never redirected."""
    found = [Redirect(encodable(old), new and encodable(new), "sure" if new else "none", 1, "") for old, new in body.pairs]
    return await _file(request, Migration(readers.engine, Listing(), _listing(zip(body.live))), found, body.server, "en")


@api.post("/export", response_class=Response)
def export(body: schemas.ExportRequest) -> Response:
    """A table as CSV or a workbook, in which no cell is a formula."""
    file = io.BytesIO()
    rows = [[*row, *[None] * len(body.columns)][: len(body.columns)] for row in body.rows]
    writer = Writer(listing(*body.columns[:1]), body.format, body.columns[1:])
    writer.write(file, rows, (row[1:] for row in rows))
    return Response(file.getvalue(), media_type="text/csv" if body.format == "csv" else WORKBOOK)
