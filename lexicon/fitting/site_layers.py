"""Fit `sites` and `content`, and how a site's pages bear on what it is."""

import random
import sys
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from greekurl.classifying.built_in import LayerFacts, Pooling
from greekurl.classifying.features import Features
from greekurl.classifying.fitting import Schedule, best_sharpness, fit_weights
from greekurl.classifying.kernel.weights import softmax
from greekurl.classifying.layers import Labels
from greekurl.classifying.models import Featured, page_subjects, with_pages
from greekurl.classifying.pooling import witnesses_of
from greekurl.engine.engine import Engine
from lexicon.fitting.design import ALWAYS, FOLDS, Array, Design, Sample, label_matrix, parent_matrix, prior_of
from lexicon.fitting.meanings import Meaning, Meanings
from lexicon.fitting.samples import AS_PAGE, CATEGORY, page_labels

SCHEDULE = Schedule(epochs=4, rate=0.35, damping=0.3)
LEAST_WEIGHTS = {"sites": 0.26, "content": 0.3}
THRESHOLDS = {"sites": 0.2, "content": 0.2}
# A site's pages: those of its own kind, of its category, and of any kind.
MIXTURE = (0.55, 0.3, 0.15)
MADE_SITES, STRAY_PAGES = 3000, 0.3


def site_labels() -> dict[str, str]:
    return CATEGORY | {"?": "?"}


def content_labels() -> dict[str, str]:
    own = {
        AS_PAGE.get(label, label): AS_PAGE.get(category, category) for label, category in CATEGORY.items() if category != "news"
    }
    return dict(sorted((own | {name: name for name in ("politics", "society", "world")}).items(), key=lambda item: item[1])) | {
        "?": "?"
    }


class Fitted(NamedTuple):
    facts: LayerFacts
    labels: Labels
    codes: Array
    weights: Array
    samples: list[Sample]  # those that were held out in turn
    shares: Array  # their probabilities then


class Problem:
    def __init__(
        self,
        engine: Engine,
        parents: dict[str, str],
        samples: Sequence[Sample],
        features_of: Callable[[Featured], Features],
        meanings: Meanings,
        labels_of: Callable[[Meaning], Sequence[str]],
    ) -> None:
        self.parents, self.samples, self.labels = parents, samples, Labels(list(parents), list(parents.values()))
        up, blocks = parent_matrix(self.labels), meanings.blocks(self.labels.names, labels_of)
        self.design = Design(engine, samples, features_of, prior_of(meanings.lemmas, *blocks, *(block @ up for block in blocks)))
        shares = label_matrix((sample.labels for sample in samples), self.labels.names)
        self.targets, self.is_right = sparse.diags(self.design.weight) @ shares, (shares @ up @ up.T) > 0

    def fit(self, rows: Array, schedule: Schedule = SCHEDULE) -> Array:
        return fit_weights(self.design.matrix[rows], self.targets[rows], self.labels, schedule)

    def fitted(self, name: str) -> Fitted:
        design, held = self.design, np.flatnonzero(self.design.fold != ALWAYS)
        odds = np.zeros((len(held), len(self.labels.names)))
        for fold in range(FOLDS):
            unseen = design.fold[held] == fold
            odds[unseen] = self.labels.odds(design.matrix[held[unseen]] @ self.fit(design.fold != fold))
        sharpness = best_sharpness(odds, self.is_right[held].toarray())
        weights, bias = design.folded(sharpness * self.fit(design.fold < FOLDS))
        is_shared = np.arange(self.labels.width) >= len(self.labels.names) - 1
        weights = design.pruned(weights, LEAST_WEIGHTS[name] / (1 + is_shared))
        facts = LayerFacts(
            list(self.parents), list(self.parents.values()), bias.astype(float).round(3).tolist(), THRESHOLDS[name]
        )
        result = Fitted(
            facts, self.labels, design.codes, weights, [self.samples[at] for at in held.tolist()], softmax(sharpness * odds)
        )
        report(name, result.labels, result.samples, result.shares)
        return result


def report(name: str, labels: Labels, samples: Sequence[Sample], shares: Array, thresholds: Sequence[float] = ()) -> None:
    """Found and sound, in cross-validation."""
    scores, parent = labels.by_category(shares), dict(zip(labels.names, labels.parent, strict=True))
    is_right = np.array([best in map(parent.get, each.labels) for best, each in zip(scores.argmax(axis=1), samples, strict=True)])
    kinds, has_label = np.array([each.kind for each in samples]), np.array([set(each.labels) != {"?"} for each in samples])
    for kind, threshold in product(sorted(set(kinds) - {"known"}), thresholds or [THRESHOLDS[name]]):
        answered = (scores.max(axis=1) >= threshold) & (kinds == kind)
        found, sound = (is_right & answered).sum() / (has_label & (kinds == kind)).sum(), is_right[answered].mean()
        print(f"{name}, {kind}, from {threshold}: found {found:.1%}, sound {sound:.1%}", file=sys.stderr)


def sites_problem(engine: Engine, samples: Sequence[Sample], meanings: Meanings) -> Problem:
    return Problem(engine, site_labels(), samples, lambda batch: batch.of_host, meanings, lambda word: word.labels)


def content_problem(engine: Engine, samples: Sequence[Sample], meanings: Meanings) -> Problem:
    return Problem(engine, content_labels(), samples, lambda batch: batch.of_path, meanings, lambda word: page_labels(*word[1:]))


def _pages_by_kind(content: Fitted) -> dict[str, list[int]]:
    """The held-out pages that each kind of site might have."""
    pages: dict[str, list[int]] = {label: [] for label in CATEGORY}
    as_site = {page: site for site, page in AS_PAGE.items()}
    for at, sample in enumerate(content.samples):
        own = as_site.get(sample.labels[0], sample.labels[0])
        if sample.kind in ("slug", "headline"):
            kinds = ["news", "local news", "national news", *[own] * own.endswith(" news")]
        else:
            kinds = ["grocer"] if sample.kind == "shop" else [own, CATEGORY[own]] if sample.kind != "title" and own != "?" else []
        for kind in kinds:
            pages[kind].append(at)
    return pages


def page_fit(sites: Fitted, content: Fitted) -> Array:
    telling, pages = content.shares[:, :-1], _pages_by_kind(content)
    usual = np.average(telling, axis=0, weights=[sample.weight for sample in content.samples])
    usual /= usual.sum()
    own = {kind: telling[rows].sum(axis=0) / telling[rows].sum() for kind, rows in pages.items()}
    mixed = [np.dot(MIXTURE, [own[kind], own[CATEGORY[kind]], usual]) / usual for kind in sites.labels.names[:-1]]
    return np.vstack([np.transpose(mixed), np.ones(len(mixed))])


def pooling(sites: Fitted, content: Fitted, fit: Array) -> Pooling:
    """Made sites have a real name, pages of its kind, and some pages of one other kind."""
    pick, pages, made = random.Random(0), _pages_by_kind(content), list[tuple[Any, ...]]()
    counts = label_matrix((sample.labels for sample in sites.samples), sites.labels.names).sum(axis=0).A1[:-1] + 5
    prior, is_right = counts / counts.sum(), sites.labels.parent[:, None] == sites.labels.parent
    for at in pick.sample([at for at, sample in enumerate(sites.samples) if sample.kind == "real"], MADE_SITES):
        kind, other = pick.choices(sites.labels.names[:-1], prior, k=2)
        kind = kind if (label := sites.samples[at].labels[0]) == "?" else label
        rows = [pick.choice(pages[other if pick.random() < STRAY_PAGES else kind]) for _ in range(pick.choice((1, 2, 5, 10, 30)))]
        made.append((sites.shares[at], rows, is_right[sites.labels.names.index(kind)]))
    names, drawn, wanted = zip(*made, strict=True)
    witnesses = witnesses_of(*page_subjects(content.shares[np.concatenate(drawn)]), list(map(len, drawn)), fit)

    def loss(choice: tuple[float, float]) -> float:
        likelihoods, telling = witnesses.pooled(*choice)
        return float(-np.log((with_pages(np.array(names), prior, likelihoods, telling) * wanted).sum(axis=1) + 1e-3).mean())

    weight, power = min(product((0.5, 0.65, 0.8, 1.0), (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)), key=loss)
    print(f"pooling: weight {weight}, power {power}", file=sys.stderr)
    return Pooling(weight, power, prior.round(6).tolist())
