"""A host's public suffix, and what it says of the language."""

from typing import Any

import cython
from cython.cimports.greekurl.text.characters import FIRST_HASH, TextPointer, mixed
from cython.cimports.greekurl.text.sheet import PassagePointer
from cython.cimports.greekurl.urls.names import Names, before
from cython.cimports.libc.stdint import uint64_t

LONGEST_SUFFIX = cython.declare(cython.int, 5)  # in labels


@cython.final
@cython.cclass
class Suffixes:
    def __init__(self, model: Any) -> None:
        self.rules = Names(model.public_suffixes.split())
        self.greek, self.borrowed = Names(model.lists["greek_suffixes"]), Names(model.lists["borrowed_suffixes"])
        priors = model.settings["priors"]
        self.greek_odds, self.foreign_odds = priors["greek_suffix"], priors["foreign_suffix"]
        self.other_odds, self.bare_odds = priors["other_suffix"], priors["no_suffix"]

    def length(self, letters: TextPointer, labels: PassagePointer, count: cython.int) -> cython.int:
        """In labels, by the Public Suffix List's algorithm. But a bare word or an unlisted last label is no suffix."""
        length: cython.int = 0
        tail: uint64_t = FIRST_HASH
        for taken in range(1, min(count, LONGEST_SUFFIX) + 1 if count > 1 else 0):
            tail = mixed(tail, ord(".")) if taken > 1 else tail
            is_wild: cython.bint = taken > 1 and self.rules.holds(mixed(tail, ord("*")))
            tail = before(tail, letters + labels[count - taken].first, labels[count - taken].size)
            if is_wild and self.rules.holds(mixed(tail, ord("!"))):
                return taken - 1
            if is_wild or self.rules.holds(tail):
                length = taken
        return length

    def odds(self, label: TextPointer, size: cython.int) -> cython.float:
        """The log odds that a URL is Greek, by its suffix's last label alone."""
        if self.greek.has(label, size):
            return self.greek_odds
        if size == 2 and not self.borrowed.has(label, size):
            return self.foreign_odds
        return self.other_odds if size else self.bare_odds
