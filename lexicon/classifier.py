"""Fit the built-in classifier, and rebuild the glosses: `python -m lexicon.classifier DATA`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from greekurl.building.categories import KNOWN_FILE, PLACES_FILE, WEIGHTS_FILE
from greekurl.building.model_folder import write_model_folder
from greekurl.building.rules import read_rules
from greekurl.building.tables import read_tables
from greekurl.classifying.built_in import Facts
from greekurl.engine.engine import Engine
from greekurl.engine.options import Options
from lexicon.builders.sources import PROJECT
from lexicon.fitting import site_layers
from lexicon.fitting.design import stored
from lexicon.fitting.glosses import gloss_rows
from lexicon.fitting.meanings import Meanings
from lexicon.fitting.news_layers import fit_marks, fit_pages
from lexicon.fitting.places import place_rows
from lexicon.fitting.samples import Samples
from lexicon.manifest import record

SCRATCH = PROJECT / "build" / "scratch"


def _write(name: str, rows: Iterable[Sequence[str]]) -> None:
    (PROJECT / "lexicon" / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")


def fit_all(data: Path, engine: Engine) -> None:
    meanings = Meanings(engine)
    samples = Samples(data, engine, meanings.labelled)
    _write(PLACES_FILE, place_rows(data, engine, samples.hosts))
    _write(
        KNOWN_FILE, sorted((host.url, host.label.split("|")[0]) for host in samples.hosts if host.known and "?" not in host.label)
    )
    sites = site_layers.sites_problem(engine, list(samples.of_sites()), meanings).fitted("sites")
    content = site_layers.content_problem(engine, list(samples.of_content()), meanings).fitted("content")
    layers = {
        "sites": (sites.facts, sites.codes, sites.weights),
        "content": (content.facts, content.codes, content.weights),
        "pages": fit_pages(data, engine, samples, meanings),
        "marks": fit_marks(engine, list(samples.of_marks()), meanings),
    }
    fit = site_layers.page_fit(sites, content)
    facts = Facts({name: own for name, (own, _, _) in layers.items()}, site_layers.pooling(sites, content, fit))
    arrays: dict[str, Any] = {"facts": np.frombuffer(msgspec.json.encode(facts), np.uint8), "page fit": fit.astype(np.float16)}
    for name, (_, codes, weights) in layers.items():
        arrays |= stored(name, codes, weights)
    np.savez_compressed(PROJECT / "lexicon" / WEIGHTS_FILE, **arrays)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_model_folder(read_tables(PROJECT / "lexicon"), read_rules(PROJECT / "rules"), (), SCRATCH)
    fit_all(Path(sys.argv[1]), reader := Engine(Options(), SCRATCH))
    _write("glosses.tsv", gloss_rows(Path(sys.argv[1]), reader.model))
    record("classifier", Path(sys.argv[1]))
