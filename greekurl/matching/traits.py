"""What matching needs to know of a term: its class, the keys that it could have, and what it may mean."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

import msgspec

from greekurl.engine.engine import Engine
from greekurl.engine.terms import Term, Terms, terms_of
from greekurl.engine.words import by_row
from greekurl.matching.site_rules import site_rules
from greekurl.model.layout import BRAND, PLACE
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of, possible_keys
from greekurl.text.stems import key_stem

CACHED_TERMS = 200_000
LONGEST_WORD = 40  # letters, past which a word has one key and no relatives
ATTESTED = 17.0  # the cost past which a word of the lexicon is as likely a slip of the web's
COMMON_ENGLISH = 13.0  # the cost of a Latin word that is likelier a translation than a brand
_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMERALS = {
    **{numeral: str(at) for at, numeral in enumerate("i ii iii iv v vi vii viii ix x xi xii".split(), 1)},
    **{numeral: str(at) for own in ("α β γ δ ε στ", "a b g d e st", "ι ιι ιιι") for at, numeral in enumerate(own.split(), 1)},
}


class Class(IntEnum):
    WORD = 0
    ENGLISH = 1
    PLACE = 2
    VERB = 3
    COLOUR = 4  # these four are the `contrasts` of rules/matching.toml
    FLAVOUR = 5
    WEARER = 6
    MODEL = 7
    NEGATION = 8  # χωρίς with the word that it denies
    AMOUNT = 9
    NUMBER = 10
    YEAR = 11
    UNIT = 12
    CODE = 13
    LITTLE = 14
    ASIDE = 15  # a query's word of intent, or an old site's boilerplate


NUMBERS = (Class.AMOUNT, Class.NUMBER, Class.YEAR)
WEIGHTS = {Class.LITTLE: 0.15, Class.UNIT: 0.15, Class.CODE: 0.2, Class.NEGATION: 0.2, Class.ASIDE: 0.04}  # times its rarity


class Traits(msgspec.Struct, gc=False, eq=False):
    """Compared by identity, since a `Describer` makes each once."""

    term: Term
    kind: Class
    keys: tuple[str, ...]  # its own first
    lemmas: tuple[str, ...]  # the keys by which it is the same thing in another form
    is_known: bool = False
    is_greek: bool = False
    is_word: bool = False
    stem: str = ""  # of a word's key
    plain: str = ""  # the word, folded


def content_key(terms: Sequence[Traits]) -> str:
    """As `SiteRules.pages` has a phrase."""
    return " ".join([each.term.lemma for each in terms if each.kind != Class.LITTLE] or [each.term.lemma for each in terms])


class Describer:
    """Reads texts and paths as terms, and describes each term once."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self._contrasts = engine, {lemma: Class[name.upper()] for lemma, name in site_rules().contrasts.items()}
        self._negations = frozenset(map(key_of, ("χωρίς", "άνευ", *engine.model.lists["negations"])))
        self.traits, self._denied = lru_cache(CACHED_TERMS)(self._describe), lru_cache(1000)(self._deny)

    def _describe(self, term: Term) -> Traits:
        written, key = term.written, term.key
        if term.kind == "number":
            digits = key.lstrip("0") or "0"
            return Traits(
                term, Class.YEAR if _YEAR.fullmatch(key) else Class.CODE if len(key) > 4 else Class.NUMBER, (digits,), ()
            )
        if term.kind == "amount":
            return Traits(term, Class.AMOUNT, (key,), tuple({written, *written.split(".")}))
        if term.kind == "unit":
            return Traits(term, Class.UNIT, (key, key_of(term.word)), ())
        if term.kind == "code" or len(written) > LONGEST_WORD:
            return Traits(term, Class.CODE, (key,), ())
        found, is_greek = self.engine.lemmatiser.analyse(term.word), not term.word.isascii()
        if key in self._negations:
            kind = Class.WORD
        elif found.is_function_word or len(written) < 2:
            kind = Class.LITTLE if found.is_function_word or written in "xχ" else Class.MODEL
        elif is_greek:
            kind = Class.PLACE if found.traits & PLACE else Class.VERB if found.is_verb else Class.WORD
        else:
            kind = Class.ENGLISH if found.cost < COMMON_ENGLISH and not found.traits & BRAND else Class.WORD
        keys = dict.fromkeys((key, *(sorted(possible_keys(written)) if written.isascii() else ())))
        lemmas = dict.fromkeys(filter(None, (term.lemma, term.unit, _NUMERALS.get(written))))
        kind, is_known = self._contrasts.get(term.lemma, kind), found.cost < ATTESTED
        return Traits(
            term, kind, tuple(keys), tuple(lemmas), is_known, is_greek, kind <= Class.MODEL, key_stem(key), fold(term.word)
        )

    def _deny(self, lemma: str) -> Traits:
        return Traits(Term("", "", "-" + lemma, "-" + lemma, "code"), Class.NEGATION, ("-" + lemma,), ())

    def _denials(self, terms: Sequence[Traits]) -> Iterator[Traits]:
        """Of what follows χωρίς, or comes before free."""
        words = [each.term for each in terms if each.kind != Class.LITTLE]
        for before, term, after in zip([None, *words], words, [*words[1:], None], strict=False):
            if denied := after if term.key in self._negations else before if term.written == "free" else None:
                yield self._denied(denied.lemma)

    def _rows(self, terms: Terms) -> list[Sequence[Traits]]:
        rows = list(by_row(tuple(map(self.traits, terms.terms)), terms.row, terms.size))
        negations = self._negations
        for row in {terms.row[at] for at, term in enumerate(terms.terms) if term.key in negations or term.written == "free"}:
            rows[row] = (*rows[row], *self._denials(rows[row]))
        return rows

    def of_texts(self, texts: Sequence[str]) -> list[Sequence[Traits]]:
        filled = iter(self._rows(terms_of(self.engine.text_words(own))) if (own := list(filter(None, texts))) else ())
        return [next(filled) if text else () for text in texts]

    def of_paths(self, paths: Sequence[str]) -> list[Sequence[Traits]]:
        # The hyphen keeps a last word from being taken for one that was cut short, and a name from being taken for a file.
        return (
            self._rows(terms_of(self.engine.read(["/" + path.replace(".", "-") + "-" for path in paths]).words()))
            if paths
            else []
        )
