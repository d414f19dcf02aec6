"""From a batch's probabilities of labels to each row's likeliest."""

from typing import Any

import cython
from cython.cimports.libc.math import rint
from cython.cimports.libcpp.vector import vector

LEAST_SHOWN = cython.declare(cython.double, 0.01)  # of the scores
LEAST_SUBCATEGORY = cython.declare(cython.double, 0.2)  # of its category's probability


@cython.final
@cython.cclass
@cython.boundscheck(False)
@cython.wraparound(False)
class Ranker:
    """A category's labels run from its place in `firsts` to the next."""

    categories: list[str]
    firsts: vector[cython.int]
    is_subcategory: vector[cython.int]

    def __init__(self, categories: list[str], firsts: list[int], is_subcategory: list[bool]) -> None:
        self.categories, self.firsts, self.is_subcategory = categories, firsts, is_subcategory

    def likeliest(self, shares: cython.const[cython.double][:, ::1], with_scores: cython.bint) -> tuple[list[Any], ...]:
        """The columns of a `Likeliest`."""
        categories, labels, best_scores, scores, are_specific = [], [], [], [], []
        sums, ranked = cython.declare(vector[cython.double]), cython.declare(vector[cython.int])
        sums.resize(len(self.categories))
        for row in range(shares.shape[0]):
            best: cython.int = 0
            for category in range(cython.cast(cython.int, sums.size())):
                total: cython.double = 0
                for label in range(self.firsts[category], self.firsts[category + 1]):
                    total += shares[row, label]
                sums[category] = total
                best = category if total > sums[best] else best
            chosen: cython.int = self.firsts[best]
            for label in range(chosen, self.firsts[best + 1]):
                if self.is_subcategory[label] and (not self.is_subcategory[chosen] or shares[row, label] > shares[row, chosen]):
                    chosen = label
            categories.append(best)
            labels.append(chosen)
            best_scores.append(sums[best])
            are_specific.append(self.is_subcategory[chosen] != 0 and shares[row, chosen] >= LEAST_SUBCATEGORY * sums[best])
            ranked.clear()
            for category in range(cython.cast(cython.int, sums.size()) * with_scores):
                if sums[category] >= min(sums[best], LEAST_SHOWN):
                    place: cython.size_t = ranked.size()
                    while place and sums[ranked[place - 1]] < sums[category]:
                        place -= 1
                    ranked.insert(ranked.begin() + place, category)
            if with_scores:
                scores.append(
                    {
                        self.categories[each]: _THOUSANDTHS[min(cython.cast(cython.uint, rint(1000 * sums[each])), 1000)]
                        for each in ranked
                    }
                )
        return categories, labels, best_scores, scores, are_specific


_THOUSANDTHS = cython.declare(list, [each / 1000 for each in map(float, range(1001))])


@cython.boundscheck(False)
@cython.wraparound(False)
def first_few(shares: cython.const[cython.double][:, ::1], labels: cython.longlong[:, ::1], kept: cython.double[:, ::1]) -> None:
    """Fill `labels` and `kept`, which hold zeros, with each row's likeliest columns but the last, and their probabilities."""
    last: cython.int = labels.shape[1] - 1
    for row in range(shares.shape[0]):
        for column in range(shares.shape[1] - 1):
            place: cython.int = last
            if shares[row, column] > kept[row, last]:
                while place and kept[row, place - 1] < shares[row, column]:
                    labels[row, place], kept[row, place] = labels[row, place - 1], kept[row, place - 1]
                    place -= 1
                labels[row, place], kept[row, place] = column, shares[row, column]


@cython.boundscheck(False)
@cython.wraparound(False)
def mixed_rows(
    table: cython.const[cython.double][:, ::1],
    rows: cython.const[cython.longlong][:, :],
    shares: cython.const[cython.double][:, :],
    mixed: cython.double[:, ::1],
) -> None:
    """Fill each row of `mixed` with a mixture of some rows of a table. The share that they leave counts as a row of ones."""
    for at in range(mixed.shape[0]):
        own: cython.p_double = cython.address(mixed[at, 0])
        for column in range(mixed.shape[1]):
            own[column] = 1
        for rank in range(rows.shape[1]):
            share, row = shares[at, rank], cython.address(table[rows[at, rank], 0])
            for column in range(mixed.shape[1]):
                own[column] += share * (row[column] - 1)
