"""The rules of `rules/verdicts.toml`, which explains them, as the build leaves them. Their words are folded."""

from functools import cache

import msgspec

from greekurl.model.model import BUILT_IN

RULES_FILE = "verdicts.json"


class FlagRule(msgspec.Struct):
    category: str
    suffixes: frozenset[str]
    sure: frozenset[str]
    doubtful: frozenset[str]
    in_name: frozenset[str]
    innocent: frozenset[str]
    help: frozenset[str]
    titles: frozenset[str]
    parts: tuple[str, ...]


class TopicRule(msgspec.Struct):
    sure: frozenset[str]
    figurative: frozenset[str]
    doubtful: frozenset[str]


class VerdictRules(msgspec.Struct):
    iab: dict[str, tuple[str, ...]]
    directory: dict[str, float]
    flags: dict[str, FlagRule]
    sensitive: dict[str, TopicRule]
    play: frozenset[str]
    pages_of: dict[str, tuple[str, ...]]  # the subjects of each kind of site's pages, the commonest first


@cache
def verdict_rules() -> VerdictRules:
    return msgspec.json.decode((BUILT_IN / RULES_FILE).read_bytes(), type=VerdictRules)
