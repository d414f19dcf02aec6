"""The loops over a table's rows, which NumPy has no call for. They run without the GIL."""

from typing import Any

import cython
import numpy as np

MULTIPLIER = 0x9E3779B97F4A7C15


def code_of(name: str) -> int:
    """A feature's 64-bit hash. Each letter is added and then multiplied, so the codes of n-grams can be rolled."""
    code: cython.ulonglong = 0
    multiplier: cython.ulonglong = MULTIPLIER
    letter: cython.Py_UCS4
    for letter in name:
        code = (code + ord(letter)) * multiplier
    return code


@cython.boundscheck(False)
@cython.wraparound(False)
def word_codes(words: list[str], sign: str, folds: cython.const[cython.uint][::1], longest: cython.int) -> Any:
    """For each word, folded and cut to `longest`: its code after `sign`, and those of its first four and six letters and *."""
    codes: cython.ulonglong[:, ::1] = (found := np.zeros((len(words), 3), np.uint64))
    multiplier: cython.ulonglong = MULTIPLIER
    opening: cython.ulonglong = code_of(sign)
    row: cython.Py_ssize_t
    at: cython.Py_ssize_t
    for row in range(len(words)):
        word: str = words[row]
        whole: cython.ulonglong = opening
        start: cython.ulonglong = 0
        for at in range(min(len(word), longest)):
            if at == 4 or at == 6:
                codes[row, at // 2 - 1] = (start + ord("*")) * multiplier
            letter: cython.uint = ord(word[at])
            letter = folds[letter] if letter < folds.shape[0] else letter
            whole, start = (whole + letter) * multiplier, (start + letter) * multiplier
        codes[row, 0] = whole
    return found


@cython.boundscheck(False)
@cython.wraparound(False)
def find_rows(table: Any, wanted: cython.const[cython.ulonglong][::1]) -> Any:
    """Each code's row, or -1."""
    codes: cython.const[cython.ulonglong][::1] = table.codes
    buckets: cython.const[cython.int][::1] = table.buckets
    shift: cython.int = table.shift
    rows: cython.int[::1] = (found := np.full(len(wanted), -1, np.int32))
    at: cython.Py_ssize_t
    row: cython.int
    with cython.nogil:
        for at in range(wanted.shape[0]):
            for row in range(buckets[wanted[at] >> shift], buckets[(wanted[at] >> shift) + 1]):
                rows[at] = row if codes[row] == wanted[at] else rows[at]
    return found


@cython.boundscheck(False)
@cython.wraparound(False)
def add_rows(
    table: Any,
    rows: cython.const[cython.int][::1],
    values: cython.const[cython.double][::1],
    targets: cython.const[cython.longlong][::1],
    sums: cython.double[:, ::1],
) -> None:
    """Add each row, times its value, to its target row of `sums`."""
    starts: cython.const[cython.int][::1] = table.starts
    columns: cython.const[cython.ushort][::1] = table.columns
    weights: cython.const[cython.float][::1] = table.weights
    at: cython.Py_ssize_t
    cell: cython.int
    with cython.nogil:
        for at in range(rows.shape[0]):
            value: cython.double = values[at]
            own: cython.p_double = cython.address(sums[targets[at], 0])
            for cell in range(starts[rows[at]], starts[rows[at] + 1]):
                own[columns[cell]] += value * weights[cell]


@cython.boundscheck(False)
@cython.wraparound(False)
def weights_at(
    table: Any,
    rows: cython.const[cython.int][::1],
    first: cython.const[cython.longlong][::1],
    second: cython.const[cython.longlong][::1],
) -> Any:
    """Each row's weight in its own two columns together, or 0 where the first is negative."""
    starts: cython.const[cython.int][::1] = table.starts
    columns: cython.const[cython.ushort][::1] = table.columns
    weights: cython.const[cython.float][::1] = table.weights
    sums: cython.double[::1] = (found := np.zeros(len(rows)))
    at: cython.Py_ssize_t
    which: cython.int
    with cython.nogil:
        for at in range(rows.shape[0]):
            for which in range(0 if first[at] < 0 else 1 + (first[at] != second[at])):
                wanted: cython.longlong = second[at] if which else first[at]
                cell: cython.int = starts[rows[at]]
                size: cython.int = starts[rows[at] + 1] - cell
                while size > 1:  # a row's columns are sorted
                    cell += (size >> 1) * (columns[cell + (size >> 1)] <= wanted)
                    size -= size >> 1
                sums[at] += weights[cell] if size and columns[cell] == wanted else 0
    return found
