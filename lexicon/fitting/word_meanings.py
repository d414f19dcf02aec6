"""What is known of a word's topic apart from labelled URLs: the newspaper sections that use it, its embeddings, its place."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from greekurl.building.decompiler import model_entries

from greekurl.model.lemmas import Lemmatiser
from greekurl.model.model import Model
from greekurl.text.letters import clean_text, fold
from lexicon.builders import sources

FEWEST_ARTICLES = 6
SECTION_SMOOTHING = 8.0  # in articles
SECTION_SCALE = 0.3  # of the newspaper's evidence, against a word of the slug
# Each model, and how many of its axes are kept. Two err less than either.
EMBEDDING_MODELS = {"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 128, "sentence-transformers/LaBSE": 256}
EMBEDDED_LEMMAS = 35_000
EMBEDDING_SCALE = 0.7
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


def embeddings(model: Model, encoder: str) -> dict[str, Any]:
    """For each common lemma's feature, its embedding along the main axes of them all."""
    from sentence_transformers import SentenceTransformer

    greek, english = model_entries(model)
    shares: defaultdict[str, float] = defaultdict(float)
    for entries, scale in ((greek, 1), (english, ENGLISH_SHARE)):
        for entry in entries.values():
            shares[entry.lemma] += scale * math.exp(-entry.cost)
    lemmas = sorted(shares, key=lambda lemma: (-shares[lemma], lemma))[:EMBEDDED_LEMMAS]
    written = [model.written(model.words[lemma]) for lemma in lemmas]
    vectors = np.asarray(SentenceTransformer(encoder).encode(written, batch_size=256, normalize_embeddings=True))
    vectors -= vectors.mean(axis=0)
    reduced = EMBEDDING_SCALE * vectors @ np.linalg.svd(vectors, full_matrices=False)[2][: EMBEDDING_MODELS[encoder]].T
    return {"=" + fold(lemma): vector for lemma, vector in zip(lemmas[::-1], reduced[::-1], strict=True)}


def whereabouts(lemmatiser: Lemmatiser) -> dict[str, Any]:
    """For each place name's feature, whether it lies at home or abroad."""
    found: dict[str, Any] = {}
    for names, vector in ((sources.foreign_places(), (0.0, 1.0)), (sources.place_names()[0], (1.0, 0.0))):
        found |= {"=" + analysis.lemma: np.array(vector) for analysis in map(lemmatiser.analyse, names) if analysis.is_name}
    return found
