"""Rebuild the tables behind the built-in classifiers: `python -m lexicon.topics DATA`."""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import StratifiedKFold

from greekurl.building.categories import BIAS, PLACES, RELATED_WORDS, TOPIC_WEIGHTS, listed_site_words, page_vocabulary
from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.training import best_sharpness, fit_linear, held_out_scores
from greekurl.classifying.transformer import url_features
from greekurl.evaluation.wordnet import read_synsets
from greekurl.extraction.extractor import default_extractor
from greekurl.reading.lemmas import Lemmatiser, lemmatiser_of
from greekurl.reading.letters import clean_text, fold
from greekurl.reading.model import open_model
from lexicon import sources

PROJECT = Path(__file__).parent.parent
FEWEST_ARTICLES = 6
SECTION_SMOOTHING = 8.0  # in articles
SECTION_SCALE = 0.3  # of the newspaper's evidence, against a word of the slug
MOST_SENSES = 2  # a word with more has synonyms of other meanings
LEAST_WEIGHT = 0.08


def slug_of(url: str) -> str:
    """The longest path segment alone, since a site and its section names give the topic away."""
    return "/" + max(urlsplit(url).path.split("/"), key=len)


def section_leanings(data: Path, lemmatiser: Lemmatiser) -> dict[str, Any]:
    """For each lemma's feature, how much likelier than usual it is in each section of the newspaper, as logs."""
    articles: Counter[str] = Counter()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for article in map(json.loads, sources.text_lines(data, "newspaper-2000.jsonl")):
        analyses = map(lemmatiser.analyse, set(re.findall(r"[^\W\d_]{2,}", clean_text(article["text"]))))
        lemmas = {analysis.lemma for analysis in analyses if not analysis.is_function_word}
        articles[article["section"]] += len(lemmas)
        for lemma in lemmas:
            counts["=" + lemma][article["section"]] += 1
    usual = np.array([articles[section] for section in sorted(articles)]) / articles.total()
    leanings = {}
    for feature, seen in sorted(counts.items()):
        if seen.total() >= FEWEST_ARTICLES:
            shares = (np.array([seen[section] for section in sorted(articles)]) + SECTION_SMOOTHING * usual) / (seen.total() + SECTION_SMOOTHING)
            logs = np.log(shares / usual)
            leanings[feature] = SECTION_SCALE * (logs - logs.mean())
    return leanings


def topic_weights(rows: Sequence[dict[str, Any]], leanings: dict[str, Any], vocabulary: Vocabulary) -> tuple[list[str], dict[str, Any]]:
    """One regression on the slugs' features and on their words' summed leanings, folded into one weight a feature."""
    categories = sorted({row["category"] for row in rows})
    labels = np.array([categories.index(row["category"]) for row in rows])
    features = [url_features(default_extractor(), slug_of(row["url"]), vocabulary) for row in rows]
    vectorizer = DictVectorizer().fit([*features, dict.fromkeys(leanings, 1.0)])
    blank = np.zeros_like(next(iter(leanings.values())))
    projection = np.array([leanings.get(name, blank) for name in vectorizer.feature_names_])
    words = vectorizer.transform(features)
    matrix = sparse.hstack([words, words @ projection]).tocsr()
    scores = held_out_scores(matrix, labels, len(categories), StratifiedKFold(5, shuffle=True, random_state=0).split(matrix, labels))
    print(f"topics: {(scores.argmax(axis=1) == labels).mean():.1%} right in cross-validation", file=sys.stderr)
    weights, bias = fit_linear(matrix, labels, len(categories))
    sharpness = best_sharpness(scores, labels)
    folded = sharpness * (weights[:, : words.shape[1]].T + projection @ weights[:, words.shape[1] :].T)
    table = zip(vectorizer.feature_names_, folded, strict=True)
    return categories, {BIAS: sharpness * bias, **{name: row for name, row in table if abs(row).max() >= LEAST_WEIGHT}}


def related_words(data: Path, listed: Vocabulary) -> list[tuple[str, str]]:
    """WordNet's synonyms of the strong words, where neither has many senses and they point to one category."""
    synsets = {word: senses for word, senses in read_synsets(data / "text" / "wordnet.tab.gz").items() if len(senses) <= MOST_SENSES}
    strongest = max(strength for groups in listed.values() for strength in groups.values())
    meanings: defaultdict[str, set[str]] = defaultdict(set)
    for word, senses in synsets.items():
        entries = (word, *(word[:size] + "*" for size in range(len(word), 3, -1)))
        groups = next((listed[entry] for entry in entries if entry in listed), {})
        for sense in senses:
            meanings[sense].update(group for group, strength in groups.items() if strength == strongest)
    found = {word: set().union(*(meanings[sense] for sense in senses)) for word, senses in synsets.items() if word.isalpha()}
    unlisted = (word for word in found if not any(entry in listed for entry in (word, *(word[:size] + "*" for size in range(len(word) + 1)))))
    return sorted((word, *found[word]) for word in unlisted if len(found[word]) == 1 and len(word) > 3)  # type: ignore[misc]


def places(lemmatiser: Lemmatiser) -> list[str]:
    """Greek and Latin names of places, but for those that are also ordinary words."""
    greek, latin = sources.place_names()
    kept = {analysis.lemma for analysis in map(lemmatiser.analyse, greek) if analysis.is_name}
    common = {word for word, share in sources.frequencies("en").items() if share > 2e-6}
    return sorted(word for word in kept | {fold(name) for name in latin if fold(name) not in common} if len(word) > 3 and word.isalpha())


def _write(name: str, rows: Sequence[Sequence[str]]) -> None:
    (PROJECT / "lexicon" / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")


def main(data: Path) -> None:
    lemmatiser = lemmatiser_of(open_model())
    _write(PLACES, [[word] for word in places(lemmatiser)])
    _write(RELATED_WORDS, related_words(data, listed_site_words(PROJECT, lemmatiser)))
    rows = [row for row in sources.rows(data, "pages.train") if row.get("category")]
    categories, weights = topic_weights(rows, section_leanings(data, lemmatiser), page_vocabulary(PROJECT, lemmatiser))
    _write(TOPIC_WEIGHTS, [["feature", *categories], *([name, *(f"{value:.2f}" for value in row)] for name, row in weights.items())])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
