"""Choose the keyphrase weights, and cross-validate that choice: `python -m eval.phrase_weights DATA`.

Each search starts from the middle of every range, so that a held-out page has had no say in the weights that rate it.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

from eval.keyphrases import labelled_pages, overlap
from eval.tables import print_table
from greekurl.engine.engine import default_engine
from greekurl.pages.document import Page, read_page
from greekurl.pages.keyphrases import Rater
from greekurl.pages.markup import parse_html
from greekurl.pages.weights import EXTENDED, Weights

FOLDS = 6
LEAST_GAIN = 0.004  # of F1, for a weight to leave the middle
OF_GREEK = {
    "telling": (0.5, 1.0, 2.0),
    "place": (1.0, 2.0, 4.0),
    "listed": (1.0, 3.0, 10.0),
    "fewest": (5, 7, 9),
}
OF_ENGLISH = {
    "occurrence_power": (0.5, 1.0, 2.0),
    "single_word": (0.25, 0.5, 1.0),
    "one_off": (0.15, 0.3, 0.6),
    "name": (1.0, 2.0, 4.0),
    "rarity": (0.0, 1.0, 2.0),
    "url_word": (1.0, 2.0, 4.0),
    "tag_word": (2.0, 4.0, 8.0),
    "title_word": (1.0, 1.5, 2.5),
    "least_share": (0.05, 0.12, 0.25),
    "headline": (0.15, 0.3, 0.6),
    "glued": (0.25, 0.5, 1.0),
}


def chosen(scores: Callable[[Weights], list[float]], pages: Sequence[int], ranges: Mapping[str, tuple]) -> Weights:
    weights = replace(EXTENDED, **{name: values[1] for name, values in ranges.items()})
    for name, values in ranges.items():
        tried = {
            each: mean(scores(replace(weights, **{name: each}))[at] for at in pages) + LEAST_GAIN * (each == values[1])
            for each in values
        }
        weights = replace(weights, **{name: max(tried, key=tried.__getitem__)})
    return weights


def _site(page: Page, number: int) -> str:
    return urlsplit(page.canonical).hostname or page.site_name or f"{number:04}"


def tune(data: Path, folder: str, ranges: Mapping[str, tuple]) -> None:
    pages = [(read_page(parse_html(html)), wanted) for html, wanted in labelled_pages(data, folder)]
    sites = [_site(page, at) for at, (page, _) in enumerate(pages)]
    folds = [sorted(set(sites)).index(site) % FOLDS for site in sites]

    @cache
    def scores(weights: Weights) -> list[float]:
        rater = Rater(default_engine(), weights)
        return [overlap(wanted, [phrase.text for phrase in rater.of_page(page).phrases]) for page, wanted in pages]

    numbers = range(len(pages))
    held_out = [scores(chosen(scores, [at for at in numbers if folds[at] != folds[own]], ranges))[own] for own in numbers]
    best = chosen(scores, numbers, ranges)
    print_table((folder, "F1"), [("cross-validated", 100 * mean(held_out)), ("chosen on all", 100 * mean(scores(best)))])
    print({name: getattr(best, name) for name in ranges})


def main(data: Path) -> None:
    tune(data, "html-business", OF_GREEK)
    tune(data, "html-en", OF_ENGLISH)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
