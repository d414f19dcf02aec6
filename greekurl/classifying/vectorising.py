"""URLs as named features, for fitting a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from greekurl.classifying.category_model import Vocabulary, load_category_model
from greekurl.classifying.clues import ClueFinder
from greekurl.classifying.features import Features
from greekurl.engine.engine import Engine
from greekurl.model.model import BUILT_IN
from greekurl.reading.batch import LIKELY


def built_in_vocabulary() -> Vocabulary:
    """The groups of both built-in models, each at a strength of 1 at most."""
    merged: Vocabulary = {}
    for name in ("sites", "pages"):
        vocabulary = load_category_model(BUILT_IN / f"{name}.json").vocabulary
        strongest = max(strength for groups in vocabulary.values() for strength in groups.values())
        for entry, groups in (item for item in vocabulary.items() if item[0] == item[0].strip("<>~%")):
            merged.setdefault(entry, {}).update(
                {f"{name} {group}": round(strength / strongest, 2) for group, strength in groups.items()}
            )
    return merged


def url_features(
    engine: Engine, urls: Iterable[str], vocabulary: Vocabulary, finder: ClueFinder | None = None
) -> Iterator[dict[str, float]]:
    """A refused URL or a missing value has none."""
    features, finder = Features(vocabulary, engine.filter), finder or ClueFinder(vocabulary)
    for readings in engine.batches(urls, LIKELY):
        for row in range(len(readings.urls)):
            found: defaultdict[str, float] = defaultdict(float)
            for clue, share in finder.with_shares(readings.batch, row):
                for name, value in features.of(clue):
                    found[name] += share * value
            yield found
