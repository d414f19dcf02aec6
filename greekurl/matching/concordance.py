"""The terms of a site's pages, and which of them can stand for a term that is sought."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from greekurl.matching.glosses import glosses_of
from greekurl.matching.likeness import SAME, Likeness
from greekurl.matching.postings import Postings
from greekurl.matching.terms import CODE, LITTLE, NEGATION, QUANTITY, WORD, Term
from greekurl.text.spelling import SpellingTable

INSIDE, INFLECTED, SAME_NUMBER, SAME_MEANING = 0.8, 0.65, 0.45, 0.6
LITTLE_WEIGHT, CODE_WEIGHT = 0.15, 0.2
MOST_WAYS = 40

Ways = dict[Term, float]  # with how well each stands for what is sought


def weight_of(term: Term) -> float:
    return CODE_WEIGHT if term.kind & CODE else LITTLE_WEIGHT if term.kind & LITTLE else 1.0


def negated_in(terms: Sequence[Term]) -> Iterable[Term]:
    """What follows χωρίς, or comes before free."""
    words = [term for term in terms if not term.kind & LITTLE]
    for at, term in enumerate(words):
        if term.kind & NEGATION and at + 1 < len(words):
            yield words[at + 1]
        elif term.text == "free" and at:
            yield words[at - 1]


class _Numbers(dict[Term, int]):
    def __missing__(self, term: Term) -> int:
        number = self[term] = len(self)
        return number


class Concordance:
    """`add` each page, then `finish`. If `by_spelling`, the closer of two spellings of one sound is the better way."""

    def __init__(self, table: SpellingTable, postings: Postings, by_spelling: bool) -> None:
        self.postings, self.terms = postings, _Numbers()
        self._likeness = Likeness(table) if by_spelling else None
        self.by_key: defaultdict[str, list[Term]] = defaultdict(list)
        self._related: defaultdict[str, Ways] = defaultdict(dict)
        self._absences: dict[str, Term] = {}

    def add(self, name: Sequence[Term], title: Sequence[Term], around: Sequence[Term]) -> None:
        """What is `around` a page's name can be found, but does not make the page longer."""
        if any(term.kind & NEGATION or term.text == "free" for term in (*name, *title)):
            lacked = (term.lemma for terms in (name, title) for term in negated_in(terms))
            around = [*around, *(self._absences.setdefault(lemma, Term("-" + lemma, CODE)) for lemma in lacked)]
        number = self.terms.__getitem__
        self.postings.add(set(map(number, name)), set(map(number, title)), list(map(number, around)))

    def finish(self) -> None:
        self._listed = list(self.terms)
        for term in self.terms:
            for key in term.keys:
                self.by_key[key].append(term)
            self._related[term.lemma].setdefault(term, INFLECTED)
            for part in term.parts:
                self._related[part.lemma][term] = self._related[part.key][term] = SAME if term.kind & QUANTITY else INSIDE
        self.postings.finish(list(map(weight_of, self.terms)), [term.kind for term in self.terms])

    def absence_of(self, term: Term) -> Term | None:
        """The term of the pages that say they are without it."""
        return self._absences.get(term.lemma)

    def by_form(self, term: Term) -> Ways:
        """The same word, in any spelling or inflection. A quantity is also its number alone, less well."""
        ways = {other: share for key in sorted({*term.keys, term.lemma}) for other, share in self._related.get(key, {}).items()}
        for other in (other for key in sorted(term.keys) for other in self.by_key.get(key, ())):
            ways[other] = self._likeness.of(term, other) if self._likeness else SAME
        if term.kind & QUANTITY:
            ways = dict.fromkeys(self.by_key.get(term.parts[0].key, ()), SAME_NUMBER) | ways
        return ways

    @cached_property
    def _by_gloss(self) -> dict[str, list[Term]]:
        found = defaultdict(list)
        for term in self.terms:
            for gloss in glosses_of(term):
                found[gloss].append(term)
        return found

    def by_meaning(self, term: Term) -> Ways:
        return {other: SAME_MEANING for gloss in sorted(glosses_of(term)) for other in self._by_gloss.get(gloss, ())}

    def as_two(self, term: Term) -> tuple[str, str] | None:
        """The keys of two words of the site that the term runs together."""
        for key in sorted(term.keys) if term.kind & WORD else ():
            for at in sorted(range(3, len(key) - 2), key=lambda at: abs(2 * at - len(key))):
                for second in (key[at:], key[at - 1 :]):  # a letter that ends one and begins the other is written once
                    if key[:at] in self.by_key and second in self.by_key:
                        return key[:at], second
        return None

    def pages_with(self, term: Term) -> int:
        count: int = self.postings.count(self.terms[term])
        return count

    def filling(self, page: int, slot: int) -> Term | None:
        number = self.postings.filling(page, slot)
        return self._listed[number] if number >= 0 else None

    def slot(self, ways: Ways, weight: float, kind: int) -> int:
        ranked = sorted(((self.terms[term], share) for term, share in ways.items()), key=lambda way: (-way[1], way[0]))
        slot: int = self.postings.define(ranked[:MOST_WAYS], weight, kind)
        return slot
