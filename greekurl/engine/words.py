"""The table of words: all that a job gets from the compiled reader."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import Any, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from greekurl.reading.batch import LIKELY, Batch
from greekurl.reading.columns import IS_CHOSEN, IS_KEYWORD, WORD_COLUMNS, word_rows
from greekurl.reading.results import Lexeme
from greekurl.text.phrase import Part
from greekurl.text.search_key import key_of

Value = TypeVar("Value")
Integers = NDArray[Any]
Reals = NDArray[Any]
Mask = NDArray[np.bool_]
Objects = NDArray[Any]
PARTS: tuple[Part, ...] = get_args(Part)
HOST = PARTS.index("host")


class WordTable:
    """One entry in each column for each word of a batch of URLs or texts, in order.

    It has each one's best reading. At the depth `LIKELY` it has the other likely words too, which are not `is_chosen`.
    `ends` are where each row's texts end, if a long text was read in pieces.
    """

    def __init__(self, batch: Batch, size: int, ends: Sequence[int] = ()) -> None:
        packed, lexemes = word_rows(batch, batch.depth == LIKELY)
        cells = dict(zip(WORD_COLUMNS, np.frombuffer(packed, np.int32).reshape(-1, len(WORD_COLUMNS)).T, strict=True))
        self.size = size  # its number of rows
        self.lexemes: list[Lexeme] = lexemes
        self.row: Integers = np.searchsorted(ends, cells["row"], "right") if ends and ends[-1] != size else cells["row"]
        self.phrase: Integers = cells["phrase"]  # phrases and tokens are numbered through the whole batch
        self.token: Integers = cells["token"]
        self.start: Integers = cells["start"]
        self.end: Integers = cells["end"]
        self.part: Integers = cells["part"]  # its place in `PARTS`
        self.joint: Integers = cells["joint"]  # the one character between its token and the one before, or 0
        self.traits: Integers = cells["traits"]  # bits, as in `model.layout`
        self.cost: Reals = cells["cost"].view(np.float32)  # -ln of a known word's frequency
        self._cells = cells

    @cached_property
    def probability(self) -> Reals:
        return np.asarray(self._cells["thousandths"] / 1000)

    @cached_property
    def is_chosen(self) -> Mask:
        return np.asarray(self._cells["flags"] & IS_CHOSEN != 0)

    @cached_property
    def is_keyword(self) -> Mask:
        return np.asarray(self._cells["flags"] & IS_KEYWORD != 0)

    def of_lexemes(self, function: Callable[[Lexeme], Any], kind: Any = object) -> NDArray[Any]:
        return np.fromiter(map(function, self.lexemes), kind, len(self.lexemes))

    @property
    def word(self) -> Objects:
        return self.of_lexemes(attrgetter("text"))

    @property
    def lemma(self) -> Objects:
        return self.of_lexemes(attrgetter("lemma"))

    @property
    def key(self) -> Objects:
        return self.of_lexemes(lambda lexeme: key_of(lexeme.text))

    @property
    def kind(self) -> Objects:
        return self.of_lexemes(attrgetter("kind"))


def row_bounds(rows: Integers, size: int) -> Integers:
    """Where each row begins in a sorted column of rows, and where the last ends."""
    return rows.searchsorted(np.arange(size + 1))


def by_row(values: Sequence[Value], rows: Integers, size: int) -> Iterator[Sequence[Value]]:
    return (values[start:end] for start, end in pairwise(row_bounds(rows, size).tolist()))
