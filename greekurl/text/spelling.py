"""The spelling table: what each Latin form of each Greek letter costs under each scheme, and the one aligner."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from greekurl.text.letters import trie_key

RAREST_ORDINARY = 4.0  # a scheme with a dearer prior is seldom met


class Step(NamedTuple):
    """One rule in use."""

    greek: str
    latin: str
    costs: Sequence[float]  # by scheme


class Alignment(NamedTuple):
    cost: float
    steps: tuple[Step, ...]

    @property
    def dearest(self) -> float:
        """The cost of its oddest letter, in the scheme that likes that letter best."""
        return max((min(step.costs) for step in self.steps), default=0.0)


class SpellingTable:
    def __init__(self, schemes: Sequence[tuple[str, float]], steps: Sequence[Step]) -> None:
        self.schemes = [name for name, _ in schemes]
        self.priors = [cost for _, cost in schemes]
        self.steps = steps

    @cached_property
    def by_greek(self) -> dict[str, list[Step]]:
        grouped = defaultdict(list)
        for step in self.steps:
            grouped[step.greek].append(step)
        return dict(grouped)

    @cached_property
    def usual(self) -> list[dict[str, str]]:
        """For each scheme, its likeliest spelling of each letter or digraph."""
        return [
            {greek: min((step.costs[scheme], step.latin) for step in steps)[1] for greek, steps in self.by_greek.items()}
            for scheme in range(len(self.schemes))
        ]

    @cached_property
    def _unit(self) -> re.Pattern[str]:
        return re.compile("|".join([*sorted((unit for unit in self.by_greek if len(unit) > 1), key=len, reverse=True), "(?s:.)"]))

    def units(self, key: str) -> list[str]:
        """A trie key's letters, with digraphs taken whole from the left."""
        return self._unit.findall(key)

    def written(self, word: str, scheme: int) -> str:
        """A word as one scheme usually spells it. What is not a Greek letter is kept."""
        return "".join(self.usual[scheme].get(unit, unit) for unit in self.units(trie_key(word.lower())))

    def ordinary_spellings(self, word: str) -> set[str]:
        return {self.written(word, scheme) for scheme, prior in enumerate(self.priors) if prior <= RAREST_ORDINARY}

    def align(self, word: str, latin: str, scheme: int | None = None, *, start_only: bool = False) -> Alignment | None:
        """The cheapest rules that spell a word as `latin`, under one scheme or at each rule's best.

        With `start_only`, `latin` may stop short of the word's end, even inside a letter's spelling.
        """
        ways = {0: Alignment(0.0, ())}
        for unit in self.units(trie_key(word.lower())):
            longer = {len(latin): ways[len(latin)]} if start_only and len(latin) in ways else {}
            for at, (cost, steps) in ways.items():
                for step in self.by_greek.get(unit, ()) if at < len(latin) else ():
                    if latin.startswith(step.latin, at) or (start_only and step.latin.startswith(latin[at:])):
                        end = min(at + len(step.latin), len(latin))
                        total = cost + (min(step.costs) if scheme is None else step.costs[scheme])
                        if end not in longer or total < longer[end].cost:
                            longer[end] = Alignment(total, (*steps, step))
            ways = longer
            if not ways:
                break
        return ways.get(len(latin))
