"""Fail if accuracy has fallen: `python -m eval.floors DATA`. Each floor is just under the figure reached."""

import sys
from pathlib import Path
from statistics import mean

from eval.accuracy import own_scores, sure_words, word_confidences
from eval.categories import built_in_scores
from eval.hosts import reading_scores, verdict_scores
from eval.keyphrases import labelled_pages, ours, overlap
from eval.matching import audit_scores, found_by_keys
from eval.redirecting import real_moves, scores
from eval.small_sites import harmless_scores, percent_right, sensitive_scores, trials
from eval.tables import print_table

FLOORS = {
    "web, Greek hosts": 84.0,
    "web, Latin hosts": 97.2,
    "web, found": 74.5,
    "web, sound": 78.5,
    "web, subcategory": 69.0,
    "web, place": 74.0,
    "listed, found": 57.0,
    "listed, sound": 77.5,
    "harmless, shops.dev": 99.5,
    "harmless, books.dev": 98.5,
    "harmless, campus.dev": 99.0,
    "renames": 82.5,
    "books": 95.9,
    "pages": 97.6,
    "shops": 97.1,
    "recipes": 93.3,
    "campus": 96.8,
    "business": 95.0,
    "glued": 91.8,
    "hosts": 93.5,
    "bodies": 95.0,
    "english": 86.8,
    "chat": 89.3,
    "language": 98.8,
    "table1": 75.0,
    "cases": 100.0,
    "arrivals": 100.0,
    "words with confidence 0.9 or more": 93.0,
    "right of those": 99.0,
    "sites, with the directory": 86.0,
    "sites, by name alone": 66.0,
    "registry, by name alone": 71.5,
    "sites, right of those answered": 88.0,
    "page topics": 74.3,
    "business-sites": 80.0,
    "business-topics": 83.0,
    "business-hosts": 47.0,
    "sensitive": 87.5,
    "found by their own keys": 97.0,
    "pages with no error": 99.0,
    "with notes at most": 95.0,
    "reused pages caught": 84.0,
    "real redirects": 93.0,
    "sure redirects that are right": 99.0,
    "keyphrases": 36.5,
    "Greek keyphrases": 54.5,
}


def measure(data: Path) -> dict[str, float]:
    sure, right = sure_words(word_confidences(data, "pages"))
    categories, moves = built_in_scores(data), scores(real_moves(data))
    return {
        **own_scores(data),
        **reading_scores(data),
        **verdict_scores(data),
        **harmless_scores(data),
        "words with confidence 0.9 or more": sure,
        "right of those": right,
        **{name: scores[0] for name, scores in categories.items() if name != "pages"},
        "sites, right of those answered": categories["sites, with the directory"][2],
        "page topics": categories["pages"][0],
        **{name: percent_right(trial) for name, trial in trials(data).items()},
        "sensitive": mean(sensitive_scores(data)),
        "found by their own keys": found_by_keys(data),
        **dict(zip(("pages with no error", "with notes at most", "reused pages caught"), audit_scores(data), strict=True)),
        "renames": scores(real_moves(data, "renames"))[0],
        "real redirects": moves[0],
        "sure redirects that are right": moves[-1],
        "Greek keyphrases": 100 * mean(overlap(wanted, ours(html)) for html, wanted in labelled_pages(data, "html-business")),
        "keyphrases": 100 * mean(overlap(wanted, ours(html)) for html, wanted in labelled_pages(data)),
    }


def main(data: Path) -> None:
    figures = measure(data)
    print_table(("measure", "%", "floor"), ((name, figures[name], floor) for name, floor in FLOORS.items()))
    if fallen := [name for name, floor in FLOORS.items() if figures[name] < floor]:
        sys.exit(f"below the floor: {', '.join(fallen)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
