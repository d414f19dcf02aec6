"""Why a URL reads as it does: its parts, each token's candidates, the rules used, and the work done."""

import re
from collections import defaultdict
from collections.abc import Sequence

import msgspec

from greekurl.engine.engine import Engine
from greekurl.reading.results import Alternative, Word
from greekurl.reading.solution import Candidate, Solution
from greekurl.text.letters import encodable
from greekurl.text.spelling import SpellingTable

MOST_CANDIDATES = 12  # shown for one token, beside those chosen
MOST_REASONS, LEAST_LEAD = 3, 0.2
# The features of rules/features.toml in plain words, by patterns of their names. The first that fits holds.
REASONS = {
    "^spelling": "its letters are a more usual way to spell it",
    "pairs|backoff|neighbour": "its words often stand together",
    "subject": "its words suit the URL's subject",
    "in_hosts": "its words are commoner in the names of sites",
    "endings|agree|article|oblique|genitive|vocative|plural|verb|noun|adjective|edges": "its grammar fits better",
    "guess|unknown|stem|compound|prefix|part_|letters$": "it has less that the dictionary lacks",
    "split|join|short|letter|scrap|shared|initial|affix": "it is cut into fewer or longer words",
    "name|place|acronym": "its names and acronyms stand where such words do",
    "_greek|_english|latin|foreign": "its mix of Greek and Latin words is likelier",
    "": "its words are commoner",
}


class Choice(msgspec.Struct):
    word: Word
    letters: str
    chosen: bool
    word_cost: float
    spelling_cost: float
    rules: list[tuple[str, str, float]]  # Latin, Greek, cost under the URL's scheme
    features: list[tuple[str, float, float]]  # name, value, weight; with those of the best way into the word


class TokenStory(msgspec.Struct):
    token: str
    followed: int  # branches of the walk
    pruned: int  # because no word has the prefix
    outbid: int  # by cheaper branches
    choices: list[Choice]


class Reason(msgspec.Struct):
    text: str
    lead: float  # in nats
    features: list[str]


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
    subjects: dict[str, float]
    why: list[Reason] = []  # that the best reading beats the next, the weightiest first


def _choice(solution: Solution, table: SpellingTable, candidate: Candidate, scheme: int) -> Choice:
    word, features = candidate.word, solution.features(candidate)
    alignment = table.align(word.text, candidate.letters, scheme) if word.lang == "el" else None
    rules = [(step.latin, step.greek, round(step.costs[scheme], 1)) for step in (alignment.steps if alignment else ())]
    costs = {name: value * weight for name, value, weight in features}
    spelling = costs.pop("spelling", 0.0)
    shown = [(name, round(value, 2), round(weight, 2)) for name, value, weight in features]
    return Choice(word, candidate.letters, candidate.chosen, round(sum(costs.values()), 1), round(spelling, 1), rules, shown)


def _reasons(solution: Solution, readings: Sequence[Alternative]) -> list[Reason]:
    """The features of the two best readings, compared by group."""
    if len(readings) < 2:
        return []
    candidates = {(each.word.text, each.word.start, each.word.end): each for each in solution.candidates()}
    leads = defaultdict[str, float](float)
    for sign, reading in ((-1, readings[0]), (1, readings[1])):
        for word in reading.words:
            for name, value, weight in solution.features(candidates[word.text, word.start, word.end]):
                leads[name] += sign * value * weight
    groups = defaultdict[str, list[str]](list)
    for name in (name for name, lead in leads.items() if abs(lead) > 0.01):
        groups[next(text for pattern, text in REASONS.items() if re.search(pattern, name))].append(name)
    reasons = (Reason(text, round(sum(map(leads.__getitem__, names)), 1), names) for text, names in groups.items())
    return sorted((reason for reason in reasons if reason.lead >= LEAST_LEAD), key=lambda reason: -reason.lead)[:MOST_REASONS]


def _named(names: list[str], shares: list[float]) -> dict[str, float]:
    return {name: round(share, 3) for name, share in zip(names, shares, strict=False)}


def explain(engine: Engine, url: str, readings: int = 5) -> Explanation:
    model, split = engine.model, engine.split(url)
    solution = engine.solve_url(split)
    schemes = solution.scheme_shares()
    by_token: dict[int, list[Candidate]] = {}
    for candidate in sorted(solution.candidates(), key=lambda item: (not item.chosen, -item.word.confidence)):
        by_token.setdefault(candidate.token, []).append(candidate)
    tokens, search = [], engine.new_reader().search
    for token in solution.tokens():
        shown = [item for rank, item in enumerate(by_token[token.number]) if item.chosen or rank < MOST_CANDIDATES]
        shown.sort(key=lambda item: (not item.chosen, item.word.start if item.chosen else 0))
        choices = [_choice(solution, model.spelling, item, schemes.index(max(schemes))) for item in shown]
        # The search is run again for its counts, since the memo may have answered.
        work = search.work(token.text, token.setting)
        tokens.append(TokenStory(token.text, work.followed, work.pruned, work.outbid, choices))
    parts = [("scheme", split.scheme), *((phrase.part, phrase.text) for phrase in split.phrases)]
    parts.insert(1 + sum(phrase.part == "host" for phrase in split.phrases), ("suffix", split.suffix))
    memo_hits, searches = solution.memo_use()
    return Explanation(
        url=url,
        parts=[(name, encodable(text)) for name, text in (*parts, ("extension", split.extension)) if text],
        keywords=engine.filter.keywords(solution.words()),
        greek_probability=solution.greek_probability,
        schemes=_named(model.spelling.schemes, schemes),
        memo_hits=memo_hits,
        searches=searches,
        tokens=tokens,
        readings=(best := solution.alternatives(readings)),
        subjects=_named(model.subjects, solution.subject_shares()),
        why=_reasons(solution, best),
    )
