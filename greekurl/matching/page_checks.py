"""What the audit makes of a page in itself, before the rest of its site is heard."""

from collections.abc import Sequence
from typing import Any

import cython
import msgspec
from cython.cimports.greekurl.matching.terms import SIZE, VARIANT, WORD, Term
from cython.cimports.greekurl.text.characters import FIRST_MARK, mixed
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.vector import vector

from greekurl.matching.comparing import Comparer, Comparison
from greekurl.matching.site_pages import Page, Site
from greekurl.matching.site_rules import site_rules
from greekurl.matching.terms import Termer, content_key

LONGEST_SLUG = cython.declare(cython.int, 100)  # words
LONGEST_USUAL = cython.declare(cython.int, 5)  # of the slug of a page that every site has
FEWEST_UNUSUAL = cython.declare(cython.int, 4)  # of a title that is more than such a page's name
SMALL_PRINT = ("privacy", "terms", "cookies", "shipping", "payment", "returns", "jobs")


class Check(msgspec.Struct, gc=False):
    found: Comparison | None = None  # if it has words and a title to compare
    is_wordless: bool = False
    subject: int | None = None  # a hash of what it shares with the pages that compete with it


@cython.cfunc
@cython.inline
def _is_word(term: Term) -> cython.bint:
    return term.kind & WORD and term.is_long and not term.is_boilerplate


@cython.cfunc
def _words_in(terms: Sequence[Any]) -> list[Any]:
    return [term for term in terms if _is_word(term)]


@cython.final
@cython.cclass
class Checker:
    _compare = cython.declare(object)
    _rules = cython.declare(object)
    _names = cython.declare(dict)
    _lemmas = cython.declare(vector[cython.Py_hash_t])

    def __init__(self, termer: Termer, site: Site) -> None:
        self._compare, self._rules = Comparer(termer.engine.model.spelling).compare, site_rules()
        texts = [" ".join([host.rpartition(".")[0], *sorted(names)]) for host, names in site.names.items()]
        named = [[each for term in terms for each in (term, *term.parts)] for terms in termer.of_texts(texts)]
        self._names = dict(zip(site.names, named, strict=True))

    @cython.cfunc
    def _is_usual(self, slug: list[Any], title: list[Any]) -> cython.bint:
        """A page that every site has may have any slogan for a title, unless it is the small print, which says what it is."""
        name = self._rules.pages.get(content_key(slug)) if len(slug) <= LONGEST_USUAL else None
        return name is not None and (name not in SMALL_PRINT or len(_words_in(title)) < FEWEST_UNUSUAL)

    @cython.cfunc
    def _subject(self, layout: Any, slug: list[Any], title: list[Any]) -> uint64_t:
        """Its place, the lemmas of its slug, and what in its title tells one product from another."""
        mark: uint64_t = mixed(mixed(FIRST_MARK, hash(layout.locale)), hash(layout.folders))
        term: Term
        self._lemmas.clear()
        for term in slug:
            if term.kind & (WORD | SIZE):
                self._lemmas.push_back(term.lemma_mark)
        for term in title:
            if term.kind & (SIZE | VARIANT):
                self._lemmas.push_back(term.lemma_mark)
        sort(self._lemmas.begin(), self._lemmas.end())
        for at in range(self._lemmas.size()):
            mark = mark if at and self._lemmas[at] == self._lemmas[at - 1] else mixed(mark, self._lemmas[at])
        return mark

    def check(self, page: Page, wording: Any, meta: Sequence[Any]) -> Check:
        layout = page.layout
        if layout is None:
            return Check()
        slug: list[Any] = wording.name[:LONGEST_SLUG]
        title: list[Any] = wording.title
        if (not layout.name and layout.is_home) or (not layout.codes and self._is_usual(slug, title)):
            return Check()
        words = _words_in(slug)
        if not words or (len(words) == 1 and layout.codes and words[0].lemma in self._rules.kinds):
            has_subject = bool({word.lemma for word in _words_in(wording.folders)}.difference(self._rules.kinds))
            return Check(None, bool(layout.codes) and not has_subject)
        subject = self._subject(layout, slug, title)
        if not title:
            return Check(None, False, subject)
        own = [term for term in slug if not cython.cast(Term, term).is_boilerplate]
        return Check(
            self._compare(own, title, page.title, (meta, wording.folders, self._names[layout.address.host])), False, subject
        )
