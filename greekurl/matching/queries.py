"""A query as people type it: what it asks for besides its subject, and what each of its words may be on this site."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from greekurl.matching.concordance import INFLECTED, Concordance, Ways, negated_in, weight_of
from greekurl.matching.corrections import Corrector
from greekurl.matching.likeness import SOUNDS_ALIKE
from greekurl.matching.site_rules import site_rules
from greekurl.matching.terms import IS_KNOWN, IS_LATIN, IS_PLACE, IS_VERB, LITTLE, NEGATION, NUMBER, WORD, Term
from greekurl.text.search_key import key_of

Intent = Literal["buy", "learn", "place", "brand"]
ASIDE_WEIGHT = 0.04  # of a word of intent that the site has too
ABSENT_WEIGHTS = {IS_VERB: 0.3, IS_PLACE: 0.6}  # of a word that the site lacks, if it is seldom a query's subject
JOINED = 0.95
LONGEST_ASIDE = 4  # words
MOST_REMEMBERED = 200_000
_WITH = key_of("με")


class Sought(NamedTuple):
    """One word of a query. `meant` are the site's terms that it was corrected to, or taken to mean."""

    slot: int
    term: Term
    meant: Collection[Term] = ()
    is_absent: bool = False


class Query(NamedTuple):
    sought: list[Sought]
    barred: list[int]
    intent: Intent | None
    names_the_site: bool


def _asides(terms: Sequence[Term]) -> dict[int, str]:
    """The places of the words of intent, each with its intent."""
    intents, lemmas, found = site_rules().intents, [term.lemma for term in terms], dict[int, str]()
    for start in range(len(terms)):
        for end in range(min(start + LONGEST_ASIDE, len(terms)), start, -1):
            if intent := intents.get(" ".join(lemmas[start:end])) or (
                intents.get(terms[start].key) if end == start + 1 else None
            ):
                found = dict.fromkeys(range(start, end), intent) | found
                break
    return found


class Interpreter:
    """`own_names` are the keys of the site's names, with their words run together."""

    def __init__(self, concordance: Concordance, own_names: Collection[str]) -> None:
        self._site, self._corrector, self._own_names = concordance, Corrector(concordance), own_names
        self._sought = lru_cache(MOST_REMEMBERED)(self._seek)

    def _slot(self, term: Term, ways: Ways, weight: float, meant: Collection[Term] = ()) -> Sought:
        return Sought(self._site.slot(ways, weight * weight_of(term), term.kind), term, meant, not ways)

    def _guesses(self, term: Term, is_last: bool, has_form: bool) -> Ways:
        """For a word that the site does not have as it was typed."""
        if has_form and term.kind & IS_KNOWN:
            return self._corrector.completions(term) if is_last else {}
        ways = self._corrector.typos(term) | self._corrector.borrowed(term)
        for other, share in self._corrector.completions(term).items() if is_last else ():
            ways[other] = max(share, ways.get(other, 0))
        return ways

    def _seek(self, term: Term, is_last: bool, weight: float, joined: str) -> tuple[Sought, ...]:
        """`joined` is the key of the term run together with a neighbour, if the site has that."""
        site, ways = self._site, self._site.by_form(term)
        ways |= dict.fromkeys(site.by_key.get(joined, ()), JOINED)
        if not term.kind & WORD or weight < 1:
            return (self._slot(term, ways, weight),) if ways or weight == 1 else ()
        is_there = max(ways.values(), default=0) >= SOUNDS_ALIKE
        guesses = {} if is_there else self._guesses(term, is_last, bool(ways))
        may_part = term.kind & IS_LATIN or not term.kind & IS_KNOWN or not (ways or guesses) or term.parts
        if may_part and (is_there or not guesses or term.parts) and (keys := site.as_two(term)):
            halves = (dict.fromkeys(site.by_key[key], JOINED) for key in keys)
            return tuple(self._slot(term, half | guesses | ways, 0.5, () if ways else half) for half in halves)
        meant = {other: share for other, share in (site.by_meaning(term) | guesses).items() if share > ways.get(other, 0)}
        if ways or meant:
            return (self._slot(term, ways | meant, 1, frozenset(meant)),)
        if term.parts and all(map(site.by_form, term.parts)):
            return tuple(self._slot(part, site.by_form(part), 1) for part in term.parts)
        return (self._slot(term, {}, next((share for kind, share in ABSENT_WEIGHTS.items() if term.kind & kind), 1)),)

    def _joins(self, terms: Sequence[Term]) -> list[str]:
        joined = [""] * len(terms)
        for at in range(len(terms) - 1):
            if terms[at].kind & terms[at + 1].kind & (WORD | LITTLE):
                key = key_of((terms[at].greek or terms[at].text) + (terms[at + 1].greek or terms[at + 1].text))
                for each in (key, key_of(terms[at].text + terms[at + 1].text)):
                    joined[at : at + 2] = [each] * 2 if each in self._site.by_key else joined[at : at + 2]
        return joined

    def _named(self, terms: Sequence[Term]) -> Iterator[int]:
        """The places of the site's own name."""
        for start in range(len(terms)):
            for end in range(start + 1, min(start + LONGEST_ASIDE, len(terms)) + 1):
                if key_of("".join(term.greek or term.text for term in terms[start:end])) in self._own_names:
                    yield from range(start, end + (end < len(terms) and terms[end].text in ("gr", "com")))

    def query(self, terms: Sequence[Term]) -> Query:
        asides, named = _asides(terms), set(self._named(terms))
        intents = [*asides.values(), *["brand"] * bool(named), *["place"] * any(term.kind & IS_PLACE for term in terms)]
        own = [at for at, term in enumerate(terms) if at not in asides and not term.kind & LITTLE]
        names_the_site = bool(named) and named.issuperset(own)
        # A site may be named after its trade, so its name is set aside only where it is on no page.
        aside = {*asides, *(at for at in named if not self._site.by_form(terms[at]))}
        aside = aside if set(own) - aside else set()
        if len(own) == 1:  # a word of intent that the site has is then as likely to be half the subject
            aside = {
                at
                for at in aside
                if max(self._site.by_form(terms[at]).values(), default=0) <= INFLECTED or terms[at].kind & LITTLE
            }
        lacked = set(negated_in(terms)) if any(term.kind & NEGATION for term in terms) else ()
        sought, barred = list[Sought](), list[int]()
        for at, (term, joined) in enumerate(zip(terms, self._joins(terms), strict=True)):
            absence = self._site.absence_of(term)
            if absence and term in lacked:
                sought.append(self._slot(term, {absence: 1}, 1))
                continue
            if absence and at and terms[at - 1].key == _WITH:
                barred.append(self._site.terms[absence])
            sought += self._sought(
                term, at == len(terms) - 1 and not term.kind & NUMBER, ASIDE_WEIGHT if at in aside else 1, joined
            )
        intent = min(intents, key=("buy", "place", "learn", "brand").index, default=None)
        return Query(list({each.slot: each for each in sought}.values()), barred, cast(Intent | None, intent), names_the_site)
