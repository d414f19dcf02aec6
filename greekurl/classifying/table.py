"""A table of weights, with a row for each feature's code."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from greekurl.classifying.features import codes_of
from greekurl.engine.words import Integers, Reals

KINDS = {"marks": np.uint32, "buckets": np.int32, "starts": np.int32, "cells": np.int16}
FINEST_STEP, MOST_STEPS = 0.001, 2**15 - 1
FULL = 0.25  # the share of a row's columns from which adding them all is quicker than picking them out


class WeightTable(NamedTuple):
    """Rows are in the order of their codes. `buckets` say where each value of the high bits begins. `marks` are 32 more.

    A row's cells are `width` weights, or else fewer: a column and its weight in turn. A weight is a whole number of steps.
    """

    marks: Integers
    buckets: Integers
    starts: Integers
    cells: Integers
    width: int
    step: float

    def sections(self, name: str) -> dict[str, bytes]:
        arrays = {f"{name} {part}": getattr(self, part).tobytes() for part in KINDS}
        return arrays | {f"{name} shape": np.array([self.width, self.step]).tobytes()}


def table_of(codes: Integers, sizes: Integers, columns: Integers, steps: Integers, width: int, step: float) -> WeightTable:
    """From rows that are in the order of their codes, each with its columns in order."""
    bits, sizes = max(len(codes), 2).bit_length(), sizes.astype(np.int64)
    buckets = np.searchsorted(codes >> np.uint64(64 - bits), np.arange(2**bits + 1, dtype=np.uint64))
    is_full = sizes >= FULL * width
    starts = np.concatenate([[0], np.cumsum(np.where(is_full, width, 2 * sizes))])
    cells, in_full = np.zeros(starts[-1] + 1, np.int16), np.repeat(is_full, sizes)
    ranks = np.arange(len(columns)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    places = np.repeat(starts[:-1], sizes) + np.where(in_full, columns, 2 * ranks + 1)
    cells[places], cells[places[~in_full] - 1] = steps, columns[~in_full]
    marks, buckets, starts, cells = map(
        np.ascontiguousarray, (codes >> np.uint64(32 - bits), buckets, starts, cells), KINDS.values()
    )
    return WeightTable(marks, buckets, starts, cells, width, step)


def dense_table(codes: Integers, weights: Reals) -> WeightTable:
    order, step = np.argsort(codes), max(FINEST_STEP, float(abs(weights).max(initial=0)) / MOST_STEPS)
    rows, columns = np.nonzero(steps := np.rint(weights[order] / step))
    return table_of(codes[order], np.bincount(rows, minlength=len(codes)), columns, steps[rows, columns], weights.shape[1], step)


def named_table(weights: Mapping[str, Sequence[float] | Reals], width: int) -> WeightTable:
    return dense_table(codes_of(weights), np.array(list(weights.values()), np.float32).reshape(len(weights), width))


def stored_table(section: Any, name: str) -> WeightTable:
    marks, buckets, starts, cells = (np.frombuffer(section(f"{name} {array}"), kind) for array, kind in KINDS.items())
    width, step = np.frombuffer(section(f"{name} shape")).tolist()
    return WeightTable(marks, buckets, starts, cells, int(width), step)
