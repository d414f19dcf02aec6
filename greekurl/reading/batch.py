"""Read many texts at once. All the work up to their best paths is done without the GIL; only naming needs it."""

from collections.abc import Container, Sequence
from typing import Any, get_args

import cython
from cython.cimports.greekurl.lattice.lattice import Lattice
from cython.cimports.greekurl.model.layout import BOUNDARY, IDENTIFIER, NUMBER, SUBJECTS, sum_of_lanes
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
from cython.cimports.greekurl.text.sheet import FEWEST_WITHOUT_GIL, IN_HOST, PassagePointer, Sequel, Sheet

from greekurl.reading.results import Result
from greekurl.text.phrase import Part

# How much a batch works out: the best paths; each word's confidence too; every likely word and each subject's share too.
KEYWORDS, WORDS, LIKELY = 0, int(WITH_CONFIDENCE), int(WITH_LIKELY)
LOOK_AHEAD = cython.declare(cython.int, 8)  # picks
LETTERS_OF_PICK = cython.declare(cython.size_t, 5)  # about
LEAST_LIKELY = cython.declare(cython.double, 0.1)


@cython.cclass
class Batch(Sequel):
    """Fill `sheet`, then `solve` it, unless the batch was the splitter's sequel. Then ask for each text by its number.

    Words below `least_confidence` are left out. If `parts` is given, only those are read.
    """

    def __init__(
        self, reader: Reader, filter: KeywordFilter, depth: int, least_confidence: float = 0, parts: Container[str] | None = None
    ) -> None:
        self.reader, self.filter, self.least_confidence = reader, filter, least_confidence
        self.depth = max(depth, least_confidence > 0)  # keywords need no confidence, unless there is a least one
        self.sheet, self.parts = Sheet(), -1
        if parts is not None:
            self.parts = sum([1 << bit for bit, part in enumerate(get_args(Part)) if part in parts])
        reader.vocabulary.tidy()

    def solve(self) -> None:
        if self.sheet.jobs.size() < FEWEST_WITHOUT_GIL:
            self.follow()
            return
        with cython.nogil:
            self.follow()

    def follow(self) -> cython.int:
        self.picks.reserve(self.sheet.letters.size() // LETTERS_OF_PICK)
        for index in range(self.sheet.passages.size()):
            passage: PassagePointer = cython.address(self.sheet.passages[index])
            passage.size *= self.parts >> passage.part & 1
        while self.answers.size() < self.sheet.jobs.size():
            first: cython.int = self.answers.size()
            count: cython.int = self.reader.look_up(self.sheet, first)
            # Two lattices take turns: one's pairs and endings are fetched while the other is solved.
            for number in range(0, count + 1, 2):
                self._prepare(self.reader.even, first, number)
                self._answer(self.reader.odd, number - 1)
                self._prepare(self.reader.odd, first, number + 1)
                self._answer(self.reader.even, number)
        return 0

    def _prepare(self, lattice: Lattice, first: cython.int, number: cython.int) -> None:
        if self.reader.holds(number):
            self.reader.fill(lattice, number, self.sheet.jobs[first + number].greek)
            self.reader.prepare(lattice, True, self.depth == WITH_LIKELY)

    def _answer(self, lattice: Lattice, number: cython.int) -> None:
        if not self.reader.holds(number):
            return
        self.reader.choose(lattice)
        if self.depth >= WITH_CONFIDENCE:
            lattice.sum_paths()
        stretches: StretchPointer = self.reader.stretches.data() + self.reader.firsts[number]
        answer = cython.declare(Answer)
        answer.first_pick, answer.greek = self.picks.size(), lattice.greek
        for step in range(cython.cast(cython.int, lattice.path.size()) - 1, -1, -1):
            if lattice.nodes[lattice.path[step]].edge.kind != BOUNDARY:
                pick: Pick = pick_of(lattice, stretches, lattice.path[step], self.depth >= WITH_CONFIDENCE)
                if not self.least_confidence or in_thousandths(pick.confidence) >= self.least_confidence:
                    self.picks.push_back(pick)
        answer.end_pick, answer.first_likely = self.picks.size(), self.likely.size()
        if self.depth == WITH_LIKELY:
            self._add_likely(lattice, stretches)
        answer.end_likely = self.likely.size()
        self.answers.push_back(answer)

    def _add_likely(self, lattice: Lattice, stretches: StretchPointer) -> None:
        """The best reading's words and the other likely ones. Here a confidence is the word's share of the readings."""
        first: cython.size_t = self.likely.size()
        step: cython.int = lattice.path.size() - 1
        for index in range(cython.cast(cython.int, lattice.nodes.size())):
            is_chosen: cython.bint = step >= 0 and lattice.path[step] == index
            step -= is_chosen
            if (is_chosen or lattice.nodes[index].posterior >= LEAST_LIKELY) and lattice.nodes[index].edge.kind != BOUNDARY:
                pick: Pick = pick_of(lattice, stretches, index, False)
                pick.confidence, pick.is_chosen = lattice.nodes[index].posterior, is_chosen
                self._add_once(cython.address(pick), first)
        for lane in range(SUBJECTS):
            self.subjects.push_back(lattice.whole.subjects[lane] / sum_of_lanes(lattice.whole.subjects))

    def _add_once(self, pick: PickPointer, first: cython.size_t) -> None:
        """One word may come by several routes."""
        index: cython.size_t = self.likely.size()
        while index > first:
            index -= 1
            twin: PickPointer = cython.address(self.likely[index])
            if twin.phrase != pick.phrase or twin.offset != pick.offset or twin.edge.start != pick.edge.start:
                break
            if twin.digest == pick.digest and twin.edge.end == pick.edge.end:
                twin.confidence, twin.is_chosen = twin.confidence + pick.confidence, twin.is_chosen | pick.is_chosen
                return
        self.likely.push_back(pick[0])

    def keyword(self, pick: PickPointer) -> Any:
        """None if the word is not one."""
        if pick.edge.kind == NUMBER or pick.edge.kind == IDENTIFIER:
            return None
        naming: Naming = naming_of(self.reader.vocabulary, self.sheet, pick)
        return self.filter.keyword_of(naming, pick.takes_other_lemma, self.sheet.passages[pick.phrase].part == IN_HOST)

    def keywords(self, number: cython.int) -> tuple[str, ...]:
        """Each once."""
        found = {}
        for index in range(self.answers[number].first_pick, self.answers[number].end_pick):
            if index + LOOK_AHEAD < cython.cast(cython.int, self.picks.size()):
                self.reader.vocabulary.namings.prefetch(
                    self.picks[index + LOOK_AHEAD].digest, self.picks[index + LOOK_AHEAD // 2].digest
                )
            if (keyword := self.keyword(cython.address(self.picks[index]))) is not None:
                found[keyword] = None
        return tuple(found)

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
