"""Which words of a reading are keywords, and how they are spelled."""

from collections.abc import Set
from typing import Any

import cython
from cython.cimports.greekurl.reading.naming import Naming

from greekurl.model.model import Model
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of


@cython.final
@cython.cclass
class KeywordFilter:
    """`stop_words` are the user's, folded. `form` is one of `engine.Form`."""

    def __init__(self, model: Model, stop_words: Set[str], form: Any) -> None:
        little = model.function_words - model.lists["telling"]
        self.silent, self.silent_in_host = little | model.lists["boilerplate"], little | {"www"}
        self._stop_words, self._form = frozenset(stop_words), "".join([form])  # an enum is a kind of str
        self._needs_lemmas = bool(stop_words) or "lemma" in self._form

    def is_content(self, text: str, lemma: str, kind: str, part: str) -> cython.bint:
        """Function words, boilerplate, numbers, quantities, identifiers, single letters and the user's stop words are not."""
        if len(text) < 2 or (text in self.silent and (part != "host" or text in self.silent_in_host)):
            return False
        if kind == "number" or kind == "identifier" or kind == "quantity":
            return False
        return not self._stop_words or (fold(text) not in self._stop_words and fold(lemma) not in self._stop_words)

    def keyword_of(self, naming: Naming, takes_other_lemma: cython.bint, in_host: cython.bint) -> Any:
        """None if it is no keyword. The naming keeps the answer, so a vocabulary serves one filter."""
        use: cython.int = 1 << (2 * takes_other_lemma + in_host)
        if not naming.uses_judged & use:
            lemma: str = naming.lemma_in_use(takes_other_lemma) if self._needs_lemmas else naming.text
            if self.is_content(naming.text, lemma, naming.kind, "host" if in_host else "path"):
                naming.uses_as_keyword |= use
                if takes_other_lemma:
                    naming.other_keyword = self.spelled(naming.text, lemma)
                else:
                    naming.keyword = self.spelled(naming.text, lemma)
            naming.uses_judged |= use
        return (naming.other_keyword if takes_other_lemma else naming.keyword) if naming.uses_as_keyword & use else None

    def keywords(self, words: tuple[Any, ...]) -> tuple[str, ...]:
        content = [word for word in words if self.is_content(word.text, word.lemma, word.kind, word.part)]
        return tuple({self.spelled(word.text, word.lemma): None for word in content})

    def spelled(self, text: str, lemma: str) -> str:
        if self._form == "written":
            return text
        if self._form == "lemma":
            return lemma
        return fold(text) if self._form == "folded" else key_of(text if self._form == "key" else lemma)
