"""What a solved URL offers a classifier."""

from collections.abc import Collection, Sequence
from typing import Any

import cython
from cython.cimports.greekurl.classifying.table import ENTRY, OPENER, CategoryTable, mark_for
from cython.cimports.greekurl.model.layout import IDENTIFIER, NUMBER, SUBJECTS
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.marked import Marked
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.picks import PickPointer, naming_of, whole_mark
from cython.cimports.greekurl.text.characters import append_text, load_text, mixed, mixed_text
from cython.cimports.greekurl.text.patterns import Rewriter
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libcpp.vector import vector

from greekurl.text.letters import FOLDING
from greekurl.text.search_key import key_of

LEAST_SUBJECT = cython.declare(cython.double, 0.1)
LONGEST_SECTION = cython.declare(cython.int, 24)  # characters
LONGEST_USUAL = cython.declare(cython.int, 32)
LONGEST_NUMBER = cython.declare(cython.int, 4)  # digits, that may mean something, as 24 does
MOST_REMEMBERED = cython.declare(cython.int, 40_000)
SCORERS_FIELDS = cython.declare(cython.int, 64)  # about where they begin in a `Clue`
_FOLDING = cython.declare(Rewriter, FOLDING)
NO_PHRASES = cython.declare(set, set())


@cython.final
@cython.no_gc
@cython.cclass
class Clue:
    """A likely word, a phrase, a clipped stem, the host's suffix, or the shape of the whole.

    `kind` is a word's, or else "guess", "phrase", "clipping", "suffix" or "shape".
    `part` is a word's, or "section" for a short folder.
    """

    def __init__(self, text: str, lemma: str, kind: str, part: str) -> None:
        self.text, self.lemma, self.kind, self.part = text, lemma, kind, part
        self.folded = _FOLDING.of(text)
        self.folded_lemma = self.folded if lemma == text else _FOLDING.of(lemma)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_section(batch: Batch, pick: PickPointer) -> cython.bint:
    return batch.sheet.passages[pick.phrase].is_folder and batch.sheet.passages[pick.phrase].size <= LONGEST_SECTION


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_code(pick: PickPointer) -> cython.bint:
    """Long numbers and identifiers are too many to remember, and all of a kind say the same."""
    return pick.edge.kind == IDENTIFIER or (pick.edge.kind == NUMBER and pick.size > LONGEST_NUMBER)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mark(batch: Batch, pick: PickPointer) -> uint64_t:
    mark: uint64_t = pick.edge.kind if _is_code(pick) else whole_mark(batch.sheet, pick)
    return mixed(mark, 4 * batch.sheet.passages[pick.phrase].part + 2 * _is_section(batch, pick) + pick.takes_other_lemma)


@cython.final
@cython.cclass
class ClueFinder:
    """`subjects` are the language model's, if they are clues.

    `usual` are the names of pages that any site has, as the keys of their content words' lemmas. Those offer nothing.
    """

    def __init__(self, table: CategoryTable, subjects: Sequence[str] = (), usual: Collection[str] = ()) -> None:
        self.usual, self.usual_words = frozenset(usual), frozenset([word for name in usual for word in name.split(" ")])
        self.subjects = [Clue("", subject, "shape", "document") for subject in subjects]
        self.table, self.words, self.phrases = table, Marked(), {}

    def _noting_opener(self, clue: Clue) -> Clue:
        clue.opens_phrase = self.table.number_of(OPENER, clue.folded) or (
            clue.folded_lemma is not clue.folded and self.table.number_of(OPENER, clue.folded_lemma)
        )
        return clue

    def expect(self, batch: Batch, row: cython.int) -> None:
        """Send for the slots of one row's words, and for the clues of the row before."""
        rows: cython.int = batch.answers.size()
        if row < rows:
            for index in range(batch.answers[row].first_likely, batch.answers[row].end_likely):
                greekurl_prefetch(self.words.first_slot(_mark(batch, cython.address(batch.likely[index]))))
        if 0 < row <= rows:
            for index in range(batch.answers[row - 1].first_likely, batch.answers[row - 1].end_likely):
                clue: cython.p_void = self.words.slot(_mark(batch, cython.address(batch.likely[index]))).item
                greekurl_prefetch(clue)
                greekurl_prefetch(cython.cast(cython.p_char, clue) + SCORERS_FIELDS)

    def of_pick(self, batch: Batch, pick: PickPointer) -> Clue:
        mark: uint64_t = _mark(batch, pick)
        clue: Clue | None = self.words.get(mark)
        if clue is None:
            naming: Naming = naming_of(batch.reader.vocabulary, batch.sheet, pick)
            text, lemma = ("", "") if _is_code(pick) else (naming.text, naming.lemma_in_use(pick.takes_other_lemma))
            part = "section" if _is_section(batch, pick) else batch.sheet.part(pick.phrase)
            clue = self._noting_opener(Clue(text, lemma, "guess" if naming.guessed else naming.kind, part))
            if self.usual and part != "host" and 0 < len(lemma) <= LONGEST_USUAL:
                clue.is_usual = key_of(lemma) in self.usual_words
            self.words.put(mark, clue)
        return clue

    def _names_usual_page(self, batch: Batch, row: cython.int, phrase: cython.int) -> cython.bint:
        keys = []
        for index in range(batch.answers[row].first_pick, batch.answers[row].end_pick):
            if batch.picks[index].phrase == phrase:
                clue: Clue = self.of_pick(batch, cython.address(batch.picks[index]))
                if clue.is_usual:
                    keys.append(key_of(clue.lemma))
                elif batch.filter.is_content(clue.text, clue.lemma, clue.kind, clue.part):
                    return False
        return " ".join(keys) in self.usual

    def _usual_phrases(self, batch: Batch, row: cython.int) -> set[Any]:
        found = set()
        for index in range(batch.answers[row].first_pick, batch.answers[row].end_pick):
            phrase: cython.int = batch.picks[index].phrase
            if batch.sheet.passages[phrase].size > LONGEST_USUAL:
                continue
            if self.of_pick(batch, cython.address(batch.picks[index])).is_usual and self._names_usual_page(batch, row, phrase):
                found.add(phrase)
        return found

    def _is_listed(self, first: str, last: str) -> cython.bint:
        """Whether the two make a phrase of the vocabulary, or the start of one."""
        load_text(cython.address(self.letters), first)
        self.letters.push_back(ord(" "))
        append_text(cython.address(self.letters), last)
        whole: uint64_t = mixed_text(mark_for(ENTRY), self.letters.data(), self.letters.size())
        start: uint64_t = mixed_text(mark_for(OPENER), self.letters.data(), self.letters.size())
        return self.table.number(whole) or self.table.number(start)

    def _add_phrases(self, batch: Batch, row: cython.int, clues: list[Any], silent: set[Any]) -> cython.int:
        """Runs of the best reading's content words that are, or begin, a vocabulary's phrases."""
        opened: list[Clue] = []
        phrase: cython.int = -1
        for index in range(batch.answers[row].first_pick, batch.answers[row].end_pick):
            pick: PickPointer = cython.address(batch.picks[index])
            clue: Clue = self.of_pick(batch, pick)
            if (not opened and not clue.opens_phrase) or not batch.filter.is_content(clue.text, clue.lemma, clue.kind, clue.part):
                continue
            if silent and pick.phrase in silent:
                continue
            before, opened = opened if phrase == pick.phrase else [], [clue] if clue.opens_phrase else []
            first: Clue
            for first in before:
                if not self._is_listed(first.folded, clue.folded) and not self._is_listed(first.folded_lemma, clue.folded_lemma):
                    continue
                key = (f"{first.text} {clue.text}", f"{first.lemma} {clue.lemma}", "phrase", clue.part)
                joined: Clue = self.phrases.get(key) or self.phrases.setdefault(key, self._noting_opener(Clue(*key)))
                clues.append(joined)
                if joined.opens_phrase:
                    opened.append(joined)
            phrase = pick.phrase
        return 0

    def find(self, batch: Batch, row: cython.int, of_host: tuple[Any, ...], shares: SharesPointer) -> list[Any]:
        """`shares` gets the share of the readings that have each clue."""
        clues: list[Clue] = []
        has_opener: cython.bint = False
        shares.clear()
        self.expect(batch, row + 2)
        if len(self.words.items) + len(self.phrases) >= MOST_REMEMBERED:
            self.words.clear()
            self.phrases.clear()
        silent: set[Any] = self._usual_phrases(batch, row) if self.usual else NO_PHRASES
        for index in range(batch.answers[row].first_likely, batch.answers[row].end_likely):
            if silent and batch.likely[index].phrase in silent:
                continue
            clue: Clue = self.of_pick(batch, cython.address(batch.likely[index]))
            has_opener |= clue.opens_phrase
            clues.append(clue)
            shares.push_back(batch.likely[index].confidence)
        if has_opener:
            self._add_phrases(batch, row, clues, silent)
            shares.resize(len(clues), 1)
        for lane in range(len(self.subjects) if clues else 0):
            if batch.subjects[row * SUBJECTS + lane] >= LEAST_SUBJECT:
                clues.append(self.subjects[lane])
                shares.push_back(batch.subjects[row * SUBJECTS + lane])
        clues += of_host
        shares.resize(len(clues), 1)
        return clues

    def with_shares(self, batch: Batch, row: cython.int, of_host: tuple[Any, ...]) -> list[tuple[Clue, float]]:
        shares = cython.declare(vector[cython.double])
        clues = self.find(batch, row, of_host, cython.address(shares))
        return list(zip(clues, shares, strict=True))
