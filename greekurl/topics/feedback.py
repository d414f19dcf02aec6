"""Learn, during a crawl, the words that its relevant pages use and the others do not.

A topic's few typed terms miss most promising links, whose anchors name a player or a company instead.
"""

import math
from collections import Counter
from collections.abc import Iterable

MOST_PAGES = 2000  # learnt from; after that, the words are settled and memory stays flat
LEAST_LEAN = 0.7  # in log odds


class Feedback:
    def __init__(self) -> None:
        self._pages = 0
        self._words: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
        self._sizes = {True: 0, False: 0}

    def learn(self, lemmas: Iterable[str], relevant: bool) -> None:
        if self._pages < MOST_PAGES:
            distinct = set(lemmas)
            self._pages += 1
            self._sizes[relevant] += len(distinct)
            self._words[relevant].update(distinct)

    def evidence(self, lemmas: Iterable[str]) -> float:
        """How strongly some words lean toward the relevant pages, as summed log odds."""
        if not all(self._sizes.values()):
            return 0.0
        usual = self._sizes[True] / sum(self._sizes.values())
        leans = (
            math.log((self._words[True][word] / usual + 2) / (self._words[False][word] / (1 - usual) + 2))
            for word in sorted(set(lemmas))
        )
        return max(0.0, sum(lean for lean in leans if abs(lean) >= LEAST_LEAN))
