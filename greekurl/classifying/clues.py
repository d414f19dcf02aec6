"""What a solved URL offers a classifier."""

from collections.abc import Iterable, Sequence
from typing import Any

import cython
from cython.cimports.greekurl.model.layout import NUMBER, SUBJECTS
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.picks import PickPointer, naming_of, whole_mark
from cython.cimports.greekurl.text.sheet import IN_HOST, PassagePointer, mixed
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libcpp.vector import vector

from greekurl.text.letters import fold

LEAST_SUBJECT = cython.declare(cython.double, 0.1)
LONGEST_SECTION = cython.declare(cython.int, 24)  # characters
LONGEST_NUMBER = cython.declare(cython.int, 4)  # digits, that may mean something, as 24 does
MOST_REMEMBERED = cython.declare(cython.int, 100_000)


@cython.final
@cython.no_gc
@cython.cclass
class Clue:
    """A likely word, a pair of words, the host's suffix, or the shape of the whole.

    `kind` is a word's, or else "guess", "pair", "suffix" or "shape". `part` is a word's, or "section" for a short folder.
    """

    def __init__(self, text: str, lemma: str, kind: str, part: str) -> None:
        self.text, self.lemma, self.kind, self.part = text, lemma, kind, part


@cython.final
@cython.cclass
class ClueFinder:
    """`entries` are a vocabulary's, for its pairs. `subjects` are the language model's, if they are to be clues."""

    def __init__(self, entries: Iterable[str] = (), institutions: Any = None, subjects: Sequence[str] = ()) -> None:
        self.pair_openers = frozenset([entry.partition(" ")[0] for entry in entries if " " in entry])
        self.subjects = [Clue("", subject, "shape", "document") for subject in subjects]
        self.institutions, self.words, self.hosts = institutions, {}, {}

    def of_pick(self, batch: Batch, pick: PickPointer) -> Clue:
        passage: PassagePointer = cython.address(batch.sheet.passages[pick.phrase])
        is_section: cython.bint = passage.is_folder and passage.size <= LONGEST_SECTION
        # Long numbers and identifiers are too many to remember, and all of a kind say the same.
        is_code: cython.bint = pick.edge.kind > NUMBER or (pick.edge.kind == NUMBER and pick.size > LONGEST_NUMBER)
        mark: uint64_t = pick.edge.kind if is_code else whole_mark(batch.sheet, pick)
        key: cython.longlong = mixed(mark, 4 * passage.part + 2 * is_section + pick.takes_other_lemma) >> 4
        clue: Clue | None = self.words.get(key)
        if clue is None:
            if len(self.words) >= MOST_REMEMBERED:
                self.words.clear()
            naming: Naming = naming_of(batch.reader.vocabulary, batch.sheet, pick)
            text, lemma = ("", "") if is_code else (naming.text, naming.lemma_in_use(False))
            part = "section" if is_section else batch.sheet.part(pick.phrase)
            clue = self.words[key] = Clue(text, lemma, "guess" if naming.guessed else naming.kind, part)
            clue.opens_pair = bool(self.pair_openers) and not self.pair_openers.isdisjoint((fold(text), fold(lemma)))
        return clue

    def of_host(self, host: tuple[Any, ...]) -> tuple[Any, ...]:
        clues = self.hosts.get(host)
        if clues is None:
            if len(self.hosts) >= MOST_REMEMBERED:
                self.hosts.clear()
            shape = self.institutions and self.institutions.shape_of(*host)
            clues = (Clue(shape.evidence, shape.name, "shape", "host"),) if shape else ()
            if host[1]:
                clues += (self.words.setdefault(host[1], Clue("." + host[1], "", "suffix", "host")),)
            self.hosts[host] = clues
        return clues

    def find(self, batch: Batch, row: cython.int, host: tuple[Any, ...], shares: SharesPointer) -> list[Any]:
        """`shares` gets the share of the readings that have each clue."""
        clues: list[Clue] = []
        shares.clear()
        for index in range(batch.answers[row].first_likely, batch.answers[row].end_likely):
            clues.append(self.of_pick(batch, cython.address(batch.likely[index])))
            shares.push_back(batch.likely[index].confidence)
        before: Clue | None = None
        phrase: cython.int = -1
        for index in range(batch.answers[row].first_pick, batch.answers[row].end_pick if self.pair_openers else 0):
            pick: PickPointer = cython.address(batch.picks[index])
            clue: Clue = self.of_pick(batch, pick)
            if not clue.opens_pair and (before is None or not before.opens_pair):
                continue
            if batch.filter.is_content(
                clue.text, clue.lemma, clue.kind, "host" if batch.sheet.passages[pick.phrase].part == IN_HOST else ""
            ):
                if before is not None and before.opens_pair and phrase == pick.phrase:
                    clues.append(Clue(f"{before.text} {clue.text}", f"{before.lemma} {clue.lemma}", "pair", clue.part))
                    shares.push_back(1)
                before, phrase = clue, pick.phrase
        for lane in range(len(self.subjects) if clues else 0):
            if batch.subjects[row * SUBJECTS + lane] >= LEAST_SUBJECT:
                clues.append(self.subjects[lane])
                shares.push_back(batch.subjects[row * SUBJECTS + lane])
        clues += self.of_host(host)
        shares.resize(len(clues), 1)
        return clues

    def with_shares(self, batch: Batch, row: cython.int) -> list[tuple[Clue, float]]:
        shares = cython.declare(vector[cython.double])
        clues = self.find(batch, row, batch.sheet.host(row), cython.address(shares))
        return list(zip(clues, shares, strict=True))
