"""The API's requests, and the OpenAPI description of its answers."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationInfo, field_validator

from greekurl.classifying.verdicts import Verdict
from greekurl.engine.explaining import Explanation
from greekurl.engine.options import Form, Method
from greekurl.engine.pinning import Pinning
from greekurl.errors import InputError
from greekurl.matching.auditing import AuditRow
from greekurl.matching.matcher import LEAST_SCORE, Answer
from greekurl.matching.slugs import ELOT
from greekurl.pages.keyphrases import PagePhrases
from greekurl.reading.results import Result
from greekurl.redirecting.maps import MapFormat
from greekurl.redirecting.redirects import Redirect
from greekurl.web.uploads import MOST_ROWS, Table

LONGEST_BATCH = 1000
LONGEST_TEXT = 100_000
MOST_ALTERNATIVES = 10
MOST_COLUMNS = 1000
MOST_WORK = 200_000  # characters of URL, times the number of readings asked for
Record = TypeVar("Record")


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
    model: str = Field("sites", description="One that /api/models lists.")


class InspectRequest(Request):
    url: str


class TransliterateRequest(Request):
    text: str = Field(max_length=LONGEST_TEXT, examples=["kalhmera sas"])


class PhrasesRequest(Request):
    html: str
    top: int | None = Field(None, ge=1, le=100)
    published: bool = False


class PinRequest(InspectRequest):
    reading: int = Field(ge=0, lt=MOST_ALTERNATIVES)


class KeysRequest(Request):
    texts: list[str] = Field(max_length=LONGEST_BATCH, examples=[["μέλι θυμαρίσιο"]])
    lemmas: bool = False


class SlugRequest(Request):
    texts: list[str] = Field(max_length=LONGEST_BATCH, examples=[["Ευχάριστα νέα"]])
    scheme: str = ELOT
    like: list[str] = Field([], max_length=LONGEST_BATCH)
    max_length: int | None = Field(None, ge=1)
    stop_words: bool = True


class AuditRequest(Request):
    rows: list[Annotated[list[str], Field(min_length=2, max_length=4)]] = Field(max_length=MOST_ROWS)


class ResultsRequest(Request):
    results: list[dict[str, Any]] = Field(max_length=MOST_ROWS)
    weights: list[FiniteFloat] = Field([], max_length=MOST_ROWS)
    weight_name: str = ""
    source: str = ""
    language: Literal["en", "el"] = "en"

    @field_validator("weights")
    @classmethod
    def _one_each(cls, weights: list[float], given: ValidationInfo) -> list[float]:
        if len(weights) not in (0, len(given.data.get("results", ()))):
            raise ValueError("there must be a weight for each result, or none")
        return weights


class ReportRequest(ResultsRequest):
    format: Literal["html", "xlsx", MapFormat] = "html"


class MapRequest(ResultsRequest):
    live: list[str] = Field(max_length=MOST_ROWS)
    format: Literal["xlsx", MapFormat]
    titles: dict[str, str] = Field({}, max_length=2 * MOST_ROWS, description="By URL, for the workbook.")


class MigrationRequest(Request):
    old: list[Annotated[list[str], Field(min_length=1, max_length=2)]] = Field(max_length=MOST_ROWS)
    new: list[Annotated[list[str], Field(min_length=1, max_length=2)]] = Field(max_length=MOST_ROWS)


class SitesRequest(ClassifyRequest):
    urls: list[str] = Field(max_length=MOST_ROWS)


class MatchRequest(Request):
    queries: list[str] = Field(max_length=MOST_ROWS)
    urls: list[str] = Field(max_length=MOST_ROWS)
    titles: list[str] = Field([], max_length=MOST_ROWS, description="Those of the URLs.")
    top: int = Field(3, ge=1, le=MOST_ALTERNATIVES)
    min_score: float = Field(LEAST_SCORE, ge=0, le=1)


class RedirectsRequest(Request):
    pairs: list[tuple[str, str | None]] = Field(max_length=MOST_ROWS)
    live: list[str] = Field(max_length=MOST_ROWS)
    server: MapFormat


class ExportRequest(Request):
    columns: list[str] = Field(max_length=MOST_COLUMNS)
    rows: list[Annotated[list[str | int | FiniteFloat | None], Field(max_length=MOST_COLUMNS)]] = Field(max_length=MOST_ROWS)
    format: Literal["csv", "xlsx"] = "csv"


def records(results: list[dict[str, Any]], kind: type[Record]) -> list[Record]:
    try:
        return [msgspec.convert(result, kind) for result in results]
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(f"results: {error}") from error


class Keys(msgspec.Struct):
    keys: list[list[str]]


class Slugs(msgspec.Struct):
    slugs: list[str]


class Models(msgspec.Struct):
    models: list[str]


class Digest(msgspec.Struct):
    keywords: tuple[str, ...]
    terms: list[tuple[str, str]]
    keys: str
    confidence: float | None
    error: str | None


class Digests(msgspec.Struct):
    results: list[Digest]


class Audited(msgspec.Struct):
    results: list[AuditRow]


class Matched(msgspec.Struct):
    results: list[Answer]
    competing: list[int]  # the places of the queries that two pages answer about as well


class Proposed(msgspec.Struct):
    results: list[Redirect]
    live: list[str]
    pages: list[str]  # for each result, what every URL of its old page has in common


class Progress(msgspec.Struct):
    done: int
    steps: int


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


_ANSWERS = (
    Results,
    Verdicts,
    Text,
    UrlList,
    Explanation,
    PagePhrases,
    Pinning,
    Keys,
    Slugs,
    Models,
    Table,
    Digests,
    Audited,
    Matched,
    Proposed,
    Progress,
    Refusal,
)
_references, COMPONENTS = msgspec.json.schema_components(_ANSWERS, ref_template="#/components/schemas/{name}")


def answers(kind: type) -> dict[int | str, dict[str, Any]]:
    described = {200: ("Done", kind), 413: ("Past a size limit", Refusal), 422: ("Cannot be read", Refusal)}
    return {
        status: {"description": text, "content": {"application/json": {"schema": _references[_ANSWERS.index(each)]}}}
        for status, (text, each) in described.items()
    }
