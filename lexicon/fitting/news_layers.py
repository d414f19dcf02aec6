"""Fit `pages` and the marks. Both have few outputs, so scikit-learn's solvers serve."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB

from greekurl.classifying.built_in import MARKS, LayerFacts
from greekurl.classifying.features import joined
from greekurl.classifying.fitting import best_sharpness
from greekurl.classifying.marks import mark_features
from greekurl.engine.engine import Engine
from greekurl.text.letters import clean_text, fold
from lexicon.builders import sources, written
from lexicon.fitting.design import FOLDS, Array, Design, Sample, label_matrix, prior_of
from lexicon.fitting.meanings import Meanings
from lexicon.fitting.samples import CATEGORY, SECTIONS, Samples

OF_NEWSPAPER = {"sport": "sports", "greece": "society", "art": "culture"}
LEAD_WORDS, LEAD_WEIGHT = 25, 0.1  # an article's first words stand for its headline
VECTOR_SCALE, BAYES_WEIGHT = 1.5, 1.0
WORD_WEIGHTS, MOST_OF_STEM = (0.3, 1.0, 1.0), 4
NEWS_WEIGHTS = {"slug": 1, "title": 1, "headline": 0.4}  # a model's sections differ a little from publishers'
PAGES_C, MARKS_C = 0.15, 1.0  # scikit-learn's
LEAST_WEIGHT = 0.12
FALSE_ALARM = 3  # what a marked page of a shop or a business costs, against a page of news


def _leads(data: Path) -> list[Sample]:
    articles = map(json.loads, sources.text_lines(data, "newspaper-2000.jsonl"))
    leads = (
        (" ".join(each["text"].split()[:LEAD_WORDS]), OF_NEWSPAPER.get(each["section"], each["section"])) for each in articles
    )
    return [Sample("/" + re.sub(r"\W+", "-", clean_text(lead)), [section], LEAD_WEIGHT, "lead") for lead, section in leads]


def _listed(source: Samples, meanings: Meanings) -> Iterator[Sample]:
    """Single words: those of the vocabulary, of the written lists, and foreign places."""
    yield from (Sample(source.slug(word), topics, WORD_WEIGHTS[0], "word") for word, _, topics in meanings.labelled if topics)
    for section, entries in written.sections("section-words.txt"):
        for entry in entries:
            begun = (lemma for lemma in meanings.lemmas if lemma.startswith(fold(entry[:-1])))
            for word in islice(begun, MOST_OF_STEM) if entry.endswith("*") else [entry]:
                yield Sample(source.slug(word), [section], WORD_WEIGHTS[1], "word")
    yield from (Sample(source.slug(name), ["world"], WORD_WEIGHTS[2], "word") for name in sorted(sources.foreign_places()))


def fit_pages(data: Path, engine: Engine, source: Samples, meanings: Meanings) -> tuple[LayerFacts, Array, Array]:
    """A logistic regression plus naive Bayes, folded into one weight for each feature."""
    news = (sample._replace(weight=NEWS_WEIGHTS[sample.kind]) for sample, _ in source.news)
    rows = [*news, *source.sections(), *_leads(data), *_listed(source, meanings)]
    samples = [
        row._replace(labels=[label], weight=row.weight / len(row.labels))
        for row in rows
        for label in row.labels
        if label in SECTIONS
    ]
    blocks = (*meanings.blocks(SECTIONS, lambda word: word.topics), VECTOR_SCALE * meanings.vectors)
    design = Design(engine, samples, lambda batch: batch.of_path, prior_of(meanings.lemmas, *blocks))
    labels = np.array([SECTIONS.index(sample.labels[0]) for sample in samples])

    def fit(seen: Array) -> tuple[Array, Array]:
        own = seen & (design.kind != "lead") & (design.kind != "word")
        regression = LogisticRegression(C=PAGES_C, max_iter=200).fit(design.matrix[own], labels[own], design.weight[own])
        weights, bias = design.folded(regression.coef_.T)
        bayes = ComplementNB(alpha=0.5).fit(design.own[seen], labels[seen], design.weight[seen]).feature_log_prob_.T
        weights = weights + BAYES_WEIGHT * (bayes - np.median(bayes, axis=0))
        return weights - weights.mean(axis=1, keepdims=True), bias + regression.intercept_

    odds, is_real = np.zeros((len(samples), len(SECTIONS))), design.kind == "slug"
    for number in range(FOLDS):
        weights, bias = fit(design.fold != number)
        odds[design.fold == number] = design.own[design.fold == number] @ weights + bias
    print(f"pages: {(odds.argmax(axis=1) == labels)[is_real].mean():.1%} right", file=sys.stderr)
    sharpness = best_sharpness(odds[is_real], labels[is_real, None] == np.arange(len(SECTIONS)))
    weights, bias = (sharpness * part for part in fit(design.fold < FOLDS))
    return (
        LayerFacts(list(SECTIONS), [], bias.astype(float).round(3).tolist(), 0.0),
        design.codes,
        design.pruned(weights, LEAST_WEIGHT),
    )


def _best_shift(design: Design, odds: Array, wanted: Array) -> float:
    """Of every mark's odds: the best balanced accuracy on news, less the cost of false alarms elsewhere."""
    is_news, has_mark = np.isin(design.kind, ("slug", "headline")), wanted.any(axis=1)

    def rates(shift: float) -> tuple[float, float, float]:
        raised = odds + shift > 0
        others = np.mean(
            [raised[design.kind == kind].any(axis=1).mean() for kind in ("shop", "book", "business", "body", "host")]
        )
        return (
            (raised & wanted).any(axis=1)[is_news & has_mark].mean(),
            raised.any(axis=1)[is_news & ~has_mark].mean(),
            float(others),
        )

    shift = float(max(np.arange(-1, 3, 0.1), key=lambda each: np.dot(rates(each), (1, -1, -2 * FALSE_ALARM))))
    print("marks: found {:.1%}; false on news {:.1%}, elsewhere {:.2%}".format(*rates(shift)), file=sys.stderr)
    return shift


def fit_marks(engine: Engine, samples: Sequence[Sample], meanings: Meanings) -> tuple[LayerFacts, Array, Array]:
    own, near = meanings.blocks(MARKS, lambda word: word.topics)
    categories = sorted(set(CATEGORY.values()))
    others = meanings.blocks([*SECTIONS, *categories], lambda word: [*word.topics, *map(CATEGORY.get, word.labels, word.labels)])
    prior = prior_of(meanings.lemmas, 2 * own.sign(), 3 * near, *others)
    subjects = engine.model.subjects
    design = Design(
        engine, samples, lambda each: mark_features(each.urls, joined(each.of_host_words, each.of_path), subjects), prior
    )
    wanted = label_matrix((sample.labels for sample in samples), MARKS).toarray() > 0
    matrix = sparse.csr_matrix(design.matrix)

    def fit(seen: Array) -> Array:
        solver, rows = LogisticRegression(C=MARKS_C, solver="liblinear", tol=1e-3), matrix[seen]
        fitted = (solver.fit(rows, column[seen], design.weight[seen]) for column in wanted.T)
        return np.transpose([np.append(each.coef_[0, :-1], each.coef_[0, -1] + each.intercept_) for each in fitted])

    odds = np.full(wanted.shape, -99.0)
    for number in range(FOLDS):
        odds[design.fold == number] = matrix[design.fold == number] @ fit(design.fold != number)
    weights, bias = design.folded(fit(design.fold < FOLDS))
    return (
        LayerFacts(list(MARKS), [], (bias + _best_shift(design, odds, wanted)).round(3).tolist(), 0.0),
        design.codes,
        design.pruned(weights, LEAST_WEIGHT),
    )
