"""Choose the tokens that seed the memo: the likeliest spellings of the commonest words."""

import heapq
import math
from collections import defaultdict

from greekurl.building.tables import Tables
from greekurl.text.spelling import SpellingTable

TOKENS = 70_000
ENGLISH_SHARE = 0.08
RAREST_WORD = 15.0


def seed_tokens(tables: Tables, spelling: SpellingTable) -> list[str]:
    shares: defaultdict[str, float] = defaultdict(float)
    for word, entry in tables.greek.items():
        if entry.cost <= RAREST_WORD:
            for scheme, prior in enumerate(spelling.priors):
                shares[spelling.written(word, scheme)] += math.exp(-entry.cost - prior)
    for word, entry in tables.english.items():
        shares[word] += ENGLISH_SHARE * math.exp(-entry.cost) + (math.exp(-entry.in_greek) if entry.in_greek else 0)
    return sorted(heapq.nlargest(TOKENS, sorted(shares), key=shares.__getitem__))
