"""Bring a category model of an earlier format up to date as it is opened. Its file is left as it is."""

import msgspec

from greekurl.classifying.category_model import CategoryModel
from greekurl.model.lemmas import Lemmatiser


def _under_current_lemmas(model: CategoryModel, lemmatiser: Lemmatiser) -> CategoryModel:
    """A model names words by the lemmas of its day, and some of those are now forms of another."""

    def current(words: str) -> str:
        return " ".join(lemmatiser.analyse(word).lemma if word.isalpha() else word for word in words.split(" "))

    weights = {"=" + current(name[1:]): row for name, row in model.weights.items() if name.startswith("=")}
    vocabulary = {current(entry): groups for entry, groups in model.vocabulary.items()}
    return msgspec.structs.replace(model, weights=weights | model.weights, vocabulary=vocabulary | model.vocabulary)


def _with_compound_parts(model: CategoryModel) -> CategoryModel:
    """Format 1 found its entries inside unknown words. Later ones list the parts that a compound may have."""
    stems = ((entry.removesuffix("*"), groups) for entry, groups in model.vocabulary.items())
    parts = {part: groups for stem, groups in stems if stem.isalpha() for part in (f"{stem}+", f"+{stem}")}
    return msgspec.structs.replace(model, vocabulary=parts | model.vocabulary)


def migrated(model: CategoryModel, lemmatiser: Lemmatiser) -> CategoryModel:
    if model.version < model.NEWEST:
        model = _under_current_lemmas(model, lemmatiser)
    return _with_compound_parts(model) if model.version == 1 else model
