"""Whether two words mean the same, in Greek or in English. They do if they share a gloss."""

from functools import cache, lru_cache

import msgspec

from greekurl.engine.terms import Term
from greekurl.model.model import BUILT_IN
from greekurl.text.stems import stem_of

GLOSSES_FILE = "glosses.json"


@cache
def _table() -> dict[str, str]:
    """By a lemma's key, with spaces between."""
    return msgspec.json.decode((BUILT_IN / GLOSSES_FILE).read_bytes(), type=dict[str, str])


@lru_cache(100_000)
def glosses_of(term: Term) -> frozenset[str]:
    """A word in Latin letters is its own gloss, in case it is English."""
    found = [] if term.word.isascii() else _table().get(term.lemma, "").split()
    return frozenset([*found, stem_of(term.written)] if term.written.isascii() else found)
