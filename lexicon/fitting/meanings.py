"""Give each common lemma its weights over the site categories.

A word that `rules/sites.toml` lists has its group there. Any other gets the categories that a regression on word vectors finds
likely, having learnt them from the listed words, the written themes, OpenStreetMap's kinds of place and WordNet's synonyms.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from greekurl.building.model_folder import model_words
from greekurl.building.rules import RuleFile
from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.institutions import place_entry
from greekurl.evaluation.wordnet import read_synsets
from greekurl.model import layout
from greekurl.model.entries import Entry
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from lexicon.builders import sources, written
from lexicon.builders.subjects import commonest_lemmas
from lexicon.builders.vectors import word_vectors

GREEK_LEMMAS, ENGLISH_LEMMAS = 50_000, 20_000
LEAST_SHARE = 0.2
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


def _examples(lemmatiser: Lemmatiser) -> Iterator[tuple[str, str]]:
    """(lemma, category) for the words of the written themes and of the map's features."""
    texts = [(" ".join(theme.phrases + theme.brands), theme.category) for theme in written.themes()]
    for tag, names in sources.map_features().items():
        texts += [(" ".join(names), name) for pattern, name in MAP_FEATURES.items() if re.match(pattern, tag)][:1]
    for text, category in texts:
        analyses = map(lemmatiser.analyse, re.findall(r"[^\W\d]{3,}", text.lower()))
        yield from ((each.lemma, category) for each in analyses if not each.is_function_word and not each.traits & layout.PLACE)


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
    vectors, examples = word_vectors(common), set(_examples(lemmatiser))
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
    taught += [(key, NONE, 0.25) for key in sorted(rows.keys() - {key for key, *_ in (*taught, *stemmed)})[::4]]
    keys, labels, weights = zip(*(item for item in taught if item[0] in rows), strict=True)
    fitted = LogisticRegression(C=8, max_iter=200).fit(vectors[[rows[key] for key in keys]], labels, sample_weight=weights)
    shares, names = fitted.predict_proba(vectors), list(fitted.classes_)
    found: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for key, row in rows.items():
        found[key] = {
            f"{names[at]} like": round(shares[row, at], 1) for at in np.flatnonzero(shares[row] >= LEAST_SHARE) if names[at]
        }
    for key, name in sorted(examples):
        found[key][f"{name} theme"] = 1.0
    exact = {key for key, _, _ in listed}
    for key, name, level, sure in stemmed:
        agrees = shares[rows[key], names.index(name)] >= 0.08 if key in rows else not key.isascii()
        if key not in exact and (sure or agrees):
            found[key] = {group: 1.0 for group in found[key] if group.endswith("theme")} | {f"{name} {level}": 1.0}
    for key in exact:
        found.pop(key, None)
    for key, name, level in listed:
        for entry in (key[:-1] + "+", *([key[:-1]] if key.isascii() else [])) if key.endswith("*") else [key]:
            found[entry] = {group: 1.0 for group in found[entry] if group.endswith(("strong", "weak"))} | {f"{name} {level}": 1.0}
    home = {*sources.home_places(), *(form for place in written.places() for form in place.forms)}
    greek_places = {each.lemma for each in map(lemmatiser.analyse, home) if each.traits & layout.PLACE}
    adjectives = {fold(adjective) for place in written.places() for adjective in place.adjectives}
    found |= {key: {"place": 1.0} for key in (_places(entries, lemmatiser) | greek_places | adjectives) - exact}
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
