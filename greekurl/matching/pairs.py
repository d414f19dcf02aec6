"""The pair scorer: is this text that page? `rules/pairs.toml` says what each feature means, and has each job's weights."""

from collections.abc import Callable
from functools import cache
from typing import Literal, get_args

import numpy as np

from greekurl.engine.words import Reals
from greekurl.matching.index import LIKENESS
from greekurl.matching.relations import Relation
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import Class

Task = Literal["redirects", "match", "audit"]
TASKS: tuple[Task, ...] = get_args(Task)
KINDS, CLASSES = len(Relation), len(Class)
_WORDS = (Class.WORD, Class.PLACE, Class.COLOUR, Class.FLAVOUR, Class.WEARER)
_ALL_WORDS = (*_WORDS, Class.ENGLISH, Class.VERB, Class.MODEL)


class Side:
    """One side of each pair: its terms' shares by relation, and its counts by class of those that are lacking and found."""

    def __init__(self, cells: Reals) -> None:
        self.weight, self.lacking, self.found = cells[:KINDS].sum(axis=0), cells[KINDS:-CLASSES], cells[-CLASSES:]
        self.shares = cells[:KINDS] / np.maximum(self.weight, 1e-6)
        self.fit: Reals = LIKENESS @ self.shares
        self.words_lacking: Reals = _IS_WORD @ self.lacking
        self.words_found: Reals = _IS_WORD @ self.found
        self.words: Reals = self.words_lacking + self.words_found


_IS_WORD = np.isin(np.arange(CLASSES), _ALL_WORDS).astype(np.float32)


class Pairs:
    """Of a name and a title, each side has the one that fits better."""

    def __init__(self, lined_up: Reals) -> None:
        weights = lined_up[..., :KINDS]
        fits = weights @ LIKENESS / np.maximum(weights.sum(axis=3), 1e-6) + 1e-4 * weights.any(axis=3)
        chosen = np.where((fits[..., 1] > fits[..., 0])[..., None], lined_up[:, :, 1], lined_up[:, :, 0])
        self.ours, self.theirs = map(Side, np.ascontiguousarray(chosen.transpose(1, 2, 0)))
        self.is_guessed: Reals = self.ours.shares[Relation.INFLECTED :].sum(axis=0) < 0.1
        self.length: Reals = np.log(np.maximum(self.ours.words - 2, 1))
        self.other_field: Reals = fits[:, 0].min(axis=1)
        self.clashes: Reals = np.minimum(self.ours.lacking, self.theirs.lacking) > 0  # by class
        self.is_exact: Reals = (
            (self.ours.fit > 0.94) & (self.theirs.fit > 0.94) & (self.ours.words_lacking + self.theirs.words_lacking == 0)
        )
        self.is_exact &= ~(self.ours.lacking[Class.AMOUNT : Class.UNIT] + self.theirs.lacking[Class.AMOUNT : Class.UNIT]).any(
            axis=0
        )


def _share(how: Relation) -> Callable[[Pairs], Reals]:
    return lambda pairs: pairs.ours.shares[how]


def _lacks(kind: Class) -> Callable[[Pairs], Reals]:
    return lambda pairs: np.sqrt(pairs.ours.lacking[kind])


FEATURES: dict[str, Callable[[Pairs], Reals | np.bool_]] = {
    "bias": lambda pairs: pairs.other_field * 0 + 1,
    **{how.name.lower(): _share(how) for how in Relation if how},
    "whole": lambda pairs: pairs.ours.words_lacking == 0,
    "words_found": lambda pairs: np.log1p(pairs.ours.words_found),
    "only_guessed": lambda pairs: pairs.is_guessed,
    "one_word": lambda pairs: pairs.ours.words == 1,
    "slip_in_company": lambda pairs: pairs.ours.shares[Relation.NEIGHBOUR] * (pairs.ours.shares[Relation.SAME] > 0.2),
    "from_english": lambda pairs: pairs.ours.shares[Relation.TRANSLATED] * (pairs.ours.found[Class.ENGLISH] > 0),
    "unrelated": lambda pairs: (
        pairs.is_guessed & (pairs.ours.words - pairs.ours.lacking[Class.ENGLISH] - pairs.ours.found[Class.ENGLISH] > 1)
    ),
    "long_text": lambda pairs: pairs.length,
    "long_text_has": lambda pairs: pairs.length * pairs.ours.fit,
    "long_text_covers": lambda pairs: pairs.length * pairs.theirs.fit,
    "other_field": lambda pairs: pairs.other_field,
    "covers": lambda pairs: pairs.theirs.fit,
    "both_ways": lambda pairs: pairs.ours.fit * pairs.theirs.fit,
    "exact": lambda pairs: pairs.is_exact,
    "adds_words": lambda pairs: np.log1p(pairs.theirs.words_lacking),
    "adds_english": lambda pairs: pairs.theirs.lacking[Class.ENGLISH] / np.maximum(pairs.theirs.words_lacking, 1),
    "lacks_word": lambda pairs: np.sqrt(pairs.ours.words_lacking),
    **{
        f"lacks_{kind.name.lower()}": _lacks(kind) for kind in (Class.ENGLISH, Class.VERB, Class.AMOUNT, Class.NUMBER, Class.YEAR)
    },
    "other_word": lambda pairs: np.sqrt(np.minimum(pairs.ours.words_lacking, pairs.theirs.words_lacking)),
    "other_size": lambda pairs: pairs.clashes[Class.AMOUNT],
    "other_unit": lambda pairs: pairs.clashes[Class.UNIT],
    "other_number": lambda pairs: pairs.clashes[Class.NUMBER] | pairs.clashes[Class.YEAR],
    "contradiction": lambda pairs: pairs.clashes[Class.COLOUR : Class.MODEL].any(axis=0),
    "other_variant": lambda pairs: (pairs.ours.lacking + pairs.theirs.lacking)[Class.COLOUR : Class.AMOUNT].any(axis=0),
    "denial": lambda pairs: (pairs.ours.lacking + pairs.theirs.lacking)[Class.NEGATION] > 0,
}
# Those that `redirects` adds, from the URLs and from the other pairs.
OF_SITES = """same_start same_slug same_path usual_page same_id other_id other_locale other_kind other_type same_folder odd_folder
kept_slugs only_whole only_whole_if_kept lead rival""".split()
NAMES = (*FEATURES, *OF_SITES)


def values_of(pairs: Pairs) -> Reals:
    """A row for each of `FEATURES`."""
    return np.array([feature(pairs) for feature in FEATURES.values()], np.float32)


@cache
def weights_of(task: Task) -> Reals:
    """One for each of `NAMES`."""
    return np.array([site_rules().pair_weights[name][TASKS.index(task)] for name in NAMES])


def probability(odds: Reals) -> Reals:
    return np.asarray(1 / (1 + np.exp(-odds)))
