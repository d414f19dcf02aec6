"""Accuracy with the test's own sites and names left out of the lexicon: `python -m eval.held_out DATA`."""

import sys
from pathlib import Path

from eval.models import current_costs, engine_with, partial_model
from eval.scoring import mark_hosts, mark_slugs, percent, rows
from eval.tables import print_table
from greekurl import extract


def main(data: Path) -> None:
    pages, glued, bodies = (rows(data, f"{name}.dev") for name in ("pages", "glued", "bodies"))
    # With no row of pages.train, every site is held out at once.
    blind = engine_with(current_costs(), partial_model("blind", data, [], {row["title"] for row in bodies})).extract
    table = [
        (name, percent(mark_slugs(read, pages)), percent(mark_hosts(read, glued)), percent(mark_hosts(read, bodies)))
        for name, read in (("as shipped", extract), ("without any site of pages.train, or the bodies' own names", blind))
    ]
    print_table(("lexicon", "pages", "glued", "bodies"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
