"""How often each word, or pair of words, of a host points to a place: counted on labelled hosts, starting from a gazetteer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from greekurl.engine.engine import Engine
from greekurl.model import layout
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from lexicon.builders import sources, written
from lexicon.labelled import Host

# The probability that a word means its place before any host is counted, and the hosts that this is worth.
NAMED, ADJECTIVE, VILLAGE, AMBIGUOUS, STRENGTH = 0.8, 0.7, 0.55, 0.25, 1.0
SMALLEST_VILLAGE, LEAST_SHARE = 30, 0.4


def _listed(data: Path, engine: Engine) -> dict[str, tuple[str, float]]:
    """The larger of two places of one name comes first."""
    found: dict[str, tuple[str, float]] = {}

    def add(text: str, place: str, share: float) -> None:
        entry = engine.model.lexicon.get(text.lower())
        is_other = entry is not None and (
            not entry.traits & layout.PLACE or entry.traits & (layout.FIRST_NAME | layout.LIKE_A_THING)
        )
        if text.count(" ") < 2:
            found.setdefault(fold(text), (place, AMBIGUOUS if is_other and share != ADJECTIVE else share))

    for place in written.gazetteer():
        for text in (place.name, *place.forms, *place.latin):
            add(text, place.name, NAMED)
    for place in written.gazetteer():
        for word in place.adjectives:
            endings = ("ος", "η", "ια", "ο", "α", "ες", "οι", "ων", "ου", "ης") if fold(word).endswith("οσ") else ()
            for text in (word, *(word[:-2] + ending for ending in endings)):
                add(text, place.name, ADJECTIVE if word.islower() else AMBIGUOUS)
    for name, _, _, people in (line.split("\t") for line in sources.text_lines(data, "settlements.tsv")):
        if int(people) >= SMALLEST_VILLAGE:
            modern = re.sub("αι$", "ες", re.sub("(?<=[ιί])ον$|(?<=[οό])ν$", "", name))
            add(modern, modern, VILLAGE)
    for entry in engine.model.lexicon:
        if entry.traits & layout.PLACE and (known := found.get(fold(entry.lemma))):
            add(entry.written, *known)
    return found


def place_rows(data: Path, engine: Engine, hosts: Sequence[Host]) -> Iterator[list[str]]:
    """Words, their probability, the place and its region. A host's place is put down to the word that most often has it."""
    listed, seen, together = _listed(data, engine), Counter[str](), Counter[tuple[str, str]]()
    regions = {fold(place.name): (place.name, place.region) for place in reversed(written.gazetteer())}
    rows = []
    for host, result in zip(hosts, engine.results([host.url for host in hosts]), strict=True):
        words = [fold(word) for word in result.keywords]
        keys = {*words, *(key for key in map(" ".join, pairwise(words)) if key in listed or key == fold(host.place))}
        seen.update(keys)
        for place in (place for place in host.place.split("|") if place not in ("", "Ελλάδα", "Κύπρος")):
            rows.append((sorted(keys), regions.get(fold(place), (place,))[0]))
            together.update((key, rows[-1][1]) for key in keys)

    def share(key: str, place: str, count: float) -> float:
        own, prior = listed.get(key, ("", 0))
        return (count + STRENGTH * prior * (fold(own) == fold(place))) / (seen[key] + STRENGTH)

    counts: defaultdict[str, Counter[str]] = defaultdict(
        Counter, {key: Counter({place: 0}) for key, (place, _) in listed.items()}
    )
    for own, place in rows:
        scores = {key: share(key, place, together[key, place]) for key in own}
        for key in (key for key in own if key in listed or (scores[key] == max(scores.values()) and len(key) > 3)):
            counts[key][place] += 1
    for key, places in sorted(counts.items()):
        probability, place = max((share(key, place, count), place) for place, count in places.items())
        # One host is too few to tie a word to a place that it does not sound like.
        if probability >= LEAST_SHARE and (key in listed or places[place] > 1 or key_of(place)[:4] in key_of(key)):
            yield [key, f"{probability:.2f}", place, regions.get(fold(place), ("", ""))[1]]
