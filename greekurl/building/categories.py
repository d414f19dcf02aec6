"""Compile the built-in category models from `rules/` and `lexicon/`."""

import shutil
from pathlib import Path

import msgspec

from greekurl.building.rules import RuleFile
from greekurl.classifying.category_model import CategoryModel, Vocabulary
from greekurl.classifying.directory import DIRECTORY_FILE, parse_directory
from greekurl.classifying.flags import RULES_FILE, FlagRule, VerdictRules
from greekurl.classifying.word_lists import add_entries
from greekurl.files.documents import write_document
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


def _verdict_rules(project: Path, lemmatiser: Lemmatiser) -> VerdictRules:
    file = RuleFile(project / "rules", "verdicts.toml")

    def words(flag: str, name: str) -> frozenset[str]:
        listed = file.words("flags", flag, name)
        return frozenset(
            key for word in listed for key in (fold(word), *([lemmatiser.analyse(word).lemma] if name != "sure" else []))
        )

    flags = {
        flag: FlagRule(
            file.get("flags", flag, "category", kind=str),
            parts=tuple(file.words("flags", flag, "parts")),
            **{name: words(flag, name) for name in ("sure", "doubtful", "in_name", "innocent")},
        )
        for flag in file.get("flags", kind=dict)
    }
    return VerdictRules({name: tuple(ids.split()) for name, ids in file.texts("iab").items()}, flags)


def write_classifiers(project: Path, lemmatiser: Lemmatiser, output: Path) -> None:
    sites, pages = (RuleFile(project / "rules", f"{name}.toml") for name in ("sites", "pages"))
    meanings = read_meanings(project)
    models = {
        "sites": _fitted(project, "sites", sites.numbers("parts"), meanings),
        "content": _with_sections(_fitted(project, "content", CONTENT_PARTS, meanings), pages),
        "pages": _with_sections(_fitted(project, "pages", pages.numbers("parts"), page_vocabulary(project, lemmatiser)), pages),
    }
    for name, model in models.items():
        write_document(output / f"{name}.json", model)
    (output / RULES_FILE).write_bytes(msgspec.json.encode(_verdict_rules(project, lemmatiser), order="deterministic"))
    directory = project / "rules" / DIRECTORY_FILE
    for category in set(parse_directory(directory.read_text(encoding="utf-8").splitlines(), f"rules/{DIRECTORY_FILE}").values()):
        sites.check(
            category in models["sites"].categories, f"categories.{category}", f"is in {DIRECTORY_FILE}, but has no fitted weights"
        )
    shutil.copyfile(directory, output / DIRECTORY_FILE)
