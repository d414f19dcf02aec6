"""Compile the two built-in category models from `rules/` and `lexicon/`."""

from pathlib import Path

from greekurl.building.rules import RuleFile
from greekurl.classifying.category_model import CategoryModel, Vocabulary
from greekurl.classifying.word_lists import add_entries, vocabulary_model
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.letters import fold

PLACES, RELATED_WORDS, TOPIC_WEIGHTS = "places.txt", "related_words.tsv", "topics.tsv"
BIAS = "<bias>"
SITES_THRESHOLD = 0.4


def _lines(project: Path, name: str) -> list[list[str]]:
    return [line.split("\t") for line in (project / "lexicon" / name).read_text(encoding="utf-8").splitlines()]


def listed_site_words(project: Path, lemmatiser: Lemmatiser) -> Vocabulary:
    file = RuleFile(project / "rules", "sites.toml")
    vocabulary: Vocabulary = {}
    for name in file.get("categories", kind=dict):
        own = ("categories", name) if "strengths" in file.get("categories", name, kind=dict) else ()
        for level in ("strong", "weak"):
            add_entries(
                vocabulary, file.words("categories", name, level), name, file.number(*own, "strengths", level), lemmatiser
            )
    return vocabulary


def sites_model(project: Path, lemmatiser: Lemmatiser) -> CategoryModel:
    file = RuleFile(project / "rules", "sites.toml")
    vocabulary = listed_site_words(project, lemmatiser)
    place = vocabulary.pop("<place>", {})
    for [word] in _lines(project, PLACES):
        vocabulary.setdefault(word, place)
    priors = {name: file.number("categories", name, "prior") for name in file.get("categories", kind=dict)}
    for word, name in _lines(project, RELATED_WORDS):
        if name in priors:
            vocabulary.setdefault(word, {name: file.number("strengths", "related")})
    return vocabulary_model(vocabulary, priors, file.numbers("parts"), SITES_THRESHOLD)


def page_vocabulary(project: Path, lemmatiser: Lemmatiser) -> Vocabulary:
    file = RuleFile(project / "rules", "pages.toml")
    vocabulary: Vocabulary = {}
    for name in file.get("categories", kind=dict):
        add_entries(vocabulary, file.words("categories", name, "words"), name, 1.0, lemmatiser)
    return dict(sorted(vocabulary.items()))


def pages_model(project: Path, lemmatiser: Lemmatiser) -> CategoryModel:
    file = RuleFile(project / "rules", "pages.toml")
    (_, *categories), *rows = _lines(project, TOPIC_WEIGHTS)
    weights = {name: list(map(float, values)) for name, *values in rows}
    for name in file.get("categories", kind=dict):
        file.check(name in categories, f"categories.{name}", f"has no fitted weights in lexicon/{TOPIC_WEIGHTS}")
        for section in file.words("categories", name, "sections"):
            weights["/" + fold(section)] = [file.number("section_strength") * (name == other) for other in categories]
    return CategoryModel(categories, weights.pop(BIAS), file.numbers("parts"), page_vocabulary(project, lemmatiser), weights)
