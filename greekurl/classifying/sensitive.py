"""The sensitive topics of a URL, from what each of its words says."""

from typing import Any

import cython
from cython.cimports.greekurl.classifying.clues import Clue, SharesPointer
from cython.cimports.greekurl.text.characters import load_text
from cython.cimports.greekurl.text.patterns import Patterns

from greekurl.classifying.verdict_rules import verdict_rules

SHORTEST_STEM = 4
LEAST_ALARMING = cython.declare(cython.double, 0.4)  # of the readings, for a word to raise a topic


@cython.final
@cython.cclass
class Alarms:
    def __init__(self) -> None:
        rules = verdict_rules()
        self.topics, self.play, self.bits = list(rules.sensitive), rules.play, {}
        for bit, rule in enumerate(rules.sensitive.values()):
            for level, entries in enumerate((rule.sure, rule.figurative, rule.doubtful)):
                for entry in entries:
                    self.bits.setdefault(entry, [0, 0, 0])[level] |= 1 << bit
        self.stems = Patterns([entry[:-1] for entry in self.bits if entry.endswith("*") and len(entry) > SHORTEST_STEM])

    def judge(self, clue: Clue) -> cython.int:
        """An entry for the very form comes before one for its lemma."""
        bits = self.bits.get(clue.folded) or self.bits.get(clue.folded_lemma)
        if bits is None and clue.folded:
            load_text(cython.address(self.letters), clue.folded)
            stem: cython.int = self.stems.fitting(self.letters.data(), self.letters.size(), -1)
            bits = self.bits[self.stems.texts[stem] + "*"] if stem >= 0 else None
        if bits is not None:
            clue.sure = bits[0]
            if clue.part != "host":  # a name is seldom meant to the letter
                clue.figurative, clue.doubtful = bits[1], bits[2]
        clue.is_play = clue.folded in self.play or clue.folded_lemma in self.play
        return 0

    def raised(self, clues: list[Any], shares: SharesPointer) -> dict[str, str]:
        """Each topic, with the words that raise it."""
        sure: cython.int = 0
        literal: cython.int = 0
        once: cython.int = 0
        is_play: cython.bint = False
        lemma = None
        clue: Clue
        for at, clue in enumerate(clues):
            if shares.at(at) >= LEAST_ALARMING and clue.lemma != lemma:  # two readings of one word are neighbours
                sure, literal = sure | clue.sure, literal | clue.figurative | (once & clue.doubtful)
                once, is_play, lemma = once | clue.doubtful, is_play or clue.is_play, clue.lemma
        alarming: cython.int = sure | (0 if is_play else literal)
        topics = {}
        bit: cython.int
        for bit, topic in enumerate(self.topics if alarming else ()):
            if alarming >> bit & 1:
                words = {}
                for at, clue in enumerate(clues):
                    if shares.at(at) >= LEAST_ALARMING and (clue.sure | clue.figurative | clue.doubtful) >> bit & 1:
                        words[clue.text] = None
                topics[topic] = ", ".join(words)
        return topics
