"""Fit a category model on labelled URLs, and measure it on sites that it has not seen."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from greekurl.classifying.built_in import built_in
from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.directory import built_in_directory
from greekurl.classifying.fitting import Schedule, batches, best_sharpness, by_name, fit_weights
from greekurl.classifying.kernel.weights import softmax
from greekurl.classifying.layers import UNKNOWN, Labels
from greekurl.classifying.models import base_odds
from greekurl.classifying.word_lists import EVERY_PART
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.extras import needs_extra

with needs_extra("train"):
    from scipy import sparse
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.metrics import confusion_matrix, f1_score
    from sklearn.model_selection import GroupKFold, StratifiedKFold

FEWEST_ROWS = 10
FEWEST_OF_CLASS = 2
MOST_CLASSES = 200
FOLDS = 5
SCHEDULE = Schedule(epochs=6, rate=1.0, damping=1.0)
ANCHORS, ANCHOR_WEIGHT = 3000, 0.3  # hosts on which a model with a base is held to the base's answers
LEAST_LEAD = 0.1  # of an answer over the baseline, as a share of the baseline's errors
LEAST_WEIGHT = 0.01
MOST_WEIGHTS = 4_000_000  # in a model; the weakest features go first


class LabelledUrl(NamedTuple):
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


def useful_threshold(sureness: Any, is_right: Any, baseline: float) -> float:
    """The score above which held-out answers do best against the baseline, or 1 if they do no better than luck might."""
    wanted, order = baseline + LEAST_LEAD * (1 - baseline), np.argsort(-sureness, kind="stable")
    gains = np.cumsum(is_right[order] - wanted)
    last = int(gains.argmax())
    if gains[last] < 2 * np.sqrt((last + 1) * wanted * (1 - wanted)):
        return 1.0
    lowest = sureness[order[last]]
    below = sureness[order[last + 1]] if last + 1 < len(order) else min(wanted, lowest)
    return round(float(lowest + below) / 2 - 0.0005, 3)


def _check(examples: Sequence[LabelledUrl]) -> list[str]:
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


def _folds(examples: Sequence[LabelledUrl], labels: Any) -> tuple[list[Any], str]:
    sites = [example.site for example in examples]
    by_site = len(set(sites)) > 1
    count = min(FOLDS, len(set(sites)) if by_site else int(np.bincount(labels).max()))
    splitter = GroupKFold(count) if by_site else StratifiedKFold(count, shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore"):
        folds = [unseen for _, unseen in splitter.split(labels, labels, sites)]
    return (
        folds,
        f"{count} folds split by site" if by_site else f"{count} folds split by row, because all the URLs are of one site",
    )


def _redefined(kinds: Any, differs: Any) -> Any:
    """Which anchors are of a kind that the examples mostly call something else. The examples come first in `kinds`."""
    votes = np.bincount(kinds[: len(differs)], 2.0 * differs - 1, kinds.max() + 1)
    return votes[kinds[len(differs) :]] > 1


def train(
    examples: Sequence[LabelledUrl], engine: Engine, base: Literal["sites"] | None = None
) -> tuple[CategoryModel, Validation]:
    """With a base, the model has that one's categories too, and learns only where the examples differ from it."""
    categories, urls, size = _check(examples), [example.url for example in examples], len(examples)
    if base:
        categories = [*sorted({*categories, *built_in().layers[base].labels.categories} - {UNKNOWN}), UNKNOWN]
        urls += [*built_in_directory()][:: len(built_in_directory()) // ANCHORS + 1]
    labels, rows, offsets = np.array([categories.index(example.label) for example in examples]), [], []
    kinds: list[int] = []
    for batch in batches(engine, urls):
        rows += by_name(batch)
        kinds += batch.opinion("sites").shares.argmax(axis=1).tolist() if base else ()
        offsets.append(base_odds(batch, categories) if base else np.zeros((batch.urls.size, len(categories))))
    if not any(rows[:size]):
        raise InputError("the URLs hold no words to learn from")
    vectoriser, offset, layer = DictVectorizer(), np.vstack(offsets), Labels(categories)
    matrix = sparse.hstack([vectoriser.fit_transform(rows), np.ones((len(rows), 1))]).tocsr()
    is_right = labels[:, None] == np.arange(len(categories))
    is_free = _redefined(np.array(kinds), offset[:size].argmax(axis=1) != labels) if base else np.zeros(0, bool)
    targets = sparse.csr_matrix(np.vstack([is_right, ANCHOR_WEIGHT * ~is_free[:, None] * softmax(offset[size:])]))
    (folds, method), odds = _folds(examples, labels), np.zeros(is_right.shape)
    for unseen in folds:
        seen = np.setdiff1d(np.arange(len(rows)), unseen)
        odds[unseen] = matrix[unseen] @ fit_weights(matrix[seen], targets[seen], layer, SCHEDULE, offset[seen])
    sharpness = 1.0 if base else best_sharpness(odds, is_right)
    shares = softmax(sharpness * odds + offset[:size])[:, : len(layer.categories)]
    guesses, sureness, baseline = shares.argmax(axis=1), shares.max(axis=1), float(np.bincount(labels).max() / size)
    threshold = built_in().layers[base].threshold if base else useful_threshold(sureness, guesses == labels, baseline)
    is_answered = (sureness >= threshold) & (threshold < 1)
    validation = Validation(
        method,
        float((guesses == labels).mean()),
        float(f1_score(labels, guesses, labels=np.unique(labels), average="macro", zero_division=0)),
        baseline,
        float(is_answered.mean()),
        float((guesses == labels)[is_answered].sum() / max(is_answered.sum(), 1)),
        confusion_matrix(labels, guesses, labels=range(len(categories))).tolist(),
    )
    fitted = (sharpness * fit_weights(matrix, targets, layer, SCHEDULE, offset).astype(float)).round(3)
    names, sizes = vectoriser.get_feature_names_out(), abs(fitted[:-1]).max(axis=1)
    kept = sorted(np.argsort(-sizes, kind="stable")[: MOST_WEIGHTS // len(categories)])
    weights = {str(names[at]): fitted[at].tolist() for at in kept if sizes[at] >= LEAST_WEIGHT}
    return CategoryModel(categories, fitted[-1].tolist(), EVERY_PART, {}, weights, threshold, base), validation
