"""The place that a URL's words point to."""

import numpy as np

from greekurl.classifying.built_in import built_in
from greekurl.classifying.features import Urls, codes_of, features_of
from greekurl.text.letters import fold

LEAST_PROBABILITY, LIKELY = 0.4, 0.6


def places_of(urls: Urls, parts: int) -> tuple[list[str | None], list[str | None]]:
    """Each row's place and its region. A name of two words comes before either of them, and a likely one before a later one."""
    places: list[str | None] = [None] * urls.size
    regions, best, known = places.copy(), dict[int, float](), built_in()
    for in_pairs in (True, False):
        hits = known.place_table.matched((urls.sources.forms(parts, in_pairs),), urls.size)
        for row, _, number, score in hits.listed(LEAST_PROBABILITY):
            if (rank := min(score, LIKELY) + in_pairs) > best.get(row, 0):
                places[row], _, region = known.places[number].partition("\t")
                best[row], regions[row] = rank, region or None
    return places, regions


def place_named(words: str) -> str | None:
    feature = features_of(np.zeros(1), np.zeros(1), codes_of(["/" + fold(words).replace(" ", " /")]), np.ones(1), 1)
    found = built_in().place_table.matched(*feature).listed()
    return built_in().places[found[0][2]].partition("\t")[0] if found else None
