"""Decide which Greek words exist, how each is written, and how common it is."""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from greekurl.building.accents import learn_accents
from greekurl.building.counting import LONGEST_ACRONYM, Casing, Restorer, is_well_formed, regular_accent
from greekurl.model.entries import Entry
from greekurl.text.accents import Accents, packed_accents
from greekurl.text.letters import fold, is_greek, own_accent, trie_key
from greekurl.text.search_key import as_heard
from greekurl.text.stems import without_ending
from lexicon.builders import sources
from lexicon.builders.lemmas import find_lemmas
from lexicon.builders.names import name_cases
from lexicon.builders.written import items, place_words, places

# Each source's share of a word's frequency. Recent text counts for more than its size.
SHARES = {
    "newspaper": 0.28,
    "wordfreq": 0.27,
    "web vocabulary": 0.15,
    "headlines": 0.11,
    "other text": 0.04,
    "subtitle counts": 0.04,
    "public bodies": 0.012,
    "names": 0.02,
}
FAMILY_SHARE = 0.05  # spread evenly over the forms of a lemma, so that an unseen form of a common word is likely
DICTIONARY_FLOOR = 4e-9
LISTED_NAME_FLOOR = 3e-8
WEB_FLOOR = 1.2e-8  # for a word that the web vocabulary lists without a frequency
INFLECTED_NAME_SHARE = 0.12
ACRONYM_LEAD = 3
SHORTEST_HEADLINE_WORD = 5  # from this length, capitals that spell a dictionary word are that word and no acronym
ONE_SIGHTING = 1e-7
VERY_COMMON = 2e-3
MISSPELLING_RATIO = 15  # an unlisted word is a typo if a word that sounds the same is this many times as common

LISTED_PLACE = 60  # a written place's weight among the names
LISTED_ACRONYM = 3
RAREST_TRIGRAM = 3  # in the dictionary; a web token with a rarer one is garbled
LONGEST_LONE_NAME = 12
_ORDINARY = re.compile("...(?:ικ(?:[όήέ]ς?|ά|ού|οί|ών)|ωσης?|ίτιδας?|ισμ(?:ός?|ού))$")  # though headings give it a capital


def _normalised(counts: Mapping[str, float]) -> dict[str, float]:
    total = sum(counts.values())
    return {word: count / total for word, count in counts.items()}


def _is_acronym_shaped(word: str) -> bool:
    return 1 < len(word) <= LONGEST_ACRONYM and is_greek(word) and fold(word) == word.replace("ς", "σ")


def _trigrams(word: str) -> list[str]:
    padded = f"^{fold(word)}$"
    return [padded[at : at + 3] for at in range(len(padded) - 2)]


class GreekWords:
    """The vocabulary, grown from the most trusted source to the least."""

    def __init__(self, counts: dict[str, Mapping[str, float]], casing: Casing) -> None:
        self.written: dict[str, str] = {}
        self.floor: dict[str, float] = {}
        self._dictionary: set[str] = set()
        self._casing = casing
        self._counts = counts
        self._not_in_capitals: Counter[str] = Counter()
        for word, count in (casing.lower + casing.capital).items():
            self._not_in_capitals[fold(word)] += count
        self._evidence: defaultdict[str, float] = defaultdict(float)
        for source, words in counts.items():
            for word, share in _normalised(words).items():
                self._evidence[own_accent(word.lower())] += SHARES[source] * share
        self._sounds: defaultdict[str, float] = defaultdict(float)

    def _add(self, written: str, floor: float) -> None:
        if written.lower() not in self._dictionary:
            written = regular_accent(written.lower()).capitalize() if written.istitle() else regular_accent(written)
        word = written.lower()
        self.written.setdefault(word, written)
        self.floor[word] = max(self.floor.get(word, 0), floor)
        heard = as_heard(word)
        self._sounds[heard] = max(self._sounds[heard], self._evidence.get(word, 0) + floor)

    def add_dictionary(self, forms: list[str]) -> None:
        for form in sorted(forms, key=str.islower, reverse=True):
            word = form.lower()
            if is_well_formed(word) or (form.isupper() and _is_acronym_shaped(word)):
                self._dictionary.add(word)
                self._add(form, DICTIONARY_FLOOR if form.islower() else LISTED_NAME_FLOOR)
                if form.istitle() and self._casing.capital[word] >= self._casing.lower[word]:
                    self.written[word] = form
                elif self._casing.capital[word] > 10 * (self._casing.lower[word] + 1):
                    self.written[word] = word.capitalize()

    def add_attested(self, names: Iterable[str], acronyms: set[str]) -> None:
        """Words of the corpora that the dictionary lacks, unless they are typos of words that it has."""
        listed = {name.lower() for name in names}
        in_capitals = {fold(word) for word in self._dictionary if len(word) >= SHORTEST_HEADLINE_WORD}
        for word, evidence in sorted(self._evidence.items(), key=lambda item: (-item[1], item[0])):
            if word in self.written or not is_greek(word):
                continue
            written = word.capitalize() if word in listed else self._casing.written(word)
            rival = self._sounds.get(as_heard(word), 0)
            if (written.isupper() or word in acronyms) and _is_acronym_shaped(word):
                is_new = fold(word) not in in_capitals and (not rival or self._casing.acronym[word] >= 3 or evidence > rival)
                if is_new or self._is_mostly_acronym(word):
                    self._add(word.upper(), 0)
            elif is_well_formed(word) and len(word) > 1:
                trusted = word in listed or self._casing.capital[word] >= 3
                if trusted or evidence * MISSPELLING_RATIO > rival:
                    self._add(written, 0)

    def _is_mostly_acronym(self, word: str) -> bool:
        """Whether running text has these letters in capitals far more often than as an ordinary word."""
        return self._casing.acronym[word] > ACRONYM_LEAD * (self._not_in_capitals[fold(word)] + 1)

    def add_web_vocabulary(self, tokens: Mapping[str, float]) -> None:
        """Names, acronyms and new words, from a list so noisy that only a new sound is believed.

        A token with no frequency must also look like Greek, and be a short name or come in more than one inflection.
        """
        trigrams = Counter(trigram for word in self._dictionary for trigram in _trigrams(word))
        stems = Counter(without_ending(key) for key in {fold(token) for token in tokens})

        def is_credible(token: str) -> bool:
            is_name = token.istitle() and token.lower() not in tokens and len(token) <= LONGEST_LONE_NAME
            is_supported = is_name or stems[without_ending(fold(token))] > 1
            return tokens[token] > sources.FLAT_TAIL or (
                is_supported and min(map(trigrams.__getitem__, _trigrams(token))) >= RAREST_TRIGRAM
            )

        for token in tokens:
            word = token.lower()
            if word in self.written:
                self._add(token, WEB_FLOOR)
                if self.written[word] == word and token.istitle() and word not in tokens and self._is_unseen(word):
                    self.written[word] = token
            elif token.isupper() or len(word) <= 3 or not is_well_formed(word):
                continue
            elif as_heard(word) not in self._sounds and not self._is_run_together(word) and is_credible(token):
                self._add(word if word in tokens or _ORDINARY.search(word) else word.capitalize(), WEB_FLOOR)
        for token in tokens:
            word = token.lower()
            if token.isupper() and len(word) <= 6 and _is_acronym_shaped(word) and as_heard(word) not in self._sounds:
                self._add(token, WEB_FLOOR)

    def drop_damaged(self, listed: set[str]) -> None:
        """Web text has words that were cut off (οικογέν) or decoded wrongly. No dictionary, list or edited text has those."""
        known = sorted(self._dictionary)
        trigrams = {trigram for word in (*known, *listed) for trigram in _trigrams(word)}

        def is_cut(word: str) -> bool:
            following = known[min(bisect_left(known, word), len(known) - 1)]
            is_learned = word.endswith(("ον", "όν", "ων", "ών", "αν", "ουν", "ούν"))
            return len(word) > 4 and following.startswith(word) and word[-1] not in "αεηιουωάέήίόύώς" and not is_learned

        for word, written in list(self.written.items()):
            sightings = self._casing.lower[word] + self._casing.capital[word]
            if word not in self._dictionary and word not in listed and not written.isupper() and sightings < 3:
                is_garbled = word[0] in "ϊϋΐΰ" or sum(trigram not in trigrams for trigram in _trigrams(word)) > 1
                if is_garbled or is_cut(word):
                    del self.written[word], self.floor[word]

    def _is_run_together(self, word: str) -> bool:
        """Whether a token is a very common word and a dictionary word with the space between them lost."""
        cuts = range(2, len(word) - 3)
        return any(self._evidence.get(word[:cut], 0) > VERY_COMMON and word[cut:] in self._dictionary for cut in cuts)

    def _is_unseen(self, word: str) -> bool:
        return word in self._evidence and not self._casing.lower[word] and word not in self._dictionary

    def add_unaccented_names(self, capitals: Mapping[str, float]) -> None:
        """Names known only in capitals get their accent by analogy."""
        accents = Accents(packed_accents(learn_accents(word for word, written in self.written.items() if written.istitle())))
        folded = {fold(word) for word in self.written}
        for capital in capitals:
            word = capital.lower()
            if len(word) > 4 and is_greek(word) and fold(word) not in folded:
                name = accents.guess(trie_key(word))
                if is_well_formed(name) and self._sounds.get(as_heard(name), 0) < 1e-6:
                    self._add(name.capitalize(), 0)

    def frequencies(self, web: Mapping[str, float]) -> dict[str, float]:
        rough = {word: self._evidence.get(word, 0) + floor + 1e-12 for word, floor in self.floor.items()}
        restore = Restorer({word: Entry(word, -math.log(share), word) for word, share in rough.items()}).restore
        shares = dict(self.floor)
        for source, words in self._counts.items():
            for word, share in _normalised(words).items():
                if (known := restore(word)) in shares:
                    shares[known] += SHARES[source] * share
        # The web vocabulary's accents are often wrong, so the other sources divide its counts.
        by_fold: defaultdict[str, float] = defaultdict(float)
        for token, log_share in web.items():
            if log_share > sources.FLAT_TAIL:
                by_fold[fold(token)] += math.exp(log_share)
        totals: defaultdict[str, float] = defaultdict(float)
        for word, share in rough.items():
            totals[fold(word)] += share
        for word in shares:
            key = fold(word)
            shares[word] += SHARES["web vocabulary"] * by_fold.get(key, 0) * rough[word] / totals[key] + 1e-12
        # Sources in lower case cannot tell the acronym ΠΑΜΕ from πάμε typed without its accent.
        ordinary = {fold(word) for word in self._dictionary if self.written[word] == word}
        for word in shares:
            if self.written[word].isupper() and fold(word) in ordinary and not self._is_mostly_acronym(word):
                shares[word] = min(shares[word], (self._casing.acronym[word] + 0.5) * ONE_SIGHTING)
        return shares


def _declined(adjective: str) -> list[str]:
    endings = "ός ού ό οί ών ούς ή ής ές ά" if adjective.endswith("ός") else "ος ου ο οι ων ους η ης ες α"
    return [adjective[:-2] + ending for ending in endings.split()]


def _written_names() -> list[tuple[float, Iterable[str]]]:
    """Each list with the weight of its names. A person's cases count too."""
    people = [*items("surnames.txt"), *items("first-names.txt")]
    return [
        (LISTED_PLACE, [form for item in items("places.txt") for form in item.partition(":")[0].split()]),
        (5, place_words()),
        (2, {*people, *filter(str.istitle, items("house-names.txt"))}),
        (0.7, {case.capitalize() for name in people for case in name_cases(name.lower(), name.endswith("όπουλος"))}),
    ]


def greek_entries(
    counts: dict[str, Mapping[str, float]], casing: Casing, acronyms: set[str], settlements: Mapping[str, float]
) -> dict[str, Entry]:
    """`counts` holds each text source's words as written; `acronyms` those known to be acronyms."""
    names, web = {**settlements, **sources.names()}, sources.web_vocabulary()
    for weight, listed in _written_names():
        names |= {name: names.get(name, 0) + weight for name in listed}
    learned = [word for word in items("house-names.txt") if word.islower()]
    listed_acronyms = dict.fromkeys(items("acronyms.txt"), LISTED_ACRONYM)
    adjectives = [form for place in places() for adjective in place.adjectives for form in _declined(adjective)]
    words = GreekWords(
        {**counts, "wordfreq": sources.frequencies("el"), "names": names | listed_acronyms | dict.fromkeys(learned, 1)}, casing
    )
    words.add_dictionary([*sources.dictionary_forms(), *adjectives, *learned])
    words.add_attested(names, acronyms | set(map(str.lower, listed_acronyms)))
    words.add_web_vocabulary(web)
    words.drop_damaged({name.lower() for name in names})
    words.add_unaccented_names(counts["public bodies"])
    shares, written = words.frequencies(web), words.written

    for adjective in adjectives:
        if adjective in shares:
            shares[adjective] += 3 * LISTED_NAME_FLOOR
    for name in [word for word in written if written[word].istitle() and len(word) > 4 and shares[word] > WEB_FLOOR * 2]:
        for case in filter(
            is_well_formed, name_cases(name, written[name] in sources.home_places() or written[name] in settlements)
        ):
            if written.setdefault(case, case.capitalize()).istitle():
                shares[case] = max(shares.get(case, 0), INFLECTED_NAME_SHARE * min(shares[name], 1e-5))

    lemmas = find_lemmas(written, shares, sources.lemmas("el"))
    family_share: defaultdict[str, float] = defaultdict(float)
    for word, lemma in lemmas.items():
        family_share[lemma] += min(shares[word], 1e-4)
    family_size = Counter(lemmas.values())
    return {
        word: Entry(written[word], -math.log(shares[word] + FAMILY_SHARE * family_share[lemma] / family_size[lemma]), lemma)
        for word, lemma in lemmas.items()
    }
