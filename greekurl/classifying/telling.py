"""How much a word says about a subject."""

from collections.abc import Sequence

import numpy as np

from greekurl.classifying.built_in import built_in
from greekurl.classifying.features import codes_of, features_of
from greekurl.engine.words import Reals


def telling(lemmas: Sequence[str]) -> Reals:
    """For each folded lemma, the log odds that `content` gives its likeliest label over saying nothing."""
    layer, rows = built_in().layers["content"], np.arange(len(lemmas))
    codes = codes_of("=" + lemma.replace(" ", "") for lemma in lemmas)
    odds = layer.matched(features_of(rows, rows, codes, np.ones(len(lemmas)), len(lemmas))).odds() - layer.bias
    return np.asarray(odds[:, :-1].max(axis=1) - odds[:, -1])
