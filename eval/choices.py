"""Compare features, beams and regularisation by cross-validation over sites: `python -m eval.choices DATA [CHOICE...]`.

The weights are fitted on one fold's cases and marked on the other's. No `dev` set is read.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from eval.tables import print_table
from greekurl.building.rules import read_rules
from lexicon.builders.sources import PROJECT
from lexicon.fitting.cases import Case, Solver, same_word, solved
from lexicon.fitting.crf import Recipe, fit_weights, solver_for
from lexicon.fitting.folds import read_folds

QUICK = Recipe(rounds=2)
GRAMMAR = (
    "article_disagrees adjective_agrees adjective_disagrees later_adjective_agrees later_adjective_disagrees genitive_after_noun"
)
RECIPES = {
    "as shipped": QUICK,
    "no fitting": QUICK._replace(rounds=0),
    "a fifth of the pull": QUICK._replace(shared_pull=0.4, own_pull=1.2),
    "five times the pull": QUICK._replace(shared_pull=10, own_pull=30),
    "no subjects": QUICK._replace(left_out=("subject", "latin_subject")),
    "no agreement": QUICK._replace(left_out=GRAMMAR.split()),
    "no use in Greek": QUICK._replace(left_out=("in_greek", "english_in_greek", "unseen_in_greek", "brand")),
}
SETTINGS = {
    "beam 4": {"beams": {"beam": 4.0}},
    "beam 9": {"beams": {"beam": 9.0}},
    "walk_beam 7.5": {"beams": {"walk_beam": 7.5}},
    "walk_beam 12": {"beams": {"walk_beam": 12.0}},
    "discount 1.5": {"beams": {"discount": 1.5}},
    "guess_margin 0": {"beams": {"guess_margin": 0.0}},
    "no quick reading": {"beams": {"guess_margin": 1000.0}},
    "cheap_letter 1": {"beams": {"cheap_letter": 1.0}},
    "subject_weight 0.5": {"inference": {"subject_weight": 0.5}},
    "subject_weight 1": {"inference": {"subject_weight": 1.0}},
}


def marks(engine: Solver, case: Case) -> list[bool]:
    """One for each known word, or one for a whole host."""
    found = {(word.start, word.end): word.text for word in solved(engine, case, True).words()}
    right = [same_word(wanted, found.get((start, end), "")) for start, end, wanted in case.gold]
    return right if "/" in case.text or case.kind == "text" else [all(right)]


def cross_validated(data: Path, names: Sequence[str]) -> Iterator[tuple[str, dict[str, float]]]:
    folds, rules, fitted = read_folds(data), read_rules(PROJECT / "rules"), {}
    for name in names:
        recipe = name if name in RECIPES else "as shipped"
        if recipe not in fitted:
            fitted[recipe] = [fit_weights([other], rules, RECIPES[recipe]) for other in reversed(folds)]
        settings = {table: {**own, **SETTINGS.get(name, {}).get(table, {})} for table, own in rules.settings.items()}
        by_set = defaultdict(list)
        for fold, weights in zip(folds, fitted[recipe], strict=True):
            engine = solver_for(fold, weights, settings)
            for case in fold.cases:
                by_set[case.kind] += marks(engine, case)
        yield name, {kind: 100.0 * mean(right) for kind, right in by_set.items()}


if __name__ == "__main__":
    found = dict(cross_validated(Path(sys.argv[1]), sys.argv[2:] or [*RECIPES, *SETTINGS]))
    print_table(("% right", *next(iter(found.values()))), ((name, *figures.values()) for name, figures in found.items()))
