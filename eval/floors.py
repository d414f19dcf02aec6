"""Fail if accuracy has fallen: `python -m eval.floors DATA`. Each floor is just under the figure reached."""

import sys
from pathlib import Path
from statistics import mean

from eval.accuracy import own_scores, sure_words, word_confidences
from eval.categories import built_in_scores
from eval.keyphrases import english_pages, ours, overlap
from eval.tables import print_table

FLOORS = {
    "pages": 97.4,
    "glued": 92.0,
    "hosts": 91.0,
    "bodies": 95.0,
    "english": 81.0,
    "chat": 89.3,
    "table1": 75.0,
    "cases": 100.0,
    "words with confidence 0.9 or more": 95.5,
    "right of those": 98.5,
    "sites": 69.0,
    "sites, right of those answered": 88.0,
    "page topics": 74.3,
    "keyphrases": 35.5,
}


def measure(data: Path) -> dict[str, float]:
    sure, right = sure_words(word_confidences(data))
    categories = built_in_scores(data)
    return {
        **own_scores(data),
        "words with confidence 0.9 or more": sure,
        "right of those": right,
        "sites": categories["sites"][0],
        "sites, right of those answered": categories["sites"][2],
        "page topics": categories["pages"][0],
        "keyphrases": 100 * mean(overlap(wanted, ours(html)) for html, wanted in english_pages(data)),
    }


def main(data: Path) -> None:
    figures = measure(data)
    print_table(("measure", "%", "floor"), ((name, figures[name], floor) for name, floor in FLOORS.items()))
    if fallen := [name for name, floor in FLOORS.items() if figures[name] < floor]:
        sys.exit(f"below the floor: {', '.join(fallen)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
