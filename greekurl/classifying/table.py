"""A sparse table of weights, with a row for each feature's code."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from greekurl.classifying.features import Features, codes_of
from greekurl.classifying.kernel import add_rows, find_rows, weights_at
from greekurl.engine.words import Integers, Reals

KINDS = {"codes": np.uint64, "buckets": np.int32, "starts": np.int32, "columns": np.uint16, "weights": np.float32}


class WeightTable(NamedTuple):
    """`codes` are sorted, and `buckets` say where those with each value of their high bits begin."""

    codes: Integers
    buckets: Integers
    starts: Integers
    columns: Integers
    weights: Reals

    @property
    def shift(self) -> int:
        return 65 - (len(self.buckets) - 1).bit_length()

    def rows_of(self, codes: Integers) -> Integers:
        rows: Integers = find_rows(self, codes)
        return rows

    def matched(self, features: Features) -> "Hits":
        rows = self.rows_of(features.code)
        held = np.flatnonzero(rows >= 0)
        return Hits(self, rows[held], features.row[held], features.value[held], features.source[held], features.size)


class Hits(NamedTuple):
    """The features that a table has."""

    table: WeightTable
    table_row: Integers
    row: Integers
    value: Reals
    source: Integers
    size: int

    def sums(self, width: int) -> Reals:
        sums = np.zeros((self.size, width))
        add_rows(self.table, self.table_row, self.value, self.row, sums)
        return sums

    def support(self, first: Integers, second: Integers, sources: int) -> Reals:
        """What each source adds to its row's two columns."""
        weights = weights_at(self.table, self.table_row, first[self.row], second[self.row])
        return np.bincount(self.source, self.value * weights, sources).astype(float)


def table_of(codes: Integers, sizes: Integers, columns: Integers, weights: Reals) -> WeightTable:
    """From rows that are in the order of their codes."""
    bits = max(len(codes), 2).bit_length()
    buckets = np.searchsorted(codes >> np.uint64(64 - bits), np.arange(2**bits + 1, dtype=np.uint64))
    arrays = (codes, buckets, np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)]), columns, weights)
    return WeightTable(*(np.ascontiguousarray(array, kind) for array, kind in zip(arrays, KINDS.values(), strict=True)))


def dense_table(codes: Integers, weights: Reals) -> WeightTable:
    order = np.argsort(codes)
    rows, columns = np.nonzero(ordered := weights[order])
    return table_of(codes[order], np.bincount(rows, minlength=len(codes)), columns, ordered[rows, columns])


def named_table(weights: Mapping[str, Sequence[float] | Reals], width: int) -> WeightTable:
    return dense_table(codes_of(weights), np.array(list(weights.values()), np.float32).reshape(len(weights), width))


def stored_table(section: Any, name: str) -> WeightTable:
    return WeightTable(*(np.frombuffer(section(f"{name} {array}"), kind) for array, kind in KINDS.items()))
