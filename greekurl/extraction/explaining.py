"""Why a URL reads as it does: its parts, each token's candidates, the rules used, and the work done."""

import math

import msgspec

from greekurl.extraction.engine import Engine
from greekurl.reading.letters import trie_key
from greekurl.reading.readings import Candidate, alternatives, candidates, scheme_costs
from greekurl.reading.results import Alternative, Word

MOST_CANDIDATES = 12  # shown for one token, beside those chosen


class Choice(msgspec.Struct):
    word: Word
    letters: str
    chosen: bool
    word_cost: float
    spelling_cost: float
    rules: list[tuple[str, str, float]]  # Latin, Greek, cost under the URL's scheme


class TokenStory(msgspec.Struct):
    token: str
    followed: int  # trie branches
    pruned: int  # because no word has the prefix
    outbid: int  # by cheaper branches
    choices: list[Choice]


class Explanation(msgspec.Struct):
    url: str
    parts: list[tuple[str, str]]
    keywords: tuple[str, ...]
    greek_probability: float
    schemes: dict[str, float]
    memo_hits: int
    searches: int
    tokens: list[TokenStory]
    readings: tuple[Alternative, ...]


def _choice(engine: Engine, candidate: Candidate, scheme: int) -> Choice:
    word = candidate.word
    steps = engine.model.spelling.align(trie_key(word.text.lower()), candidate.letters, scheme) if word.lang == "el" else None
    rules = [(step.latin, step.greek, round(step.costs[scheme], 1)) for step in steps or ()]
    return Choice(
        word, candidate.letters, candidate.chosen, round(candidate.word_cost, 1), round(candidate.spelling_cost, 1), rules
    )


def explain(engine: Engine, url: str, readings: int = 5) -> Explanation:
    reader, split = engine.reader, engine.splitter.split(url)
    hits, searches = reader.hits, reader.searches
    engine.solve(split)
    words = reader.best_words()
    costs = scheme_costs(reader)[: len(engine.model.spelling.schemes)]
    weights = [math.exp(min(costs) - cost) for cost in costs]
    by_token: dict[int, list[Candidate]] = {}
    for candidate in sorted(candidates(reader), key=lambda item: (not item.chosen, -item.word.confidence)):
        by_token.setdefault(candidate.token, []).append(candidate)
    tokens = []
    for place, found in sorted(by_token.items()):
        if reader.is_lettered(place):
            # The search is run again for its counts, since the memo may have answered.
            reader.search.edges(reader.keys[place], reader.is_spaced(place))
            shown = [item for rank, item in enumerate(found) if item.chosen or rank < MOST_CANDIDATES]
            shown.sort(key=lambda item: (not item.chosen, item.word.start if item.chosen else 0))
            choices = [_choice(engine, item, costs.index(min(costs))) for item in shown]
            tokens.append(
                TokenStory(reader.keys[place], reader.search.stepped, reader.search.pruned, reader.search.outbid, choices)
            )
    engine.flush()
    parts = [("scheme", split.scheme), *((phrase.part, phrase.text) for phrase in split.phrases)]
    parts.insert(1 + sum(phrase.part == "host" for phrase in split.phrases), ("suffix", split.suffix))
    return Explanation(
        url=url,
        parts=[(name, text.encode(errors="replace").decode()) for name, text in (*parts, ("extension", split.extension)) if text],
        keywords=engine.filter.keywords(words),
        greek_probability=reader.greek_probability(),
        schemes={
            name: round(weight / sum(weights), 3) for name, weight in zip(engine.model.spelling.schemes, weights, strict=True)
        },
        memo_hits=reader.hits - hits,
        searches=reader.searches - searches,
        tokens=tokens,
        readings=alternatives(reader, readings),
    )
