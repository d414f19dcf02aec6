"""Read phrases: tokens, then the memo or the search, then the lattice."""

from typing import Any

import cython
from cython.cimports.greekurl.lattice.lattice import Lattice
from cython.cimports.greekurl.lattice.surroundings import infer_surroundings
from cython.cimports.greekurl.model.layout import BOUNDARY, GLUED, SLUG, TEXT
from cython.cimports.greekurl.reading.picks import Stretch, StretchPointer
from cython.cimports.greekurl.reading.solution import Solution
from cython.cimports.greekurl.reading.tokens import LETTERS_PIECE, find_pieces
from cython.cimports.greekurl.reading.vocabulary import Vocabulary
from cython.cimports.greekurl.search.finder import Finder
from cython.cimports.greekurl.search.memo import Held, Memo
from cython.cimports.greekurl.text.characters import TextPointer
from cython.cimports.greekurl.text.sheet import IN_HOST, IN_TEXT, Sheet

from greekurl.text.phrase import Phrase

SHORTEST_CUT_SLUG = cython.declare(cython.int, 40)
FEWEST_INITIALS = cython.declare(cython.int, 3)
MOST_INITIALS = cython.declare(cython.int, 7)
MOST_ACRONYMS = cython.declare(cython.int, 3)  # that are joined in one phrase
LONGEST_TOKEN = cython.declare(cython.int, 60_000)  # an edge's ends are 16-bit
# Symbols and tokens looked up together, whose entries then fit in the processor's cache.
GROUP_SIZE = cython.declare(cython.size_t, 4096)


@cython.final
@cython.cclass
class Reader:
    """Holds scratch space, so each thread needs its own. `store` keeps entries between runs, and has `get` and `put`."""

    def __init__(self, model: Any, user: Any = None, memo: Memo | None = None, store: Any = None) -> None:
        self.arrays, self.finder, self.vocabulary = model.arrays, Finder(model, user, memo, store), Vocabulary(model, user)
        self.search, self.even, self.odd = self.finder.search, Lattice(self.arrays), Lattice(self.arrays)

    def _note(self, phrase: cython.int, start: cython.int, end: cython.int, kind: cython.int, setting: cython.int) -> None:
        stretch = cython.declare(Stretch)
        stretch.phrase, stretch.start, stretch.end, stretch.kind, stretch.setting = phrase, start, end, kind, setting
        self.stretches.push_back(stretch)

    def _join_acronym(self, sheet: Sheet, phrase: cython.int, first: cython.int, end: cython.int) -> cython.bint:
        """The longest known one among some pieces, which are single letters."""
        for count in range(min(end - first, MOST_INITIALS), FEWEST_INITIALS - 1, -1):
            for piece in range(first, end - count + 1):
                start, stop = self.pieces[piece].start, self.pieces[piece + count - 1].end
                if self.vocabulary.coiner.is_acronym(sheet.source(phrase, start, stop)[::2]):
                    sheet.join_letters(phrase, start, stop)
                    return True
        return False

    def _join_initials(self, sheet: Sheet, phrase: cython.int) -> cython.int:
        """Whether an acronym that was spelled out, as in /o-a-e-d, has been made one token."""
        first: cython.int = 0
        count: cython.int = self.pieces.size()
        while first < count:
            end: cython.int = first
            while (
                end < count
                and self.pieces[end].kind == LETTERS_PIECE
                and self.pieces[end].end == self.pieces[first].start + 2 * (end - first) + 1 == self.pieces[end].start + 1
            ):
                end += 1
            if FEWEST_INITIALS <= end - first <= 2 * MOST_INITIALS:
                with cython.gil:
                    if self._join_acronym(sheet, phrase, first, end):
                        return True
            first = max(end, first + 1)
        return False

    def _cut(self, sheet: Sheet, phrase: cython.int) -> cython.int:
        find_pieces(sheet.text(phrase), sheet.passages[phrase].size, self.arrays.words, cython.address(self.pieces))
        may_spell: cython.bint = (
            sheet.passages[phrase].part != IN_TEXT and cython.cast(cython.int, self.pieces.size()) >= FEWEST_INITIALS
        )
        for _ in range(MOST_ACRONYMS * may_spell):
            if not self._join_initials(sheet, phrase):
                break
            find_pieces(sheet.text(phrase), sheet.passages[phrase].size, self.arrays.words, cython.address(self.pieces))
        text: TextPointer = sheet.text(phrase)
        part, size = sheet.passages[phrase].part, sheet.passages[phrase].size
        setting: cython.int = GLUED if part == IN_HOST else TEXT if part == IN_TEXT else SLUG
        for piece in self.pieces:
            self._note(phrase, piece.start, piece.end, piece.kind, setting)
            if piece.kind == LETTERS_PIECE:
                stretch: StretchPointer = cython.address(self.stretches.back())
                stretch.ticket = self.finder.want(text + piece.start, min(piece.end - piece.start, LONGEST_TOKEN), setting)
                stretch.may_be_cut = setting == SLUG and piece.end == size >= SHORTEST_CUT_SLUG and self.pieces.size() > 2
        if not self.pieces.empty():
            self._note(-1, 0, 1, BOUNDARY, setting)
        return 0

    def look_up(self, sheet: Sheet, first_job: cython.int) -> cython.int:
        """Find the tokens and entries of some jobs from this one on. Gives how many."""
        self.finder.clear()
        self.stretches.clear()
        self.firsts.assign(1, 0)
        for job in range(first_job, cython.cast(cython.int, sheet.jobs.size())):
            self._note(-1, 0, 1, BOUNDARY, GLUED)
            for phrase in range(sheet.jobs[job].first, sheet.jobs[job].end):
                self._cut(sheet, phrase)
            self.firsts.push_back(self.stretches.size())
            if self.finder.keys.size() + self.stretches.size() >= GROUP_SIZE:
                break
        self.finder.find_all()
        return self.firsts.size() - 1

    def fill(self, lattice: Lattice, number: cython.int, greek: cython.float) -> None:
        """With one of the jobs just looked up."""
        lattice.reset(greek)
        for index in range(self.firsts[number] + 1, self.firsts[number + 1]):
            stretch: StretchPointer = cython.address(self.stretches[index])
            length: cython.int = min(stretch.end - stretch.start, LONGEST_TOKEN)
            if stretch.kind == LETTERS_PIECE:
                held: Held = self.finder.entry(stretch.ticket)
                lattice.add_token(held.at, held.size, length, stretch.setting, stretch.may_be_cut)
            else:
                lattice.add_plain(stretch.kind, length, stretch.setting)

    def prepare(self, lattice: Lattice, only_likely_language: cython.bint, tell_all: cython.bint) -> None:
        infer_surroundings(lattice, tell_all)
        if only_likely_language and lattice.greek < 0:
            lattice.bar_greek()
        lattice.join()

    def choose(self, lattice: Lattice) -> None:
        lattice.find_best(self.arrays.weights.data(), self.arrays.beams.arc_beam)

    def _blank(self, phrases: list[Any], greek: cython.float) -> Solution:
        self.vocabulary.tidy()
        solution: Solution = Solution.__new__(Solution)
        solution.lattice, solution.vocabulary = Lattice(self.arrays), self.vocabulary
        solution.phrases, solution.sheet = phrases, Sheet()
        for phrase in phrases:
            solution.sheet.add_phrase(phrase)
        solution.sheet.end_job(greek)
        return solution

    def _finished(self, solution: Solution, only_likely_language: cython.bint) -> Solution:
        solution.stretches = self.stretches
        self.prepare(solution.lattice, only_likely_language, True)
        self.choose(solution.lattice)
        solution.lattice.sum_paths()
        return solution

    def solve(self, phrases: list[Any], greek: cython.float, only_likely_language: cython.bint = True) -> Solution:
        """`greek` is the log odds that the text is Greek, before it is read. If it seems not to be, it gets no Greek words."""
        solution: Solution = self._blank(phrases, greek)
        self.look_up(solution.sheet, 0)
        self.fill(solution.lattice, 0, greek)
        solution.searches = self.finder.searches
        solution.memo_hits = self.finder.wanted.size() - solution.searches
        return self._finished(solution, only_likely_language)

    def solve_entry(self, token: str, entry: bytes) -> Solution:
        """One token, whose entry is given."""
        solution: Solution = self._blank([Phrase("text", token, 0)], 0)
        self.stretches.clear()
        self._note(-1, 0, 1, BOUNDARY, GLUED)
        self._note(0, 0, len(token), LETTERS_PIECE, GLUED)
        self._note(-1, 0, 1, BOUNDARY, GLUED)
        solution.lattice.reset(0)
        solution.lattice.add_token(entry, len(entry), min(len(token), LONGEST_TOKEN), GLUED, False)
        solution.lattice.add_plain(BOUNDARY, 1, GLUED)
        return self._finished(solution, False)
