"""The API's requests, and the OpenAPI description of its answers."""

from typing import Any, Literal

import msgspec
from pydantic import BaseModel, ConfigDict, Field

from greekurl.classifying.verdicts import Verdict
from greekurl.extraction.engine import Form, Method
from greekurl.extraction.explaining import Explanation
from greekurl.pages.keyphrases import PagePhrases
from greekurl.reading.results import Result

LONGEST_BATCH = 1000
LONGEST_TEXT = 100_000
MOST_ALTERNATIVES = 10
MOST_WORK = 200_000  # characters of URL, times the number of readings asked for


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class UrlsRequest(Request):
    urls: list[str] = Field(max_length=LONGEST_BATCH, examples=[["pamediakopes.gr"]])


class ExtractRequest(UrlsRequest):
    method: Method = "best"
    alternatives: int = Field(0, ge=0, le=MOST_ALTERNATIVES)
    form: Form = "written"
    min_confidence: float = Field(0, ge=0, le=1)


class ClassifyRequest(UrlsRequest):
    model: Literal["sites", "pages"] = "sites"


class InspectRequest(Request):
    url: str


class TransliterateRequest(Request):
    text: str = Field(max_length=LONGEST_TEXT, examples=["kalhmera sas"])


class PhrasesRequest(Request):
    html: str
    top: int | None = Field(None, ge=1, le=100)
    published: bool = False


class Results(msgspec.Struct):
    results: list[Result]


class Verdicts(msgspec.Struct):
    results: list[Verdict]


class Text(msgspec.Struct):
    text: str


class UrlList(msgspec.Struct):
    urls: list[str]


class Refusal(msgspec.Struct):
    error: str


_ANSWERS = (Results, Verdicts, Text, UrlList, Explanation, PagePhrases, Refusal)
_references, COMPONENTS = msgspec.json.schema_components(_ANSWERS, ref_template="#/components/schemas/{name}")


def answers(kind: type) -> dict[int | str, dict[str, Any]]:
    described = {200: ("Done", kind), 413: ("Past a size limit", Refusal), 422: ("Cannot be read", Refusal)}
    return {
        status: {"description": text, "content": {"application/json": {"schema": _references[_ANSWERS.index(each)]}}}
        for status, (text, each) in described.items()
    }
