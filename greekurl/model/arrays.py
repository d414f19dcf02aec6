"""A model's tables as C arrays, for the compiled search and lattice."""

from collections.abc import Mapping, Sequence
from typing import Any

import cython
from cython.cimports.greekurl.model.fans import Fans
from cython.cimports.greekurl.model.layout import SCHEMES, SIGNED_OFFSET, SUBJECTS, cell, nats
from cython.cimports.greekurl.model.moves import Moves
from cython.cimports.greekurl.model.words import Words, mapped
from cython.cimports.greekurl.text.keys import LETTERS, BytePointer
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdint import uint32_t

from greekurl.model.container import Container
from greekurl.model.layout import ticks
from greekurl.text.keys import key_numbers
from greekurl.text.spelling import SpellingTable

# The search starts each word owing at most this for a rare scheme; the lattice charges the rest once a URL.
MOST_SCHEME_DOUBT = 2.0
SPARE_PRIOR = 1000.0  # of a scheme or subject that the model does not use


@cython.final
@cython.cclass
class Arrays:
    """`weights` are the feature table's, one setting after another."""

    def __init__(
        self, container: Container, spelling: SpellingTable, settings: Mapping[str, Any], weights: Sequence[float]
    ) -> None:
        facts = container.facts
        self.buffers = []
        self.words = Words(*map(container.section, ("words", "records", "patterns")), facts["roots"])
        self.characters = mapped(container.section("characters"), self.buffers)
        self.pairs = mapped(container.section("pairs"), self.buffers)
        self.agreement = mapped(container.section("agreement"), self.buffers)
        self.guess_endings = mapped(container.section("guess endings"), self.buffers)
        self.subjects = mapped(container.section("subjects"), self.buffers)
        if self.subjects.size < SUBJECTS // 4:
            raise container.damaged("its section subjects is cut short")
        self.ending_total = len(facts["endings"])
        self.first_states = facts["first states"][:3]
        if "neighbours" in container:  # one migrated from format 1 or 2 has none
            self.neighbours = mapped(container.section("neighbours"), self.buffers)
            self.name_state, self.word_state = facts["first states"][3:]
        priors = [prior for _, prior in facts["subjects"]] or [0.0]
        self.subject_priors = priors + [SPARE_PRIOR] * (SUBJECTS - len(priors))
        self.beams, self.inference, self.weights = settings["beams"], settings["inference"], weights
        for stored in range(256):
            self.subject_odds[stored] = expf(self.inference.subject_weight * nats(stored))
        self.subject_rows = self.subjects.size // (SUBJECTS // 4)
        self.subject_ratios.resize(self.subject_rows * SUBJECTS)
        for at in range(self.subject_ratios.size()):
            self.subject_ratios[at] = expf(SIGNED_OFFSET - nats(cython.cast(BytePointer, self.subjects.at)[at]))
        spare = SCHEMES - len(spelling.schemes)
        self.scheme_priors = spelling.priors + [SPARE_PRIOR] * spare
        doubts = [ticks(min(cost - min(spelling.priors), MOST_SCHEME_DOUBT)) for cost in spelling.priors]
        doubts += [255] * spare
        self.scheme_doubt.ticks, self.fans, self.moves = doubts, Fans(spelling), Moves(spelling, doubts)

    def guessed_ending(self, letters: BytePointer, length: cython.int) -> uint32_t:
        """The ending class of a Greek word outside the lexicon, by its last three letters."""
        last: uint32_t = 0
        for at in range(max(0, length - 3), length):
            last = last * LETTERS + letters[at]
        return cell(self.guess_endings, last)

    def ending_like(self, key: str) -> int:
        numbers: bytes = key_numbers(key)
        return self.guessed_ending(numbers, len(numbers))
