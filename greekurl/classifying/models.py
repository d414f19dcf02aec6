"""The kinds of model. Each gives a batch its labels' probabilities, and can say which words are behind a label."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import msgspec
import numpy as np

from greekurl.classifying.built_in import built_in
from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.features import Features, Urls, codes_of, features_of, joined
from greekurl.classifying.kernel.ranking import first_few, mixed_rows
from greekurl.classifying.kernel.sources import HOST_WORDS, PATH_WORDS
from greekurl.classifying.kernel.weights import softmax
from greekurl.classifying.layers import NO_LABEL, UNKNOWN, Labels, Layer, Likeliest
from greekurl.classifying.table import named_table
from greekurl.classifying.vocabulary import Entries, entry_feature
from greekurl.classifying.word_lists import EVERY_PART
from greekurl.engine.words import HOST, PARTS, Integers, Reals

SUBJECTS_KEPT = 4  # of a page's likeliest, as evidence about its site
LEAST_KNOWLEDGE = 0.02  # of a built-in model's probability, to be a feature of a user's
NEW_CATEGORY = 0.003  # the probability that a model on a base starts from


class Featured:
    """A batch's features, and what the built-in layers make of them. An opinion is worked out once, when it is wanted."""

    def __init__(self, urls: Urls) -> None:
        self.urls, self._opinions, self._choices = urls, dict[str, "Opinion"](), dict[str, Likeliest]()
        self.of_host_words, self.of_path = urls.word_features(HOST_WORDS), urls.word_features(PATH_WORDS)
        self.has_path = any(self.of_path.parts)

    @property
    def of_host(self) -> Features:
        return joined(self.of_host_words, self.urls.name_features())

    def opinion(self, name: str) -> "Opinion":
        if name not in self._opinions:
            features = self.of_host if name == "sites" else self.of_path
            self._opinions[name] = opinion_of(built_in().layers[name], self.urls, features)
        return self._opinions[name]

    def choice(self, name: str) -> Likeliest:
        """It has scores only in a batch of bare hosts, where that of `sites` is the verdicts' too."""
        if name not in self._choices:
            self._choices[name] = built_in().layers[name].labels.likeliest(self.opinion(name).shares, not self.has_path)
        return self._choices[name]


class Opinion(NamedTuple):
    shares: Reals
    support: Callable[[list[int]], Reals]  # of each source, for a label of each row


def opinion_of(layer: Layer, urls: Urls, features: Features, offset: Reals | None = None) -> Opinion:
    matched = layer.matched(features)

    def support(labels: list[int]) -> Reals:
        matched.support(labels, sums := urls.no_support())
        return sums

    return Opinion(matched.odds(as_shares=True) if offset is None else softmax(matched.odds() + offset), support)


class Predictor:
    """A built-in model of pages, which reads the path alone."""

    is_built_in, reads_names, place_words = True, False, PATH_WORDS

    def __init__(self, name: str) -> None:
        self.layer, self.digest = built_in().layers[name], f"{name} {built_in().checksum}"
        self._name, self.labels = name, self.layer.labels

    def opinion(self, batch: Featured) -> Opinion:
        return batch.opinion(self._name)


def page_subjects(shares: Reals) -> tuple[Integers, Reals]:
    """Each page's few likeliest labels of `content` and their probabilities. What is left over says nothing."""
    labels, kept = np.zeros((len(shares), SUBJECTS_KEPT), np.int64), np.zeros((len(shares), SUBJECTS_KEPT))
    first_few(np.ascontiguousarray(shares), labels, kept)
    return labels, kept


def page_likelihoods(fit: Reals, labels: Integers, shares: Reals) -> Reals:
    """How much likelier than usual each page is on each kind of site."""
    mixed_rows(np.ascontiguousarray(fit, float), labels, shares, likelihoods := np.empty((len(labels), fit.shape[1])))
    return likelihoods


def with_pages(of_names: Reals, prior: Reals, likelihoods: Reals, telling: Reals) -> Reals:
    """Bayes' rule. A name that says nothing gives way to the prior, as far as the pages are `telling`."""
    unknown, shares = of_names[:, -1:] * telling[:, None], np.empty_like(of_names)
    known = np.multiply(unknown, prior, out=shares[:, :-1])
    known += of_names[:, :-1]
    known *= likelihoods
    shares[:, -1:] = of_names[:, -1:] - unknown
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


class Sites(Predictor):
    """A site is judged by its name, and the URL's path counts as one of its pages."""

    reads_names, place_words = True, HOST_WORDS

    def __init__(self) -> None:
        super().__init__("sites")
        self.prior = np.array(built_in().facts.pooling.prior)

    def opinion(self, batch: Featured) -> Opinion:
        name = batch.opinion("sites")
        if not batch.has_path:
            return name
        page, fit, is_told = batch.opinion("content"), built_in().page_fit, batch.of_path.in_rows()
        rows = slice(None) if is_told.all() else is_told
        labels, kept = page_subjects(page.shares)
        likelihoods = page_likelihoods(fit, labels[rows], kept[rows])
        likelihoods **= built_in().facts.pooling.weight
        shares = told = with_pages(name.shares[rows], self.prior, likelihoods, kept[rows].sum(axis=1))
        if len(told) < batch.urls.size:
            shares = name.shares.copy()
            shares[rows] = told

        def support(label: list[int]) -> Reals:
            agrees = fit[labels[:, 0], np.minimum(label, len(self.prior) - 1)] > 1
            return np.asarray(name.support(label) + page.support(np.where(agrees, labels[:, 0], NO_LABEL).tolist()) / 2)

        return Opinion(shares, support)


@cache
def knowledge_names(layer: str) -> tuple[list[str], list[int]]:
    """Of the features by which a user's model is told what a built-in layer thinks, with their codes."""
    labels = built_in().layers[layer].labels
    names = [
        f"~{layer}:{label.replace(' ', '_')}" for label in (*labels.categories, *np.array(labels.names)[labels.is_subcategory])
    ]
    return names, codes_of(names).tolist()


def _knowledge(batch: Featured, layer: str, has_features: Any) -> Features:
    labels, shares = built_in().layers[layer].labels, batch.opinion(layer).shares
    values = np.concatenate([labels.by_category(shares), shares[:, labels.is_subcategory]], axis=1, dtype=np.float32)
    values *= 2 * has_features[:, None]
    return batch.urls.row_features(values.tobytes(), values.shape[1], knowledge_names(layer)[1], LEAST_KNOWLEDGE)


def own_features(batch: Featured, with_knowledge: bool = True) -> Features:
    own = {"sites": batch.of_host, "content": batch.of_path}
    known = [_knowledge(batch, layer, each.in_rows()) for layer, each in own.items() if with_knowledge and any(each.parts)]
    return joined(*own.values(), *known)


def base_odds(batch: Featured, categories: list[str]) -> Reals:
    """The log probabilities of `sites`, for a model that starts from it. `UNKNOWN` is the last."""
    sites = Sites()
    shares = sites.opinion(batch).shares
    of_sites = dict(zip(sites.labels.categories, sites.labels.by_category(shares).T, strict=True)) | {UNKNOWN: shares[:, -1]}
    new = np.full(len(shares), NEW_CATEGORY)
    return np.asarray(np.log(np.stack([of_sites.get(category, new) for category in categories], axis=1) + 1e-4))


class Own(Predictor):
    """A user's. The groups of its vocabulary are folded into a row for each entry."""

    is_built_in = False

    def __init__(self, model: CategoryModel) -> None:
        weights = {name: np.array(row) for name, row in model.weights.items()}
        entries = {
            entry_feature(entry): np.sum([strength * weights["@" + group] for group, strength in known], axis=0)
            for entry, groups in model.vocabulary.items()
            if (known := [(group, strength) for group, strength in groups.items() if "@" + group in weights])
        }
        table = named_table({name: row for name, row in weights.items() if name[:1] != "@"} | entries, len(model.categories))
        self.labels, self._model = Labels(model.categories), model
        self.layer = Layer(self.labels, table, model.bias, model.threshold)
        self.digest = hashlib.sha256(msgspec.json.encode(model, order="deterministic")).hexdigest()
        self._entries = Entries(model.vocabulary) if model.vocabulary else None
        self._has_knowledge = any(name[:1] == "~" for name in weights)
        self._parts = np.array([model.parts.get(part, 0) for part in PARTS])
        self._is_scaled = any(model.parts.get(part) != 1 for part in EVERY_PART)
        self.reads_names, self.place_words = model.base is not None, HOST_WORDS | PATH_WORDS * (not model.base)

    def opinion(self, batch: Featured) -> Opinion:
        urls, features = batch.urls, own_features(batch, self._has_knowledge)
        features = joined(features, self._entries.features(urls)) if self._entries else features
        offset = base_odds(batch, self._model.categories) if self._model.base else None
        if self._is_scaled:
            scales, plain = np.append(self._parts[urls.words.part], np.full(2 * urls.size, self._parts[HOST])), features.columns
            features = features_of(
                plain["row"], plain["source"], plain["code"], plain["value"] * scales[plain["source"]], urls.size
            )
        own = opinion_of(self.layer, urls, features, offset)
        return own._replace(support=lambda label: self._explained(batch, own.support(label))) if self._has_knowledge else own

    def _explained(self, batch: Featured, support: Reals) -> Reals:
        """What the built-in layers gave is put down to the words behind their own best labels."""
        urls, count = batch.urls, len(batch.urls.lexemes)
        opinions = map(batch.opinion, ("sites", "content") if batch.has_path else ("sites",))
        theirs = np.maximum(sum(each.support(each.shares[:, :-1].argmax(axis=1).tolist()) for each in opinions), 0)
        rows = urls.source_rows
        totals = np.bincount(rows, theirs, urls.size) + 1e-9
        lent = np.maximum(support[count : count + urls.size], 0) + bool(self._model.base)
        support[count : count + urls.size] *= totals < 1e-6
        return np.asarray(support + theirs * (lent / totals)[rows])
