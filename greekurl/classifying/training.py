"""Fit a category model on labelled URLs, and measure it on sites that it has not seen."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.vectorising import built_in_vocabulary, url_features
from greekurl.classifying.word_lists import EVERY_PART
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.extras import needs_extra

with needs_extra("train"):
    import numpy as np
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import confusion_matrix, f1_score
    from sklearn.model_selection import GroupKFold, StratifiedKFold

FEWEST_ROWS = 10
FEWEST_OF_CLASS = 2
MOST_CLASSES = 200
FOLDS = 5
REGULARISATION = 3.0  # scikit-learn's C
LEAST_LEAD = 0.1  # of an answer over the baseline, as a share of the baseline's errors
LEAST_WEIGHT = 0.01
MOST_WEIGHTS = 4_000_000  # in a model; the weakest features go first
_SHARPNESSES = np.geomspace(0.25, 4, 33)


class Example(NamedTuple):
    url: str
    site: str
    label: str


class Validation(NamedTuple):
    folds: str
    accuracy: float
    macro_f1: float
    baseline: float  # the accuracy of always naming the largest class
    answered: float  # at the model's threshold
    right_of_answered: float
    confusion: list[list[int]]  # a row for each true class


def fit_linear(matrix: Any, labels: Any, classes: int) -> tuple[Any, Any]:
    """Weights (class by feature) and biases of a softmax. A class that is absent is never chosen.

    Newton's method holds a few copies of the weights, where L-BFGS holds twenty-five.
    """
    weights, bias = np.zeros((classes, matrix.shape[1]), np.float32), np.full(classes, -30.0)
    present = np.unique(labels)
    bias[present] = 0
    if len(present) > 1:
        with warnings.catch_warnings(action="ignore"):
            fitted = LogisticRegression(C=REGULARISATION, solver="newton-cg").fit(matrix.astype(np.float32), labels)
        both = np.array([[-0.5], [0.5]]) if len(present) == 2 else np.ones((len(present), 1))  # two classes share one row
        weights[present], bias[present] = both * fitted.coef_, both[:, 0] * fitted.intercept_
    return weights, bias


def held_out_scores(matrix: Any, labels: Any, classes: int, folds: Any) -> Any:
    scores = np.zeros((len(labels), classes))
    for seen, unseen in folds:
        weights, bias = fit_linear(matrix[seen], labels[seen], classes)
        scores[unseen] = matrix[unseen] @ weights.T + bias
    return scores


def best_sharpness(scores: Any, labels: Any) -> float:
    """The factor on the scores that makes held-out probabilities most truthful."""

    def loss(sharpness: float) -> float:
        odds = np.exp(sharpness * (scores - scores.max(axis=1, keepdims=True)))
        return float(-np.log(odds[np.arange(len(labels)), labels] / odds.sum(axis=1) + 1e-3).sum())

    return float(min(_SHARPNESSES, key=loss))


def useful_threshold(sureness: Any, is_right: Any, baseline: float) -> float:
    """The score above which held-out answers do best against the baseline, or 1 if they do no better than luck might."""
    wanted, order = baseline + LEAST_LEAD * (1 - baseline), np.argsort(-sureness, kind="stable")
    gains = np.cumsum(is_right[order] - wanted)
    last = int(gains.argmax())
    if gains[last] < 2 * np.sqrt((last + 1) * wanted * (1 - wanted)):
        return 1.0
    return round(
        float(min(wanted, sureness.min()) if last + 1 == len(order) else sureness[order[last : last + 2]].mean()) - 0.0005, 3
    )


def _check(examples: Sequence[Example]) -> list[str]:
    counts = Counter(example.label for example in examples)
    if len(examples) < FEWEST_ROWS:
        raise InputError(f"too few rows: training needs at least {FEWEST_ROWS} labelled URLs, and there are {len(examples)}")
    if len(counts) == 1:
        raise InputError(f"there is only one class, {examples[0].label!r}; training needs at least two")
    if len(counts) > MOST_CLASSES or sum(count >= FEWEST_OF_CLASS for count in counts.values()) < 2:
        raise InputError(
            f"{len(counts):,} classes in {len(examples):,} rows: the limit is {MOST_CLASSES}, and two must repeat; check --label"
        )
    return sorted(counts)


def train(examples: Sequence[Example], engine: Engine) -> tuple[CategoryModel, Validation]:
    categories = _check(examples)
    labels = np.array([categories.index(example.label) for example in examples])
    sites = [example.site for example in examples]
    vocabulary, vectoriser = built_in_vocabulary(), DictVectorizer()
    try:
        matrix = vectoriser.fit_transform(url_features(engine, (example.url for example in examples), vocabulary))
        fitted_weights, bias = fit_linear(matrix, labels, len(categories))
    except ValueError as error:
        raise InputError("the URLs hold no words to learn from") from error
    by_site = len(set(sites)) > 1
    count = min(FOLDS, len(set(sites)) if by_site else int(np.bincount(labels).max()))
    splitter = GroupKFold(count) if by_site else StratifiedKFold(count, shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore"):
        scores = held_out_scores(matrix, labels, len(categories), splitter.split(matrix, labels, sites))
    guesses, sharpness = scores.argmax(axis=1), best_sharpness(scores, labels)
    odds, baseline = (
        np.exp(sharpness * (scores - scores.max(axis=1, keepdims=True))),
        float(np.bincount(labels).max() / len(labels)),
    )
    threshold = useful_threshold(1 / odds.sum(axis=1), guesses == labels, baseline)
    is_answered = (1 / odds.sum(axis=1) >= threshold) & (threshold < 1)
    validation = Validation(
        f"{count} folds split by site" if by_site else f"{count} folds split by row, because all the URLs are of one site",
        float((guesses == labels).mean()),
        float(f1_score(labels, guesses, average="macro", zero_division=0)),
        baseline,
        float(is_answered.mean()),
        float((guesses == labels)[is_answered].sum() / max(is_answered.sum(), 1)),
        confusion_matrix(labels, guesses, labels=range(len(categories))).tolist(),
    )
    names, sizes = vectoriser.get_feature_names_out(), sharpness * abs(fitted_weights).max(axis=0)
    kept = sorted(np.argsort(-sizes, kind="stable")[: MOST_WEIGHTS // len(categories)])
    weights = {
        str(names[at]): (sharpness * fitted_weights[:, at].astype(float)).round(3).tolist()
        for at in kept
        if sizes[at] >= LEAST_WEIGHT
    }
    return CategoryModel(categories, (sharpness * bias).round(3).tolist(), EVERY_PART, vocabulary, weights, threshold), validation
