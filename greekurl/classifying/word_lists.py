"""Category models made of word lists, with no training."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from greekurl.classifying.category_model import CategoryModel, Vocabulary
from greekurl.errors import InputError
from greekurl.files.text import read_lines
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.letters import clean_text, fold

EVERY_PART = {"host": 1.0, "path": 1.0, "document": 1.0, "query": 1.0, "fragment": 1.0}
LISTED_STRENGTH = 4.0


def add_entries(vocabulary: Vocabulary, entries: Iterable[str], group: str, strength: float, lemmatiser: Lemmatiser) -> None:
    """File each word under its own spelling and its lemma."""
    for entry in entries:
        is_word = not entry.endswith("*") and not entry.startswith(".")
        for key in {fold(entry), *([" ".join(lemmatiser.analyse(word).lemma for word in entry.split())] if is_word else [])}:
            groups = vocabulary.setdefault(key, {})
            groups[group] = max(groups.get(group, 0), strength)


def vocabulary_model(
    vocabulary: Vocabulary, priors: Mapping[str, float], parts: Mapping[str, float], threshold: float
) -> CategoryModel:
    weights = {"@" + name: [float(name == other) for other in priors] for name in priors}
    return CategoryModel(list(priors), list(priors.values()), dict(parts), dict(sorted(vocabulary.items())), weights, threshold)


def model_from_lists(paths: Iterable[Path], lemmatiser: Lemmatiser) -> CategoryModel:
    """Each file is a category, named after the file, with a word, a stem* or a whole phrase on each line."""
    vocabulary: Vocabulary = {}
    names = []
    for path in paths:
        lines = (clean_text(line).partition("#")[0] for line in read_lines(path))
        entries = [entry.split() for line in lines for entry in line.replace(";", ",").split(",") if entry.strip()]
        if not entries:
            raise InputError(f"{path} lists no words")
        names.append(path.stem)
        for entry in entries:
            words = [word for word in entry if not lemmatiser.analyse(word).is_function_word]
            add_entries(vocabulary, [" ".join(words)] if words else [], path.stem, LISTED_STRENGTH, lemmatiser)
    # A lone category needs a rival, or every URL would score 1 for it.
    return vocabulary_model(vocabulary, dict.fromkeys(names if len(set(names)) > 1 else [*names, "other"], 0.0), EVERY_PART, 0.0)
