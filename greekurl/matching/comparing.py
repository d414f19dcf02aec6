"""What a slug says that its page does not."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import cython
import msgspec
from cython.cimports.greekurl.matching.terms import CODE, IS_KNOWN, LITTLE, QUANTITY, SIZE, WORD, Term
from cython.cimports.greekurl.reading.marked import Marked
from cython.cimports.greekurl.text.characters import FIRST_MARK, mixed
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libcpp.vector import vector

from greekurl.matching.glosses import glosses_of
from greekurl.matching.likeness import DEAREST_LETTER, Likeness
from greekurl.matching.site_rules import site_rules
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
Held = cython.struct(mark=cython.Py_hash_t, at=cython.int)  # a key, and the place of the title's term that has it


@cython.final
@cython.no_gc
@cython.cclass
class Pair:
    """A Greek word of a title, with its spelling in a slug. A `Comparer` makes each once."""

    word = cython.declare(str, visibility="readonly")
    latin = cython.declare(str, visibility="readonly")

    def __init__(self, word: str, latin: str) -> None:
        self.word, self.latin = word, latin


class Comparison(msgspec.Struct, gc=False):
    agreed: int  # the slug's words that the title has, or has the like of
    pairs: tuple[Pair, ...]
    numbers: Sequence[str] = ()  # the slug's that the title lacks
    other_numbers: Sequence[str] = ()  # and the reverse
    strange: Sequence[Term] = ()  # the slug's words that nothing accounts for
    unsaid: Sequence[Term] = ()  # the title's words that the slug lacks
    cut: tuple[str, str] | None = None  # the slug's last letters, and the word that they begin
    excused: int = 0  # the slug's words that only the page's surroundings have

    @property
    def contradiction(self) -> tuple[Term, Term] | None:
        """A strange word and an unsaid one that are two colours, say."""
        contrasts = site_rules().contrasts
        pairs = ((ours, theirs) for ours in self.strange if ours.lemma in contrasts for theirs in self.unsaid)
        return next((pair for pair in pairs if contrasts[pair[0].lemma] == contrasts.get(pair[1].lemma)), None)


def _digits(term: Term) -> str:
    return term.parts[0].text if term.kind & QUANTITY else term.text


@cython.cfunc
def _sizes_in(terms: list[Any]) -> list[Any]:
    return [term for term in terms if cython.cast(Term, term).kind & SIZE]


def _stray_numbers(slug: list[Any], title: list[Any], title_text: Any) -> tuple[list[str], list[str]]:
    """Dates and ids are sound, and so is 51 for 5+1."""
    ours, theirs = _sizes_in(slug), _sizes_in(title)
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


@cython.final
@cython.cclass
class Comparer:
    _table = cython.declare(object)
    _cost = cython.declare(object)
    _is_like = cython.declare(object)
    _pairs = cython.declare(Marked)
    _by_key = cython.declare(vector[Held])

    def __init__(self, table: SpellingTable) -> None:
        self._table, self._cost = table, Likeness(table).spelling_cost
        self._is_like = lru_cache(500_000)(self._alike)
        self._pairs = Marked()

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

    @cython.cfunc
    @cython.exceptval(check=False)
    def _slot(self, mark: cython.Py_hash_t) -> cython.pointer[Held]:
        at: cython.size_t = mark & self._by_key.size() - 1
        while self._by_key[at].at >= 0 and self._by_key[at].mark != mark:
            at = at + 1 & self._by_key.size() - 1
        return cython.address(self._by_key[at])

    @cython.cfunc
    def _file(self, title: list[Any]) -> cython.int:
        """Under their lemmas and keys. A key comes before a lemma, and a later word before an earlier."""
        term: Term
        at: cython.int
        size: cython.size_t = 16
        count: cython.size_t = 0
        for term in title:
            count += 1 + term.key_marks.size()
        while size < 2 * count:
            size *= 2
        self._by_key.assign(size, Held(0, -1))
        for at, term in enumerate(title):
            self._slot(term.lemma_mark)[0] = Held(term.lemma_mark, at)
        for at, term in enumerate(title):
            for mark in term.key_marks:
                self._slot(mark)[0] = Held(mark, at)
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _sounding_like(self, term: Term) -> cython.int:
        """The place of such a word in the title, or -1."""
        at: cython.int = self._slot(term.key_mark).at
        for index in range(cython.cast(cython.int, term.key_marks.size()) if at < 0 else 0):
            at = self._slot(term.key_marks[index]).at if at < 0 else at
        return at

    def compare(self, slug: list[Any], title: list[Any], title_text: Any, around: Iterable[Sequence[Any]]) -> Comparison:
        """`around` are the page's other words: its meta keywords and description, its folders and its site's name."""
        self._file(title)
        agreed: cython.int = 0
        missing, pairs, said = [], [], []
        term: Term
        at: cython.int
        for at, term in enumerate(slug):
            if not term.kind & (WORD | LITTLE):
                continue
            place: cython.int = self._sounding_like(term)
            same: Term = title[place] if place >= 0 else term
            if term.is_ascii and not same.is_ascii:
                mark: uint64_t = mixed(mixed(FIRST_MARK, same.text_mark), term.text_mark)
                pairs.append(self._pairs.get(mark) or self._pairs.put(mark, Pair(same.text, term.text)))
            place = place if place >= 0 else self._slot(term.lemma_mark).at
            if place >= 0:
                said.append(title[place])
                agreed += term.kind & WORD
            elif term.kind & WORD and len(term.text) >= SHORTEST_WORD:
                missing.append(at)
        found = Comparison(agreed, tuple(pairs))
        if (sizes := _sizes_in(slug)) and sizes != _sizes_in(title):
            found.numbers, found.other_numbers = _stray_numbers(slug, title, title_text)
        if missing:
            self._account_for(found, missing, set(said), slug, title, title_text, list(chain.from_iterable(around)))
        return found

    def _account_for(
        self,
        found: Any,
        missing: list[int],
        said: set[Any],
        slug: list[Any],
        title: list[Any],
        title_text: Any,
        around: list[Any],
    ) -> None:
        """Seek a reason for each word of the slug that the title lacks."""
        words, strange = [term for term in title if term.kind & WORD], []
        keys = {key for term in title for key in (term.lemma, *term.keys)}
        symbols = {word for symbol, spelled in SYMBOLS.items() if symbol in title_text for word in spelled.split()}
        last = max([at for at, term in enumerate(slug) if not term.kind & (SIZE | CODE)], default=-1)
        for at in missing:
            term = slug[at]
            may_be_cut = at == last > 1 and not _is_whole(term)
            begun = next((other for other in words if may_be_cut and other not in said and self._begins(term, other.text)), None)
            like = begun or next((other for other in words if self._is_like(term, other)), None)
            if like or self._is_joined_or_parted(slug, at, title, keys):
                found.cut = (term.text, begun.text) if begun else found.cut
                said.add(like or term)
                found.agreed += 1
            elif any(self._is_like(term, other) or term.key == other.key for other in around):
                found.excused += 1
            elif term.text not in symbols:
                strange.append(term)
        found.strange, found.unsaid = strange, [term for term in words if term not in said and len(term.text) >= SHORTEST_WORD]
