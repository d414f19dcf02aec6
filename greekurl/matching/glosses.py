"""Whether two words mean the same, in Greek or in English. They do if they share a gloss."""

from functools import cache, lru_cache

import marisa_trie

from greekurl.engine.terms import Term
from greekurl.model.model import BUILT_IN
from greekurl.text.stems import stem_of

GLOSSES_FILE = "glosses.trie"


@cache
def _table() -> marisa_trie.Trie:
    return marisa_trie.Trie().mmap(str(BUILT_IN / GLOSSES_FILE))


@lru_cache(100_000)
def glosses_of(term: Term) -> frozenset[str]:
    """A word in Latin letters is its own gloss, in case it is English."""
    found = () if term.word.isascii() else _table().keys(term.lemma + "\t")
    return frozenset(
        [*(entry.partition("\t")[2] for entry in found), *([stem_of(term.written)] if term.written.isascii() else ())]
    )
