"""The package build's last step: `python -m greekurl.building PROJECT OUTPUT`."""

import sys
from pathlib import Path

from greekurl.building.categories import pages_model, sites_model
from greekurl.building.model_folder import SEED_TOKENS, write_defaults, write_model_folder, write_sources
from greekurl.building.rules import read_rules
from greekurl.building.tables import read_tables
from greekurl.errors import GreekurlError
from greekurl.files.documents import write_document
from greekurl.model.lemmas import Lemmatiser
from greekurl.model.model import DEFAULTS_FILE, SOURCES_FILE, Model

project, output = map(Path, sys.argv[1:])
try:
    rules = read_rules(project / "rules")
    write_defaults(rules, output / DEFAULTS_FILE)
    write_model_folder(read_tables(project / "lexicon"), rules, (project / SEED_TOKENS).read_text("utf-8").split(), output)
    for name, compile_categories in (("sites", sites_model), ("pages", pages_model)):
        write_document(output / f"{name}.json", compile_categories(project, Lemmatiser(Model(output))))
    write_sources(project, output / SOURCES_FILE)
except GreekurlError as error:
    sys.exit(str(error))
