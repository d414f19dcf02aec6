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


def _with_whole_phrases(model: CategoryModel) -> CategoryModel:
    """Up to format 2, a word list also had each word of a phrase on its own, at this strength."""
    entries = (
        (entry, {name: value for name, value in groups.items() if value != 1.6}) for entry, groups in model.vocabulary.items()
    )
    is_of_lists = all(name.startswith("@") for name in model.weights)
    return (
        msgspec.structs.replace(model, vocabulary={entry: groups for entry, groups in entries if groups})
        if is_of_lists
        else model
    )


def migrated(model: CategoryModel, lemmatiser: Lemmatiser) -> CategoryModel:
    if model.version < model.NEWEST:
        model = _under_current_lemmas(_with_whole_phrases(model) if model.version < 3 else model, lemmatiser)
    return _with_compound_parts(model) if model.version == 1 else model
