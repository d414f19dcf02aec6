"""Give each common lemma its weights over the site categories.

A word has a group for each source that speaks of it: `rules/sites.toml`, the labelled words, the written themes, and a teacher.
That is a regression on word vectors, which has learnt from those, OpenStreetMap's kinds of place and WordNet's synonyms.
"""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from greekurl.building.model_folder import model_words
from greekurl.building.rules import RuleFile
from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.hosts import CLIPPING
from greekurl.classifying.institutions import place_entry
from greekurl.evaluation.wordnet import read_synsets
from greekurl.model import layout
from greekurl.model.entries import Entry
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from greekurl.text.words import words_of
from lexicon.builders import sources, written
from lexicon.builders.subjects import commonest_lemmas
from lexicon.builders.vectors import word_vectors

GREEK_LEMMAS, ENGLISH_LEMMAS = 50_000, 20_000
LEAST_SHARE = 0.2
FOLDS = 4
EVERYDAY = 10.5  # the cost of a word that is as likely outside a theme as in it
TRUSTED_STEM = 6  # letters; a shorter Greek stem, or any Latin one, holds only where the vectors agree
NONE = ""
MAP_FEATURES = {
    "shop/(?:car|motorcycle|tyres)|amenity/(?:car_|fuel|driving)": "cars",
    "shop/(?:hairdresser|beauty|cosmetics|perfumery|massage)": "beauty",
    "shop/(?:furniture|bed|carpet|curtain|lighting|hardware|houseware|paint|kitchen|tiles)": "home",
    "shop/pet|amenity/(?:veterinary|animal)": "pets",
    "shop/(?:bakery|butcher|cheese|wine|alcohol|pastry|seafood|deli)|amenity/(?:restaurant|cafe|fast_food|bar$|pub$)": "food",
    "shop/": "shopping",
    "craft/": "trades",
    "healthcare|amenity/(?:doctors|dentist|clinic|hospital|pharmacy)": "health",
    "tourism/(?:hotel|hostel|guest|motel|camp|apartment|chalet)": "travel",
    "leisure/(?:pitch|sports|fitness|stadium)": "sports",
    "amenity/(?:school|college|university|kindergarten|language|prep)": "education",
    "amenity/place_of_worship": "religion",
}


def _lemmas(text: str, lemmatiser: Lemmatiser) -> list[str]:
    analyses = map(lemmatiser.analyse, words_of(text))
    return [each.lemma for each in analyses if not each.is_function_word and each.lemma.isalpha()]


def _examples(lemmatiser: Lemmatiser) -> dict[str, Counter[str]]:
    """How often each lemma is in each category's written themes and map features."""
    texts = [(" ".join(theme.phrases + theme.brands), theme.category) for theme in written.page_themes()]
    for tag, names in sources.map_features().items():
        texts += [(" ".join(set(" ".join(names).split())), name) for key, name in MAP_FEATURES.items() if re.match(key, tag)][:1]
    counts = defaultdict[str, Counter[str]](Counter)
    for text, category in texts:
        for lemma in _lemmas(text.lower(), lemmatiser):
            if not lemmatiser.analyse(lemma).traits & layout.PLACE:
                counts[lemma][category] += 1
    return counts


def _theme_groups(counts: Counter[str], cost: float) -> dict[str, float]:
    """A word counts for less if several categories have it, or if it is common anyway."""
    whole = counts.total() + math.exp(min(1.5, (EVERYDAY - cost) / 1.5))
    return {f"{name} theme": round(count / whole, 1) for name, count in sorted(counts.items()) if count / whole >= LEAST_SHARE}


def _phrases(lemmatiser: Lemmatiser) -> Vocabulary:
    """Neighbouring content words of the themes."""
    found = defaultdict[str, set[str]](set)
    for theme in written.page_themes():
        for pair in (pair for phrase in theme.phrases for pair in pairwise(_lemmas(phrase, lemmatiser))):
            found[" ".join(pair)].add(theme.category)
    return {pair: {f"{name} phrase": round(1 / len(names), 1) for name in sorted(names)} for pair, names in found.items()}


def _taught(vectors: Any, rows: Mapping[str, int], taught: Sequence[tuple[str, str, float]]) -> tuple[Any, list[str]]:
    """Each word's share in each category, from a regression that has not seen its own label.

    So the classifiers learn how far to trust the teacher on a word that nobody has labelled.
    """
    keys, labels, weights = map(np.array, zip(*(item for item in taught if item[0] in rows), strict=True))
    numbers, names = np.array([rows[key] for key in keys]), sorted(set(labels))
    shares = np.zeros((len(vectors), len(names)))
    is_labelled = np.isin(np.arange(len(vectors)), numbers)
    for fold_number in range(FOLDS):
        seen = numbers % FOLDS != fold_number
        fitted = LogisticRegression(C=8, max_iter=150).fit(vectors[numbers[seen]], labels[seen], sample_weight=weights[seen])
        counts = np.where(is_labelled, np.arange(len(vectors)) % FOLDS == fold_number, 1 / FOLDS)
        shares += counts[:, None] * fitted.predict_proba(vectors)
    return shares, list(map(str, names))


def _places(entries: Mapping[str, Entry], lemmatiser: Lemmatiser) -> set[str]:
    """Towns in the Latin letters of maps, but for those that are also English words."""
    common = {word for word, entry in entries.items() if word.isascii() and entry.cost < 12.5}
    latin = {fold(name) for name in sources.place_names()[1]}
    table = lemmatiser.model.spelling
    spelled = {each for place in written.places() for form in place.forms for each in table.ordinary_spellings(form)}
    return {name for name in latin | spelled if len(name) > 2 and name.isalpha()} - common


def _listed(file: RuleFile, lemmatiser: Lemmatiser) -> Iterator[tuple[str, str, str]]:
    for name in file.get("categories", kind=dict):
        for level in ("weak", "strong"):
            for entry in file.words("categories", name, level):
                keys = (
                    {fold(entry), lemmatiser.analyse(entry).lemma} if entry.isalpha() and not entry.isascii() else {fold(entry)}
                )
                yield from ((key, name, level) for key in sorted(keys))


def _without(groups: Mapping[str, float], *levels: str) -> dict[str, float]:
    return {group: strength for group, strength in groups.items() if not group.endswith(levels)}


def word_meanings(data: Path, lemmatiser: Lemmatiser) -> Vocabulary:
    file, (greek, english) = RuleFile(sources.PROJECT / "rules", "sites.toml"), model_words(lemmatiser.model)
    entries, listed = {**greek, **english}, list(_listed(file, lemmatiser))
    common = [*commonest_lemmas(greek, GREEK_LEMMAS), *commonest_lemmas(english, ENGLISH_LEMMAS)]
    common = [
        word
        for word in common
        if word in entries and entries[word].written == word and len(word) > 2 and word not in lemmatiser.model.function_words
    ]
    rows = {fold(word): row for row, word in reversed(list(enumerate(common)))}
    vectors, in_themes = word_vectors(common), _examples(lemmatiser)
    labelled = defaultdict[str, set[str]](set)
    for word, name in written.labelled_words():
        for key in {fold(word), fold(word) if word.isascii() else lemmatiser.analyse(word).lemma}:
            labelled[key].add(name)
    neutral = {key for key, names in labelled.items() if names == {"none"}}
    themes = {key: _theme_groups(counts, lemmatiser.analyse(key).cost) for key, counts in in_themes.items() if key not in neutral}
    examples = {
        (key, group.removesuffix(" theme")) for key, groups in themes.items() for group, share in groups.items() if share >= 0.5
    }
    senses = {word: min(own) for word, own in read_synsets(data / "text" / "wordnet.tab.gz").items() if len(own) == 1}
    meant = {senses[key]: name for key, name, level in listed if level == "strong" and key in senses}
    examples |= {(word, meant[sense]) for word, sense in senses.items() if sense in meant}
    lemmas = sorted({fold(entry.lemma) for word, entry in entries.items() if entry.written == word})
    stemmed = [
        (lemma, name, level, len(key) > TRUSTED_STEM and not key.isascii())
        for key, name, level in sorted(listed, key=lambda item: len(item[0]))
        if key.endswith("*")
        for lemma in lemmas[bisect_left(lemmas, key[:-1]) : bisect_left(lemmas, key[:-1] + "\uffff")]
    ]
    stemmed += [
        (lemma, name, level, True)
        for key, name, level in listed
        if key[0] == "+" and not key.isascii()
        for lemma in lemmas
        if lemma.endswith(key[1:])
    ]
    taught = [(key, name, 3.0 if level == "strong" else 0.7) for key, name, level in listed]
    taught += [(key, name, 0.7) for key, name in sorted(examples)] + [(key, name, 1.0) for key, name, _, sure in stemmed if sure]
    taught += [
        (key, NONE if name == "none" else name, 2 / len(own)) for key, own in sorted(labelled.items()) for name in sorted(own)
    ]
    taught += [(key, NONE, 0.25) for key in sorted(rows.keys() - {key for key, *_ in (*taught, *stemmed)})[::4]]
    shares, names = _taught(vectors, rows, taught)
    found: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for key, row in rows.items():
        found[key] = {
            f"{names[at]} like": round(shares[row, at], 1) for at in np.flatnonzero(shares[row] >= LEAST_SHARE) if names[at]
        }
    for key, name in sorted(examples):
        found[key] |= themes.get(key) or {f"{name} theme": 0.5}
    for key, groups in themes.items():
        found[key] |= groups
    exact = {key for key, _, _ in listed}
    for key, name, level, sure in stemmed:
        agrees = shares[rows[key], names.index(name)] >= 0.08 if key in rows else not key.isascii()
        if key not in exact and (sure or agrees):
            found[key] = _without(found[key], "strong", "weak") | {f"{name} {level}": 1.0}
    for key, name, level in listed:
        for entry in (key[:-1] + "+", *([key[:-1]] if key.isascii() else [])) if key.endswith("*") else [key]:
            found[entry][f"{name} {level}"] = 1.0
    for key, own in labelled.items():
        found[key] |= {f"{name} label": round(1 / len(own), 1) for name in sorted(own - {"none"})}
    for key in neutral:
        found[key] = _without(found[key], "like", "theme") | {"neutral": 1.0}
    found |= _phrases(lemmatiser)
    found |= {
        CLIPPING + part: {f"{name} clipping": 1.0}
        for name in file.get("clippings", kind=dict)
        for part in file.words("clippings", name)
    }
    home = {*sources.home_places(), *(form for place in written.places() for form in place.forms)}
    greek_places = {each.lemma for each in map(lemmatiser.analyse, home) if each.traits & layout.PLACE}
    adjectives = {fold(adjective) for place in written.places() for adjective in place.adjectives}
    found |= {key: {"place": 1.0} for key in (_places(entries, lemmatiser) | greek_places | adjectives) - exact - labelled.keys()}
    municipalities = (
        line.split("\t")[0].split()[1:] for line in sources.text_lines(data, "public-bodies.tsv") if line.startswith("ΔΗΜΟΣ ")
    )
    towns = {
        *sources.place_names()[0],
        *_places(entries, lemmatiser),
        *(word for name in municipalities for word in re.findall(r"\w{4,}", " ".join(name))),
    }
    found |= {place_entry(key_of(town)): {"place": 1.0} for town in towns}
    for table, form in (("institutions", "<{}"), ("institution_endings", "{}>")):
        found |= {form.format(part): {name: 1.0} for name in file.get(table, kind=dict) for part in file.words(table, name)}
    return {key: groups for key, groups in sorted(found.items()) if groups}


def kept_features(features: Mapping[str, float], as_unlabelled: bool, without_words: bool) -> dict[str, float]:
    """Made URLs have only words that we listed, and real ones do not. So some are shown with no more than the teacher says."""
    hidden = ("strong", "weak", "theme", "label", "phrase") if as_unlabelled else ()
    kinds = "@#" if as_unlabelled or without_words else "@#="
    return {
        name: value for name, value in features.items() if name[0] in kinds and not (name[0] == "@" and name.endswith(hidden))
    }
