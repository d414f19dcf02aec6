"""Rate the phrases of a page, and choose the best."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import msgspec

from greekurl.classifying.telling import telling
from greekurl.model.layout import ADJECTIVE, PLACE
from greekurl.pages.weights import Weights
from greekurl.pages.wording import Chain, WeightedWord

LONGEST_PHRASE = 5  # significant words
TELLING, MOST_TELLING = 2.0, 5.0  # in log odds
WHOLE = 0.85  # of a phrase's occurrences that a longer one has, for it to be only a piece of that
FEWEST_ENGLISH = 4  # chosen however weak they are, since nothing tells which English words name a subject
FAINT = 0.005  # of the best score, under which a phrase does not fill up the list
LONGEST_GLUE = 2  # gluons in a row
SHORTEST_ECHO = 3  # significant words
ENOUGH_WORDS = 60  # significant words of prose, from which a page has something to say
TITLE_FACTORS = (0.25, 0.8, 1.0)
_ARTICLES = ("του", "της", "των")  # that join a noun to its genitive
Key = tuple[str, ...]
NO_FACTORS: Mapping[str, float] = {}


class Rated(msgspec.Struct, gc=False):
    text: str
    score: float
    occurrences: float


class _Words:
    """What the page as a whole says about each word."""

    def __init__(self, chains: Sequence[Chain], weights: Weights, factors: Mapping[str, float]) -> None:
        self.weight: defaultdict[str, float] = defaultdict(float)
        self.in_headings: set[str] = set()
        prose = [term for chain in chains if chain.is_prose for term in chain.terms]
        in_prose, as_name = Counter([term.key for term in prose]), Counter([term.key for term in prose if term.is_name])
        places = {term.key for chain in chains for term in chain.terms if term.traits & PLACE and not term.text.isascii()}
        for chain in chains:
            for term in chain.terms:
                self.weight[term.key] += term.weight
            if chain.is_heading and not chain.is_prose:
                self.in_headings.update([term.key for term in chain.terms])
        self.names = {key for key, count in as_name.items() if 2 * count > in_prose[key]}
        self.prose_size = in_prose.total() - in_prose[""]
        greek = [key for key in self.weight if not key.isascii()] if weights.telling else []
        says = dict(zip(greek, telling(greek).clip(0, MOST_TELLING).tolist(), strict=True)) if greek else {}
        for key in self.weight:
            if key not in in_prose and self.prose_size >= ENOUGH_WORDS:
                self.weight[key] *= weights.unsupported * (weights.listed if says.get(key, 0) >= TELLING else 1)
            self.weight[key] *= factors.get(key, 1) * (weights.place if key in places and key in self.in_headings else 1)
            self.weight[key] *= ((1 + says[key]) / (1 + TELLING)) ** weights.telling if key in says and key not in places else 1


def _lacks_noun(terms: Sequence[WeightedWord], start: int, end: int) -> bool:
    """Whether a Greek phrase ends in an adjective whose noun is outside it."""
    last, following = terms[end], terms[end + 1] if end + 1 < len(terms) else None
    if last.text.isascii() or not last.traits & ADJECTIVE:
        return False
    if following and following.key and not following.is_verb and (following.slots & last.slots or not following.slots):
        return True
    return end > start and not terms[end - 1].slots & last.slots and not terms[end - 1].key


def _candidates(chain: Chain, weights: Weights) -> Iterator[tuple[Key, int, int]]:
    """Each run of significant words, with its first and last place in the chain."""
    terms = chain.terms
    places = [at for at, term in enumerate(terms) if term.key]
    for first, start in enumerate(places):
        key: Key = ()
        before = start
        for at in places[first : first + LONGEST_PHRASE]:
            # An English participle may stand before its noun; no other verb belongs in a phrase.
            is_verb = weights.extended and terms[at].is_verb
            if at - before > LONGEST_GLUE + 1 or (is_verb and (not terms[at].text.isascii() or terms[at].text[-1] == "s")):
                break
            key, before = (*key, terms[at].key), at
            if not is_verb and (len(key) > 1 or weights.single_word) and not (weights.extended and _lacks_noun(terms, start, at)):
                yield key, start, at


def _is_preposition(term: WeightedWord) -> bool:
    return not term.key and term.text.lower() not in _ARTICLES


def _is_whole_name(chain: Chain, start: int, end: int) -> bool:
    terms = chain.terms
    runs_on = (start > 0 and terms[start - 1].is_name) or (end + 1 < len(terms) and terms[end + 1].is_name)
    return chain.is_prose and not runs_on and all(term.text[0].isupper() for term in terms[start : end + 1])


def _pieces(occurrences: Mapping[Key, float], spellings: Mapping[Key, Mapping[str, float]]) -> set[Key]:
    """The Greek phrases that hardly occur but inside a longer one that recurs, with at most an article between its words."""
    whole = (key for key, count in occurrences.items() if count >= 2 and len(key) > 2 and not key[0].isascii())
    return {
        piece
        for key in whole
        if len([word for word in next(iter(spellings[key])).lower().split() if word not in _ARTICLES]) == len(key)
        for piece in (key[1:], key[:-1])
        if occurrences[key] >= WHOLE * occurrences.get(piece, 0)
    }


def rate(chains: Sequence[Chain], weights: Weights, factors: Mapping[str, float] = NO_FACTORS) -> tuple[dict[Key, Rated], int]:
    """Every candidate's √k × harmonic mean × occurrences², and the number of significant words of prose.

    `factors` multiply the weights of words about which there is evidence from outside the text.
    """
    words = _Words(chains, weights, factors)
    occurrences: defaultdict[Key, float] = defaultdict(float)
    spellings: defaultdict[Key, dict[str, float]] = defaultdict(dict)
    names: set[Key] = set()
    in_prose: set[Key] = set()
    said: set[Key] = set()
    for chain in chains:
        texts = [term.text for term in chain.terms]
        # A headline stands in the title, the heading and a caption too, which is no sign that its phrases recur.
        whole = tuple([term.key for term in chain.terms if term.key])
        credit = chain.credit * (weights.echo if len(whole) >= SHORTEST_ECHO and whole in said else 1)
        if chain.credit == 1:
            said.add(whole)
        for key, start, end in _candidates(chain, weights):
            if weights.extended and words.names.issuperset(key) and _is_whole_name(chain, start, end):
                names.add(key)
            elif len(key) > weights.longest_phrase and (
                texts[start].isascii() or any(map(_is_preposition, chain.terms[start:end]))
            ):
                continue
            occurrences[key] += credit
            if chain.is_prose:
                in_prose.add(key)
            text, seen = " ".join(texts[start : end + 1]), spellings[key]
            seen[text] = seen.get(text, 0) + chain.credit + chain.is_prose
    rated, pieces = {}, _pieces(occurrences, spellings) if weights.extended else ()
    for key, count in occurrences.items():
        if key in pieces or (len(key) > weights.longest_phrase and count < 2 and key not in names):
            continue
        seen = spellings[key]
        text = max(seen, key=seen.__getitem__) if len(seen) > 1 else next(iter(seen))
        text = text.removesuffix("'s").removesuffix("’s") if weights.extended else text
        if key in names:
            # A name is as weighty as its parts: a page says Donald Trump once, and Trump from then on.
            score = weights.name * sum([words.weight[word] for word in key]) / len(key)
        else:
            score = len(key) / sum([1 / words.weight[word] for word in key])
            score *= (weights.one_off if count < 2 else 1) * (weights.glued if text.count(" ") >= len(key) else 1)
            score *= weights.headline if key not in in_prose and words.prose_size >= ENOUGH_WORDS else 1
        if len(key) == 1:
            is_subject = key in names or key[0] in words.in_headings or factors.get(key[0], 1) > 1
            score *= weights.single_word * (1 if is_subject else weights.one_off)
        rated[key] = Rated(text, len(key) ** weights.length_power * score * count**weights.occurrence_power, count)
    return rated, words.prose_size


def _contains(longer: Key, shorter: Key) -> bool:
    return any(longer[at : at + len(shorter)] == shorter for at in range(len(longer) - len(shorter) + 1))


def choose(rated: dict[Key, Rated], most: int, extended: bool, least_share: float = 0, fewest: int = 0) -> list[Rated]:
    """The best, without sub-phrases of those already chosen, nor those that score under `least_share` of the best.

    Extended, a phrase also takes the place of a chosen word that mostly occurs in it, as a full name does of its
    surname, and it must add to what is chosen.
    """
    chosen: dict[Key, Rated] = {}
    best, is_greek = 0.0, 2 * sum([key[0].isascii() for key in rated]) < len(rated)
    fewest = fewest if is_greek else min(fewest, FEWEST_ENGLISH)
    waiting = [(-phrase.score, -len(key), key) for key, phrase in rated.items()]
    heapq.heapify(waiting)
    while waiting:
        phrase = rated[key := heapq.heappop(waiting)[2]]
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


def averaged(snapshots: Iterable[dict[Key, Rated]], newest_share: float) -> dict[Key, Rated]:
    """The exponential average of a page's snapshots, oldest first: what stays on the page outlasts each day's news."""
    average: dict[Key, Rated] = {}
    for age, snapshot in enumerate(snapshots):
        share = max(newest_share, 1 / (age + 1))  # a plain mean at first, or the oldest would count for too much
        for key in average.keys() | snapshot.keys():
            old, new = average.get(key, Rated("", 0, 0)), snapshot.get(key, Rated("", 0, 0))
            blend = (
                before + share * (after - before)
                for before, after in ((old.score, new.score), (old.occurrences, new.occurrences))
            )
            average[key] = Rated(new.text or old.text, *blend)
    return average
