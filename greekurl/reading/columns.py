"""A solved batch's words as flat rows, which `engine.words` turns into columns."""

from typing import Any

import cython
from cython.cimports.greekurl.model.layout import SUBJECTS
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.picks import Pick, PickPointer, in_thousandths, lexeme_of, probability_of, span_of
from cython.cimports.libcpp.vector import vector

# Each is a 32-bit number: the cost real, and the others whole.
WORD_COLUMNS = (
    "row",
    "phrase",
    "token",
    "start",
    "end",
    "part",
    "joint",
    "traits",
    "flags",
    "thousandths",
    "cost",
    "phrase size",
)
IS_CHOSEN, IS_KEYWORD, IN_FOLDER = 1, 2, 4
Cell = cython.union(whole=cython.int, real=cython.float)


@cython.cfunc
def _packed(values: cython.p_void, size: cython.size_t) -> bytes:
    return cython.cast(cython.p_char, values)[:size] if size else b""


def word_rows(batch: Batch, with_others: cython.bint) -> tuple[bytes, list[Any]]:
    """The cells of `WORD_COLUMNS`, word after word, and each word's `Lexeme`."""
    picks: cython.pointer[vector[Pick]] = cython.address(batch.likely) if with_others else cython.address(batch.picks)
    width: cython.size_t = len(WORD_COLUMNS)
    cells = cython.declare(vector[Cell])
    cells.resize(width * picks.size())
    lexemes = []
    token: cython.int = -1
    token_end: cython.int = 0
    row: cython.int = 0
    before: PickPointer = cython.NULL
    for index in range(cython.cast(cython.int, picks.size())):
        pick: PickPointer = picks.data() + index
        cell: cython.pointer[Cell] = cells.data() + width * index
        while index >= (batch.answers[row].end_likely if with_others else batch.answers[row].end_pick):
            row += 1
        if not before or before.phrase != pick.phrase or before.offset != pick.offset:
            token, token_end = token + 1, before.offset + before.size if before and before.phrase == pick.phrase else -2
        lexemes.append(lexeme_of(batch.reader.vocabulary, batch.sheet, pick))
        cell[0].whole, cell[1].whole, cell[2].whole = row, pick.phrase, token
        cell[3].whole, cell[4].whole = span_of(batch.sheet, pick)
        cell[5].whole = batch.sheet.passages[pick.phrase].part
        cell[6].whole = batch.sheet.text(pick.phrase)[token_end] if token_end + 1 == pick.offset else 0
        cell[7].whole = pick.edge.word.traits
        cell[8].whole = pick.is_chosen | (batch.keyword(pick) is not None) << 1 | batch.sheet.passages[pick.phrase].is_folder << 2
        cell[9].whole = cython.cast(cython.int, 1000 * in_thousandths(pick.confidence) + 0.5)
        cell[10].real = pick.edge.frequency
        cell[11].whole = batch.sheet.passages[pick.phrase].size
        before = pick
    return _packed(cells.data(), 4 * cells.size()), lexemes


def greek_probabilities(batch: Batch) -> list[float]:
    return [probability_of(batch.answers[row].greek) for row in range(batch.answers.size())]


def subject_shares(batch: Batch) -> tuple[bytes, int]:
    """32-bit reals, and how many there are for each text."""
    return _packed(batch.subjects.data(), 4 * batch.subjects.size()), SUBJECTS
