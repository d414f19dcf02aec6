"""Fit the `content` model: any page's subject from its path. Its only real URLs are news and one supermarket's."""

import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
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
from greekurl.classifying.training import best_sharpness
from greekurl.classifying.vectorising import url_features
from greekurl.engine.engine import Engine
from lexicon.builders import sources, written
from lexicon.fitting.meanings import kept_features
from lexicon.fitting.page_topics import slug_of
from lexicon.fitting.synthetic import Maker

# A page of these site categories belongs with a news topic.
PAGE_CATEGORY = {"finance": "economy", "entertainment": "culture"}
OF_GOODS = ("shopping", "home", "beauty", "pets", "technology")  # with a brand or a size, their page is a product
QUANTITIES = ("250gr", "500ml", "1kg", "2tmx", "40x60", "1lt", "14k")
MADE_FOR_PHRASE, MOST_MADE = 5, 1800  # paths of a category
PRODUCTS_EACH, FEWEST_GOODS = 120, 30
FROM_CORPUS = 300
WITHIN_SOCIETY = ("education", "health", "weather", "religion")
UNLABELLED_SHARE = 0.25
LEAST_WEIGHT = 0.1
LEAST_KEPT = 0.3


class _Paths:
    """Paths as real small sites have them."""

    def __init__(self, engine: Engine) -> None:
        self.maker, self._frames = Maker(engine.model, 0), written.items("frames.txt")
        self.pick, self._towns = self.maker.pick, [form for place in written.places() for form in place.forms]
        self._local = [adjective[:-2] + "η" for place in written.places() for adjective in place.adjectives]
        self._names = [name for name in (*sources.surnames(), *sources.first_names()) if name.isalpha()]

    def of(self, words: Sequence[str]) -> str:
        return "/" + "/".join(
            self.maker.slug(list(run)).text.partition("/")[2] for is_end, run in groupby(words, "/".__eq__) if not is_end
        )

    def framed(self, phrases: Sequence[Sequence[str]]) -> str:
        slots: dict[str, Callable[[], Sequence[str]]] = {
            "*": lambda: self.pick.choice(phrases),
            "@": lambda: [self.pick.choice(self._towns)],
        }
        return self.of(
            [word for slot in self.pick.choice(self._frames).split() for word in (slots[slot]() if slot in slots else [slot])]
        )

    def product(self, phrases: Sequence[Sequence[str]], brands: Sequence[str]) -> str:
        words = [word for phrase in self.pick.choices(phrases, k=self.pick.choice((1, 2, 2))) for word in phrase]
        return self.of([*self.pick.sample(brands, min(len(brands), 1)), *words]) + f"-{self.pick.choice(QUANTITIES)}"

    def dish(self, phrases: Sequence[Sequence[str]]) -> str:
        """Recipes are named after places and people."""
        origin = self.pick.choice(self.pick.choice((self._local, self._towns, self._names)))
        return self.of([*self.pick.choice(phrases), origin][:: self.pick.choice((1, -1))])

    def trip(self, phrases: Sequence[Sequence[str]], abroad: Sequence[str]) -> str:
        return self.of([*self.pick.choice(phrases), *self.pick.sample(abroad, self.pick.choice((1, 1, 2)))])


def _made_paths(data: Path, paths: _Paths) -> Iterator[tuple[str, str]]:
    pick, phrases = paths.pick, defaultdict[str, list[Sequence[str]]](list)
    for theme in written.page_themes():
        own = list[Sequence[str]](sentences(theme.phrases))
        phrases["food" if theme.subject == "groceries" and theme.category == "food" else theme.category] += own
        phrases[theme.category] += [[brand] for brand in theme.brands if theme.category not in OF_GOODS[:-1]]
        if theme.subject == "groceries" or (theme.category in OF_GOODS and theme.brands and len(own) > FEWEST_GOODS):
            yield from ((paths.product(own, theme.brands), "shopping") for _ in range(PRODUCTS_EACH))
    for word, category in written.labelled_words():
        phrases[category] += [[word]] * (category != "none")
    file = RuleFile(sources.PROJECT / "rules", "sites.toml")
    phrases["adult"] = [[word] for word in file.words("categories", "adult", "strong") if word.isalpha()]
    for category, own in sorted(phrases.items()):
        count = min(MOST_MADE, MADE_FOR_PHRASE * len(own))
        yield from ((paths.framed(own), PAGE_CATEGORY.get(category, category)) for _ in range(count))
    abroad = [name for name in sorted(sources.foreign_places()) if paths.maker.is_common(name)]
    yield from ((paths.dish(phrases["food"]), "food") for _ in range(FROM_CORPUS))
    yield from ((paths.trip(phrases["travel"], abroad), "travel") for _ in range(FROM_CORPUS))
    for name in ("travel", "trades"):
        lines = [words[:8] for words in sentences(sources.text_lines(data, f"{name}.txt")) if len(words) > 3]
        yield from ((paths.of(words), name) for words in pick.sample(lines, FROM_CORPUS))


def _real_paths(data: Path, paths: _Paths) -> Iterator[tuple[str, str]]:
    for row in sources.rows(data, "pages.train"):
        if "category" in row:
            yield slug_of(row["url"]), row["category"]
            yield from ((paths.of(words), row["category"]) for words in list(sentences([row["title"].replace(".", " ")]))[:1])
    yield from ((slug_of(row["url"]), "shopping") for row in paths.pick.sample(sources.rows(data, "shops.train"), FROM_CORPUS))


def _subject(category: str, features: Mapping[str, float]) -> str:
    """A newspaper files its schools and hospitals under society, which would teach that their words mean just that."""
    named = [name for name in WITHIN_SOCIETY if category == "society" and features.get(f"@{name} strong", 0) > 0]
    return named[0] if len(named) == 1 else category


def content_weights(
    data: Path, engine: Engine, vocabulary: Vocabulary, topics: dict[str, Any]
) -> tuple[list[str], dict[str, Any]]:
    """`topics` are the weights of the `pages` model, which the regression sees the sums of."""
    paths = _Paths(engine)
    slugs = [*((*each, False) for each in _real_paths(data, paths)), *((*each, True) for each in _made_paths(data, paths))]
    random.Random(0).shuffle(slugs)
    categories = sorted({category for _, category, _ in slugs})
    found = list(url_features(engine, (url for url, *_ in slugs), vocabulary, subjects=engine.model.subjects))
    labels = np.array([categories.index(_subject(category, each)) for (_, category, _), each in zip(slugs, found, strict=True)])
    features = [
        kept_features(each, is_made and paths.pick.random() < UNLABELLED_SHARE, is_made and paths.pick.random() < 0.5)
        for each, (*_, is_made) in zip(found, slugs, strict=True)
    ]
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
