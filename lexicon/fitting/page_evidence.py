"""What is known of a word's topic apart from labelled URLs: the newspaper sections that use it, its embeddings, its place."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from greekurl.building.model_folder import model_words
from greekurl.model.lemmas import Lemmatiser
from greekurl.model.model import Model
from greekurl.text.letters import clean_text, fold
from lexicon.builders import sources
from lexicon.builders.subjects import commonest_lemmas
from lexicon.builders.vectors import word_vectors

FEWEST_ARTICLES = 6
SECTION_SMOOTHING = 8.0  # in articles
SECTION_SCALE = 0.3  # of the newspaper's evidence, against a word of the slug
AXES = 384
EMBEDDED_LEMMAS = 35_000
EMBEDDING_SCALE = 1.3
ENGLISH_SHARE = 0.05


def section_leanings(newspaper: Sequence[dict[str, str]], lemmatiser: Lemmatiser) -> dict[str, Any]:
    """For each lemma's feature, how much likelier than usual it is in each section of the newspaper, as logs."""
    articles: Counter[str] = Counter()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for article in newspaper:
        analyses = map(lemmatiser.analyse, set(re.findall(r"[^\W\d_]{2,}", clean_text(article["text"]))))
        lemmas = {analysis.lemma for analysis in analyses if not analysis.is_function_word}
        articles[article["section"]] += len(lemmas)
        for lemma in lemmas:
            counts["=" + lemma][article["section"]] += 1
    usual = np.array([articles[section] for section in sorted(articles)]) / articles.total()
    leanings = {}
    for feature, seen in sorted(counts.items()):
        if seen.total() >= FEWEST_ARTICLES:
            shares = (np.array([seen[section] for section in sorted(articles)]) + SECTION_SMOOTHING * usual) / (
                seen.total() + SECTION_SMOOTHING
            )
            logs = np.log(shares / usual)
            leanings[feature] = SECTION_SCALE * (logs - logs.mean())
    return leanings


def embeddings(model: Model) -> dict[str, Any]:
    """For each common lemma's feature, its embedding along the main axes of them all."""
    greek, english = model_words(model)
    entries = {**greek, **{word: entry._replace(cost=entry.cost - math.log(ENGLISH_SHARE)) for word, entry in english.items()}}
    lemmas = [lemma for lemma in commonest_lemmas(entries, EMBEDDED_LEMMAS) if lemma in entries]
    vectors = word_vectors([entries[lemma].written for lemma in lemmas])
    reduced = EMBEDDING_SCALE * vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -AXES:]
    return {"=" + fold(lemma): vector for lemma, vector in zip(lemmas[::-1], reduced[::-1], strict=True)}


def whereabouts(lemmatiser: Lemmatiser) -> dict[str, Any]:
    """For each place name's feature, whether it lies at home or abroad."""
    found: dict[str, Any] = {}
    for names, vector in ((sources.foreign_places(), (0.0, 1.0)), (sources.place_names()[0], (1.0, 0.0))):
        found |= {"=" + analysis.lemma: np.array(vector) for analysis in map(lemmatiser.analyse, names) if analysis.is_name}
    return found
