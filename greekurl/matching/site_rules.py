"""The rules of `rules/matching.toml`, which explains them, as the build leaves them."""

from functools import cache

import msgspec

from greekurl.model.model import BUILT_IN

RULES_FILE = "matching.json"


class SiteRules(msgspec.Struct):
    """Each table goes from the keys of an entry's lemmas, with spaces between them, to the name of its list."""

    machinery: frozenset[str]
    machinery_parameters: frozenset[str]
    locale_parameters: frozenset[str]
    contrasts: dict[str, str]
    kinds: dict[str, str]
    intents: dict[str, str]
    pages: dict[str, str]
    naming_parameters: frozenset[str]
    pair_weights: dict[str, list[float]]  # these two are of rules/pairs.toml
    thresholds: dict[str, float]


@cache
def site_rules() -> SiteRules:
    return msgspec.json.decode((BUILT_IN / RULES_FILE).read_bytes(), type=SiteRules)
