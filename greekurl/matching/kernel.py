"""The loops of record linkage that NumPy has no call for: finding candidates, and lining a pair's terms up.

Lists of lists are flat arrays with their `starts`. A *slot* is a term that is sought, and its *ways* are the terms that fill it.
"""

from typing import Any

import cython
from cython.cimports.libcpp.vector import vector

Integers = cython.typedef(cython.const[cython.int][::1])
Reals = cython.typedef(cython.const[cython.float][::1])
Link = cython.struct(next=cython.int, place=cython.int, relation=cython.int)


@cython.boundscheck(False)
@cython.wraparound(False)
def order_slots(starts: Integers, cells: cython.int[::1], weights: Reals) -> None:
    """Sort each text's cells, the weightiest first."""
    for text in range(starts.shape[0] - 1):
        for at in range(starts[text], starts[text + 1]):
            cell, place, weight = cells[at], at, weights[cells[at] >> 1]
            while place > starts[text] and (
                weights[cells[place - 1] >> 1] < weight or (weights[cells[place - 1] >> 1] == weight and cells[place - 1] > cell)
            ):
                cells[place], place = cells[place - 1], place - 1
            cells[place] = cell


@cython.final
@cython.cclass
@cython.boundscheck(False)
@cython.wraparound(False)
@cython.initializedcheck(False)
class Pages:
    """An `Index`'s arrays, with scratch space that each call leaves clear."""

    starts: Integers
    postings: Integers
    entry_starts: Integers
    entries: Integers
    classes: Integers
    weights: Reals
    lengths: Reals
    scores: vector[cython.float]  # these two by page,
    stamps: vector[cython.int]
    credits: vector[cython.float]  # and these by term
    links: vector[cython.int]
    way_starts: Integers  # these of the call's `Slots` and `Texts`
    ways: Integers
    relations: Integers
    slot_weights: Reals
    likeness: Reals
    text_starts: Integers
    sought: Integers

    def __init__(self, index: Any) -> None:
        self.starts, self.postings, self.entry_starts, self.entries = (
            index.starts,
            index.postings,
            index.entry_starts,
            index.entries,
        )
        self.classes, self.weights, self.lengths = index.classes, index.weights, index.lengths
        self.scores.resize(index.size)
        self.stamps.resize(index.size)
        self.credits.resize(len(index.weights))
        self.links.resize(len(index.weights))

    @cython.cfunc
    def _take(self, slots: Any, texts: Any) -> cython.int:
        self.way_starts, self.ways, self.relations, self.slot_weights = slots.starts, slots.ways, slots.relations, slots.weights
        self.likeness, self.text_starts, self.sought = slots.likeness, texts.starts, texts.cells

    @cython.cfunc
    def _release(self) -> cython.int:
        """An array cannot grow while it is held."""
        self.way_starts = self.ways = self.relations = None
        self.slot_weights = None

    def best(self, slots: Any, texts: Any, top: cython.int, length_cost: cython.float, budget: cython.int) -> list[list[int]]:
        self._take(slots, texts)
        try:
            return [self._best(text, top, length_cost, budget) for text in range(self.text_starts.shape[0] - 1)]
        finally:
            self._release()

    @cython.cfunc
    def _best(self, text: cython.int, top: cython.size_t, length_cost: cython.float, left: cython.int) -> list[int]:
        """Its slots are read in order until `left` postings are spent. Later ones count only for the pages already met."""
        met, best, ranks = (
            cython.declare(vector[cython.int]),
            cython.declare(vector[cython.int]),
            cython.declare(vector[cython.float]),
        )
        whole: cython.float = 0
        end: cython.int = self.text_starts[text + 1]
        unread: cython.int = end
        for at in range(self.text_starts[text], end):
            slot: cython.int = self.sought[at] >> 1
            size: cython.int = 0
            whole += self.slot_weights[slot]
            for way in range(self.way_starts[slot], self.way_starts[slot + 1]):
                size += self.starts[self.ways[way] + 1] - self.starts[self.ways[way]]
            unread = min(unread, at) if met.size() and size > left else unread
            for way in range(self.way_starts[slot], self.way_starts[slot + 1]):
                term, credit = self.ways[way], self.slot_weights[slot] * self.likeness[self.relations[way]]
                if at >= unread:
                    self.credits[term] = max(self.credits[term], credit)
                    continue
                for cell in range(self.starts[term], min(self.starts[term + 1], self.starts[term] + left)):
                    page: cython.int = self.postings[cell]
                    left -= 1
                    if not self.stamps[page]:
                        met.push_back(page)
                        self.scores[page] = 0
                    self.scores[page] += credit * (self.stamps[page] != at + 1)
                    self.stamps[page] = at + 1
        lead: cython.float = 0
        for page in met:
            lead = max(lead, self.scores[page])
        for page in met:
            self.stamps[page], score, fields = 0, self.scores[page], cython.address(self.entry_starts[3 * page])
            if unread < end and 2 * score >= lead:
                for at in range(fields[0], fields[3]):
                    score += self.credits[self.entries[at]] / (2 if fields[1] < fields[2] else 1)
            rank: cython.float = score / (whole + length_cost * self.lengths[page])
            place: cython.size_t = best.size()
            while place and (ranks[place - 1] < rank or (ranks[place - 1] == rank and best[place - 1] > page)):
                place -= 1
            if place < top and rank > 0:
                ranks.insert(ranks.begin() + place, rank)
                best.insert(best.begin() + place, page)
                best.resize(min(best.size(), top))
                ranks.resize(best.size())
        for at in range(unread, end):
            for way in range(self.way_starts[self.sought[at] >> 1], self.way_starts[(self.sought[at] >> 1) + 1]):
                self.credits[self.ways[way]] = 0
        return best

    def line_up(
        self, slots: Any, texts: Any, pages: list[Any], out: cython.float[:, :, ::1], width: cython.int, word_classes: cython.int
    ) -> None:
        """Fill `out[side, measure, pair]`, where the sides are the text and the page. Each stands as its name or its title.

        The measures are its terms' shares by the best relation that they found, of which 0 is none; the counts by class of those
        that found none, and of those that found one; the same two for all words; its fit; and the fit of its other field.
        A page's folders can fill a slot, and are not counted.
        """
        classes: Integers = slots.classes
        self._take(slots, texts)
        kinds: cython.int = self.likeness.shape[0]
        size: cython.int = kinds + 2 * width
        chain, filled, sums = (
            cython.declare(vector[Link]),
            cython.declare(vector[cython.int]),
            cython.declare(vector[cython.float]),
        )
        pair: cython.int = 0
        page: cython.int
        for text in range(len(pages)):
            first, end = self.text_starts[text], self.text_starts[text + 1]
            chain.resize(1)
            for at in range(first, end):
                for way in range(self.way_starts[self.sought[at] >> 1], self.way_starts[(self.sought[at] >> 1) + 1]):
                    chain.push_back(Link(self.links[self.ways[way]], at - first, self.relations[way]))
                    self.links[self.ways[way]] = chain.size() - 1
            for page in pages[text]:
                filled.assign(end - first, 0)
                sums.assign(4 * size, 0)
                for field in range(3):
                    for at in range(self.entry_starts[3 * page + field], self.entry_starts[3 * page + field + 1]):
                        term, relation = self.entries[at], cython.cast(cython.int, 0)
                        link: cython.int = self.links[term]
                        while link:
                            relation = max(relation, chain[link].relation)
                            filled[chain[link].place], link = (
                                max(filled[chain[link].place], chain[link].relation),
                                chain[link].next,
                            )
                        if field < 2:
                            sums[(2 + field) * size + relation] += self.weights[term]
                            sums[(2 + field) * size + kinds + width * (relation > 0) + self.classes[term]] += 1
                for at in range(first, end):
                    own: cython.p_float = sums.data() + (self.sought[at] & 1) * size
                    own[filled[at - first]] += self.slot_weights[self.sought[at] >> 1]
                    own[kinds + width * (filled[at - first] > 0) + classes[self.sought[at] >> 1]] += 1
                for side in range(2):
                    own = sums.data() + 2 * side * size
                    fit, other = self._to_shares(own), self._to_shares(own + size)
                    own += size * (other > fit)
                    for measure in range(size):
                        out[side, measure, pair] = own[measure]
                    for found in range(2):
                        out[side, size + found, pair] = 0
                        for kind in range(word_classes):
                            out[side, size + found, pair] += own[kinds + found * width + kind]
                    out[side, size + 2, pair], out[side, size + 3, pair] = max(max(fit, other), 0), max(min(fit, other), 0)
                pair += 1
            for at in range(first, end):
                for way in range(self.way_starts[self.sought[at] >> 1], self.way_starts[(self.sought[at] >> 1) + 1]):
                    self.links[self.ways[way]] = 0
        self._release()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _to_shares(self, weights: cython.p_float) -> cython.float:
        """Gives their fit, or -1 for a field with no terms."""
        total: cython.float = 0
        fit: cython.float = 0
        for kind in range(self.likeness.shape[0]):
            total += weights[kind]
        for kind in range(self.likeness.shape[0] if total > 0 else 0):
            weights[kind] /= total
            fit += weights[kind] * self.likeness[kind]
        return fit if total > 0 else -1
