"""Read many texts at once. Their letters are copied out, and all the work up to the best paths is done without the GIL."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUCS4
from cython.cimports.greekurl.lattice.lattice import Lattice
from cython.cimports.greekurl.model.layout import BOUNDARY, IDENTIFIER, NUMBER
from cython.cimports.greekurl.reading.keywords import KeywordFilter
from cython.cimports.greekurl.reading.picks import (
    Pick,
    PickPointer,
    StretchesPointer,
    in_thousandths,
    lemma_of,
    naming_of,
    pick_of,
    probability_of,
    word_of,
)
from cython.cimports.greekurl.reading.reader import Reader, setting_of
from cython.cimports.greekurl.reading.vocabulary import Naming


@cython.final
@cython.cclass
class Batch:
    """`add` each text, `solve`, then ask for each by its number. Words below `least_confidence` are left out."""

    def __init__(self, reader: Reader, filter: KeywordFilter, least_confidence: float) -> None:
        self.reader, self.filter, self.least_confidence = reader, filter, least_confidence
        self.lattice, self.phrases = Lattice(reader.arrays), []

    def add(self, phrases: list[Any], greek: cython.float) -> None:
        job = cython.declare(Job)
        packed = cython.declare(Packed)
        job.first_phrase, job.greek = len(self.phrases), greek
        for phrase in phrases:
            text: str = phrase.text
            packed.start, packed.size, packed.setting = self.text.size(), len(text), setting_of(phrase.part)
            self.text.resize(packed.start + packed.size + 1)
            PyUnicode_AsUCS4(
                text, cython.cast(cython.pointer[cython.Py_UCS4], self.text.data() + packed.start), packed.size + 1, False
            )
            self.packed.push_back(packed)
            self.phrases.append(phrase)
        job.end_phrase = len(self.phrases)
        self.jobs.push_back(job)

    def _solve(self, job: cython.pointer[Job], with_confidence: cython.bint) -> cython.int:
        stretches: StretchesPointer = cython.address(self.stretches)
        self.reader.begin(self.lattice, stretches, job.greek)
        for number in range(job.first_phrase, job.end_phrase):
            packed: Packed = self.packed[number]
            self.reader.add_phrase(self.lattice, stretches, self.text.data() + packed.start, packed.size, packed.setting, number)
        self.reader.finish(self.lattice, True)
        if with_confidence:
            self.lattice.sum_paths()
        job.first_pick, job.greek = self.picks.size(), self.lattice.greek
        for step in range(cython.cast(cython.int, self.lattice.path.size()) - 1, -1, -1):
            if self.lattice.nodes[self.lattice.path[step]].edge.kind != BOUNDARY:
                pick: Pick = pick_of(self.lattice, stretches, self.lattice.path[step], with_confidence)
                if in_thousandths(pick.confidence) >= self.least_confidence:
                    self.picks.push_back(pick)
        job.end_pick = self.picks.size()
        return 0

    def solve(self, with_confidence: cython.bint) -> None:
        """Keywords need no confidence, unless there is a least one."""
        with_confidence = with_confidence or self.least_confidence > 0
        with cython.nogil:
            for number in range(self.jobs.size()):
                self._solve(cython.address(self.jobs[number]), with_confidence)

    def keywords(self, number: cython.int) -> tuple[str, ...]:
        found: dict[str, Any] = {}
        for index in range(self.jobs[number].first_pick, self.jobs[number].end_pick):
            pick: PickPointer = cython.address(self.picks[index])
            if pick.edge.kind == NUMBER or pick.edge.kind == IDENTIFIER:
                continue
            phrase = self.phrases[pick.phrase]
            naming: Naming = naming_of(self.reader.vocabulary, phrase, pick)
            lemma: str = lemma_of(naming, pick)
            if self.filter.is_content(naming.text, lemma, naming.kind, phrase.part):
                found[self.filter.spelled(naming.text, lemma)] = None
        return tuple(found)

    def words(self, number: cython.int) -> tuple[Any, ...]:
        found = []
        for index in range(self.jobs[number].first_pick, self.jobs[number].end_pick):
            found.append(
                word_of(self.reader.vocabulary, self.phrases[self.picks[index].phrase], cython.address(self.picks[index]))
            )
        return tuple(found)

    def greek_probability(self, number: cython.int) -> float:
        return probability_of(self.jobs[number].greek)
