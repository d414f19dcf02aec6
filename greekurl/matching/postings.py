"""An inverted index that finds the pages with most of what is sought, without visiting all that share a common word.

The weightiest slots are tried first, and each term's shortest pages first. A page not yet seen lacks every slot before the
one in hand, which bounds its rank, so the search stops as soon as the pages found beat that bound.
"""

from collections.abc import Collection, Sequence
from typing import Any

import cython
from cython.cimports.libc.math import floorf, logf
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.vector import vector

MOST_VISITS = cython.declare(cython.int, 4000)  # of one search, past which it has found a good page or never will
# Once a page has nearly all, and every other with the weightiest slot has been seen, the rest can only be lesser alternatives.
NEARLY_ALL = cython.declare(cython.float, 0.95)
VISITS_FOR_OTHERS = cython.declare(cython.int, 200)
BARRED = cython.declare(cython.int, -1)  # as a link's place: the term contradicts what is sought
BARRED_SHARE = cython.declare(cython.float, 0.3)
ALSO_SHARE = cython.declare(cython.float, 0.004)  # of a rank, for the weaker of the two fields
LEAST_FILLING = cython.declare(cython.float, 0.5)  # of a likeness


@cython.final
@cython.cclass
class Postings:
    """`add` each page, `finish`, then `define` slots and `search` for them. Terms, pages and slots are numbered from 0."""

    def __init__(self, cover_share: cython.float, step: cython.float) -> None:
        """A rank is the share that a page has, less `cover_share` for its other words. With a `step`, those only break ties."""
        self.firsts.push_back(0)
        self.cover_share, self.step = cover_share, step

    def add(self, *fields: Collection[int]) -> None:
        entry = cython.declare(Entry)
        for entry.field, terms in enumerate(fields):
            for entry.term in terms:
                self.entries.push_back(entry)
        self.firsts.push_back(self.entries.size())

    def _rarity(self, pages: cython.int) -> cython.float:
        return logf(2 + cython.cast(cython.float, self.firsts.size() + 9) / (pages + 1))

    def _shortest(self, page: cython.int) -> cython.float:
        name, title = self.totals[2 * page + NAME], self.totals[2 * page + TITLE]
        return min(name, title) if name and title else max(name, title, 1e-6)

    def finish(self, weights: list[float], kinds: list[int]) -> None:
        """Each term's."""
        self.weights, self.kinds = weights, kinds
        count: cython.int = self.firsts.size() - 1
        self.pages_of.resize(self.weights.size())
        self.first_link.assign(self.weights.size(), -1)
        self.seen.assign(count, 0)
        self.totals.assign(2 * count, 0)
        sizes = cython.declare(vector[cython.int])
        sizes.resize(self.weights.size())
        for entry in self.entries:
            sizes[entry.term] += 1
        for term in range(self.weights.size()):
            self.weights[term] *= self._rarity(sizes[term])
        order = cython.declare(vector[Ordered])
        for page in range(count):
            for index in range(self.firsts[page], self.firsts[page + 1]):
                if self.entries[index].field != AROUND:
                    self.totals[2 * page + self.entries[index].field] += self.weights[self.entries[index].term]
            order.push_back(Ordered(self._shortest(page), page))
        sort(order.begin(), order.end())
        for ordered in order:
            for index in range(self.firsts[ordered.second], self.firsts[ordered.second + 1]):
                pages: cython.pointer[vector[cython.int]] = cython.address(self.pages_of[self.entries[index].term])
                if pages.empty() or pages.back() != ordered.second:
                    pages.push_back(ordered.second)

    def count(self, term: cython.int) -> int:
        return self.pages_of.at(term).size()

    def filling(self, page: cython.int, slot: cython.int) -> int:
        """The page's term that fills a slot best, or -1."""
        for way in range(self.slots.at(slot).first_way, self.slots[slot].end_way):
            for index in range(self.firsts.at(page), self.firsts.at(page + 1)):
                if self.entries[index].term == self.ways[way].term:
                    return self.ways[way].term
        return -1

    def define(self, ways: Sequence[tuple[int, float]], weight: cython.float, kind: cython.int) -> int:
        """A slot, from the terms that fill it and how well each does, best first. Its weight grows with its rarity."""
        slot = cython.declare(Slot)
        way = cython.declare(Way)
        slot.first_way, slot.kind, slot.pages, slot.best_likeness, slot.best_share = self.ways.size(), kind, 0, 0, 0
        self.stamp += 1
        for way.term, way.likeness in ways:
            self.ways.push_back(way)
            slot.best_likeness = max(slot.best_likeness, way.likeness)
            slot.best_share = max(slot.best_share, self.weights.at(way.term))
            for page in self.pages_of[way.term]:
                slot.pages += self.seen[page] != self.stamp
                self.seen[page] = self.stamp
        slot.end_way, slot.weight = self.ways.size(), weight * self._rarity(slot.pages)
        self.slots.push_back(slot)
        return self.slots.size() - 1

    def _rank(self, has: cython.float, also: cython.float, covers: cython.float) -> cython.float:
        if self.step:
            return self.step * (floorf(has / self.step + 0.5) + 0.9 * covers)
        return has * (1 - self.cover_share * (1 - covers)) + ALSO_SHARE * also

    def _judge(self, page: cython.int) -> Hit:
        filled = cython.declare(cython.float[64])
        has = cython.declare(cython.float[2])
        covers = cython.declare(cython.float[3])
        missing = cython.declare(cython.int[2])
        extra = cython.declare(cython.int[3])
        for field in range(3):
            has[field % 2], covers[field], missing[field % 2], extra[field] = 0, 0, 0, 0
        for place in range(self.sought.size()):
            filled[place] = 0
        share: cython.float = 1
        for index in range(self.firsts[page], self.firsts[page + 1]):
            entry: Entry = self.entries[index]
            link: cython.int = self.first_link[entry.term]
            best: cython.float = 0
            while link >= 0:
                if self.links[link].place == BARRED:
                    share = BARRED_SHARE
                else:
                    best = max(best, self.links[link].likeness)
                    filled[self.links[link].place] = max(filled[self.links[link].place], self.links[link].likeness)
                link = self.links[link].next
            covers[entry.field] += self.weights[entry.term] * (best > 0)
            extra[entry.field] |= self.kinds[entry.term] * (best < LEAST_FILLING)
        for place in range(self.sought.size()):
            has[self.sought[place].field] += self.sought[place].share * filled[place]
            missing[self.sought[place].field] |= self.slots[self.sought[place].slot].kind * (filled[place] < LEAST_FILLING)
        for field in range(2):
            covers[field] = min(1, covers[field] / self.totals[2 * page + field]) if self.totals[2 * page + field] else -1
        hit = cython.declare(Hit)
        ours: cython.int = has[TITLE] > has[NAME]
        theirs: cython.int = covers[TITLE] > covers[NAME]
        hit.page, hit.has, hit.also, hit.covers = page, share * has[ours], share * has[1 - ours], max(0, covers[theirs])
        hit.missing, hit.extra, hit.rank = missing[ours], extra[theirs], self._rank(hit.has, hit.also, hit.covers)
        return hit

    def _keep(self, hit: Hit, top: cython.size_t) -> None:
        place: cython.size_t = self.hits.size()
        self.hits.push_back(hit)
        while place and (
            self.hits[place - 1].rank < hit.rank
            or (self.hits[place - 1].rank == hit.rank and self.hits[place - 1].page > hit.page)
        ):
            self.hits[place] = self.hits[place - 1]
            place -= 1
        self.hits[place] = hit
        self.hits.resize(min(self.hits.size(), top))

    def _want(self, slots: list[Any], field: cython.int) -> cython.int:
        first: cython.size_t = self.sought.size()
        whole: cython.float = 1e-9
        sought = cython.declare(Sought)
        for sought.slot in slots[: MOST_SLOTS // 2]:
            sought.field, sought.share = field, self.slots.at(sought.slot).weight
            self.sought.push_back(sought)
            whole += sought.share
        for place in range(first, self.sought.size()):
            self.sought[place].share /= whole
        return 0

    def _scan(self, top: cython.size_t, least: cython.float) -> None:
        order = cython.declare(vector[Ordered])
        rest = cython.declare(cython.float[2])
        rest[NAME], rest[TITLE] = 0, 0
        coverable: cython.float = 0
        for place in range(self.sought.size()):
            slot: Slot = self.slots[self.sought[place].slot]
            order.push_back(Ordered(-self.sought[place].share, place))
            rest[self.sought[place].field] += self.sought[place].share * slot.best_likeness
            coverable += slot.best_share
        sort(order.begin(), order.end())
        visits: cython.int = 0
        most: cython.int = MOST_VISITS
        for ordered in order:
            if visits and not self.hits.empty() and self.hits[0].has >= NEARLY_ALL:
                most = min(most, visits + VISITS_FOR_OTHERS)
            sought: Sought = self.sought[ordered.second]
            slot = self.slots[sought.slot]
            has, also = max(rest[NAME], rest[TITLE]), max(0, min(rest[NAME], rest[TITLE]))
            for way in range(slot.first_way, slot.end_way if has + 1e-5 >= least else 0):
                for page in self.pages_of[self.ways[way].term]:
                    bound: cython.float = self._rank(has, also, min(1, coverable / self._shortest(page)))
                    if visits >= most or (self.hits.size() == top and bound <= self.hits.back().rank + 1e-5):
                        break
                    if self.seen[page] != self.stamp:
                        self.seen[page], visits = self.stamp, visits + 1
                        hit: Hit = self._judge(page)
                        if hit.has >= least:
                            self._keep(hit, top)
            rest[sought.field] -= sought.share * slot.best_likeness
            coverable -= slot.best_share

    def search(
        self, name: list[int], title: list[int], barred: Sequence[int], top: cython.size_t, least: cython.float
    ) -> list[Any]:
        """The best pages that have at least `least` of the slots of `name` or of `title`.

        For each: its number; the greater and the lesser of those two shares; the share of its own words that were sought;
        the kinds of the slots that it lacks; and the kinds of its other terms.
        """
        self.sought.clear()
        self.links.clear()
        self.hits.clear()
        self.stamp += 1
        self._want(name, NAME)
        self._want(title, TITLE)
        link = cython.declare(Link)
        linked = cython.declare(vector[cython.int], barred)
        for term in linked:
            link.place, link.next, self.first_link[term] = BARRED, self.first_link.at(term), self.links.size()
            self.links.push_back(link)
        for place in range(self.sought.size()):
            for way in range(self.slots[self.sought[place].slot].first_way, self.slots[self.sought[place].slot].end_way):
                term = self.ways[way].term
                link.place, link.likeness, link.next = place, self.ways[way].likeness, self.first_link[term]
                self.first_link[term] = self.links.size()
                self.links.push_back(link)
                linked.push_back(term)
        self._scan(top, max(least, 1e-6))
        for term in linked:
            self.first_link[term] = -1
        found = []
        for hit in self.hits:
            found.append((hit.page, hit.has, hit.also, hit.covers, hit.missing, hit.extra))
        return found
