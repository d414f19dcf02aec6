"""Find features in a table of weights, and sum their rows."""

from typing import Any

import cython
import numpy as np
from cython.cimports.greekurl.classifying.kernel.feature import Feature
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libcpp.vector import vector

LOOK_AHEAD = cython.declare(cython.int, 12)
FEWEST_WITHOUT_GIL = cython.declare(cython.size_t, 1000)  # features; for fewer, winning it back could take longer than the work
Run = cython.struct(next=cython.pointer[Feature], end=cython.pointer[Feature])
Hit = cython.struct(number=cython.int, start=cython.int, size=cython.int, row=cython.int, source=cython.int, value=cython.float)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _to_shares(odds: cython.p_double, count: cython.int) -> cython.void:
    """The softmax, by arithmetic alone, which is quicker than a library's exp and the same on every processor."""
    most: cython.double = odds[0]
    total: cython.double = 0
    for at in range(count):
        most = max(most, odds[at])
    for at in range(count):
        odds[at] = max(odds[at] - most, -60) / 256
    for at in range(count):
        power = 1 + odds[at] * (1 + odds[at] * (1 / 2.0 + odds[at] * (1 / 6.0 + odds[at] * (1 / 24.0 + odds[at] * (1 / 120.0)))))
        for _ in range(8):
            power *= power
        odds[at] = power
    for at in range(count):
        total += odds[at]
    total = 1 / total
    for at in range(count):
        odds[at] *= total


def softmax(odds: Any) -> Any:
    """Of each row."""
    shares: cython.double[:, ::1] = (found := np.array(odds, float, order="C"))
    for row in range(shares.shape[0]):
        _to_shares(cython.address(shares[row, 0]), shares.shape[1])
    return found


@cython.final
@cython.cclass
class Weights:
    """`table` is a `WeightTable`. A label's weight is that of its own column and, if it has `parents`, that of its parent's."""

    marks: cython.const[uint32_t][::1]
    buckets: cython.const[cython.int][::1]
    starts: cython.const[cython.int][::1]
    cells: cython.const[cython.short][::1]
    shift: cython.int
    width: cython.int
    step: cython.double
    bias: vector[cython.double]  # for each label
    parents: vector[cython.int]

    def __init__(self, table: Any, bias: list[float], parents: list[int]) -> None:
        self.marks, self.buckets, self.starts, self.cells, self.width, self.step = table
        self.shift, self.bias, self.parents = 65 - (len(table.buckets) - 1).bit_length(), bias, parents

    def matched(self, parts: tuple[bytes, ...], size: cython.int) -> Any:
        """Those of a batch's features that the table has. Each part is in the order of its rows."""
        hits: Hits = Hits.__new__(Hits)
        hits.weights, hits.size = self, size
        runs, run = cython.declare(vector[Run]), cython.declare(Run)
        count: cython.size_t = 0
        part: bytes
        for part in parts:
            run.next = cython.cast(cython.pointer[Feature], cython.cast(cython.p_char, part))
            run.end, count = run.next + len(part) // cython.sizeof(Feature), count + len(part) // cython.sizeof(Feature)
            runs.push_back(run)
        hits.hits.reserve(count)
        if count < FEWEST_WITHOUT_GIL:
            self._match(runs, size, cython.address(hits.hits))
        else:
            with cython.nogil:
                self._match(runs, size, cython.address(hits.hits))
        return hits

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def _match(self, runs: vector[Run], size: cython.int, hits: cython.pointer[vector[Hit]]) -> cython.void:
        hit = cython.declare(Hit)
        for row in range(size):
            for index in range(runs.size()):
                feature, last = runs[index].next, runs[index].end - 1
                while feature <= last and feature.row == row:
                    greekurl_prefetch(
                        cython.address(self.buckets[feature[min(2 * LOOK_AHEAD, last - feature)].code >> self.shift])
                    )
                    later: cython.int = self.buckets[feature[min(LOOK_AHEAD, last - feature)].code >> self.shift]
                    greekurl_prefetch(cython.address(self.marks[later]))
                    greekurl_prefetch(cython.address(self.starts[later]))
                    for number in range(self.buckets[feature.code >> self.shift], self.buckets[(feature.code >> self.shift) + 1]):
                        if self.marks[number] == cython.cast(uint32_t, feature.code >> self.shift - 32):
                            hit.number, hit.start, hit.size = (
                                number,
                                self.starts[number],
                                self.starts[number + 1] - self.starts[number],
                            )
                            hit.row, hit.source, hit.value = row, feature.source, feature.value
                            hits.push_back(hit)
                            break
                    feature += 1
                runs[index].next = feature


@cython.final
@cython.cclass
@cython.boundscheck(False)
@cython.wraparound(False)
@cython.initializedcheck(False)
class Hits:
    weights: Weights
    size: cython.int
    hits: vector[Hit]

    def odds(self, as_shares: cython.bint = False) -> Any:
        """A row for each of the batch's, and a column for each label: log odds, or else probabilities."""
        odds: cython.double[:, ::1] = (found := np.empty((self.size, self.weights.bias.size())))
        if self.hits.size() < FEWEST_WITHOUT_GIL:
            self._sum(cython.address(odds[0, 0]), as_shares)
        else:
            with cython.nogil:
                self._sum(cython.address(odds[0, 0]), as_shares)
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum(self, odds: cython.p_double, as_shares: cython.bint) -> cython.void:
        width, labels, count = self.weights.width, cython.cast(cython.int, self.weights.bias.size()), self.hits.size()
        cells, bias, step = cython.address(self.weights.cells[0]), self.weights.bias.data(), self.weights.step
        sums = cython.declare(vector[cython.float])
        at: cython.size_t = 0
        for row in range(self.size):
            sums.assign(width, 0)
            own: cython.p_float = sums.data()
            while at < count and self.hits[at].row == row:
                hit, later, at = self.hits[at], self.hits[min(at + LOOK_AHEAD // 2, count - 1)], at + 1
                for line in range(later.size // 32 + 1):
                    greekurl_prefetch(cells + later.start + 32 * line)
                weights = cells + hit.start
                if hit.size == width:
                    for column in range(width):
                        own[column] += hit.value * weights[column]
                else:
                    for place in range(hit.size // 2):
                        own[weights[2 * place]] += hit.value * weights[2 * place + 1]
            for label in range(cython.cast(cython.int, self.weights.parents.size())):
                own[label] += own[self.weights.parents[label]]
            for label in range(labels):
                odds[label] = own[label] * step + bias[label]
            if as_shares:
                _to_shares(odds, labels)
            odds += labels

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _weight(self, hit: Hit, column: cython.int) -> cython.int:
        weights: cython.p_const_short = cython.address(self.weights.cells[hit.start])
        size: cython.int = hit.size // 2
        if hit.size == self.weights.width:
            return weights[column]
        while size > 1:  # a row's columns are sorted
            weights += (size & ~1) * (weights[size & ~1] <= column)
            size -= size >> 1
        return weights[1] if size and weights[0] == column else 0

    def support(self, labels: list[int], sums: cython.double[::1]) -> None:
        """Add to each source's sum what it does for its row's label, unless that is `NO_LABEL`."""
        own: vector[cython.int] = labels
        if self.hits.size() < FEWEST_WITHOUT_GIL:
            self._support(own.data(), cython.address(sums[0]))
        else:
            with cython.nogil:
                self._support(own.data(), cython.address(sums[0]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _support(self, labels: cython.p_int, sums: cython.p_double) -> cython.void:
        for at in range(self.hits.size()):
            hit, later = self.hits[at], self.hits[min(at + LOOK_AHEAD, self.hits.size() - 1)]
            if labels[later.row] >= 0:
                greekurl_prefetch(
                    cython.address(self.weights.cells[later.start + labels[later.row] * later.size // self.weights.width])
                )
                greekurl_prefetch(cython.address(self.weights.cells[later.start + later.size - later.size // 16]))
                greekurl_prefetch(
                    cython.address(self.weights.cells[later.start + later.size // 2 * (later.size < self.weights.width)])
                )
            if labels[hit.row] >= 0:
                weight: cython.int = self._weight(hit, labels[hit.row])
                weight += self._weight(hit, self.weights.parents[labels[hit.row]]) if self.weights.parents.size() else 0
                sums[hit.source] += self.weights.step * hit.value * weight

    def listed(self, least: cython.double = 0) -> list[tuple[int, int, int, float]]:
        """For a table of one column: the row, source, number in the table and weighted value of each that has `least`."""
        found = []
        for hit in self.hits:
            value: cython.double = self.weights.step * self._weight(hit, 0) * hit.value
            if value >= least:
                found.append((hit.row, hit.source, hit.number, value))
        return found
