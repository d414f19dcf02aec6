"""Each query's best pages, the queries that no page answers, and those that several pages compete for."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.engine.threads import Advance
from greekurl.jobs.job import ListJob
from greekurl.jobs.screen import score_cell, url_cell
from greekurl.matching.match_report import contests, match_report
from greekurl.matching.matcher import Answer, Match, PageIndex
from greekurl.matching.site_pages import cell_of
from greekurl.tables.escaping import printable
from greekurl.tables.listing import Listing
from greekurl.tables.shape import KEPT, Field, Shape
from greekurl.tables.terminal import Line, cell


class _Ranked(NamedTuple):
    query: str
    intent: str | None
    nearest: Match | None
    topic: str | None
    rank: int | None = None
    url: str | None = None
    score: float | None = None
    corrected: str | None = None


def _ranked(answer: Answer) -> Iterator[_Ranked]:
    whole = (answer.query, answer.intent, answer.nearest, answer.topic)
    for rank, found in enumerate(answer.matches, 1):
        yield _Ranked(*whole, rank, found.url, found.score, "; ".join(found.corrected))
    if not answer.matches:
        yield _Ranked(*whole)


def _shown(found: Match) -> str:
    return f"{found.score:.2f}  {printable(found.url)}" + (
        f"  ({printable('; '.join(found.corrected))})" if found.corrected else ""
    )


def _line(answer: Answer, kept: str) -> str:
    lacking = "no page answers it" + (f"; the nearest is {printable(answer.nearest.url)}" if answer.nearest else "")
    marks = "".join(
        f"\t{name}: {printable(value)}" for name, value in (("intent", answer.intent), ("topic", answer.topic)) if value
    )
    return "\n  ".join([printable(answer.query) + kept + marks, *(list(map(_shown, answer.matches)) or [lacking])])


def _screen(answer: Answer) -> list[Line]:
    rows = [[score_cell(each.score), [*url_cell(each.url), *cell("; ".join(each.corrected), "doubt")]] for each in answer.matches]
    nearest = [*cell("nearest:", "faint"), *url_cell(answer.nearest.url, "faint")] if answer.nearest else []
    first, *more = rows or [[cell("none", "wrong"), [*cell(f"topic: {answer.topic}" * bool(answer.topic)), *nearest]]]
    return [
        [[*cell(answer.query, "strong"), *cell(f"({answer.intent})" * bool(answer.intent), "faint")], *first],
        *([(), *row] for row in more),
    ]


ANSWER = Shape(
    Field("query", str, "The query, as it was given."),
    Field("matches", list[Match], "Its best pages, each with its `url`, its `score` and what was `corrected`.", shown="records"),
    Field("rank", int, "A table has a row for each match, and one for a query with none.", shown="cells"),
    Field("url", str, "The page.", shown="cells"),
    Field("score", float, "The probability that it answers the query.", shown="cells"),
    KEPT,
    Field("intent", str, "`buy`, `learn`, `place`, `brand` or none."),
    Field("corrected", str, "What the query's words were taken for.", shown="cells"),
    Field("nearest", Match, "The nearest page, if none answers.", lambda row: row.nearest and row.nearest.url, when="set"),
    Field("topic", str, "The topic that an unanswered query is grouped under.", when="set"),
    line=_line,
    screen=_screen,
    spread=_ranked,
)


class QueryMatch(ListJob[Answer]):
    """`only` picks and orders the queries to show, as `gaps` and `contests` do."""

    shape = ANSWER

    def __init__(
        self,
        engine: Engine,
        queries: Listing,
        pages: Listing,
        top: int,
        least_score: float,
        only: Callable[[Sequence[Answer], Listing], list[int]] | None = None,
    ) -> None:
        self._engine, self.listing, self._pages, self._only = engine, queries, pages, only
        self._top, self._least_score, self._refused = max(top, 2 * (only is contests)), least_score, 0
        self.steps = len(queries.rows) + len(pages.rows)

    def items(self, advance: Advance = int) -> list[Answer]:
        index = PageIndex(self._engine, self._pages.rows, advance)
        self._refused = index.refused
        return index.answers([cell_of(row, 0) for row in self.listing.rows], self._top, self._least_score, advance)

    def shown(self, items: Sequence[Answer], format: str) -> Sequence[tuple[int, Answer]]:
        return [(at, items[at]) for at in self._only(items, self.listing)] if self._only else super().shown(items, format)

    def summary(self, items: Sequence[Answer], format: str) -> str:
        left, rivals = sum(not answer.matches for answer in items), len(contests(items, self.listing))
        remarks = (
            f"pages compete for {rivals:,}" * bool(rivals),
            f"{self._refused:,} URLs could not be read" * bool(self._refused),
        )
        return "; ".join([f"no page answers {left:,} of {len(items):,} queries", *filter(None, remarks)])

    def report(self, items: Sequence[Answer], format: str, language: str) -> bytes:
        return match_report(items, self.listing, self._pages, format, language)
