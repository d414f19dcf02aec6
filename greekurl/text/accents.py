"""Put the accent on a word that is in no lexicon, by analogy with words that end as it does."""

from collections.abc import Callable

from greekurl.text.keys import with_accent
from greekurl.text.letters import final_sigma, needs_accent, vowel_ends

LONGEST_SUFFIX = 9
USUAL_SYLLABLE = 2  # counted from the end


def guess_accent(key: str, syllable_of: Callable[[str], int | None]) -> str:
    """Spell a trie key as a word. `syllable_of` gives a suffix's stressed syllable, if it is listed."""
    if not needs_accent(key):
        return final_sigma(key)
    suffixes = (key[-size:] for size in range(min(LONGEST_SUFFIX, len(key)), 0, -1))
    syllable = next(filter(None, map(syllable_of, suffixes)), USUAL_SYLLABLE)
    vowels = vowel_ends(key)
    return with_accent(key, vowels[-min(syllable, len(vowels))])
