"""Flags for adult and gambling content, and IAB ids. `rules/verdicts.toml` explains the rules."""

from collections.abc import Iterable
from functools import cache

import msgspec

from greekurl.classifying.clues import Clue
from greekurl.model.model import BUILT_IN
from greekurl.text.letters import fold

RULES_FILE = "verdicts.json"
LEAST_SHARE = 0.5  # of the readings, for a word to count
SURE_SHARE = 0.8  # for a doubtful word to flag a name by itself


class FlagRule(msgspec.Struct):
    category: str
    sure: frozenset[str]
    doubtful: frozenset[str]
    in_name: frozenset[str]
    innocent: frozenset[str]
    parts: tuple[str, ...]


class VerdictRules(msgspec.Struct):
    iab: dict[str, tuple[str, ...]]
    flags: dict[str, FlagRule]


@cache
def verdict_rules() -> VerdictRules:
    return msgspec.json.decode((BUILT_IN / RULES_FILE).read_bytes(), type=VerdictRules)


def _keys(clue: Clue) -> set[str]:
    return {fold(clue.text), fold(clue.lemma)}


def _is_sure(rule: FlagRule, clue: Clue) -> bool:
    word = fold(clue.text)
    is_new = clue.kind in ("guess", "unknown") and (word.startswith(rule.parts) or word.endswith(rule.parts))
    return is_new or not rule.sure.isdisjoint(_keys(clue))


@cache
def _all_signs() -> tuple[frozenset[str], tuple[str, ...]]:
    rules = verdict_rules().flags.values()
    words = frozenset(word for rule in rules for word in rule.sure | rule.doubtful | rule.in_name)
    return words, tuple(part for rule in rules for part in rule.parts)


def may_flag(clue: Clue) -> bool:
    """A quick test that most words fail."""
    (words, parts), word = _all_signs(), fold(clue.text)
    return (
        word in words or (clue.lemma != clue.text and fold(clue.lemma) in words) or word.startswith(parts) or word.endswith(parts)
    )


def _raises(rule: FlagRule, clues: list[tuple[Clue, float]]) -> bool:
    is_innocent = any(_keys(clue) & rule.innocent for clue, _ in clues)
    if any(_is_sure(rule, clue) and (clue.part == "host" or not is_innocent) for clue, _ in clues):
        return True
    name = [(clue, share) for clue, share in clues if clue.part == "host" and clue.kind != "suffix"]
    # A short word is easily cut out of a longer name by mistake, which leaves scraps beside it.
    has_scraps = any(len(clue.text) <= 2 and clue.kind != "number" and clue.text not in ("e", "i", "my") for clue, _ in name)
    is_named = not has_scraps and any(share >= SURE_SHARE and _keys(clue) & rule.in_name for clue, share in name)
    doubtful = {fold(clue.lemma) for clue, _ in clues if _keys(clue) & rule.doubtful}
    is_telling = any(_keys(clue) & rule.in_name for clue, _ in clues)
    return not is_innocent and (is_named or (len(doubtful) >= 2 and is_telling))


def flags_of(clues: Iterable[tuple[Clue, float]]) -> tuple[str, ...]:
    likely = [(clue, share) for clue, share in clues if share >= LEAST_SHARE]
    return tuple(name for name, rule in verdict_rules().flags.items() if _raises(rule, likely))
