"""Each query's best pages, the queries that no page answers, and those that several pages compete for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from greekurl.matching.matcher import Answer, Match
from greekurl.tables.escaping import printable
from greekurl.tables.shape import KEPT, Field, Shape

RIVAL_SCORE, RIVAL_LAG = 0.85, 0.03  # of two pages that are both about a query and nothing much else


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


ANSWER = Shape(
    Field("query", str, "The query, as it was given."),
    Field("matches", list[Match], "Its best pages, each with its `url`, its `score` and what was `corrected`.", shown="records"),
    Field("rank", int, "A table has a row for each match, and one for a query with none.", shown="cells"),
    Field("url", str, "The page.", shown="cells"),
    Field("score", float, "From 0 to 1.", shown="cells"),
    KEPT,
    Field("intent", str, "`buy`, `learn`, `place`, `brand` or none."),
    Field("corrected", str, "What the query's words were taken for.", shown="cells"),
    Field("nearest", Match, "The nearest page, if none answers.", lambda row: row.nearest and row.nearest.url, when="set"),
    Field("topic", str, "The word that an unanswered query is grouped under.", when="set"),
    line=_line,
    spread=_ranked,
)


def gaps(answers: Sequence[Answer], weights: Sequence[float]) -> list[int]:
    """The places of the unanswered queries: the weightiest topic first, and within it the weightiest query."""
    left, totals = [at for at, answer in enumerate(answers) if not answer.matches], defaultdict[str, float](float)
    for at in left:
        totals[answers[at].topic or ""] += weights[at]
    return sorted(left, key=lambda at: (-totals[answers[at].topic or ""], answers[at].topic or "", -weights[at]))


def contests(answers: Sequence[Answer], weights: Sequence[float]) -> list[int]:
    """The places of the queries whose two best pages are about as good, the weightiest first."""
    rivals = ((at, answer.matches) for at, answer in enumerate(answers) if len(answer.matches) > 1)
    found = [at for at, matches in rivals if matches[1].score >= max(RIVAL_SCORE, matches[0].score - RIVAL_LAG)]
    return sorted(found, key=lambda at: -weights[at])
