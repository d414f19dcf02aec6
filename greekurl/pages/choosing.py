"""Choose a page's keyphrases from its rated phrases."""

import math
from collections.abc import Iterable, Sequence

import msgspec

from greekurl.pages.rating import ENOUGH_WORDS, Key, Rated, Rating, in_order

FEWEST_ENGLISH = 4  # chosen however weak they are, since nothing tells which English words name a subject
FAINT = 0.005  # of the best score, under which a phrase does not fill up the list
TITLE_FACTORS = (0.25, 0.8, 1.0)


def _contains(longer: Key, shorter: Key) -> bool:
    return any(longer[at : at + len(shorter)] == shorter for at in range(len(longer) - len(shorter) + 1))


def choose(rating: Rating, most: int, extended: bool, least_share: float = 0, fewest: int = 0) -> list[Rated]:
    """The best, without sub-phrases of those already chosen, nor those that score under `least_share` of the best.

    Extended, a phrase also takes the place of a chosen word that mostly occurs in it, as a full name does of its
    surname, and it must add to what is chosen.
    """
    chosen: dict[Key, Rated] = {}
    best, fewest = 0.0, fewest if rating.is_greek else min(fewest, FEWEST_ENGLISH)
    for key, phrase in rating.best_first:
        best = best or phrase.score
        is_weak = phrase.score < least_share * best
        if len(chosen) == most or (is_weak and len(chosen) >= (fewest if phrase.score >= FAINT * best else FEWEST_ENGLISH)):
            break
        if (is_weak and len(chosen) >= FEWEST_ENGLISH and key[0].isascii()) or any(_contains(other, key) for other in chosen):
            continue
        if extended:
            surname = key[-1:] if len(key) == 2 and phrase.text.istitle() else None
            parts = [
                other
                for other in chosen
                if other == surname or (_contains(key, other) and 2 * phrase.occurrences >= chosen[other].occurrences)
            ]
            covered = {word for other in chosen if other not in parts for word in other}
            overlaps = any(
                len(set(other).intersection(key)) > 1 for other in chosen if other not in parts and not key[0].isascii()
            )
            if overlaps or covered.issuperset(key) or (phrase.occurrences < 2 and covered.intersection(key)):
                continue
            phrase = msgspec.structs.replace(phrase, score=max([phrase.score, *(chosen.pop(other).score for other in parts)]))
        chosen[key] = phrase
    return sorted(chosen.values(), key=lambda phrase: -phrase.score)


def confidence(chosen: Sequence[Rated], prose_size: int, on_title: int | None) -> float:
    """High when the page has enough prose, repeats its best phrases, and has them in its title or heading.

    `on_title` counts the phrases that share a word with those, if there are any. It is an index, not a probability."""
    if not chosen:
        return 0.0
    repeated = sum(min(phrase.occurrences, 3) / 3 for phrase in chosen) / len(chosen)
    return round(
        (1 - math.exp(-(prose_size + len(chosen)) / ENOUGH_WORDS))
        * repeated
        * (1 if on_title is None else TITLE_FACTORS[min(on_title, 2)]),
        3,
    )


def averaged(snapshots: Iterable[Rating], newest_share: float) -> Rating:
    """The exponential average of a page's snapshots, oldest first: what stays on the page outlasts each day's news."""
    average: dict[Key, Rated] = {}
    for age, rating in enumerate(snapshots):
        snapshot = dict(rating.best_first)
        share = max(newest_share, 1 / (age + 1))  # a plain mean at first, or the oldest would count for too much
        for key in average.keys() | snapshot.keys():
            old, new = average.get(key, Rated("", 0, 0)), snapshot.get(key, Rated("", 0, 0))
            blend = (
                before + share * (after - before)
                for before, after in ((old.score, new.score), (old.occurrences, new.occurrences))
            )
            average[key] = Rated(new.text or old.text, *blend)
    return Rating(in_order(average.items()), 2 * sum(key[0].isascii() for key in average) < len(average), rating.prose_size)
