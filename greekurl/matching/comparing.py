"""What a slug says that its page does not."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from greekurl.matching.glosses import glosses_of
from greekurl.matching.likeness import DEAREST_LETTER, Likeness
from greekurl.matching.site_rules import site_rules
from greekurl.matching.terms import CODE, IS_KNOWN, LITTLE, QUANTITY, SIZE, WORD, Term
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from greekurl.text.spelling import SpellingTable
from greekurl.text.stems import key_stem

SHORTEST_WORD, SHORTEST_ROOT = 3, 4
LONGEST_NUMBER = 4  # digits; a longer one is an id
MOST_JOINED = 4  # title words that a slug may have run together
# The words for a title's symbols, which slugs write out.
SYMBOLS = {"&": "and amp", "€": "evro euro eyro eur", "%": "ekato percent", "+": "plus syn", "$": "dollar usd", "°": "vathmoi"}
_DATE = re.compile(r"(?:^|-)(?:(?:19|20)\d\d-[01]?\d-[0-3]?\d|[0-3]?\d-[01]?\d-(?:19|20)\d\d)(?=-|$)")
_JOINED_NUMBER = re.compile(r"\d+(?:[.,:/'+-]\d+)+")


class Comparison(NamedTuple):
    agreed: list[Term]  # the slug's words that the title has, or has the like of
    strange: list[Term]  # those that nothing accounts for
    unsaid: list[Term]  # the title's words that the slug lacks
    numbers: list[str]  # the slug's that the title lacks
    other_numbers: list[str]  # and the reverse
    cut: tuple[str, str] | None  # the slug's last letters, and the word that they begin
    pairs: list[tuple[str, str]]  # Greek words of the title, with their spellings in the slug
    excused: int = 0  # the slug's words that only the page's surroundings have

    @property
    def contradiction(self) -> tuple[Term, Term] | None:
        """A strange word and an unsaid one that are two colours, say."""
        contrasts = site_rules().contrasts
        pairs = ((ours, theirs) for ours in self.strange if ours.lemma in contrasts for theirs in self.unsaid)
        return next((pair for pair in pairs if contrasts[pair[0].lemma] == contrasts.get(pair[1].lemma)), None)


def _digits(term: Term) -> str:
    return term.parts[0].text if term.kind & QUANTITY else term.text


def _stray_numbers(slug: Sequence[Term], title: Sequence[Term], title_text: str) -> tuple[list[str], list[str]]:
    """Dates and ids are sound, and so is 51 for 5+1."""
    ours, theirs = ([term for term in terms if term.kind & SIZE] for terms in (slug, title))
    if not ours or ours == theirs:
        return [], []
    amounts = {term.text for term in theirs if term.kind & QUANTITY}  # 1lt is 1000ml
    offered, stray = Counter(_digits(term) for term in theirs), []
    joined = {re.sub(r"\D", "", each).lstrip("0"): re.findall(r"\d+", each) for each in _JOINED_NUMBER.findall(title_text)}
    dated = {part for date in _DATE.findall("-".join(term.text for term in slug)) for part in date.split("-")}
    for term in ours:
        number = _digits(term)
        if offered[number] > 0 or number in joined:
            offered.subtract([number] if offered[number] > 0 else (part.lstrip("0") or "0" for part in joined[number]))
        elif len(number) <= LONGEST_NUMBER and number not in dated and term.text not in amounts:
            stray.append(number)
    return stray, list(+offered)


@lru_cache(200_000)
def _roots(term: Term) -> frozenset[str]:
    return frozenset(key_stem(key) for key in (*term.keys, term.lemma))


def _is_akin(first: Term, second: Term) -> bool:
    """Of one root, as καθαρισμός and καθαρίζουμε are, or one a part of the other."""
    for ours in _roots(first):
        for theirs in _roots(second):
            short, long = sorted((ours, theirs), key=len)
            size = max(SHORTEST_ROOT + (len(short) > SHORTEST_ROOT), round(0.65 * len(short)))
            if len(short) >= SHORTEST_ROOT and (short in long or short[:size] == long[:size]):
                return True
    return False


def _is_whole(term: Term) -> bool:
    """The lexicon has read some words that were cut short, but those seldom end as Greek words do."""
    return bool(term.kind & IS_KNOWN) and len(term.text) > SHORTEST_ROOT + 1 and (not term.greek or term.key[-1] in "aeious")


class Comparer:
    def __init__(self, table: SpellingTable) -> None:
        self._table, self._cost = table, Likeness(table).spelling_cost
        self._is_like = lru_cache(500_000)(self._alike)

    def _alike(self, term: Term, other: Term) -> bool:
        """A translation, a synonym, a relative, or an odd spelling."""
        if not glosses_of(term).isdisjoint(glosses_of(other)) or _is_akin(term, other):
            return True
        is_near = (
            abs(len(term.text) - len(other.text)) <= len(other.text) // 2 and term.text.isascii() and not other.text.isascii()
        )
        return is_near and term.key[:1] in (other.key[:1], "i", "h", "k") and self._cost(other.text, term.text) is not None

    def _is_joined_or_parted(self, slug: Sequence[Term], at: int, title: Sequence[Term], keys: set[str]) -> bool:
        """An apostrophe or a dot may be dropped from a title, or may part one of its words."""
        term = slug[at]
        for start in (start for start, first in enumerate(title) if any(key.startswith(first.key[:1]) for key in term.keys)):
            ends = range(start + 2, min(start + MOST_JOINED, len(title)) + 1)
            if any(key_of("".join(each.text for each in title[start:end])) in term.keys for end in ends):
                return True
        pairs = (slug[first : first + 2] for first in (at - 1, at) if 0 <= first < len(slug) - 1)
        return any(key_of((first.greek or first.text) + (second.greek or second.text)) in keys for first, second in pairs)

    def _begins(self, term: Term, word: str) -> bool:
        found = self._table.align(word, term.text, start_only=True)
        return fold(word).startswith(fold(term.text)) or (found is not None and found.dearest <= DEAREST_LETTER / 2)

    def compare(self, slug: Sequence[Term], title: Sequence[Term], title_text: str, around: Sequence[Term]) -> Comparison:
        """`around` are the page's other words: its meta keywords and description, its folders and its site's name."""
        by_key = {term.lemma: term for term in title} | {key: term for term in title for key in term.keys}
        agreed, missing, pairs, said = list[Term](), list[int](), [], set[Term]()
        for at, term in enumerate(slug):
            if term.kind & (WORD | LITTLE):
                same = by_key.get(term.key) or next((by_key[key] for key in sorted(term.keys) if key in by_key), None)
                if same and term.text.isascii() and not same.text.isascii():
                    pairs.append((same.text, term.text))
                if same := same or by_key.get(term.lemma):
                    said.add(same)
                    agreed += [term] * (term.kind & WORD)
                elif term.kind & WORD and len(term.text) >= SHORTEST_WORD:
                    missing.append(at)
        strange, cut, excused = list[Term](), None, 0
        words = [term for term in title if term.kind & WORD] if missing else []
        symbols = (
            {word for symbol, spelled in SYMBOLS.items() if symbol in title_text for word in spelled.split()} if missing else ()
        )
        last = max((at for at, term in enumerate(slug) if not term.kind & (SIZE | CODE)), default=-1) if missing else -1
        for at in missing:
            term = slug[at]
            may_be_cut = at == last > 1 and not _is_whole(term)
            begun = next((other for other in words if may_be_cut and other not in said and self._begins(term, other.text)), None)
            like = begun or next((other for other in words if self._is_like(term, other)), None)
            if like or self._is_joined_or_parted(slug, at, title, set(by_key)):
                cut = (term.text, begun.text) if begun else cut
                said.add(like or term)
                agreed.append(term)
            elif any(self._is_like(term, other) or term.key == other.key for other in around):
                excused += 1
            elif term.text not in symbols:
                strange.append(term)
        unsaid = [term for term in words if term not in said and len(term.text) >= SHORTEST_WORD]
        return Comparison(agreed, strange, unsaid, *_stray_numbers(slug, title, title_text), cut, pairs, excused)
