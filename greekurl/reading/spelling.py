"""The spelling table: what each Latin form of each Greek letter costs under each scheme."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple


class Step(NamedTuple):
    """One rule in use."""

    greek: str
    latin: str
    costs: Sequence[float]  # by scheme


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

    def units(self, key: str) -> list[str]:
        """A trie key's letters, with digraphs taken whole from the left."""
        units: list[str] = []
        for letter in key:
            if units and len(units[-1]) == 1 and units[-1] + letter in self.by_greek:
                units[-1] += letter
            else:
                units.append(letter)
        return units

    def align(self, key: str, latin: str, scheme: int | None = None) -> list[Step] | None:
        """The cheapest rules that spell a given word as `latin`, under one scheme or each rule's best."""
        ways: dict[int, tuple[float, list[Step]]] = {0: (0.0, [])}
        for unit in self.units(key):
            longer: dict[int, tuple[float, list[Step]]] = {}
            for at, (cost, steps) in ways.items():
                for step in self.by_greek.get(unit, ()):
                    if latin.startswith(step.latin, at):
                        end = at + len(step.latin)
                        total = cost + (min(step.costs) if scheme is None else step.costs[scheme])
                        if end not in longer or total < longer[end][0]:
                            longer[end] = (total, [*steps, step])
            ways = longer
        return ways[len(latin)][1] if len(latin) in ways else None
