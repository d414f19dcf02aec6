"""Texts as slots of a site's index, and the pairs of a text and a page that are worth scoring."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from greekurl.matching.index import Slots, Texts, texts_of
from greekurl.matching.relations import Relation
from greekurl.matching.traits import Class, Traits
from greekurl.matching.vocabulary import SiteVocabulary, Ways
from greekurl.text.search_key import key_of

MOST_KEPT = 100_000  # slots, past which they are made afresh


class Sought(NamedTuple):
    """A row of terms. Those at the places `asides` need be on no page."""

    terms: Sequence[Traits]
    asides: Collection[int] = ()


class Seeker:
    """`is_thorough` also seeks the cut forms and translations of a word that the site has as it stands.

    `shares` has the share of the texts that have each key, where a word that is common among them should count as common.
    """

    def __init__(self, vocabulary: SiteVocabulary, is_thorough: bool = False, shares: Mapping[str, float] | None = None) -> None:
        self.vocabulary, self._is_thorough, self._shares = vocabulary, is_thorough, shares or {}
        self._forget()

    def _forget(self) -> None:
        self.slots, self.terms = Slots(), list[Traits]()  # each slot's
        self._ways: dict[Traits, Ways] = {}
        self._plain: dict[Traits, tuple[int, ...]] = {}
        self._special: dict[tuple[Traits, Class, str], int] = {}

    def tidy(self) -> None:
        """Call it when no slot is in use."""
        if len(self.terms) > MOST_KEPT:
            self._forget()

    def ways(self, traits: Traits) -> Ways:
        return self._ways[traits]

    def learn(self, rows: Sequence[Sequence[Traits]]) -> None:
        """Find the ways of every term that is new."""
        new = {each: self.vocabulary.by_form(each) for each in dict.fromkeys(chain(*rows)) if each not in self._ways}
        if not new:
            return
        same = Relation.SAME
        is_there = {each: max(ways.values() or (0,)) >= same - each.is_known for each, ways in new.items() if each.is_word}
        words = {each: new[each] for each in is_there if self._is_thorough or not is_there[each] or not each.is_known}
        self.vocabulary.add_likenesses(words, [each for each in words if not is_there[each]])
        self._ways |= new
        self._plain |= {each: self._slots_of(each, ways) for each, ways in new.items()}

    def _add(self, traits: Traits, ways: Ways, kind: Class, share: float = 1) -> int:
        site = self.vocabulary
        pages = max(site.pages_for(ways), self._shares.get(traits.term.key, 0) * site.index.size)
        self.terms.append(traits)
        return self.slots.add(ways, kind, share * site.weight(kind, pages))

    def _joined(self, key: str) -> Ways:
        return dict.fromkeys(self.vocabulary.by_key.get(key, ()), Relation.JOINED)

    def _slots_of(self, traits: Traits, ways: Ways) -> tuple[int, ...]:
        if traits.is_word and max(ways.values(), default=0) < Relation.TYPO and (halves := self.vocabulary.halves(traits)):
            return tuple(self._add(traits, ways | self._joined(key), traits.kind, 0.5) for key in halves)
        return (self._add(traits, ways, traits.kind),)

    def _joins(self, terms: Sequence[Traits]) -> dict[int, str]:
        """The places of neighbours that the site has as one word, with its key."""
        found, by_key = {}, self.vocabulary.by_key
        for at, (first, second) in enumerate(pairwise([each.keys[0] for each in terms])):
            key = first + second
            if first[-1:] == second[:1] and key not in by_key:
                key = key_of(terms[at].term.word + terms[at + 1].term.word)
            if key in by_key and len(key) > 3 and key.isalpha():
                found[at] = found[at + 1] = key
        return found

    def slots_of(self, terms: Sequence[Traits], asides: Collection[int] = ()) -> list[int]:
        joins = self._joins(terms)
        if not joins and not asides:
            return [slot for each in terms for slot in self._plain[each]]
        slots = []
        for at, each in enumerate(terms):
            if at in joins or at in asides:
                special = (each, Class.ASIDE if at in asides else each.kind, joins.get(at, ""))
                if special not in self._special:
                    self._special[special] = self._add(each, self._joined(special[2]) | self._ways[each], special[1])
                slots.append(self._special[special])
            else:
                slots += self._plain[each]
        return slots

    def texts(self, rows: Sequence[Sequence[Sought]]) -> Texts:
        """Of terms that have been learnt. A row is a name, and perhaps a title."""
        return texts_of(self.slots, ([self.slots_of(*field) for field in row] for row in rows))
