"""A small model-written set that comes with the checkout, to measure a change without the data folder: `python -m eval.own`."""

import csv
from pathlib import Path

from eval.scoring import Mark, mark_hosts, percent
from eval.tables import print_table
from greekurl import Classifier, extract


def main() -> None:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    hosts, slugs = ([row for row in rows if row["url"].startswith("/") == is_slug] for is_slug in (False, True))
    verdicts = zip(Classifier(directory=False).classify_many(row["url"] for row in hosts), hosts, strict=True)
    marks = {
        "slugs read whole": mark_hosts(extract, slugs),
        "hosts read whole": mark_hosts(extract, hosts),
        "hosts classified": [
            Mark(verdict.category == row["category"], 1, f"{row['url']}: {verdict.category} for {row['category']}")
            for verdict, row in verdicts
        ],
    }
    print("".join(f"{mark.note}\n" for each in marks.values() for mark in each if not mark.right))
    print_table(("model-written set", "rows", "% right"), ((name, len(each), percent(each)) for name, each in marks.items()))


if __name__ == "__main__":
    main()
