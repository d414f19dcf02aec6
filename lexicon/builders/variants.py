"""Give the accepted spellings of one word one lemma, the commonest, and drop its misspellings."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping

from greekurl.model.entries import Entry
from greekurl.text.search_key import as_heard
from lexicon.builders import written

# Learned and spoken forms of one cluster of sounds.
CLUSTERS = (("(?<=[αά])υγ", "βγ"), ("φθ", "φτ"), ("χθ", "χτ"), ("κτ", "χτ"), ("σχ", "σκ"), ("δελφ", "δερφ"), ("νδρ", "ντρ"))
SHORTEST = 4
RARE_SLIP, SLIP_LAG = 15.5, 3.0  # the least that a slip costs, and that it costs more than the right word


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


def without_slips(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """Drop the rare words of no known grammar that are a much commoner one misspelled, or run together with its article."""
    cheapest: dict[str, float] = {}
    for word, entry in entries.items():
        if entry.cost < RARE_SLIP and entry.written == word:
            cheapest[as_heard(word)] = min(entry.cost, cheapest.get(as_heard(word), entry.cost))

    def is_slip(word: str, entry: Entry) -> bool:
        if re.fullmatch("[ιί]+", word):  # a Roman numeral, typed in Greek
            return True
        if entry.traits or entry.written != word or entry.lemma != word or entry.cost < RARE_SLIP or len(word) < 7:
            return False
        rests = (
            entries.get(word.removeprefix(article), entry).cost for article in ("η", "ο", "το", "τα", "οι", "την", "της", "του")
        )
        return min(cheapest.get(as_heard(word), entry.cost), min(rests) + SLIP_LAG) < entry.cost - SLIP_LAG

    return {word: entry for word, entry in entries.items() if not is_slip(word, entry)}
