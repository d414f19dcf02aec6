"""Widen the vocabulary of site categories with places and with WordNet's synonyms."""

from collections import defaultdict
from pathlib import Path

from greekurl.classifying.category_model import Vocabulary
from greekurl.evaluation.wordnet import read_synsets
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.letters import fold
from lexicon.builders import sources

MOST_SENSES = 2  # a word with more has synonyms of other meanings


def related_words(data: Path, listed: Vocabulary) -> list[tuple[str, str]]:
    """WordNet's synonyms of the strong words, where neither has many senses and they point to one category."""
    synsets = {
        word: senses for word, senses in read_synsets(data / "text" / "wordnet.tab.gz").items() if len(senses) <= MOST_SENSES
    }
    strongest = max(strength for groups in listed.values() for strength in groups.values())
    meanings: defaultdict[str, set[str]] = defaultdict(set)
    for word, senses in synsets.items():
        entries = (word, *(word[:size] + "*" for size in range(len(word), 3, -1)))
        groups = next((listed[entry] for entry in entries if entry in listed), {})
        for sense in senses:
            meanings[sense].update(group for group, strength in groups.items() if strength == strongest)
    found = {word: set().union(*(meanings[sense] for sense in senses)) for word, senses in synsets.items() if word.isalpha()}
    unlisted = (
        word
        for word in found
        if not any(entry in listed for entry in (word, *(word[:size] + "*" for size in range(len(word) + 1))))
    )
    return sorted((word, min(found[word])) for word in unlisted if len(found[word]) == 1 and len(word) > 3)


def places(lemmatiser: Lemmatiser) -> list[str]:
    """Greek and Latin names of places, but for those that are also ordinary words."""
    greek, latin = sources.place_names()
    kept = {analysis.lemma for analysis in map(lemmatiser.analyse, greek) if analysis.is_name}
    common = {word for word, share in sources.frequencies("en").items() if share > 2e-6}
    return sorted(
        word for word in kept | {fold(name) for name in latin if fold(name) not in common} if len(word) > 3 and word.isalpha()
    )
