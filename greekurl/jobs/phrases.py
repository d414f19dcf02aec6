"""The record of a page's keyphrases."""

from collections.abc import Iterator
from typing import NamedTuple

from greekurl.pages.keyphrases import Keyphrase, PagePhrases
from greekurl.tables.escaping import printable
from greekurl.tables.shape import ERROR, Field, Shape


class Unread(NamedTuple):
    source: str
    error: str
    phrases: tuple[Keyphrase, ...] = ()
    confidence: None = None
    about: None = None


class _RankedPhrase(NamedTuple):
    source: str
    confidence: float | None
    error: str | None
    rank: int | None = None
    text: str | None = None
    score: float | None = None


def _ranked(page: PagePhrases | Unread) -> Iterator[_RankedPhrase]:
    whole = (page.source, page.confidence, getattr(page, "error", None))
    yield from (_RankedPhrase(*whole, rank, phrase.text, phrase.score) for rank, phrase in enumerate(page.phrases, 1))
    if not page.phrases:
        yield _RankedPhrase(*whole)


def _line(page: PagePhrases | Unread, _kept: str) -> str:
    remark = f"error: {page.error}" if isinstance(page, Unread) else f"confidence {page.confidence:.2f}"
    return "\n".join(
        map(printable, [f"{page.source} ({remark})", *(f"  {each.score:10.1f}  {each.text}" for each in page.phrases)])
    )


PAGE_PHRASES = Shape(
    Field("source", str, "The file or URL.", when="always"),
    Field("phrases", list[Keyphrase], "Best first, each with its `text` and `score`.", shown="records"),
    Field("rank", int, "A table has a row for each phrase.", shown="cells"),
    Field("text", str, "The phrase.", shown="cells"),
    Field("score", float, "Its rating.", shown="cells"),
    Field("confidence", float, "From 0 to 1."),
    Field("about", str, "The page that was rated too, if this one said too little.", shown="records", when="set"),
    ERROR._replace(meaning="Why the page could not be read."),
    line=_line,
    spread=_ranked,
)
