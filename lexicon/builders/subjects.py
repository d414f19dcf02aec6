"""Word frequencies for each subject.

A subject's frequencies blend its own text, that text's lemmas in their other forms, the nouns and adjectives whose vectors lie
near them, the things that any catalogue names, and general text with fewer verbs and names. A word's cost is that of the mixture
of all subjects, and it keeps only the number of a row that says how each subject differs.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.cluster import MiniBatchKMeans
from sklearn.linear_model import LogisticRegression

from greekurl.building.tables import Subjects
from greekurl.model import layout
from greekurl.model.entries import Entry
from lexicon.builders.vectors import word_vectors

NEWS, TALK, THINGS = "news", "talk", "things"
PRIORS = {NEWS: 0.44, TALK: 0.07}  # the others share the rest evenly
# How much oftener than news a subject's URLs have a quantity. The training sets give 330 for groceries; the rest are guesses.
QUANTITY_ODDS = {"groceries": 330, "health": 60, **dict.fromkeys("fashion home electronics cars leisure property".split(), 30)}
LOCAL = ("trades", "property", "travel", "administration", "education", "sport")  # which name places
OWN_TEXT = 0.4  # the share of a subject's own text, when there is much of it
HALF_TEXT = 600  # words, at which it gets half of that
BLEND = {"lemmas": 0.12, "vectors": 0.17, THINGS: 0.08}  # general text has the rest
STYLE = {"verb": 0.2, "name": 0.2, "place": 0.35, "local place": 1.5}  # factors on general text
FLATTENING = 0.85  # a power on general frequencies, since a catalogue's words are rarer than a newspaper's
EMBEDDED_LEMMAS = 50_000
ROWS = 1000
LEAST_COST, MOST_COST = -3.6, 4.5
UNSEEN = 16.5  # a rarer word that no subject names gets the usual row of its kind

Array = Any


def _normalised(values: Array) -> Array:
    return values / max(values.sum(), 1e-30)


def commonest_lemmas(entries: Mapping[str, Entry], most: int) -> list[str]:
    shares: defaultdict[str, float] = defaultdict(float)
    for entry in entries.values():
        shares[entry.lemma] += math.exp(-entry.cost)
    return heapq.nlargest(most, shares, key=shares.__getitem__)


def _form_weight(entry: Entry) -> float:
    if entry.traits & layout.VERB:
        return 0.02
    if not entry.slots or entry.slots & layout.NOMINATIVE:
        return 1.0
    return 0.01 if not entry.slots & ~layout.VOCATIVE else 0.35 if entry.slots & ~layout.PLURAL else 0.2


class Mixer:
    """`entries` are Greek and Latin words, with their costs in general Greek text."""

    def __init__(self, entries: Mapping[str, Entry], embedded: Sequence[str]) -> None:
        self.words = list(entries)
        self.numbers = {word: number for number, word in enumerate(entries)}
        self.general = np.exp([-entry.cost for entry in entries.values()])
        self.traits = np.array([entry.traits | (0 if entry.written == word else layout.NAME) for word, entry in entries.items()])
        self.lemmas = np.array([self.numbers.get(entry.lemma, number) for number, entry in enumerate(entries.values())])
        forms = np.array(list(map(_form_weight, entries.values())))
        forms = forms**0.7 * (self.general / np.bincount(self.lemmas, self.general)[self.lemmas] + 1e-3) ** 0.5
        self.form_shares = forms / np.maximum(np.bincount(self.lemmas, forms)[self.lemmas], 0.5)
        self.is_thing = self.traits & (layout.NOUN | layout.ADJECTIVE) != 0
        self.embedded = np.array(
            [self.numbers[lemma] for lemma in embedded if lemma in entries and self.is_thing[self.numbers[lemma]]]
        )
        self.vectors = word_vectors([self.words[number] for number in self.embedded])

    def counted(self, counts: Mapping[str, float]) -> Array:
        values = np.zeros(len(self.words))
        for word, count in counts.items():
            if word in self.numbers:
                values[self.numbers[word]] = count
        return values

    def by_lemma(self, values: Array) -> Array:
        return np.bincount(self.lemmas, values, len(self.words))

    def spread(self, of_lemmas: Array) -> Array:
        return _normalised(of_lemmas[self.lemmas] * self.form_shares * self.is_thing)

    def nearby(self, typical: Mapping[str, Array]) -> dict[str, Array]:
        """A regression learns the subjects' lemmas from their vectors, against the lemmas that no subject has."""
        rows = [np.flatnonzero(self.by_lemma(counts)[self.embedded]) for counts in typical.values()]
        rows.append(np.setdiff1d(np.arange(0, len(self.embedded), 3), np.concatenate(rows)))
        labels = np.repeat(np.arange(len(rows)), list(map(len, rows)))
        fitted = LogisticRegression(C=6, max_iter=200, class_weight={len(rows) - 1: 0.3}).fit(
            self.vectors[np.concatenate(rows)], labels
        )
        of_lemmas, found = np.zeros(len(self.words)), {}
        for subject, shares in zip(typical, fitted.predict_proba(self.vectors).T, strict=False):
            of_lemmas[self.embedded] = shares**1.5 * self.by_lemma(self.general)[self.embedded] ** 0.4
            found[subject] = self.spread(of_lemmas)
        return found

    def styled(self, subject: str) -> Array:
        kinds = [self.traits & trait != 0 for trait in (layout.VERB, layout.PLACE, layout.NAME)]
        factors = [STYLE["verb"], STYLE["local place" if subject in LOCAL else "place"], STYLE["name"]]
        return _normalised(self.general**FLATTENING * np.select(kinds, factors, 1.0))


def _rows(mixer: Mixer, costs: Array, mixture: Array, is_named: Array) -> tuple[Array, Array]:
    """A few rows that stand for all the words' own, and each word's among them."""
    is_plain = ~is_named & ((mixture < np.exp(-UNSEEN)) | (mixer.traits & (layout.VERB | layout.NAME) != 0))
    means = MiniBatchKMeans(ROWS, batch_size=8192, n_init=1, random_state=0)
    numbers = np.zeros(len(costs), int)
    numbers[~is_plain] = means.fit_predict(costs[~is_plain], sample_weight=mixture[~is_plain] ** 0.3)
    rows = list(means.cluster_centers_)
    kinds = mixer.traits & (layout.VERB | layout.NAME | layout.PLACE)
    for kind in np.unique(kinds[is_plain]):
        members = is_plain & (kinds == kind)
        numbers[members] = len(rows)
        rows.append(np.average(costs[members], axis=0, weights=mixture[members] ** 0.5))
    return np.array(rows), numbers


def mix_subjects(
    entries: Mapping[str, Entry],
    texts: Mapping[str, Mapping[str, float]],
    typical: Mapping[str, Mapping[str, float]],
    embedded: Sequence[str],
) -> tuple[dict[str, Entry], Subjects]:
    """`texts` counts each subject's words, and `typical` those that were chosen for it. Words that nothing has are left out."""
    mixer = Mixer(entries, embedded)
    counts = {subject: mixer.counted(words) for subject, words in texts.items()}
    nearby = mixer.nearby({subject: mixer.counted(words) for subject, words in typical.items()})
    things = _normalised(counts[THINGS] ** 0.7) + mixer.spread(mixer.by_lemma(counts[THINGS]) ** 0.7)
    frequencies = {
        NEWS: 0.86 * _normalised(mixer.general) + 0.13 * _normalised(np.maximum(counts[NEWS] - 0.7, 0)) + 0.005 * things,
        TALK: 0.3 * _normalised(mixer.general) + 0.7 * _normalised(counts[TALK]),
    }
    is_named = things > 0
    for subject in typical:
        own = OWN_TEXT * counts[subject].sum() / (counts[subject].sum() + HALF_TEXT)
        lemmas = mixer.spread(mixer.by_lemma(counts[subject]) ** 0.7)
        parts = own * _normalised(counts[subject] ** 0.85) + BLEND["lemmas"] * lemmas + BLEND["vectors"] * nearby[subject]
        frequencies[subject] = parts + BLEND[THINGS] * things / 2 + (1 - own - sum(BLEND.values())) * mixer.styled(subject)
        is_named |= counts[subject] > 0
    priors = np.array([PRIORS.get(subject, (1 - sum(PRIORS.values())) / len(typical)) for subject in frequencies])
    table = np.stack(list(frequencies.values()), axis=1) + 1e-30
    mixture = table @ priors
    is_named |= mixture > 2e-6
    rows, numbers = _rows(mixer, np.clip(np.log(mixture[:, None] / table), LEAST_COST, MOST_COST), mixture, is_named)
    with_quantity = np.array([QUANTITY_ODDS.get(subject, 1) for subject in frequencies])
    quantity = np.log(with_quantity @ priors / with_quantity).tolist()
    # A guess leans toward the subjects that have many rare words of its kind.
    kinds = np.array([(word.isascii(), entry.written.isupper() and not word.isascii()) for word, entry in entries.items()]).T
    guesses = [
        np.clip(np.log(mixture[kind].sum() / table[kind].sum(axis=0)), -2, 2).tolist() for kind in kinds & (mixture < 2e-5)
    ]
    subjects = Subjects(
        dict(zip(frequencies, (-np.log(priors)).tolist(), strict=True)), [[0.0] * len(priors), quantity, *guesses, *rows.tolist()]
    )
    costs, first = (-np.log(mixture)).round(1).tolist(), layout.FIRST_WORD_SUBJECTS
    mixed = zip(entries.items(), costs, (numbers + first).tolist(), strict=True)
    return {word: entry._replace(cost=cost, subjects=row) for (word, entry), cost, row in mixed if cost < 23}, subjects
