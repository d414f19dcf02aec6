"""What each slug says that its title does not, and the probability that the two are of one page."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import msgspec

from greekurl.engine.words import Reals
from greekurl.matching.index import Slots, texts_of
from greekurl.matching.pairs import Pairs, values_of
from greekurl.matching.relations import Relation, relation
from greekurl.matching.site_pages import PageTerms
from greekurl.matching.traits import NUMBERS, Class, Traits
from greekurl.matching.vocabulary import SiteVocabulary
from greekurl.text.search_key import key_of

SHORTEST_WORD, MOST_JOINED, MOST_TERMS = 3, 4, 64
# The words for a title's symbols, which slugs write out.
SYMBOLS = {"&": "and amp", "€": "evro euro eyro eur", "%": "ekato percent", "+": "plus syn", "$": "dollar usd", "°": "vathmoi"}
_DATE = re.compile(r"(?:^|-)(?:(?:19|20)\d\d-[01]?\d-[0-3]?\d|[0-3]?\d-[01]?\d-(?:19|20)\d\d)(?=-|$)")
_JOINED_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?:[.,:/'+-]\d{1,9})+")


class Comparison(msgspec.Struct, gc=False):
    agreed: int  # the slug's words that the title has, or has the like of
    spellings: list[tuple[str, str]]  # the title's Greek words, each with its letters in the slug
    numbers: Sequence[Traits] = ()  # the slug's that the title lacks
    other_numbers: Sequence[Traits] = ()  # and the reverse
    strange: Sequence[Traits] = ()  # the slug's words that nothing accounts for
    unsaid: Sequence[Traits] = ()  # the title's words that the slug lacks
    cut: tuple[str, str] | None = None  # the slug's last letters, and the word that they begin
    ways: dict[Traits, dict[Traits, int]] = {}  # if it has a strange word: each of the slug's terms, with the title's that fit
    probability: float = 1.0


def _stray_numbers(slug: Sequence[Traits], title: Sequence[Traits], text: str) -> tuple[list[Traits], list[Traits]]:
    """Dates are sound, and so are 51 for 5+1 and a numeral for its number."""
    left, stray = [each for each in title if each.kind in NUMBERS], []
    joined = {re.sub(r"\D", "", each).lstrip("0"): re.findall(r"\d+", each) for each in _JOINED_NUMBER.findall(text)}
    dated = {part for date in _DATE.findall("-".join(each.term.written for each in slug)) for part in date.split("-")}
    for ours in (each for each in slug if each.kind in NUMBERS):
        written = ours.term.written.lstrip("0") or "0"
        same = next((each for each in left if each.keys == ours.keys or each.term.written == written), None)
        if same or written in joined:
            left = [each for each in left if each.term.written not in joined[written]] if not same else left
            left.remove(same) if same else None
        elif ours.term.written not in dated and not any(
            written in each.lemmas or each.term.written in ours.lemmas for each in title
        ):
            stray.append(ours)
    return stray, left


def _joined(terms: Sequence[Traits]) -> dict[str, Sequence[Traits]]:
    """An apostrophe or a dot may be dropped from a title, or may part one of its words."""
    runs = (terms[start : start + size] for size in range(2, MOST_JOINED + 1) for start in range(len(terms) - size + 1))
    return {key_of("".join(each.term.word for each in run)): run for run in runs}


class Comparer:
    def __init__(self) -> None:
        self._relation = lru_cache(500_000)(relation)

    def compare(self, slug: Sequence[Traits], title: Sequence[Traits], text: str, around: Sequence[Traits]) -> Comparison:
        """`around` are the page's other words: its meta keywords and description, its folders and its site's name."""
        by_key = {key: each for each in title for key in each.keys}
        found, missing, has_number = Comparison(0, []), [], False
        for ours in slug:
            same = by_key.get(ours.keys[0]) or next(filter(None, map(by_key.get, ours.keys)), None)
            has_number |= ours.kind in NUMBERS
            if same and same.term.kind == "word" and ours.term.written.isascii() and not same.term.written.isascii():
                found.spellings.append((same.term.written, ours.term.written))
            if ours.is_word and same:
                found.agreed += 1
            elif ours.is_word and len(ours.term.written) >= SHORTEST_WORD:
                missing.append(ours)
        if has_number:
            found.numbers, found.other_numbers = _stray_numbers(slug, title, text)
        if missing:
            self._account_for(found, missing, slug[:MOST_TERMS], title[: 2 * MOST_TERMS], text, around[: 4 * MOST_TERMS])
        return found

    def _account_for(
        self,
        found: Comparison,
        missing: list[Traits],
        slug: Sequence[Traits],
        title: Sequence[Traits],
        text: str,
        around: Sequence[Traits],
    ) -> None:
        ways: dict[Traits, dict[Traits, int]] = {
            ours: {theirs: way for theirs in title if (way := self._relation(ours, theirs))} for ours in slug
        }
        runs, by_key, strange = _joined(title), {key: each for each in title for key in each.keys}, []
        for first, second in pairwise(slug):
            if whole := by_key.get(key_of(first.term.word + second.term.word)):
                ways[first][whole] = ways[second][whole] = Relation.JOINED
        symbols = {word for symbol, spelled in SYMBOLS.items() if symbol in text for word in spelled.split()}
        last = [each for each in slug if each.term.kind == "word"][-1]
        for ours in (each for each in missing if each in ways):
            ways[ours] |= {each: Relation.JOINED for key in ours.keys for each in runs.get(key, ())}
            theirs, how = max(ways[ours].items(), key=lambda way: way[1], default=(ours, int(Relation.NONE)))
            is_cut = theirs.term.key.startswith(ours.term.key[:-1]) and len(theirs.term.key) > len(ours.term.key)
            if how and is_cut and ours is last and len(slug) > 2 and not (ours.is_known and ours.term.key[-1] in "aeious"):
                found.cut = ours.term.written, theirs.term.written
            found.agreed += how > Relation.NONE
            if not how and ours.term.written not in symbols and not any(self._relation(ours, each) for each in around):
                strange.append(ours)
        said = {theirs for own in ways.values() for theirs in own}
        found.unsaid = [each for each in title if each.is_word and each not in said and len(each.term.written) >= SHORTEST_WORD]
        found.strange, found.ways = strange, ways if strange else {}


def pair_values(titles: SiteVocabulary, comparisons: Sequence[tuple[int, Comparison]]) -> Reals:
    """The features of each slug with its own title, which is given by its number."""
    slots, rows = Slots(), []
    for _, found in comparisons:
        numbered = [(ours, {titles.numbers[theirs]: how for theirs, how in own.items()}) for ours, own in found.ways.items()]
        # A word that only the folders or the site's name account for is set aside, unless the title accounts for none.
        asides = {ours for ours, ways in numbered if ours.is_word and not ways and ours not in found.strange and found.agreed}
        kinds = [Class.ASIDE if ours in asides else ours.kind for ours, _ in numbered]
        own = zip(numbered, kinds, strict=True)
        rows.append([[slots.add(ways, kind, titles.weight(kind, titles.pages_for(ways))) for (_, ways), kind in own]])
    return values_of(Pairs(titles.index.lined_up(slots, texts_of(slots, rows), [[page] for page, _ in comparisons])))


def titles_of(wordings: Sequence[PageTerms]) -> SiteVocabulary:
    return SiteVocabulary(PageTerms(title=wording.title) for wording in wordings)
