"""Read many texts at once. All the work up to their best paths is done without the GIL; only naming needs it."""

from collections.abc import Container, Sequence
from typing import Any, get_args

import cython
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.tuple import PyTuple_New, PyTuple_SET_ITEM
from cython.cimports.greekurl.lattice.lattice import Lattice
from cython.cimports.greekurl.model.layout import BOUNDARY, NUMBER
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.greekurl.reading.keywords import KeywordFilter
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.picks import (
    Pick,
    PickPointer,
    StretchPointer,
    in_thousandths,
    naming_of,
    pick_of,
    probability_of,
    word_of,
)
from cython.cimports.greekurl.reading.reader import Reader
from cython.cimports.greekurl.text.sheet import FEWEST_WITHOUT_GIL, IN_HOST, PassagePointer, Sheet

from greekurl.reading.results import Result
from greekurl.text.phrase import Part

LOOK_AHEAD = cython.declare(cython.size_t, 4)  # picks
MOST_KEPT = cython.declare(cython.size_t, 100_000)  # room for more picks is given back


@cython.final
@cython.cclass
class Batch:
    """Fill `sheet`, `solve`, then ask for each text by its number.

    Words below `least_confidence` are left out. If `parts` is given, only those are read.
    """

    def __init__(self, reader: Reader, filter: KeywordFilter, least_confidence: float, parts: Container[str] | None) -> None:
        self.reader, self.filter, self.least_confidence = reader, filter, least_confidence
        self.even, self.odd, self.sheet = Lattice(reader.arrays), Lattice(reader.arrays), Sheet()
        self.parts = sum([1 << bit for bit, part in enumerate(get_args(Part)) if parts is None or part in parts])

    def solve(self, with_confidence: cython.bint) -> None:
        """Keywords need no confidence, unless there is a least one."""
        self.reader.vocabulary.tidy()
        with_confidence |= self.least_confidence > 0
        if self.sheet.jobs.size() < FEWEST_WITHOUT_GIL:
            self._solve(with_confidence)
            return
        with cython.nogil:
            self._solve(with_confidence)

    def _solve(self, with_confidence: cython.bint) -> cython.int:
        self.answers.clear()
        self.picks.clear()
        if self.picks.capacity() > MOST_KEPT:
            self.picks.shrink_to_fit()
        for index in range(self.sheet.passages.size()):
            passage: PassagePointer = cython.address(self.sheet.passages[index])
            passage.size *= self.parts >> passage.part & 1
        while self.answers.size() < self.sheet.jobs.size():
            first: cython.int = self.answers.size()
            count: cython.int = self.reader.look_up(self.sheet, first)
            # Two lattices take turns: one's pairs and endings are fetched while the other is solved.
            for number in range(0, count + 1, 2):
                self._prepare(self.even, first, number)
                self._answer(self.odd, number - 1, with_confidence)
                self._prepare(self.odd, first, number + 1)
                self._answer(self.even, number, with_confidence)
        return 0

    def _prepare(self, lattice: Lattice, first: cython.int, number: cython.int) -> None:
        if self.reader.holds(number):
            self.reader.fill(lattice, number, self.sheet.jobs[first + number].greek)
            self.reader.prepare(lattice, True, False)

    def _answer(self, lattice: Lattice, number: cython.int, with_confidence: cython.bint) -> None:
        if not self.reader.holds(number):
            return
        self.reader.choose(lattice)
        if with_confidence:
            lattice.sum_paths()
        stretches: StretchPointer = self.reader.stretches.data() + self.reader.firsts[number]
        answer = cython.declare(Answer)
        answer.first_pick, answer.greek = self.picks.size(), lattice.greek
        for step in range(cython.cast(cython.int, lattice.path.size()) - 1, -1, -1):
            if lattice.nodes[lattice.path[step]].edge.kind != BOUNDARY:
                pick: Pick = pick_of(lattice, stretches, lattice.path[step], with_confidence)
                if not self.least_confidence or in_thousandths(pick.confidence) >= self.least_confidence:
                    self.picks.push_back(pick)
        answer.end_pick = self.picks.size()
        self.answers.push_back(answer)

    def _expect_naming(self, index: cython.size_t) -> None:
        """Send for the slot, the naming and the strings of three picks to come."""
        if index + 3 * LOOK_AHEAD >= self.picks.size():
            return
        greekurl_prefetch(self.reader.vocabulary.first_slot(self.picks[index + 3 * LOOK_AHEAD].mark))
        naming: cython.p_void = self.reader.vocabulary.first_slot(self.picks[index + 2 * LOOK_AHEAD].mark).naming
        if naming:
            greekurl_prefetch(naming)
            greekurl_prefetch(cython.cast(cython.p_char, naming) + 80)
        naming = self.reader.vocabulary.first_slot(self.picks[index + LOOK_AHEAD].mark).naming
        if naming:
            greekurl_prefetch(cython.cast(cython.p_void, cython.cast(Naming, naming).text))
            greekurl_prefetch(cython.cast(cython.p_void, cython.cast(Naming, naming).usual_lemma))

    def find_keywords(self, number: cython.int) -> cython.int:
        """Leave them in `found`, each once. Their namings keep them alive."""
        answer: Answer = self.answers[number]
        size: cython.size_t = 32
        while size < cython.cast(cython.size_t, 2 * (answer.end_pick - answer.first_pick)):
            size *= 2
        self.seen.assign(size, cython.NULL)
        self.found.clear()
        seen: cython.pp_void = self.seen.data()
        for index in range(answer.first_pick, answer.end_pick):
            pick: PickPointer = cython.address(self.picks[index])
            self._expect_naming(index)
            if pick.edge.kind >= NUMBER:
                continue
            naming: Naming = naming_of(self.reader.vocabulary, self.sheet, pick)
            keyword = self.filter.keyword_of(naming, pick.takes_other_lemma, self.sheet.passages[pick.phrase].part == IN_HOST)
            if keyword is None:
                continue
            slot: cython.size_t = hash(keyword) & size - 1
            while seen[slot] != cython.NULL and cython.cast(object, seen[slot]) != keyword:
                slot = slot + 1 & size - 1
            if not seen[slot]:
                seen[slot] = cython.cast(cython.p_void, keyword)
                self.found.push_back(seen[slot])
        return 0

    def keywords(self, number: cython.int) -> tuple[str, ...]:
        self.find_keywords(number)
        keywords: tuple[str, ...] = PyTuple_New(self.found.size())
        for index in range(self.found.size()):
            keyword = cython.cast(object, self.found.data()[index])
            Py_INCREF(keyword)
            PyTuple_SET_ITEM(keywords, index, keyword)
        return keywords

    def results(self, urls: Sequence[Any], targets: dict[int, str]) -> list[Result]:
        results = []
        for number in range(cython.cast(cython.int, self.answers.size())):
            answer: Answer = self.answers[number]
            keywords, target = self.keywords(number), targets.get(number) if targets else None
            words = [
                word_of(self.reader.vocabulary, self.sheet, cython.address(self.picks[index]))
                for index in range(answer.first_pick, answer.end_pick)
            ]
            results.append(Result(urls[number], keywords, tuple(words), probability_of(answer.greek), (), None, target))
        return results
