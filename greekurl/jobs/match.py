"""The record of a query's best pages."""

from collections.abc import Iterator
from typing import NamedTuple

from greekurl.matching.matcher import Answer, Match
from greekurl.tables.escaping import printable
from greekurl.tables.shape import Field, Shape


class _Ranked(NamedTuple):
    query: str
    rank: int | None = None
    url: str | None = None
    score: float | None = None


def _ranked(answer: Answer) -> Iterator[_Ranked]:
    yield from (_Ranked(answer.query, rank, found.url, found.score) for rank, found in enumerate(answer.matches, 1))
    if not answer.matches:
        yield _Ranked(answer.query)


def _line(answer: Answer, kept: str) -> str:
    found = "".join(f"\n  {each.score:.2f}  {printable(each.url)}" for each in answer.matches)
    return printable(answer.query) + kept + (found or "\n  no page answers it")


ANSWER = Shape(
    Field("query", str, "The query, as it was given."),
    Field("matches", list[Match], "Its best pages, each with its `url` and `score`.", shown="records"),
    Field("rank", int, "A table has a row for each match, and one for a query with none.", shown="cells"),
    Field("url", str, "The page.", shown="cells"),
    Field("score", float, "From 0 to 1.", shown="cells"),
    line=_line,
    spread=_ranked,
)
