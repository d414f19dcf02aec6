"""The place that a URL's words point to."""

import numpy as np

from greekurl.classifying.built_in import built_in
from greekurl.classifying.features import FORM, Urls, codes_of
from greekurl.engine.words import Mask
from greekurl.text.letters import fold

LEAST_PROBABILITY, LIKELY = 0.4, 0.6


def places_of(urls: Urls, wanted: Mask) -> tuple[list[str | None], list[str | None]]:
    """Each row's place and its region. A name of two words comes before either of them, and a likely one before a later one."""
    table, words = built_in().table("places"), urls.words
    chosen, is_joined = urls.neighbours(wanted)
    at = np.concatenate([chosen[1:][is_joined], singles := np.flatnonzero(wanted)])
    found = table.rows_of(np.concatenate([urls.pair_codes(FORM, chosen)[is_joined], urls.codes[singles, FORM]]))
    scores = np.where(found >= 0, table.weights[found] * np.maximum(words.probability[at], words.is_chosen[at]), 0)
    held = np.flatnonzero(scores >= LEAST_PROBABILITY)
    held = held[np.argsort(-np.minimum(scores[held], LIKELY) - (held < is_joined.sum()), kind="stable")][::-1]
    places: list[str | None] = [None] * urls.size
    regions = places.copy()
    for row, number in zip(words.row[at[held]].tolist(), found[held].tolist(), strict=True):
        places[row], _, region = built_in().places[number].partition("\t")
        regions[row] = region or None
    return places, regions


def place_named(words: str) -> str | None:
    [row] = built_in().table("places").rows_of(codes_of(["/" + fold(words).replace(" ", " /")])).tolist()
    return built_in().places[row].partition("\t")[0] if row >= 0 else None
