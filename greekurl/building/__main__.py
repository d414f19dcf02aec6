"""The package build's last step: `python -m greekurl.building PROJECT OUTPUT`."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from greekurl.building.categories import write_classifiers
from greekurl.building.matching import write_matching
from greekurl.building.model_folder import SEED_TOKENS, write_defaults, write_model_folder, write_sources
from greekurl.building.rules import read_rules, read_sounds
from greekurl.building.tables import read_tables
from greekurl.errors import GreekurlError
from greekurl.model.lemmas import Lemmatiser
from greekurl.model.model import DEFAULTS_FILE, SOURCES_FILE, Model
from greekurl.text.sounds import SOUNDS_FILE

project, output = map(Path, sys.argv[1:])
gc.disable()  # millions of small objects, and no cycles
try:
    rules = read_rules(project / "rules")
    write_defaults(rules, output / DEFAULTS_FILE)
    (output / SOUNDS_FILE).write_bytes(msgspec.json.encode(read_sounds(project / "rules")))
    with ThreadPoolExecutor() as pool:
        sources = pool.submit(write_sources, project, output / SOURCES_FILE)
        write_model_folder(read_tables(project / "lexicon"), rules, (project / SEED_TOKENS).read_text("utf-8").split(), output)
        write_classifiers(project, lemmatiser := Lemmatiser(Model(output)), output)
        write_matching(project, lemmatiser, output)
    sources.result()
except GreekurlError as error:
    sys.exit(str(error))
