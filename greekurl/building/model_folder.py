"""Write a whole model folder: the model, the memo's seed, and the sources from which users build their own."""

import io
import json
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from greekurl.building.adapting import adapt
from greekurl.building.compiler import compile_words, write_model
from greekurl.building.rules import RULE_FILES, Rules, read_rules
from greekurl.building.tables import COUNT_FILES, SUBJECTS_FILE, Tables, read_tables
from greekurl.errors import InputError
from greekurl.model.entries import Entry
from greekurl.model.model import BUILT_IN, MODEL_FILE, SEED_FILE, SOURCES_FILE, Model, open_model
from greekurl.search.memo import write_seed

SEED_TOKENS = "cache/seed.txt"
TABLE_SOURCES = (*(f"lexicon/{name}" for name in (*COUNT_FILES, SUBJECTS_FILE)), SEED_TOKENS)
RULE_SOURCES = tuple(f"rules/{name}" for name in RULE_FILES)


def write_model_folder(tables: Tables, rules: Rules, seed_tokens: Iterable[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_model(compile_words(tables, rules), tables.spellings, rules, folder / MODEL_FILE)
    write_seed(folder / SEED_FILE, Model(folder), seed_tokens)


def write_defaults(rules: Rules, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    defaults = {"features": rules.features, "settings": rules.settings, "lists": rules.lists}
    path.write_text(json.dumps(defaults, ensure_ascii=False, sort_keys=True), encoding="utf-8")


def model_words(model: Model) -> tuple[dict[str, Entry], dict[str, Entry]]:
    """The Greek words and the Latin ones, recovered from a model so that the wheel need not hold them twice."""
    words: tuple[dict[str, Entry], dict[str, Entry]] = ({}, {})
    for entry in model.lexicon:
        words[entry.written.isascii()][entry.written.lower()] = entry
    return words


def build_adapted(texts: Iterable[str], titled_urls: Sequence[tuple[str, str]], rules_folder: Path | None, folder: Path) -> None:
    """A model of the package's own sources and the user's text."""
    sources = zipfile.Path(BUILT_IN / SOURCES_FILE)
    usual = read_rules(sources / "rules")
    rules = read_rules(rules_folder, usual) if rules_folder else usual
    tables = read_tables(sources / "lexicon", model_words(open_model()))
    adapt(tables, rules, texts, titled_urls)
    try:
        write_model_folder(tables, rules, (sources / SEED_TOKENS).read_text("utf-8").split(), folder)
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}") from error


def packed_sources(project: Path, names: Iterable[str], packed: bytes = b"") -> bytes:
    """A zip of some files, or `packed` with them added."""
    with zipfile.ZipFile(file := io.BytesIO(packed), "a") as archive:
        for name in names:
            archive.writestr(zipfile.ZipInfo(name), (project / name).read_bytes(), zipfile.ZIP_LZMA)  # no timestamp
    return file.getvalue()
