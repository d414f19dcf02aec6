"""Compile the built-in classifier from `lexicon/` and `rules/`."""

import shutil
from pathlib import Path

import msgspec
import numpy as np

from greekurl.building.rules import RuleFile
from greekurl.classifying.built_in import CLASSIFIER_FILE, FLAGS, Facts, FlagRule
from greekurl.classifying.directory import DIRECTORY_FILE, parse_directory
from greekurl.classifying.features import codes_of
from greekurl.classifying.table import dense_table, table_of
from greekurl.classifying.taxonomy import TAXONOMY_FILE, category_of_label
from greekurl.errors import DataError
from greekurl.model.container import write_container
from greekurl.text.letters import fold

WEIGHTS_FILE, PLACES_FILE, KNOWN_FILE = "classifier.npz", "places.tsv", "known.tsv"
PARTS = ("codes", "sizes", "columns", "weights")  # of a layer
STEPS_PER_NAT = 16  # of a stored weight


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def _flag_rule(file: RuleFile, flag: str) -> FlagRule:
    suffixes, sure, against = (frozenset(map(fold, file.words(flag, name))) for name in ("suffixes", "sure", "help"))
    return FlagRule(suffixes, list(file.words(flag, "parts")), sure, against)


def _directory(project: Path) -> dict[str, str]:
    listed = parse_directory(
        (project / "rules" / "directory.txt").read_text(encoding="utf-8").splitlines(), "rules/directory.txt"
    )
    categories, known = category_of_label(project / "rules"), dict(map(tuple, _rows(project / "lexicon" / KNOWN_FILE)))  # type: ignore[arg-type, var-annotated]
    if strange := set(listed.values()) - categories.keys():
        raise DataError(f"rules/directory.txt has the category {min(strange)}, and rules/{TAXONOMY_FILE} does not")
    return known | {host: label for host, label in listed.items() if categories.get(known.get(host, "")) != label}


def write_classifier(project: Path, output: Path) -> None:
    stored, flags = np.load(project / "lexicon" / WEIGHTS_FILE), RuleFile(project / "rules", "flags.toml")
    facts = msgspec.json.decode(stored["facts"].tobytes(), type=Facts)
    facts.flags = {flag: _flag_rule(flags, flag) for flag in FLAGS}
    tables = {
        name: table_of(*(stored[f"{name} {part}"] for part in PARTS), len(layer.bias), 1 / STEPS_PER_NAT)  # type: ignore[call-arg]
        for name, layer in facts.layers.items()
    }
    places = _rows(project / "lexicon" / PLACES_FILE)
    codes = codes_of("/" + words.replace(" ", " /") for words, *_ in places)
    tables["places"] = dense_table(codes, np.array([[float(share)] for _, share, *_ in places]))
    places = [places[at] for at in np.argsort(codes)]
    sections = {part: array for name, table in tables.items() for part, array in table.sections(name).items()}
    sections["page fit"] = stored["page fit"].astype(np.float32).tobytes()
    sections["place names"] = "\n".join(f"{name}\t{region}" for *_, name, region in places).encode()
    write_container(output / CLASSIFIER_FILE, msgspec.to_builtins(facts, order="deterministic"), sections)
    (output / DIRECTORY_FILE).write_bytes(msgspec.json.encode(_directory(project), order="deterministic"))
    shutil.copyfile(project / "rules" / TAXONOMY_FILE, output / TAXONOMY_FILE)
