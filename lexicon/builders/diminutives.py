"""Any common noun has a diminutive in -άκι, though few dictionaries list it."""

import math
from collections import defaultdict
from collections.abc import Mapping

from greekurl.model import layout
from greekurl.model.entries import Entry
from greekurl.text.letters import trie_key
from greekurl.text.stems import SHORTEST_STEM, without_ending
from lexicon.builders.paradigms import NEUTER, slot

RAREST_NOUN, CHEAPEST = 14.0, 16.5
LAG = 4.5  # of its cost behind its noun's
RARE_SURNAME, SURNAME_LAG = 16.0, 1.5
ENDINGS = {"άκι": slot(0, 0, NEUTER) | slot(2, 0, NEUTER), "άκια": slot(0, 1, NEUTER) | slot(2, 1, NEUTER)}
_ABSTRACT = ("ση", "ξη", "ψη", "ία", "ιά", "μός", "τητα", "εια", "ική", "άκι", "ιο", "ίο")


def with_diminutives(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    shares: defaultdict[str, float] = defaultdict(float)
    for entry in entries.values():
        if entry.traits & layout.NOUN and entry.slots and not entry.lemma.endswith(_ABSTRACT):
            shares[entry.lemma] += math.exp(-entry.cost)
    # Nouns in -άς and -ές make it from their plural's stem: ψωμάδες, ψωμαδάκι.
    shares |= {
        word: math.exp(-entry.cost)
        for word, entry in entries.items()
        if entry.written.islower() and word.endswith(("άδες", "έδες"))
    }
    made = {}
    for noun, share in sorted(shares.items(), key=lambda item: (item[1], item[0])):
        stem = trie_key(noun) + "τ" if noun.endswith("μα") else without_ending(trie_key(noun))
        costs = [max(CHEAPEST, LAG - math.log(share))] * (-math.log(share) <= RAREST_NOUN)
        # A rare surname sounds the same, and with no first name before it the diminutive is the likelier.
        if (surname := entries.get(stem + "άκη")) and surname.cost > RARE_SURNAME:
            costs.append(min(surname.cost, CHEAPEST) - SURNAME_LAG)
        if costs and len(stem) >= SHORTEST_STEM:
            for ending, slots in ENDINGS.items():
                made[stem + ending] = Entry(stem + ending, min(costs), stem + "άκι", layout.NOUN, slots)
    return dict(sorted((made | dict(entries)).items()))
