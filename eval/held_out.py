"""Accuracy with a set's own kind of text left out of the lexicon: `python -m eval.held_out DATA`."""

import sys
from pathlib import Path

from eval.scoring import mark_set, percent, rows
from eval.tables import print_table
from greekurl import Extractor
from greekurl.building.model_folder import write_model_folder
from greekurl.building.rules import read_rules
from lexicon.builders.general import read_general
from lexicon.builders.rebuild import Builder, all_material
from lexicon.builders.sources import PROJECT

SETS = ("pages", "shops", "glued", "bodies")
BLIND = PROJECT / "build" / "blind"


def main(data: Path) -> None:
    """With no row of pages.train, every news site is held out at once."""
    labelled, rules = [rows(data, f"{name}.dev") for name in SETS], read_rules(PROJECT / "rules")
    builder = Builder(data, rules, read_general(data, {row["title"] for row in labelled[-1]}))
    write_model_folder(builder.tables(all_material(data)._replace(pages=[], products=[])), rules, (), BLIND)
    readers = {
        "as shipped": Extractor(),
        "without news URLs, supermarket titles or the bodies' names": Extractor(language_model=BLIND),
    }
    table = (
        (name, *(percent(mark_set(read.extract, read.transliterate, each)) for each in labelled))
        for name, read in readers.items()
    )
    print_table(("lexicon", *SETS), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
