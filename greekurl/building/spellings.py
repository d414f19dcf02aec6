"""Spelling costs: the rules' prior blended with counts, and the counts learnt from aligned words."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from greekurl.building.rules import Rules
from greekurl.text.spelling import SpellingTable, Step

ROUNDS = 3


def spelling_table(rules: Rules, counts: Counter[tuple[str, ...]]) -> SpellingTable:
    steps = []
    for greek, spellings in rules.spellings.items():
        columns = []
        for place, scheme in enumerate(rules.schemes):
            prior = [math.exp(-costs[place]) for costs in spellings.values()]
            blend = [
                rules.prior_strength * p / sum(prior) + counts[scheme, greek, latin]
                for p, latin in zip(prior, spellings, strict=True)
            ]
            columns.append([round(math.log(sum(blend) / weight), 3) for weight in blend])
        steps += [Step(greek, latin, costs) for latin, costs in zip(spellings, zip(*columns, strict=True), strict=True)]
    return SpellingTable(list(rules.schemes.items()), steps)


def count_spellings(rules: Rules, urls: Iterable[Sequence[tuple[str, str]]]) -> Counter[tuple[str, ...]]:
    """Give each URL's (Latin token, Greek word) pairs to the scheme that spells them most cheaply, and count its rules."""
    pairs = list(urls)
    counts: Counter[tuple[str, ...]] = Counter()
    for _ in range(ROUNDS):
        table, counts = spelling_table(rules, counts), Counter()
        for url in pairs:
            steps = [step for latin, word in url if (found := table.align(word, latin)) for step in found.steps]
            totals = [prior + sum(step.costs[place] for step in steps) for place, prior in enumerate(table.priors)]
            scheme = table.schemes[totals.index(min(totals))]
            counts.update((scheme, step.greek, step.latin) for step in steps)
    return counts
