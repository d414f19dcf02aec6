"""Give each Greek form its lemma, part of speech, case, number and gender.

A form that several words could have is shared among them by expectation-maximisation: each word takes as much of the form's
frequency as its other forms lead one to expect. So κρέμα goes to the noun, though it is also a rare imperative.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from greekurl.model import layout
from greekurl.model.entries import Entry
from greekurl.text.letters import fold
from lexicon.builders.paradigms import FEMININE, MASCULINE, NEUTER, PARADIGMS, find_declensions, slot

ROUNDS = 25
AGREEMENT_POWER = 1.5  # in each round
LEAST_SHARE = 0.1  # of a form's frequency, for a word to lend it its slots
LEAST_OTHER_SHARE = 0.001  # for a word of the other part of speech to be its second lemma
MOST_INFLUENCE = 1e-5  # a commoner word says no more than this about how common each ending is
VERB_LEMMA = re.compile("..(?:[ωώ]|μαι)$")
LOANWORD = re.compile("...(?:[βγδζθκλμξπρτφχψ]|[^αεηιουωάέήίόύώ]ς|[έάί]ν)$")
# A form with the first ending may be a verb's, if its stem with the second is.
VERB_SIBLINGS = (("εις", "ει"), ("ες", "ε"), ("α", "ε"), ("άς", "άει"), ("ά", "άει"), ("είς", "εί"))
_M, _F, _N = MASCULINE, FEMININE, NEUTER
ARTICLES = {
    "ο": slot(0, 0, _M),
    "η": slot(0, 0, _F),
    "οι": slot(0, 1, _M) | slot(0, 1, _F),
    "το στο": slot(0, 0, _N) | slot(2, 0, _N) | slot(2, 0, _M),
    "τα στα": slot(0, 1, _N) | slot(2, 1, _N),
    "του στου ενός": slot(1, 0, _M) | slot(1, 0, _N),
    "της στης μιας": slot(1, 0, _F),
    "των στων": slot(1, 1, _M) | slot(1, 1, _F) | slot(1, 1, _N),
    "τον στον έναν": slot(2, 0, _M),
    "τη την στη στην": slot(2, 0, _F),
    "τους στους": slot(2, 1, _M),
    "τις στις": slot(2, 1, _F),
}


class Claim(NamedTuple):
    """One word's claim to one form."""

    form: str
    lemma: str
    group: int  # a paradigm's number, or one of the two below
    ending: str
    trait: int
    slots: int


VERBS, UNCHANGING = -1, -2


def _claims(entries: Mapping[str, Entry], nouns: Container[str], listed: Mapping[str, str]) -> Iterator[Claim]:
    declined, claimed, heads = set(), set(), set()
    for lemma, number, forms in find_declensions(entries, nouns, listed):
        paradigm = PARADIGMS[number]
        heads.update([lemma] if paradigm.trait == layout.NOUN else [])
        for form, ending in forms.items():
            claimed.add((form, lemma))
            yield Claim(form, lemma, number, ending, paradigm.trait, paradigm.slots[ending])
            if paradigm.slots[ending] & ~layout.VOCATIVE:
                declined.add(form)
    sizes = Counter(entry.lemma for entry in entries.values())
    verbs = {word: entry.lemma for word, entry in entries.items() if VERB_LEMMA.search(entry.lemma) and sizes[entry.lemma] > 2}
    for word in entries:
        siblings = (word.removesuffix(own) + other for own, other in VERB_SIBLINGS if word.endswith(own))
        verb = verbs.get(word) or next((verbs[each] for each in siblings if each in verbs and each not in declined), "")
        is_participle = word in declined and re.search("[μο][έε]?ν(?:τ..?.?|..?.?)$", word) and len(word) > 7
        if verb and not is_participle:
            yield Claim(word, verb, VERBS, word[-3:], layout.VERB, 0)
        if listed.get(word) in heads and (word, listed[word]) not in claimed and word.endswith("ια") and word not in nouns:
            yield Claim(word, listed[word], UNCHANGING, "", layout.NOUN, slot(0, 1, _N) | slot(2, 1, _N))  # χρόνια, λόγια
        if word not in declined and not (verb and word in listed) and (word in nouns or (LOANWORD.search(word) and not verb)):
            yield Claim(word, word, UNCHANGING, "", layout.NOUN, 0)


def _agreement(claims: list[Claim], pairs: Mapping[tuple[str, ...], int]) -> list[float]:
    """For each claim, how well its word's gender and cases fit the articles that text has before its forms: η φέτα."""
    articles = [(article, slots) for words, slots in ARTICLES.items() for article in words.split()]
    fitting, seen = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for claim in (claim for claim in claims if claim.trait == layout.NOUN and claim.slots):
        for article, slots in articles:
            seen[claim[1:3]] += (count := pairs.get((article, claim.form), 0))
            fitting[claim[1:3]] += count * bool(slots & claim.slots)
    return [(fitting[claim[1:3]] + 1) / (seen[claim[1:3]] + 1) for claim in claims]


def _shares(claims: list[Claim], entries: Mapping[str, Entry], agreement: list[float]) -> list[float]:
    def numbered(keys: Iterator[object]) -> "np.ndarray[tuple[int], np.dtype[np.intp]]":
        numbers: dict[object, int] = {}
        return np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.intp)

    forms, groups = numbered(claim.form for claim in claims), numbered(claim.group for claim in claims)
    words, endings = numbered(claim[1:3] for claim in claims), numbered(claim[2:4] for claim in claims)
    frequency = np.array([math.exp(-entries[claim.form].cost) for claim in claims])
    shares = 1 / np.bincount(forms)[forms]
    for _ in range(ROUNDS):
        counts = shares * frequency
        of_word = np.bincount(words, counts)[words] + 1e-15
        counts *= np.minimum(1, MOST_INFLUENCE / of_word)
        expected = of_word * (np.bincount(endings, counts)[endings] / np.bincount(groups, counts)[groups] + 1e-5)
        expected *= np.array(agreement) ** AGREEMENT_POWER
        shares = expected / np.bincount(forms, expected)[forms]
    return list(shares.tolist())


def _without_false_masculines(claims: list[Claim], entries: Mapping[str, Entry]) -> list[Claim]:
    """A masculine in -ας or -ης has the forms of a feminine. It is chance if it is a rare word that is filed under that one."""
    heads = {claim.lemma for claim in claims if claim.trait == layout.NOUN}
    twins = ((lemma, lemma[:-1]) for lemma in heads if lemma.endswith(("ας", "ης")) and lemma[:-1] in heads)
    false = {
        long
        for long, short in twins
        if entries[long].lemma == entries[short].lemma == short and entries[long].cost > entries[short].cost + 1
    }
    return [claim for claim in claims if claim.lemma not in false]


def _name_slots(word: str, lemma: str) -> int:
    is_genitive = word != lemma and fold(word).endswith(("ου", "ων", "ησ", "ασ", "ωσ"))
    is_oblique = fold(lemma) == fold(word) + "σ" and fold(word).endswith(("η", "α"))  # τον Γιάννη, του Γιάννη
    return layout.GENITIVE if is_genitive else slot(1, 0, _M) | slot(2, 0, _M) if is_oblique else 0


def with_grammar(
    entries: Mapping[str, Entry],
    nouns: Container[str],
    listed: Mapping[str, str],
    fixed: Container[str],
    pairs: Mapping[tuple[str, ...], int],
) -> dict[str, Entry]:
    """`listed` are a dictionary's lemmas. The words of `fixed` are function words, and keep the lemmas that they have."""
    ordinary = {word: entry for word, entry in entries.items() if entry.written == word}
    claims = _without_false_masculines(list(_claims(ordinary, nouns, listed)), ordinary)
    by_form = defaultdict(list)
    for claim, share in zip(claims, _shares(claims, ordinary, _agreement(claims, pairs)), strict=True):
        by_form[claim.form].append((share, claim))
    found = {}
    for word, entry in entries.items():
        ranked = sorted(by_form.get(word, ()), reverse=True)
        if word in fixed or not ranked:
            found[word] = entry._replace(slots=_name_slots(word, entry.lemma)) if entry.written.istitle() else entry
            continue
        best, slots = ranked[0][1], 0
        others = (
            claim for share, claim in ranked if share >= LEAST_OTHER_SHARE and (claim.group == VERBS) != (best.group == VERBS)
        )
        other = next(others, None)
        for share, claim in ranked:
            slots |= claim.slots if share >= LEAST_SHARE or claim in (best, other) else 0
        found[word] = entry._replace(lemma=best.lemma, traits=best.trait, slots=slots, other_lemma=other.lemma if other else "")
    for words, slots in ARTICLES.items():
        found |= {word: found[word]._replace(traits=layout.ARTICLE, slots=slots) for word in words.split() if word in found}
    return found
