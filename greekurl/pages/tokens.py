"""What the rating needs to know of a token, wherever it stands."""

import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from greekurl.model.layout import ADJECTIVE, PLACE
from greekurl.model.lemmas import Analysis, Lemmatiser
from greekurl.pages.weights import Weights
from greekurl.text.letters import fold
from greekurl.text.words import TOKEN

LONGEST_TOKEN = 40
MOST_CACHED = 100_000
USUAL_COST, RAREST = 10.0, 13.0  # of a word's frequency
_ADVERB = ("ωσ", "οτε", "αντι", "ξυ", "θεν", "ω", "ον", "ιν")
_CONTRACTION = re.compile(r"['’](?:t|re|ve|ll|d|m)$")
_ARTICLES = ("του", "της", "των")  # that join a noun to its genitive

# A token's flags. It has at most one of the first four, and a stop word has none of them.
SIGNIFICANT, GLUON, NEGATION, MARK = 1, 2, 4, 8
ENDS_SENTENCE, PREPOSITION, CAPITAL, LATIN, KNOWN_NAME, VERB, ENDS_IN_S, GREEK_ADJECTIVE, GREEK_PLACE = (
    16 << at for at in range(9)
)


class Token(msgspec.Struct, gc=False):
    key: str
    flags: int
    slots: int = 0
    rarity: float = 0  # a factor of its weight


class Tokens:
    """`of` describes each token once."""

    def __init__(self, lemmatiser: Lemmatiser, weights: Weights) -> None:
        model, self._analyse, self._weights = lemmatiser.model, lemmatiser.analyse, weights
        self._gluons, self._negations, self._filler = (
            set(map(fold, model.lists[name])) for name in ("gluons", "negations", "filler")
        )
        self.of = lru_cache(MOST_CACHED)(self._describe)
        self.never_alone = frozenset(self.keys(model.lists["never_alone"]))

    def _sort(self, text: str, plain: str, analysis: Analysis) -> int:
        extended = self._weights.extended
        is_acronym = len(text) == 2 and text.isascii() and text.isupper() and plain not in self._gluons  # US, IT
        if analysis.is_function_word and not is_acronym:
            if plain in self._gluons:
                return GLUON | PREPOSITION * (text.lower() not in _ARTICLES)
            return NEGATION * (extended and plain in self._negations)
        is_word = text.isalpha() or (any(map(str.isalpha, text)) and not _CONTRACTION.search(plain))
        if not is_word or not 1 < len(text) <= LONGEST_TOKEN or (extended and plain in self._filler and not is_acronym):
            return 0
        # A known Greek word that neither declines nor is a name is an adverb or a preposition.
        is_adverb = analysis.known and not (text.isascii() or analysis.traits or analysis.is_name) and plain.endswith(_ADVERB)
        return 0 if extended and is_adverb else SIGNIFICANT

    def _describe(self, text: str) -> Token:
        if not text[0].isalnum():
            return Token("", MARK | ENDS_SENTENCE * (text not in ",()"))
        analysis, plain = self._analyse(text), fold(text)
        flags = self._sort(text, plain, analysis) | CAPITAL * text[0].isupper() | KNOWN_NAME * analysis.is_name
        flags |= VERB * analysis.is_verb | ENDS_IN_S * (text[-1] == "s")
        if text.isascii():
            flags |= LATIN
        else:
            flags |= GREEK_ADJECTIVE * bool(analysis.traits & ADJECTIVE) | GREEK_PLACE * bool(analysis.traits & PLACE)
        rarity = (min(analysis.cost, RAREST) / USUAL_COST) ** self._weights.rarity
        return Token(analysis.lemma if self._weights.extended else plain, flags, analysis.slots, rarity)

    def keys(self, texts: Iterable[str], only_significant: bool = False) -> set[str]:
        tokens = (token for text in texts for token in map(self.of, TOKEN.findall(text)) if not token.flags & MARK)
        return {token.key for token in tokens if token.flags & SIGNIFICANT or not only_significant}


@lru_cache(maxsize=4)
def tokens_of(lemmatiser: Lemmatiser, weights: Weights) -> Tokens:
    return Tokens(lemmatiser, weights)
