"""What the jobs share in how they show on a terminal."""

from collections.abc import Callable, Sequence
from typing import Any

from greekurl.tables.terminal import Cell, Line, Tone, cell
from greekurl.urls.identity import readable

SURE = 0.8


def url_cell(url: str | None, tone: Tone = "") -> Cell:
    return cell(readable(url or ""), tone)


def score_cell(score: float) -> Cell:
    return cell(f"{score:.2f}", "faint" if score >= SURE else "doubt")


def url_lines(own: Callable[[Any], Sequence[Line]]) -> Callable[[Any], Sequence[Line]]:
    """Lines that begin with the URL, and have the cause in place of the rest if it was refused."""

    def lines(item: Any) -> Sequence[Line]:
        first, *more = [[cell(f"error: {item.error}", "wrong")]] if item.error else own(item)
        return [[url_cell(item.url), *first], *([(), *line] for line in more)]

    return lines
