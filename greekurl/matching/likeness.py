"""Whether two terms are one word."""

from functools import lru_cache

from greekurl.engine.engine import Engine
from greekurl.matching.terms import Term
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of, possible_keys

SAME, SOUNDS_ALIKE, INSIDE, INFLECTED = 1.0, 0.88, 0.8, 0.65
DEAREST_LETTER = 7.0  # that a spelling may use
MOST_REMEMBERED = 300_000


class Likeness:
    def __init__(self, engine: Engine) -> None:
        self._table, self._analyse = engine.model.spelling, engine.lemmatiser.analyse
        self.keys = lru_cache(MOST_REMEMBERED)(self._keys)
        self.spelling_cost = lru_cache(MOST_REMEMBERED)(self._spelling_cost)

    def _keys(self, text: str, greek: str) -> frozenset[str]:
        return frozenset({key_of(text), *possible_keys(text), *([key_of(greek)] if greek else [])})

    def lemma_key(self, term: Term) -> str:
        return key_of(term.words[0].lemma if len(term.words) == 1 and term.text.isascii() else self._analyse(term.text).lemma)

    def is_function_word(self, term: Term) -> bool:
        return self._analyse(term.greek or term.text).is_function_word

    def _spelling_cost(self, greek: str, latin: str) -> float | None:
        """Under the scheme that likes the whole word best. Without accents, a word's αι may be αϊ, which the aligner misses."""
        found = self._table.align(greek, latin)
        if found is None or found.dearest > DEAREST_LETTER:
            return None
        return min(
            sum(step.costs[scheme] - min(each.costs[scheme] for each in self._table.by_greek[step.greek]) for step in found.steps)
            for scheme in range(len(self._table.schemes))
        )

    def of_spellings(self, first: str, first_greek: str, second: str, second_greek: str) -> float:
        """Of two terms that share a key. A word known in Greek is compared with the other's letters, not with its reading."""
        if fold(first) == fold(second):
            return SAME
        pairs = [(greek, latin) for greek, latin in ((first_greek, second), (second_greek, first)) if greek and latin.isascii()]
        pairs = [pair for pair in pairs if pair[0] in (first, second)] or pairs
        costs = [cost for pair in pairs if (cost := self.spelling_cost(*pair)) is not None]
        return (
            max(SOUNDS_ALIKE, SAME - 0.005 - 0.03 * sum(costs) / len(costs) - 0.05 * (len(pairs) - len(costs)))
            if costs
            else SOUNDS_ALIKE
        )
