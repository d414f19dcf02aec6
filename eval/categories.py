"""The built-in classifiers, and one learner on two kinds of feature: `python -m eval.categories DATA`."""

import random
import sys
from pathlib import Path
from statistics import mean
from typing import Any

from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from eval.scoring import Row, rows
from eval.tables import print_table
from greekurl import Classifier, UrlFeatures
from lexicon.fitting.samples import slug_of

SIZES = (100, 300, 600)
DRAWS = 3
FITTING = {"recipes": {"food"}, "shops": {"food", "shopping"}, "campus": {"education"}}


def labelled_slugs(data: Path, name: str) -> list[Row]:
    return [
        {**row, "url": "https://example.gr" + slug_of(row["url"]), "site": row["url"].split("/")[2]}
        for row in rows(data, name)
        if "category" in row
    ]


def built_in_scores(data: Path) -> dict[str, tuple[float, float, float, float]]:
    """Percentages: right of all, answered, right of those answered, and their mean score."""
    trials = {"pages": (Classifier("pages"), labelled_slugs(data, "pages.dev"))}
    for name in ("sites", "registry"):
        trials[f"{name}, with the directory"] = (Classifier(), rows(data, f"{name}.dev"))
        trials[f"{name}, by name alone"] = (Classifier(directory=False), rows(data, f"{name}.dev"))
    scores = {}
    for model, (classifier, labelled) in trials.items():
        verdicts = zip(classifier.classify_many(row["url"] for row in labelled), labelled, strict=True)
        answered = [
            (verdict.category == row["category"], verdict.scores[verdict.category])
            for verdict, row in verdicts
            if verdict.category
        ]
        right, claimed = map(sum, zip(*answered, strict=True))
        scores[model] = (
            100 * right / len(labelled),
            100 * len(answered) / len(labelled),
            100 * right / len(answered),
            100 * claimed / len(answered),
        )
    return scores


def content_shares(data: Path) -> dict[str, float]:
    """The percentage of a site's slugs that `content` puts in a category that fits the site."""
    classifier, shares = Classifier("content"), {}
    for name, fitting in FITTING.items():
        slugs = ("https://example.gr" + slug_of(row["url"]) for row in rows(data, f"{name}.dev"))
        shares[name] = 100 * mean(verdict.category in fitting for verdict in classifier.classify_many(slugs))
    return shares


def _columns(labelled: list[Row]) -> tuple[list[str], list[str]]:
    return [row["url"] for row in labelled], [row["category"] for row in labelled]


def _curve(learner: Any, train: list[Row], dev: list[Row]) -> list[float]:
    samples = [[random.Random(draw).sample(train, size) for draw in range(DRAWS)] for size in SIZES] + [[train]]
    curve = [100 * mean(learner.fit(*_columns(sample)).score(*_columns(dev)) for sample in draws) for draws in samples]
    urls, labels = _columns(train + dev)
    guesses = cross_val_predict(learner, urls, labels, groups=[row["site"] for row in train + dev], cv=GroupKFold(5))
    return [*curve, 100 * float((guesses == labels).mean())]


def main(data: Path) -> None:
    print_table(
        ("model", "% right", "% answered", "% right of those", "their mean score"),
        ((m, *s) for m, s in built_in_scores(data).items()),
    )
    print_table(("content, slug alone", "% in a fitting category"), content_shares(data).items())
    train, dev = labelled_slugs(data, "pages.train"), labelled_slugs(data, "pages.dev")
    features = {
        "character 3–6-grams": [TfidfVectorizer(analyzer="char", ngram_range=(3, 6), sublinear_tf=True)],
        "UrlFeatures": [UrlFeatures(), TfidfTransformer()],
    }
    table = [(name, *_curve(make_pipeline(*steps, LinearSVC(random_state=0)), train, dev)) for name, steps in features.items()]
    print_table(("linear SVM on", *(f"{size:,} URLs" for size in (*SIZES, len(train))), "whole sites held out"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
