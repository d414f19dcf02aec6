"""How likely a new page is to be an old one's successor, by their words alone. Odds are in nats, against its having none."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from greekurl.matching.concordance import Concordance, weight_of
from greekurl.matching.corrections import Corrector
from greekurl.matching.likeness import SOUNDS_ALIKE
from greekurl.matching.site_pages import Wording
from greekurl.matching.terms import IS_KNOWN, SIZE, VARIANT, WORD, Term

SAME_WORDS = 5.5
FOR_LACKING, FOR_ADDING = 9.0, 6.0  # all of the old page's words, and nothing but others
FOR_BOTH_FIELDS = 0.8  # where the slug and the title agree
FOR_A_LOST_WORD, FOR_A_LOST_SIZE, FOR_A_VARIANT, FOR_A_SWAP = 1.5, 1.5, 1.5, 1.0
OTHER_PRODUCT = -6.0  # at most
CANDIDATES, LEAST_SHARE, WITHIN_BEST = 6, 0.3, 8.0
BOILERPLATE_SHARE, FEWEST_BOILERPLATE, BOILERPLATE_WEIGHT = 0.03, 5, 0.02
SAME, MOST, SOME, DIFFERS = "the same words", "most of its words", "some of its words", "another size, colour or model"


class Candidate(NamedTuple):
    odds: float
    page: int
    reason: str


def _candidate(page: int, has: float, also: float, covers: float, missing: int, extra: int) -> Candidate:
    odds = SAME_WORDS - FOR_LACKING * (1 - has) - FOR_ADDING * (1 - covers) + FOR_BOTH_FIELDS * also
    if not (missing | extra) & (WORD | SIZE):
        return Candidate(odds, page, SAME)
    if (missing & SIZE and extra & SIZE) or missing & extra & VARIANT:
        return Candidate(min(odds - SAME_WORDS, 0) + OTHER_PRODUCT, page, DIFFERS)
    odds -= FOR_A_LOST_WORD * bool(missing & WORD) + FOR_A_LOST_SIZE * bool(missing & SIZE)
    odds -= FOR_A_VARIANT * bool((missing | extra) & VARIANT) + FOR_A_SWAP * bool(missing & extra & WORD)
    return Candidate(odds, page, MOST if has > 0.7 else SOME)


class WordEvidence:
    """A word that many old pages have and the new site has dropped is the old site's boilerplate."""

    def __init__(self, site: Concordance, new_pages: int, old: Sequence[Wording]) -> None:
        self._site, self._corrector = site, Corrector(site)
        counts = Counter(key for name, title, _ in old for key in {term.key for term in (*name, *title) if term.kind & WORD})
        often = max(FEWEST_BOILERPLATE, BOILERPLATE_SHARE * len(old))
        self._boilerplate = {
            key
            for key, count in counts.items()
            if count >= often and sum(map(site.pages_with, site.by_key.get(key, ()))) / new_pages < 0.1 * count / len(old)
        }
        self._slot = lru_cache(None)(self._slot_of)

    def _slot_of(self, term: Term) -> int:
        site, ways = self._site, self._site.by_form(term)
        if term.key in self._boilerplate:
            return site.slot(ways, BOILERPLATE_WEIGHT, 0)
        if term.kind & WORD and max(ways.values(), default=0) < SOUNDS_ALIKE:
            keys = site.as_two(term) if not ways else None
            parts = {other: SOUNDS_ALIKE for key in keys or () for other in site.by_key[key]}
            ways = site.by_meaning(term) | ({} if term.kind & IS_KNOWN else self._corrector.typos(term)) | parts | ways
        return site.slot(ways, weight_of(term), term.kind)

    def candidates(self, name: Sequence[Term], title: Sequence[Term] = ()) -> list[Candidate]:
        """Best first."""
        of_name, of_title = (list(set(map(self._slot, terms))) for terms in (name, title))
        hits = self._site.postings.search(of_name, of_title, (), CANDIDATES, LEAST_SHARE)
        found = sorted([_candidate(*hit) for hit in hits], reverse=True)
        return [each for each in found if each.odds >= found[0].odds - WITHIN_BEST]
