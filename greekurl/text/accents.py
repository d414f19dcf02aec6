"""Put the accent on a word that is in no lexicon, by analogy with words that end as it does."""

from collections.abc import Callable

from greekurl.text.keys import with_accent
from greekurl.text.letters import final_sigma, is_glide, vowel_ends

LONGEST_SUFFIX = 9
USUAL_SYLLABLE = 2  # counted from the end


def stressed(key: str, syllable: int) -> str:
    """Spell a trie key as a word, with its accent on a syllable counted from the end, if it needs one."""
    vowels = vowel_ends(key)
    if len(vowels) < 2 or (len(vowels) == 2 and is_glide(key)):
        return final_sigma(key)
    return with_accent(key, vowels[-min(syllable, len(vowels))])


def guess_accent(key: str, syllable_of: Callable[[str], int | None]) -> str:
    """`syllable_of` gives a suffix's stressed syllable, if it is listed."""
    for size in range(min(LONGEST_SUFFIX, len(key)), 0, -1):
        if syllable := syllable_of(key[-size:]):
            return stressed(key, syllable)
    return stressed(key, USUAL_SYLLABLE)
