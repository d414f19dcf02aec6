"""The routes. Each runs on a thread, so that a large request does not stall the others."""

import tempfile
from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware

from greekurl.batch.classify_task import verdict_record
from greekurl.batch.tasks import extract_record
from greekurl.classifying.classifier import BUILT_IN_MODELS, Classifier
from greekurl.errors import GreekurlError
from greekurl.extraction.explaining import Explanation, explain
from greekurl.extraction.extractor import Extractor
from greekurl.files.escaping import json_line
from greekurl.files.inputs import file_rows
from greekurl.files.source import InputOptions
from greekurl.pages.keyphrases import PagePhrases, phrases
from greekurl.web import schemas
from greekurl.web.guards import Guards
from greekurl.web.schemas import answers

LONGEST_LIST = 20_000
api = APIRouter(prefix="/api")


class Readers:
    """The server's extractor, in each variant that requests ask for, and its classifiers."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.extractor = Extractor(**settings)
        # Variants have no memo, so that memory does not grow with the kinds of request.
        self.variant = lru_cache(16)(lambda **options: Extractor(**{**settings, "memo": False}, **options))
        self.classifiers = {name: Classifier(name, extractor=self.extractor) for name in BUILT_IN_MODELS}


async def _readers(request: Request) -> Readers:
    readers: Readers = request.app.state.readers
    return readers


WithReaders = Annotated[Readers, Depends(_readers)]


def _json(content: Any, status: int = 200) -> Response:
    return Response(json_line(content), status, media_type="application/json")


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _within_limit(urls: Sequence[str], readings: int = 1) -> list[str]:
    if sum(map(len, urls)) * readings > schemas.MOST_WORK:
        raise HTTPException(
            413, f"the URLs' length, times the readings asked for, is over the limit of {schemas.MOST_WORK:,} characters"
        )
    return list(map(_encodable, urls))


@api.post("/extract", responses=answers(schemas.Results))
def extract(body: schemas.ExtractRequest, readers: WithReaders) -> Response:
    """One record for each URL, in order. A refused URL's record has `url` and `error` alone."""
    options = body.model_dump(exclude={"urls"}, exclude_defaults=True)
    urls = _within_limit(body.urls, max(body.alternatives, 5 if body.method == "hidden" else 1))
    extractor = readers.variant(**options) if options else readers.extractor
    return _json({"results": list(map(extract_record, extractor.extract_many(urls)))})


@api.post("/classify", responses=answers(schemas.Verdicts))
def classify(body: schemas.ClassifyRequest, readers: WithReaders) -> Response:
    """One verdict for each URL, in order."""
    return _json({"results": list(map(verdict_record, readers.classifiers[body.model].classify_many(_within_limit(body.urls))))})


@api.post("/inspect", responses=answers(Explanation))
def inspect(body: schemas.InspectRequest, readers: WithReaders) -> Response:
    """Why a URL reads as it does."""
    return _json(explain(readers.extractor, _encodable(body.url)))


@api.post("/transliterate", responses=answers(schemas.Text))
def transliterate(body: schemas.TransliterateRequest, readers: WithReaders) -> Response:
    """Running Greeklish as Greek."""
    return _json({"text": readers.extractor.transliterate(_encodable(body.text))})


@api.post("/phrases", responses=answers(PagePhrases))
def keyphrases(body: schemas.PhrasesRequest, readers: WithReaders) -> Response:
    """The keyphrases of a page's HTML. Its frames and links are not followed."""
    return _json(phrases(html=_encodable(body.html), top=body.top, published=body.published, extractor=readers.extractor))


@api.post("/urls", responses=answers(schemas.UrlList))
def urls(
    file: Annotated[bytes, Body(media_type="application/octet-stream")], column: str | None = None, encoding: str | None = None
) -> Response:
    """The URLs in a list, CSV export or other text file, found as the command line finds them."""
    if file.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PAR1")):
        raise HTTPException(422, "a compressed file, spreadsheet or Parquet file needs the command line; or save it as CSV")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(file)
        try:
            found = [str(row[0]) for row in islice(file_rows(path, InputOptions(None, column, encoding)), LONGEST_LIST + 1)]
        except GreekurlError as error:
            raise HTTPException(422, str(error).replace(str(path), "the file")) from error
    if len(found) > LONGEST_LIST:
        raise HTTPException(413, f"the list is over the limit of {LONGEST_LIST:,} URLs; use the command line")
    return _json({"urls": found})


async def _refusal(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][1:])) if first["type"] != "json_invalid" else ""
        message = (
            f"{where}: {first['msg']}" if where else f"the body must be a JSON object sent as application/json: {first['msg']}"
        )
        return _json({"error": _encodable(message)}, 413 if first["type"].endswith("too_long") else 422)
    return _json({"error": _encodable(str(error))}, 422)


def create_app(settings: dict[str, Any], hosts: Sequence[str] = ("*",)) -> FastAPI:
    """`hosts` are the names that it answers to, so that another site cannot reach it by pointing a name at loopback."""
    app = FastAPI(title="greekurl", version=version("greekurl"), docs_url=None, redoc_url=None)
    app.state.readers = Readers(settings)
    app.include_router(api)
    app.openapi()["components"]["schemas"].update(schemas.COMPONENTS)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    for kind in (HTTPException, RequestValidationError, GreekurlError):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guards)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    return app
