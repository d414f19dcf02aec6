"""Compile the built-in category models from `rules/` and `lexicon/`."""

import shutil
from pathlib import Path

import msgspec

from greekurl.building.rules import RuleFile
from greekurl.classifying.category_model import CategoryModel, Vocabulary
from greekurl.classifying.directory import DIRECTORY_FILE, parse_directory
from greekurl.classifying.table import pack_table
from greekurl.classifying.vectorising import VOCABULARY_FILE
from greekurl.classifying.verdict_rules import RULES_FILE, FlagRule, TopicRule, VerdictRules
from greekurl.classifying.word_lists import add_entries
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.letters import fold

MEANINGS = "meanings.tsv"
BIAS = "<bias>"
THRESHOLDS = {"sites": 0.4, "content": 0.3, "pages": 0.0}
CONTENT_PARTS = {"path": 1.0, "document": 1.0, "query": 1.0}


def _rows(project: Path, name: str) -> list[list[str]]:
    return [line.split("\t") for line in (project / "lexicon" / name).read_text(encoding="utf-8").splitlines()]


def read_meanings(project: Path) -> Vocabulary:
    return {entry: dict(zip(cells[::2], map(float, cells[1::2]), strict=True)) for entry, *cells in _rows(project, MEANINGS)}


def page_vocabulary(project: Path, lemmatiser: Lemmatiser) -> Vocabulary:
    file = RuleFile(project / "rules", "pages.toml")
    vocabulary: Vocabulary = {}
    for name in file.get("categories", kind=dict):
        add_entries(vocabulary, file.words("categories", name, "words"), name, 1.0, lemmatiser)
    return dict(sorted(vocabulary.items()))


def _fitted(project: Path, name: str, parts: dict[str, float], vocabulary: Vocabulary) -> CategoryModel:
    (_, *categories), *rows = _rows(project, f"{name}.tsv")
    weights = {feature: [float(value) if value else 0 for value in values] for feature, *values in rows}
    return CategoryModel(categories, weights.pop(BIAS), parts, vocabulary, weights, THRESHOLDS[name])


def _with_sections(model: CategoryModel, file: RuleFile) -> CategoryModel:
    for name in file.get("categories", kind=dict):
        file.check(name in model.categories, f"categories.{name}", "has no fitted weights in lexicon/")
        for section in file.words("categories", name, "sections"):
            model.weights["/" + fold(section)] = [file.number("section_strength") * (name == other) for other in model.categories]
    return model


def _for_training(models: dict[str, CategoryModel]) -> Vocabulary:
    merged: Vocabulary = {}
    for name in ("sites", "pages"):
        vocabulary = models[name].vocabulary
        strongest = max(strength for groups in vocabulary.values() for strength in groups.values())
        for entry, groups in (item for item in vocabulary.items() if item[0] == item[0].strip("<>~%")):
            merged.setdefault(entry, {}).update(
                {f"{name} {group}": round(strength / strongest, 2) for group, strength in groups.items()}
            )
    return merged


def _flag_rule(file: RuleFile, flag: str, meanings: Vocabulary, lemmatiser: Lemmatiser) -> FlagRule:
    def words(name: str, inflected: bool = True) -> frozenset[str]:
        listed = file.words("flags", flag, name)
        return frozenset([*map(fold, listed), *(lemmatiser.analyse(word).lemma for word in listed if inflected)])

    category = file.get("flags", flag, "category", kind=str)
    # What gives a name the category under `sites` flags it under any model.
    strong = {entry for entry, groups in meanings.items() if f"{category} strong" in groups and entry.isalpha()}
    return FlagRule(
        category,
        suffixes=words("suffixes", False),
        sure=words("sure", False),
        in_name=words("in_name") | strong,
        titles=frozenset(fold(file.get("flags", flag, "titles", kind=str)).split(", ")),
        parts=tuple(file.words("flags", flag, "parts")),
        **{name: words(name) for name in ("doubtful", "innocent", "help")},
    )


def _verdict_rules(project: Path, meanings: Vocabulary, lemmatiser: Lemmatiser) -> VerdictRules:
    file, sites = RuleFile(project / "rules", "verdicts.toml"), RuleFile(project / "rules", "sites.toml")

    def words(*path: str) -> frozenset[str]:
        """A verb's form stands for itself alone, since its voice and tense matter: σκοτώθηκε."""
        analyses = ((word, lemmatiser.analyse(word)) for word in file.words("sensitive", *path))
        return frozenset(key for word, found in analyses for key in (fold(word), fold(word) if found.is_verb else found.lemma))

    topics = [name for name in file.get("sensitive", kind=dict) if name != "play"]
    return VerdictRules(
        iab={name: tuple(ids.split()) for name, ids in file.texts("iab").items()},
        directory=file.numbers("directory"),
        flags={flag: _flag_rule(file, flag, meanings, lemmatiser) for flag in file.get("flags", kind=dict)},
        sensitive={name: TopicRule(*(words(name, level) for level in TopicRule.__struct_fields__)) for name in topics},
        play=words("play"),
        pages_of={name: tuple(subjects.split(", ")) for name, subjects in sites.texts("pages_of").items()},
    )


def write_classifiers(project: Path, lemmatiser: Lemmatiser, output: Path) -> None:
    sites, pages = (RuleFile(project / "rules", f"{name}.toml") for name in ("sites", "pages"))
    meanings = read_meanings(project)
    models = {
        "sites": _fitted(project, "sites", sites.numbers("parts"), meanings),
        "content": _with_sections(_fitted(project, "content", CONTENT_PARTS, meanings), pages),
        "pages": _with_sections(_fitted(project, "pages", pages.numbers("parts"), page_vocabulary(project, lemmatiser)), pages),
    }
    for name, model in models.items():
        pack_table(model).write(output / f"{name}.bin")
    (output / VOCABULARY_FILE).write_bytes(msgspec.json.encode(_for_training(models)))
    (output / RULES_FILE).write_bytes(msgspec.json.encode(_verdict_rules(project, meanings, lemmatiser), order="deterministic"))
    directory = project / "rules" / DIRECTORY_FILE
    for category in set(parse_directory(directory.read_text(encoding="utf-8").splitlines(), f"rules/{DIRECTORY_FILE}").values()):
        sites.check(
            category in models["sites"].categories, f"categories.{category}", f"is in {DIRECTORY_FILE}, but has no fitted weights"
        )
    shutil.copyfile(directory, output / DIRECTORY_FILE)
