"""Rebuild the tables behind the built-in classifiers: `python -m lexicon.topics DATA`."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from greekurl.building.categories import MEANINGS, page_vocabulary
from greekurl.building.model_folder import write_model_folder
from greekurl.building.rules import read_rules
from greekurl.building.tables import read_tables
from greekurl.engine.engine import Engine
from greekurl.engine.options import Options
from lexicon.builders import sources
from lexicon.builders.sources import PROJECT
from lexicon.fitting.content_model import content_weights
from lexicon.fitting.glosses import gloss_rows
from lexicon.fitting.meanings import word_meanings
from lexicon.fitting.page_evidence import embeddings, section_leanings, whereabouts
from lexicon.fitting.page_topics import topic_weights
from lexicon.fitting.site_model import site_weights
from lexicon.manifest import record

SCRATCH = PROJECT / "build" / "scratch"


def _write(name: str, rows: Iterable[Sequence[str]]) -> None:
    (PROJECT / "lexicon" / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")


def write_weights(name: str, categories: list[str], weights: Mapping[str, Any], digits: int) -> None:
    rows = ([feature, *(f"{value:g}" if value else "" for value in row.round(digits))] for feature, row in weights.items())
    _write(f"{name}.tsv", [["feature", *categories], *rows])


def fit_all(data: Path, engine: Engine) -> None:
    lemmatiser, meanings = engine.lemmatiser, word_meanings(data, engine.lemmatiser)
    _write(
        MEANINGS,
        (
            [entry, *(cell for group, value in groups.items() for cell in (group, f"{value:g}"))]
            for entry, groups in meanings.items()
        ),
    )
    _write("glosses.tsv", gloss_rows(data, engine.model))
    write_weights("sites", *site_weights(data, engine, meanings), 2)
    rows = [row for row in sources.rows(data, "pages.train") if row.get("category")]
    newspaper = list(map(json.loads, sources.text_lines(data, "newspaper-2000.jsonl")))
    evidence = [section_leanings(newspaper, lemmatiser), whereabouts(lemmatiser), embeddings(engine.model)]
    categories, topics = topic_weights(engine, rows, newspaper, evidence, page_vocabulary(PROJECT, lemmatiser))
    write_weights("pages", categories, topics, 2)
    write_weights("content", *content_weights(data, engine, meanings, topics), 1)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_model_folder(read_tables(PROJECT / "lexicon"), read_rules(PROJECT / "rules"), (), SCRATCH)
    fit_all(Path(sys.argv[1]), Engine(Options(), SCRATCH))
    record("topics", Path(sys.argv[1]))
