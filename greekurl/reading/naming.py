"""What an edge is called: its spelling, language, kind and lemmas. Keywords seldom need a lemma, so those are made on demand."""

import cython


@cython.final
@cython.no_gc
@cython.cclass
class Naming:
    """Not a tuple, because a run makes so many that they would keep the garbage collector busy."""

    def lemma_in_use(self, takes_other: cython.bint) -> str:
        if self.lexicon is None:
            return self.form
        if self.usual_lemma is None:
            self.usual_lemma = self.lexicon.lemma(self.form, self.row, 0)
        return (self.lexicon.lemma(self.form, self.row, 1) or self.usual_lemma) if takes_other else self.usual_lemma

    @property
    def lemma(self) -> str:
        return self.lemma_in_use(False)


def named(text: str, lang: str, form: str, kind: str) -> Naming:
    naming: Naming = Naming.__new__(Naming)
    naming.text, naming.lang, naming.form, naming.kind = text, lang, form, kind
    return naming
