"""How closely two terms that sound alike are spelled."""

from functools import lru_cache

from greekurl.matching.terms import Term
from greekurl.text.letters import fold
from greekurl.text.spelling import SpellingTable

SAME, SOUNDS_ALIKE = 1.0, 0.88
DEAREST_LETTER = 7.0  # that a spelling may use
MOST_REMEMBERED = 300_000


class Likeness:
    def __init__(self, table: SpellingTable) -> None:
        self._table, self.spelling_cost = table, lru_cache(MOST_REMEMBERED)(self._spelling_cost)
        schemes = range(len(table.schemes))
        self._least = {
            greek: [min(step.costs[at] for step in steps) for at in schemes] for greek, steps in table.by_greek.items()
        }

    def _spelling_cost(self, greek: str, latin: str) -> float | None:
        """Under the scheme that likes the whole word best. Without accents, a word's αι may be αϊ, which the aligner misses."""
        found = self._table.align(greek, latin)
        if found is None or found.dearest > DEAREST_LETTER:
            return None
        spent = map(sum, zip(*(step.costs for step in found.steps), strict=True))
        least = map(sum, zip(*(self._least[step.greek] for step in found.steps), strict=True))
        return float(min((own - best for own, best in zip(spent, least, strict=True)), default=0))

    def of(self, first: Term, second: Term) -> float:
        """A word known in Greek is compared with the other's letters, not with its reading."""
        if fold(first.text) == fold(second.text):
            return SAME
        pairs = [
            (one.greek, other.text) for one, other in ((first, second), (second, first)) if one.greek and other.text.isascii()
        ]
        pairs = [pair for pair in pairs if pair[0] in (first.text, second.text)] or pairs
        costs = [cost for pair in pairs if (cost := self.spelling_cost(*pair)) is not None]
        if not costs:
            return SOUNDS_ALIKE
        return max(SOUNDS_ALIKE, SAME - 0.005 - 0.03 * sum(costs) / len(costs) - 0.05 * (len(pairs) - len(costs)))
