"""A site's terms and its index of pages. For a term that is sought, it finds those of the site that may stand for it."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, count

import numpy as np

from greekurl.engine.terms import Term
from greekurl.matching.glosses import glosses_of
from greekurl.matching.index import Index, Slots, by_text, texts_of
from greekurl.matching.relations import NEAR_SIZE, SHORTEST_CUT, Relation, relation, skeleton
from greekurl.matching.site_pages import PageTerms
from greekurl.matching.traits import WEIGHTS, Class, Traits
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from greekurl.text.stems import key_stem

MOST_ALIKE, MOST_COMPLETIONS, MOST_OF_KEY = 14, 30, 24
SHORT_WORD, SWAP_WEIGHT = 5, 4.0
Ways = dict[int, int]  # terms by number, each with its relation


def _grams(term: Term, longest_in_pairs: int) -> set[str]:
    """Of its key, and of its letters one by one, since a slip may make or break a digraph. Those in order survive a swap."""
    letters = fold(term.word).translate(_letter_keys())
    edged, sizes = {f"^{term.key}$", f"^{letters}$"}, (2, 3) if len(term.key) <= longest_in_pairs else (3,)
    return {
        "#" + "".join(sorted(letters)),
        *(text[at : at + size] for text in edged for size in sizes for at in range(len(text) - size + 1)),
    }


@cache
def _letter_keys() -> dict[int, str]:
    return {ord(letter): key_of(letter) for letter in "αβγδεζηθικλμνξοπρστυφχψω"}


def _grouped(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for key, number in pairs:
        found[key].append(number)
    return dict(found)


class Alike:
    """Keys by their letter n-grams, in an index of the same kind as the pages'."""

    def __init__(self, terms: Collection[Term]) -> None:
        self._keys, numbers = [term.key for term in terms], defaultdict[str, int](count().__next__)
        fields = [
            field for term in terms for field in (sorted(map(numbers.__getitem__, sorted(_grams(term, SHORT_WORD + 1)))), (), ())
        ]
        self._index, self._slots, self._slot_of = Index(fields, len(numbers)), Slots(), dict(numbers)
        for (gram, number), size in zip(numbers.items(), np.diff(self._index.starts).tolist(), strict=True):
            self._slots.add({number: Relation.SAME}, Class.WORD, SWAP_WEIGHT if gram[0] == "#" else 1 + 1 / size)

    def nearest(self, terms: Sequence[Term]) -> list[list[str]]:
        rows = [[[self._slot_of[gram] for gram in _grams(term, SHORT_WORD) if gram in self._slot_of]] for term in terms]
        owners, found = self._index.candidates(self._slots, texts_of(self._slots, rows), MOST_ALIKE, 0.25, 1500)
        near = list(map(self._keys.__getitem__, found.tolist()))
        return [near[start:end] for start, end in by_text(owners, len(terms))]


class SiteVocabulary:
    def __init__(self, wordings: Iterable[PageTerms]) -> None:
        numbers = defaultdict[Traits, int](count().__next__)
        fields = [list(map(numbers.__getitem__, dict.fromkeys(field))) for wording in wordings for field in wording]
        self.numbers, self.terms, self.index = dict(numbers), list(numbers), Index(fields, len(numbers))
        own = defaultdict[str, int](count().__next__)
        keys = np.array([own[each.keys[0]] for each in self.terms], np.int64)
        held = np.unique(keys[self.index.entries] * max(self.index.size, 1) + self.index.entry_pages) // max(self.index.size, 1)
        self.pages_with: list[int] = np.bincount(held, minlength=len(own))[keys].tolist()  # each term, or one with its key
        weights = [self.weight(each.kind, pages) for each, pages in zip(self.terms, self.pages_with, strict=True)]
        self.index.weigh(np.array(weights), np.array([each.kind for each in self.terms]))

    def weight(self, kind: Class, pages: float) -> float:
        return WEIGHTS.get(kind, 1) * math.log(2 + (self.index.size + 10) / (pages + 1))

    def pages_for(self, ways: Ways) -> int:
        return max([self.pages_with[number] for number, how in ways.items() if how >= Relation.BEGINS], default=0)

    @cached_property
    def by_key(self) -> dict[str, list[int]]:
        return _grouped((key, number) for number, each in enumerate(self.terms) for key in each.keys)

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        stems = ((key_stem(each.term.key) + "-", number) for number, each in self._words)
        return _grouped(chain(((key, number) for number, each in enumerate(self.terms) for key in each.lemmas), stems))

    @cached_property
    def _words(self) -> list[tuple[int, Traits]]:
        return [(number, each) for number, each in enumerate(self.terms) if each.is_word]

    @cached_property
    def _by_gloss(self) -> dict[str, list[int]]:
        return _grouped((gloss, number) for number, each in self._words for gloss in glosses_of(each.term))

    @cached_property
    def _by_skeleton(self) -> dict[str, list[int]]:
        return _grouped((skeleton(each), number) for number, each in self._words if not each.is_greek or not each.is_known)

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted({each.term.key for _, each in self._words})

    @cached_property
    def _alike(self) -> Alike:
        return Alike({fold(each.term.word): each.term for _, each in self._words}.values())

    @cached_property
    def _amounts(self) -> list[tuple[float, int]]:
        return sorted((float(each.term.key), number) for number, each in enumerate(self.terms) if each.kind == Class.AMOUNT)

    def _related(self, traits: Traits, groups: Iterable[Sequence[int]]) -> Ways:
        numbers = dict.fromkeys(number for group in groups for number in group[:MOST_OF_KEY])
        return {number: how for number in numbers if (how := relation(traits, self.terms[number]))}

    def by_form(self, traits: Traits) -> Ways:
        """The same word in any spelling or inflection, and the sizes near to an amount."""
        keys = (*traits.keys, *traits.lemmas)
        groups = [table.get(key, ()) for table in (self.by_key, self._by_lemma) for key in keys]
        if traits.is_word:
            groups.append(self._by_lemma.get(key_stem(traits.term.key) + "-", ()))
        elif traits.kind == Class.AMOUNT:
            size = float(traits.term.key)
            low, own, high = (bisect_left(self._amounts, (size * by,)) for by in (1 / NEAR_SIZE, 1, NEAR_SIZE))
            groups += [[number] for _, number in self._amounts[max(low, own - 20) : min(high, own + 20)]]
        return self._related(traits, groups)

    def _cuts(self, key: str) -> Iterator[str]:
        """The site's keys that begin with it, the shortest first, and those that it begins with."""
        # A word may be cut in the middle of ου.
        for start in (key, *[key[:-1] + "u"] * key.endswith("o")) if len(key) >= SHORTEST_CUT else ():
            first, last = bisect_left(self._in_order, start), bisect_left(self._in_order, start + "\uffff")
            yield from sorted(self._in_order[first : min(last, first + 200)], key=len)[:MOST_COMPLETIONS]
        yield from (key[:size] for size in range(SHORTEST_CUT, len(key)))

    def by_likeness(self, words: Sequence[Traits], are_there: Sequence[bool]) -> list[Ways]:
        """Cut words and translations, and for a word that is not there as it stands, those with like letters too."""
        lacking = [each.term for each, is_there in zip(words, are_there, strict=True) if not is_there]
        near, found = iter(self._alike.nearest(lacking) if lacking else ()), []
        for traits, is_there in zip(words, are_there, strict=True):
            keys = chain(self._cuts(traits.term.key), () if is_there else next(near))
            groups = [self.by_key.get(key, ()) for key in keys]
            groups += [self._by_gloss.get(gloss, ()) for gloss in sorted(glosses_of(traits.term))]
            groups += [] if is_there or traits.is_known else [self._by_skeleton.get(skeleton(traits), ())]
            found.append(self._related(traits, groups))
        return found

    def halves(self, traits: Traits) -> tuple[str, str] | None:
        """The keys of two words of the site that the term runs together."""
        for key in traits.keys:
            for at in sorted(range(3, len(key) - 2), key=lambda at: abs(2 * at - len(key))):
                for second in (key[at:], key[at - 1 :]):  # a letter that ends one and begins the other is written once
                    if key[:at] in self.by_key and second in self.by_key:
                        return key[:at], second
        return None
