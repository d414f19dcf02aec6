"""Rebuild `lexicon/*.tsv` and `cache/seed.txt`: `python -m lexicon DATA`."""

import sys
from pathlib import Path

from greekurl.building.adapting import adapt
from greekurl.building.model_folder import SEED_TOKENS
from greekurl.building.rules import read_rules
from greekurl.building.spellings import spelling_table
from greekurl.building.tables import write_tables
from lexicon import sources
from lexicon.rebuild import general_tables
from lexicon.seed import seed_tokens

if len(sys.argv) != 2:
    sys.exit(__doc__)
data, project = Path(sys.argv[1]), Path(__file__).parent.parent
rules = read_rules(project / "rules")
tables = general_tables(data)
adapt(tables, rules, (), [(row["url"], row["title"]) for row in sources.rows(data, "pages.train")])
write_tables(tables, project / "lexicon")
tokens = seed_tokens(tables, spelling_table(rules, tables.spellings))
(project / SEED_TOKENS).write_text("\n".join(tokens) + "\n", encoding="utf-8", newline="\n")
