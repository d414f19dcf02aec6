"""Learn where each suffix puts the accent."""

from collections import Counter
from collections.abc import Iterable

from greekurl.text.accents import LONGEST_SUFFIX, USUAL_SYLLABLE
from greekurl.text.letters import accent_index, trie_key, vowel_ends

SYLLABLES = (1, 2, 3, 4)  # four, because ια and ιο are often one syllable though written as two
SHORTER_SUFFIX_WEIGHT = 1.0


def learn_accents(words: Iterable[str]) -> dict[str, int]:
    """Suffix -> stressed syllable from the end, listed only where a shorter suffix says otherwise."""
    stressed = []
    for word in words:
        index, key = accent_index(word), trie_key(word)
        vowels = vowel_ends(key)
        if index in vowels:
            stressed.append((key, len(vowels) - vowels.index(index)))
    table = {}
    shorter = {"": [float(syllable == USUAL_SYLLABLE) for syllable in SYLLABLES]}
    for size in range(1, LONGEST_SUFFIX + 1):
        votes = Counter((key[-size:], syllable) for key, syllable in stressed if len(key) >= size)
        shares = {}
        for suffix in dict.fromkeys(suffix for suffix, _ in votes):
            prior = shorter[suffix[1:]]
            weights = [votes.get((suffix, s), 0) + SHORTER_SUFFIX_WEIGHT * p for s, p in zip(SYLLABLES, prior, strict=True)]
            total, best = sum(weights), weights.index(max(weights))
            shares[suffix] = [weight / total for weight in weights]
            if best != prior.index(max(prior)):
                table[suffix] = SYLLABLES[best]
        shorter = shares
    return table
