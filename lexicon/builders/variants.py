"""Give the accepted spellings of one word one lemma: the commonest."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping

from greekurl.model.entries import Entry
from lexicon.builders import written

# Learned and spoken forms of one cluster of sounds.
CLUSTERS = (("(?<=[αά])υγ", "βγ"), ("φθ", "φτ"), ("χθ", "χτ"), ("κτ", "χτ"), ("σχ", "σκ"), ("δελφ", "δερφ"), ("νδρ", "ντρ"))
SHORTEST = 4


def with_variants_merged(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    shares: defaultdict[str, float] = defaultdict(float)
    for word, entry in entries.items():
        if entry.written == word:
            shares[entry.lemma] += math.exp(-entry.cost)
    pairs = [item.split() for item in written.items("variants.txt")]
    for pattern, spoken in CLUSTERS:
        pairs += [
            [lemma, re.sub(pattern, spoken, lemma)] for lemma in shares if len(lemma) >= SHORTEST and re.search(pattern, lemma)
        ]
    commoner: dict[str, str] = {}
    for pair in pairs:
        if all(lemma in shares for lemma in pair):
            rare, common = sorted(pair, key=lambda lemma: (shares[lemma], lemma))
            commoner[rare] = common

    def chosen(lemma: str) -> str:
        return chosen(commoner[lemma]) if lemma in commoner else lemma

    merged = (
        word for word, entry in entries.items() if entry.written == word and {entry.lemma, entry.other_lemma} & commoner.keys()
    )
    return {
        **entries,
        **{
            word: entries[word]._replace(lemma=chosen(entries[word].lemma), other_lemma=chosen(entries[word].other_lemma))
            for word in merged
        },
    }
