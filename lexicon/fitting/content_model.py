"""Fit the `content` model: any page's subject from its path. It sees no shop's, recipe site's or university's URLs."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from greekurl.building.categories import BIAS
from greekurl.building.counting import sentences
from greekurl.building.rules import RuleFile
from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.clues import ClueFinder
from greekurl.classifying.training import best_sharpness
from greekurl.classifying.vectorising import url_features
from greekurl.engine.engine import Engine
from lexicon.builders import sources, written
from lexicon.fitting.page_topics import slug_of
from lexicon.fitting.synthetic import Maker

# A page of these site categories is a product, or belongs with a news topic.
PAGE_CATEGORY = {
    **dict.fromkeys(("home", "beauty", "pets", "technology"), "shopping"),
    **{"finance": "economy", "industry": "economy", "entertainment": "culture"},
}
QUANTITIES = ("250gr", "500ml", "1kg", "2tmx", "40x60", "1lt", "14k")
MADE_EACH = 260  # slugs of a theme
FROM_CORPUS = 300
LEAST_WEIGHT = 0.1
LEAST_KEPT = 0.3


def _slugs(data: Path, engine: Engine) -> Iterator[tuple[str, str]]:
    maker = Maker(engine.model, 0)
    pick, towns = maker.pick, [form for place in written.places() for form in place.forms]
    official = [words for theme in written.themes() if theme.category == "government" for words in sentences(theme.phrases)]
    local, names = [adjective[:-2] + "η" for place in written.places() for adjective in place.adjectives], sources.surnames()
    for row in sources.rows(data, "pages.train"):
        if "category" in row:
            yield slug_of(row["url"]), row["category"]
            yield from (
                (maker.slug(words).text, row["category"]) for words in list(sentences([row["title"].replace(".", " ")]))[:1]
            )
    for theme in written.themes():
        category, phrases = PAGE_CATEGORY.get(theme.category, theme.category), list(sentences(theme.phrases))
        is_product = category == "shopping" or theme.subject == "groceries"
        for _ in range(MADE_EACH * (1 + len(phrases) // 60 * (not is_product))):
            words = [word for phrase in pick.sample(phrases, pick.choice((1, 2, 2, 3))) for word in phrase]
            words = (
                [pick.choice(theme.brands)] * (pick.random() < (0.6 if is_product else 0.15)) + words if theme.brands else words
            )
            words += [pick.choice(towns)] * (
                not is_product and pick.random() < (0.5 if category in ("travel", "property", "trades") else 0.1)
            )
            words += pick.choice(official) * (category == "education" and pick.random() < 0.4)  # a school also buys and hires
            words += [pick.choice(pick.choice((local, towns, names)))] * (theme.subject == "cooking" and pick.random() < 0.5)
            quantity = f"-{pick.choice(QUANTITIES)}" if is_product and pick.random() < 0.5 else ""
            yield maker.slug(words).text + quantity, "shopping" if is_product and (quantity or category != "food") else category
    for name in ("travel", "trades"):
        lines = [words[:8] for words in sentences(sources.text_lines(data, f"{name}.txt")) if len(words) > 3]
        yield from ((maker.slug(words).text, name) for words in pick.sample(lines, FROM_CORPUS))
    adult = [
        word
        for word in RuleFile(sources.PROJECT / "rules", "sites.toml").words("categories", "adult", "strong")
        if word.isalpha()
    ]
    yield from ((maker.slug(pick.sample(adult, 2)).text, "adult") for _ in range(60))


def content_weights(
    data: Path, engine: Engine, vocabulary: Vocabulary, topics: dict[str, Any]
) -> tuple[list[str], dict[str, Any]]:
    """`topics` are the weights of the `pages` model, which the regression sees the sums of."""
    slugs = [("/" + url.rpartition("/")[2], category) for url, category in _slugs(data, engine)]
    random.Random(0).shuffle(slugs)
    categories = sorted({category for _, category in slugs})
    labels = np.array([categories.index(category) for _, category in slugs])
    found = url_features(engine, (url for url, _ in slugs), vocabulary, ClueFinder(vocabulary, subjects=engine.model.subjects))
    features = [{name: value for name, value in each.items() if name[0] in "@#="} for each in found]
    words = {name: row for name, row in topics.items() if name[0] == "=" and abs(row).max() >= 3 * LEAST_WEIGHT}
    vectorizer = DictVectorizer().fit([*features, dict.fromkeys(words, 1.0)])
    names, blank = vectorizer.feature_names_, np.zeros_like(topics[BIAS])
    expansion = sparse.hstack([sparse.eye(len(names)), 0.3 * np.array([words.get(name, blank) for name in names])]).tocsr()
    matrix = vectorizer.transform(features)

    def fit(seen: Any) -> tuple[Any, Any]:
        regression = LogisticRegression(C=0.5, max_iter=150).fit(matrix[seen] @ expansion, labels[seen])
        weights = expansion @ regression.coef_.T
        return weights - np.median(weights, axis=1, keepdims=True), regression.intercept_

    seen, unseen = next(StratifiedKFold(5).split(labels, labels))
    weights, bias = fit(seen)
    scores = matrix[unseen] @ weights + bias
    print(f"content: {(scores.argmax(axis=1) == labels[unseen]).mean():.1%} of held-out slugs right", file=sys.stderr)
    weights, bias = (min(1, best_sharpness(scores, labels[unseen])) * part for part in fit(np.arange(len(labels))))
    return categories, {
        BIAS: bias,
        **{name: row for name, row in zip(names, weights, strict=True) if abs(row).max() >= LEAST_KEPT},
    }
