"""The pair scorer: is this text that page? `rules/pairs.toml` says what each feature means, and has each job's weights."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_args

import numpy as np

from greekurl.engine.words import Reals
from greekurl.matching.relations import Relation
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import Class

Task = Literal["redirects", "match", "audit"]
TASKS: tuple[Task, ...] = get_args(Task)
KINDS, CLASSES = len(Relation), len(Class)
_AMOUNT, _NUMBER, _YEAR, _UNIT, _ENGLISH = map(int, (Class.AMOUNT, Class.NUMBER, Class.YEAR, Class.UNIT, Class.ENGLISH))
_any = np.logical_or.reduce


class Side:
    """One side of each pair: its terms' shares by relation, and its counts by class of those that are lacking and found."""

    def __init__(self, cells: Reals) -> None:
        self.shares, self.lacking, self.found = cells[:KINDS], cells[KINDS : KINDS + CLASSES], cells[KINDS + CLASSES : -4]
        self.words_lacking, self.words_found, self.fit, self.other_fit = cells[-4], cells[-3], cells[-2], cells[-1]


class Pairs:
    """Of a name and a title, each side has the one that fits better."""

    def __init__(self, lined_up: Reals) -> None:
        ours, theirs = self.ours, self.theirs = Side(lined_up[0]), Side(lined_up[1])
        self.words: Reals = ours.words_lacking + ours.words_found
        self.is_guessed: Reals = np.add.reduce(ours.shares[Relation.INFLECTED :]) < 0.1
        self.length: Reals = np.log(np.maximum(self.words - 2, 1))
        self.roots: Reals = np.sqrt(ours.lacking)
        self.clashes: Reals = np.logical_and(ours.lacking, theirs.lacking)  # by class
        self.differs: Reals = np.logical_or(ours.lacking, theirs.lacking)
        self.is_exact: Reals = (np.minimum(ours.fit, theirs.fit) > 0.94) & ~(
            _any(self.differs[: Class.NEGATION]) | _any(self.differs[_AMOUNT:_UNIT])
        )


def _share(how: Relation) -> Callable[[Pairs], Reals]:
    return lambda pairs, row=int(how): pairs.ours.shares[row]  # type: ignore[misc]


def _lacks(kind: Class) -> Callable[[Pairs], Reals]:
    return lambda pairs, row=int(kind): pairs.roots[row]  # type: ignore[misc]


FEATURES: dict[str, Callable[[Pairs], Any]] = {
    "bias": lambda pairs: pairs.words >= 0,
    **{how.name.lower(): _share(how) for how in Relation if how},
    "whole": lambda pairs: pairs.ours.words_lacking == 0,
    "words_found": lambda pairs: np.log1p(pairs.ours.words_found),
    "only_guessed": lambda pairs: pairs.is_guessed,
    "one_word": lambda pairs: pairs.words == 1,
    "slip_in_company": lambda pairs: pairs.ours.shares[Relation.NEIGHBOUR] * (pairs.ours.shares[Relation.SAME] > 0.2),
    "from_english": lambda pairs: pairs.ours.shares[Relation.TRANSLATED] * (pairs.ours.found[_ENGLISH] > 0),
    "unrelated": lambda pairs: pairs.is_guessed & (pairs.words - pairs.ours.lacking[_ENGLISH] - pairs.ours.found[_ENGLISH] > 1),
    "long_text": lambda pairs: pairs.length,
    "long_text_has": lambda pairs: pairs.length * pairs.ours.fit,
    "long_text_covers": lambda pairs: pairs.length * pairs.theirs.fit,
    "other_field": lambda pairs: pairs.ours.other_fit,
    "covers": lambda pairs: pairs.theirs.fit,
    "both_ways": lambda pairs: pairs.ours.fit * pairs.theirs.fit,
    "exact": lambda pairs: pairs.is_exact,
    "adds_words": lambda pairs: np.log1p(pairs.theirs.words_lacking),
    "adds_english": lambda pairs: pairs.theirs.lacking[_ENGLISH] / np.maximum(pairs.theirs.words_lacking, 1),
    "lacks_word": lambda pairs: np.sqrt(pairs.ours.words_lacking),
    **{
        f"lacks_{kind.name.lower()}": _lacks(kind) for kind in (Class.ENGLISH, Class.VERB, Class.AMOUNT, Class.NUMBER, Class.YEAR)
    },
    "other_word": lambda pairs: np.sqrt(np.minimum(pairs.ours.words_lacking, pairs.theirs.words_lacking)),
    "other_size": lambda pairs: pairs.clashes[_AMOUNT],
    "other_unit": lambda pairs: pairs.clashes[_UNIT],
    "other_number": lambda pairs: pairs.clashes[_NUMBER] | pairs.clashes[_YEAR],
    "contradiction": lambda pairs: _any(pairs.clashes[Class.COLOUR : Class.MODEL]),
    "other_variant": lambda pairs: _any(pairs.differs[Class.COLOUR : _AMOUNT]),
    "denial": lambda pairs: pairs.differs[int(Class.NEGATION)],
}
# Those that `redirects` adds, from the URLs and from the other pairs.
OF_SITES = """same_start same_slug same_path usual_page same_id other_id other_locale other_kind other_type same_folder odd_folder
kept_slugs only_whole only_whole_if_kept lead rival""".split()
NAMES = (*FEATURES, *OF_SITES)


def values_of(pairs: Pairs) -> Reals:
    """A row for each of `FEATURES`."""
    return np.concatenate([feature(pairs) for feature in FEATURES.values()], dtype=np.float32).reshape(len(FEATURES), -1)


@cache
def weights_of(task: Task) -> Reals:
    """One for each of `NAMES`."""
    return np.array([site_rules().pair_weights[name][TASKS.index(task)] for name in NAMES])


def probability(odds: Reals) -> Reals:
    return np.asarray(1 / (1 + np.exp(-odds)))
