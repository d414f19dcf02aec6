"""What an edge is called: its spelling, language, kind and lemmas. Keywords seldom need a lemma, so those are made on demand."""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint32_t


@cython.cfunc
def _parsed(change: str) -> Any:
    drop, _, add = change.partition("+")
    return (int(drop), add) if drop.isdecimal() else None


@cython.final
@cython.cclass
class LemmaChanges:
    def __init__(self, lexicon: Any) -> None:
        self.lexicon, self.rows = lexicon, {}

    def at(self, row: uint32_t) -> tuple[Any, ...]:
        """A lexicon's `LemmaRules`, with each change as the letters to drop and those to add, or None."""
        changes = self.rows.get(row)
        if changes is None:
            lemma, other, _, irregular = self.lexicon.lemma_rules(row)
            changes = self.rows[row] = (_parsed(lemma), _parsed(other), irregular)
        return changes


@cython.final
@cython.no_gc
@cython.cclass
class Naming:
    """Not a tuple, because a run makes so many that they would keep the garbage collector busy."""

    def _changed(self, which: cython.int) -> str:
        change = None if self.changes is None else self.changes.at(self.row)[which]
        if change is None:
            return ""
        drop: cython.Py_ssize_t = change[0]
        return self.form[: max(0, len(self.form) - drop)] + change[1] if drop or change[1] else self.form

    def lemma_in_use(self, takes_other: cython.bint) -> str:
        if self.usual_lemma is None:
            self.usual_lemma = self.form if self.changes is None else self._changed(0)
        return (self._changed(1) or self.usual_lemma) if takes_other else self.usual_lemma

    @property
    def lemma(self) -> str:
        return self.lemma_in_use(False)


def named(text: str, lang: str, form: str, kind: str) -> Naming:
    naming: Naming = Naming.__new__(Naming)
    naming.text, naming.lang, naming.form, naming.kind = text, lang, form, kind
    return naming
