"""Choose the tokens that seed the memo: the likeliest spellings of the commonest words."""

import heapq
import math
from collections import defaultdict

from greekurl.building.tables import Tables
from greekurl.reading.letters import trie_key
from greekurl.reading.spelling import SpellingTable

TOKENS = 45_000
ENGLISH_SHARE = 0.08
RAREST_WORD = 14.5


def seed_tokens(tables: Tables, spelling: SpellingTable) -> list[str]:
    shares: defaultdict[str, float] = defaultdict(float)
    for word, entry in tables.greek.items():
        if entry.cost <= RAREST_WORD:
            units = spelling.units(trie_key(word))
            for prior, latin in zip(spelling.priors, spelling.usual, strict=True):
                shares["".join(latin[unit] for unit in units)] += math.exp(-entry.cost - prior)
    for word, entry in tables.english.items():
        shares[word] += ENGLISH_SHARE * math.exp(-entry.cost)
    return sorted(heapq.nlargest(TOKENS, sorted(shares), key=shares.__getitem__))
