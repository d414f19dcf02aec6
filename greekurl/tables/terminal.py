"""Rows for a person at a terminal: in columns, with colour for what is doubtful or wrong. No word is ever cut."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import IO, Literal, NamedTuple

from greekurl.tables.escaping import printable

Tone = Literal["", "good", "doubt", "wrong", "faint", "strong"]
_CODES = {"good": "32", "doubt": "33", "wrong": "31", "faint": "2", "strong": "1"}
GAP, INDENT = 2, 4
FIRST_SHARE = 0.45  # of the width, past which the first cell has a line of its own
WIDEST_COLUMN = 24  # of the others; a longer cell pushes those after it along


class Span(NamedTuple):
    text: str
    tone: Tone = ""


Cell = Sequence[Span]  # with spaces between them
Line = Sequence[Cell]  # one whose first cell is empty goes on from the line before


def cell(text: object, tone: Tone = "") -> Cell:
    return [Span(word, tone) for word in printable(str(text or "")).split()]


def is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def _size(own: Cell) -> int:
    return sum(len(span.text) + 1 for span in own) - bool(own)


class Screen:
    def __init__(self) -> None:
        self.width = max(shutil.get_terminal_size().columns, 20) if is_terminal() else 80
        is_plain = (
            os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or (os.name == "nt" and "WT_SESSION" not in os.environ)
        )
        self._has_colour, self._widths = is_terminal() and not is_plain, list[int]()
        self._is_stacked = False

    def painted(self, span: Span) -> str:
        return f"\x1b[{_CODES[span.tone]}m{span.text}\x1b[0m" if span.tone and self._has_colour else span.text

    def flowed(self, cells: Iterable[tuple[int, Cell]], indent: int = INDENT) -> str:
        """Each cell begins at its column if it can. What does not fit goes on at `indent`."""
        text, at = "", 0
        for column, own in cells:
            for place, span in enumerate(own):
                start = at + 1 if place else max(column, at + GAP * bool(at))
                if start + len(span.text) > self.width and start > indent:
                    text, at, start = text + "\n" * bool(at), 0, indent
                text, at = text + " " * (start - at) + self.painted(span), start + len(span.text)
        return text + "\n"

    def _widen(self, lines: Sequence[Line]) -> None:
        columns = enumerate(zip_longest(*lines, fillvalue=()))
        sizes = (
            [size for size in map(_size, own) if size <= (WIDEST_COLUMN if at else FIRST_SHARE * self.width)]
            for at, own in columns
        )
        self._widths = list(map(max, zip_longest(self._widths, [max(own, default=0) for own in sizes], fillvalue=0)))

    def table(self, lines: Sequence[Line]) -> str:
        """Its columns never narrow, so a stream stays aligned."""
        self._widen(lines)
        firsts = [_size(first) for first, *_ in lines if first]
        # Where many first cells need a line of their own, all get one.
        self._is_stacked |= sum(size > FIRST_SHARE * self.width for size in firsts) > len(firsts) / 4
        starts, text = [0], []
        for width in (self._widths[0] * (not self._is_stacked), *self._widths[1:]) if self._widths else ():
            starts.append(max(starts[-1] + width + GAP * bool(width), INDENT))
        for first, *rest in lines:
            is_apart = bool(rest and first) and (self._is_stacked or _size(first) + GAP > starts[1])
            text += [self.flowed([(0, first)])] if is_apart else []
            text.append(
                self.flowed(zip(starts, [() if is_apart else first, *rest], strict=False), min(starts[1], self.width // 2))
            )
        return "".join(text)


def terminal_sink(file: IO[bytes]) -> Iterator[Callable[[Sequence[Line]], None]]:
    screen = Screen()

    def put(lines: Sequence[Line]) -> None:
        file.write(screen.table(lines).encode())
        file.flush()

    yield put
