"""The English vocabulary: general frequencies, mixed with the words of English host names."""

import math
import re
from collections import Counter

from greekurl.building.tables import Entry
from lexicon import sources

VOCABULARY = 150_000
HOST_SHARE = 0.4
RARE_HOST_WORD_DISCOUNT = 0.85  # most words seen in one host are one firm's name
_WORD = re.compile("[a-z]{1,24}")


def english_entries(host_words: Counter[str]) -> dict[str, Entry]:
    general = [(word, share) for word, share in sources.frequencies("en").items() if _WORD.fullmatch(word)]
    shares = {word: (1 - HOST_SHARE) * share for word, share in general[:VOCABULARY]}
    total = host_words.total()
    for word, count in host_words.items():
        if _WORD.fullmatch(word) and (count > 1 or word in shares):
            shares[word] = shares.get(word, 0) + HOST_SHARE * (count - RARE_HOST_WORD_DISCOUNT) / total
    lemmas = sources.lemmas("en")
    return {
        word: Entry(word, -math.log(share), lemma if (lemma := lemmas.get(word, word)) in shares else word)
        for word, share in shares.items()
    }
