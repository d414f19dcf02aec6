"""URLs as named features, for fitting a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from greekurl.classifying.category_model import CategoryModel, Vocabulary
from greekurl.classifying.clues import ClueFinder
from greekurl.classifying.features import Features
from greekurl.classifying.hosts import Hosts
from greekurl.classifying.institutions import Institutions
from greekurl.classifying.table import pack_table
from greekurl.engine.engine import Engine
from greekurl.model.model import BUILT_IN
from greekurl.reading.batch import LIKELY

VOCABULARY_FILE = "vocabulary.json"


def built_in_vocabulary() -> Vocabulary:
    """The groups of the built-in models, each at a strength of 1 at most."""
    return msgspec.json.decode((BUILT_IN / VOCABULARY_FILE).read_bytes(), type=Vocabulary)


def url_features(
    engine: Engine, urls: Iterable[str], vocabulary: Vocabulary, *, shapes: bool = False, subjects: Sequence[str] = ()
) -> Iterator[dict[str, float]]:
    """A refused URL or a missing value has none. `shapes` are those of institutions' names."""
    table = pack_table(CategoryModel([], [], {}, vocabulary, {}))
    features, finder = Features(table, engine.filter), ClueFinder(table, subjects)
    hosts = Hosts(table, Institutions(engine, table) if shapes else None)
    for readings in engine.batches(urls, LIKELY):
        for row, host in enumerate(hosts.of(readings.batch)):
            found: defaultdict[str, float] = defaultdict(float)
            for clue, share in finder.with_shares(readings.batch, row, host.clues):
                for name, value in features.of(clue):
                    found[name] += share * value
            yield found
