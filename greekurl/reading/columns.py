"""A solved batch's words as flat rows, which `engine.words` turns into columns."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.greekurl.model.layout import SUBJECTS
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.picks import (
    Pick,
    PickPointer,
    in_thousandths,
    lexeme_code,
    lexeme_of,
    probability_of,
    span_of,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libcpp.vector import vector

if TYPE_CHECKING:  # the constants of its .pxd, which a type checker cannot read

    def __getattr__(name: str) -> int: ...


# Each is a 32-bit number: the cost real, and the others whole.
WORD_COLUMNS = "row phrase token start end part joint traits flags thousandths cost phrase_size".split()
LOOK_AHEAD = cython.declare(cython.int, 8)  # picks


@cython.cfunc
def _packed(values: cython.p_void, size: cython.size_t) -> bytes:
    return cython.cast(cython.p_char, values)[:size] if size else b""


def word_rows(batch: Batch, with_others: cython.bint) -> tuple[bytes, list[Any]]:
    """The cells of `WORD_COLUMNS`, word after word, and each word's `Lexeme`."""
    picks: cython.pointer[vector[Pick]] = cython.address(batch.likely) if with_others else cython.address(batch.picks)
    cells = cython.declare(vector[WordRow])
    cells.resize(picks.size())
    codes, lexemes = cython.declare(vector[uint64_t]), []
    for number in range(picks.size()):
        codes.push_back(lexeme_code(batch.sheet, picks.data() + number))
    token: cython.int = -1
    token_end: cython.int = 0
    row: cython.int = 0
    before: PickPointer = cython.NULL
    for index in range(cython.cast(cython.int, picks.size())):
        pick: PickPointer = picks.data() + index
        cell: cython.pointer[WordRow] = cells.data() + index
        while index >= (batch.answers[row].end_likely if with_others else batch.answers[row].end_pick):
            row += 1
        if not before or before.phrase != pick.phrase or before.offset != pick.offset:
            token, token_end = token + 1, before.offset + before.size if before and before.phrase == pick.phrase else -2
        if index + LOOK_AHEAD < cython.cast(cython.int, picks.size()):
            batch.reader.vocabulary.namings.prefetch(pick[LOOK_AHEAD].digest, pick[LOOK_AHEAD // 2].digest)
            batch.reader.vocabulary.lexemes.prefetch(codes[index + LOOK_AHEAD], codes[index + LOOK_AHEAD // 2])
        lexemes.append(lexeme_of(batch.reader.vocabulary, batch.sheet, pick, codes[index]))
        cell.row, cell.phrase, cell.token = row, pick.phrase, token
        cell.start, cell.end = span_of(batch.sheet, pick)
        cell.part = batch.sheet.passages[pick.phrase].part
        cell.joint = batch.sheet.text(pick.phrase)[token_end] if token_end + 1 == pick.offset else 0
        cell.traits = pick.edge.word.traits
        cell.flags = pick.is_chosen | (batch.keyword(pick) is not None) << 1 | batch.sheet.passages[pick.phrase].is_folder << 2
        cell.thousandths = cython.cast(cython.int, 1000 * in_thousandths(pick.confidence) + 0.5)
        cell.cost = pick.edge.frequency
        cell.phrase_size = batch.sheet.passages[pick.phrase].size
        before = pick
    return _packed(cells.data(), cython.sizeof(WordRow) * cells.size()), lexemes


def greek_probabilities(batch: Batch) -> list[float]:
    return [probability_of(batch.answers[row].greek) for row in range(batch.answers.size())]


def subject_shares(batch: Batch) -> tuple[bytes, int]:
    """32-bit reals, and how many there are for each text."""
    return _packed(batch.subjects.data(), 4 * batch.subjects.size()), SUBJECTS
