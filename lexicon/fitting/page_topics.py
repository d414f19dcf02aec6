"""Fit the built-in model of page topics: a logistic regression plus naive Bayes, folded into one weight a feature."""

import re
import sys
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import ComplementNB

from greekurl.building.categories import BIAS
from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.training import best_sharpness
from greekurl.classifying.vectorising import url_features
from greekurl.engine.engine import Engine
from greekurl.text.letters import clean_text

SECTION_TOPICS = {
    "economy": "economy",
    "sport": "sports",
    "greece": "society",
    "politics": "politics",
    "world": "world",
    "art": "culture",
}
LEAD_WORDS = 25  # of a newspaper article, which stand for its headline
LEAD_WEIGHT = 0.05  # against a labelled URL
WORD_SCALE = 0.7  # of a single word's own weight, against a vocabulary group's
BAYES_WEIGHT = 0.45
REGULARISATION = 0.35  # scikit-learn's C
LEAST_WEIGHT = 0.07


def slug_of(url: str) -> str:
    """The longest path segment alone, since a site and its section names give the topic away."""
    return "/" + max(urlsplit(url).path.split("/"), key=len)


def _as_slug(text: str) -> str:
    return "/" + re.sub(r"\W+", "-", clean_text(text))


def topic_weights(
    engine: Engine,
    rows: Sequence[dict[str, Any]],
    newspaper: Sequence[dict[str, str]],
    meanings: Sequence[dict[str, Any]],
    vocabulary: Vocabulary,
) -> tuple[list[str], dict[str, Any]]:
    """Each of `meanings` gives words vectors. The regression sees their sums, so that it can judge words that no URL had."""
    categories = sorted({row["category"] for row in rows})
    labels = np.array([categories.index(row["category"]) for row in rows])
    lead_labels = [categories.index(SECTION_TOPICS[article["section"]]) for article in newspaper]
    urls = (
        [slug_of(row["url"]) for row in rows],
        [_as_slug(" ".join([row["title"], *row.get("keywords", ())])) for row in rows],
        [_as_slug(" ".join(article["text"].split()[:LEAD_WORDS])) for article in newspaper],
    )
    features = [list(url_features(engine, group, vocabulary)) for group in urls]
    vectorizer = DictVectorizer().fit(
        [*(each for group in features for each in group), *(dict.fromkeys(table, 1.0) for table in meanings)]
    )
    names = vectorizer.feature_names_
    slugs, titles, leads = map(vectorizer.transform, features)
    blanks = [np.zeros_like(next(iter(table.values()))) for table in meanings]
    vectors = [np.array([table.get(name, blank) for name in names]) for table, blank in zip(meanings, blanks, strict=True)]
    own = sparse.diags([1 if name.startswith("@") else WORD_SCALE for name in names])
    expansion = sparse.hstack([own, *vectors]).tocsr()

    def fit(seen: Any) -> tuple[Any, Any]:
        regression = LogisticRegression(C=REGULARISATION, max_iter=300).fit(
            sparse.vstack([slugs[seen], titles[seen]]) @ expansion, np.tile(labels[seen], 2)
        )
        bayes = ComplementNB(alpha=0.5).fit(
            sparse.vstack([slugs[seen] + titles[seen], LEAD_WEIGHT * leads]), [*labels[seen], *lead_labels]
        )
        weights = expansion @ regression.coef_.T + BAYES_WEIGHT * bayes.feature_log_prob_.T
        return weights - weights.mean(axis=1, keepdims=True), regression.intercept_

    scores = np.zeros((len(rows), len(categories)))
    for seen, unseen in StratifiedKFold(5, shuffle=True, random_state=0).split(slugs, labels):
        weights, bias = fit(seen)
        scores[unseen] = slugs[unseen] @ weights + bias
    print(f"topics: {(scores.argmax(axis=1) == labels).mean():.1%} right in cross-validation", file=sys.stderr)
    weights, bias = (best_sharpness(scores, labels) * part for part in fit(np.arange(len(rows))))
    return categories, {
        BIAS: bias,
        **{name: row for name, row in zip(names, weights, strict=True) if abs(row).max() >= LEAST_WEIGHT},
    }
