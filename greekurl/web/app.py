"""The application. Each route's work runs on a thread, so that a large request does not stall the others."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware

from greekurl.classifying.taxonomy import taxonomy
from greekurl.engine.engine import Engine
from greekurl.errors import GreekurlError
from greekurl.matching.audit_report import audit_words
from greekurl.redirecting.maps import MAP_FORMATS
from greekurl.redirecting.workbook import review_words
from greekurl.text.letters import FOLDS, encodable
from greekurl.web import list_routes, long_work, reading_routes, schemas
from greekurl.web.common import Readers, json_response
from greekurl.web.guards import Guards


async def _refusal(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_response({"error": error.detail}, error.status_code)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][1:])) if first["type"] != "json_invalid" else ""
        message = (
            f"{where}: {first['msg']}" if where else f"the body must be a JSON object sent as application/json: {first['msg']}"
        )
        return json_response({"error": encodable(message)}, 413 if first["type"].endswith("too_long") else 422)
    return json_response({"error": encodable(str(error))}, 422)


async def _tables(_request: Request) -> Response:
    """So that the page folds text, names formats and words findings as the package does."""
    phrases = audit_words("el")["phrases"] | review_words("el")["phrases"]
    kinds = {kind.subcategory: kind.greek for kind in taxonomy() if kind.subcategory}
    tables = {"FOLDS": FOLDS, "MAP_FORMATS": MAP_FORMATS, "GREEK_PHRASES": phrases, "GREEK_KINDS": kinds}
    script = "".join(f"export const {name} = {json.dumps(table)};\n" for name, table in tables.items())
    return Response(script, media_type="text/javascript")


def create_app(engine: Engine, hosts: Sequence[str] = ("*",), models: Sequence[Path] = ()) -> FastAPI:
    """`hosts` are the names that it answers to, so that another site cannot reach it by pointing a name at loopback."""
    app = FastAPI(title="greekurl", version=version("greekurl"), docs_url=None, redoc_url=None)
    app.state.readers, app.state.runs = Readers(engine, models), {}
    app.include_router(reading_routes.api)
    app.include_router(list_routes.api)
    app.include_router(long_work.api)
    app.add_route("/package.js", _tables, include_in_schema=False)
    app.openapi()["components"]["schemas"].update(schemas.COMPONENTS)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    for kind in (HTTPException, RequestValidationError, GreekurlError):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guards)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    return app
