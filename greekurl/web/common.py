"""What the routes share."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from starlette.exceptions import HTTPException

from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.jobs.classify import BUILT_IN_MODELS, Classify, classify_job
from greekurl.tables.escaping import json_line
from greekurl.text.letters import encodable
from greekurl.web.schemas import MOST_WORK


class Readers:
    """The server's engine, in each variant that requests ask for, and its classifiers."""

    def __init__(self, engine: Engine, models: Sequence[Path]) -> None:
        self.engine = engine
        # Variants have no memo, so that memory does not grow with the kinds of request.
        self.variant = lru_cache(16)(partial(engine.varied, memo=False))
        named: dict[str, str | Path] = {**{name: name for name in BUILT_IN_MODELS}, **{path.name: path for path in models}}
        self.classifiers = {name: classify_job(engine, model) for name, model in named.items()}

    def classifier(self, name: str) -> Classify:
        if name not in self.classifiers:
            raise InputError(f"model must be one of {', '.join(self.classifiers)}")
        return self.classifiers[name]


async def _readers(request: Request) -> Readers:
    readers: Readers = request.app.state.readers
    return readers


WithReaders = Annotated[Readers, Depends(_readers)]


def json_response(content: Any, status: int = 200) -> Response:
    return Response(json_line(content), status, media_type="application/json")


def within_limit(texts: Sequence[str], readings: int = 1) -> list[str]:
    if sum(map(len, texts)) * readings > MOST_WORK:
        raise HTTPException(413, f"the total length, times the readings asked for, is over the limit of {MOST_WORK:,} characters")
    return list(map(encodable, texts))
