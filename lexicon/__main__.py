"""Rebuild the word tables and `cache/seed.txt`: `python -m lexicon DATA`."""

import sys
from pathlib import Path

from greekurl.building.model_folder import SEED_TOKENS
from greekurl.building.rules import read_rules
from greekurl.building.spellings import spelling_table
from greekurl.building.tables import write_tables
from lexicon.builders.general import read_general
from lexicon.builders.rebuild import Builder, all_material
from lexicon.builders.seed import seed_tokens
from lexicon.builders.sources import PROJECT
from lexicon.manifest import record

if len(sys.argv) != 2:
    sys.exit(__doc__)
data, rules = Path(sys.argv[1]), read_rules(PROJECT / "rules")
tables = Builder(data, rules, read_general(data)).tables(all_material(data))
write_tables(tables, PROJECT / "lexicon")
tokens = seed_tokens(tables, spelling_table(rules, tables.spellings))
(PROJECT / SEED_TOKENS).write_text("\n".join(tokens) + "\n", encoding="utf-8", newline="\n")
record("words", data)
