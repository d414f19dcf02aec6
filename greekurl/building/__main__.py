"""Compile a checkout's `lexicon/`, `rules/` and `cache/` into the package's data: `python -m greekurl.building [PROJECT]`.

Installing runs this too. The lexicon is compiled only if it, or a rule that bears on it, has changed.
"""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from greekurl.building.categories import write_classifier
from greekurl.building.compiler import compile_words, word_rules, write_model
from greekurl.building.kept import PACKAGE, digest_of, kept
from greekurl.building.matching import write_matching
from greekurl.building.model_folder import RULE_SOURCES, SEED_TOKENS, TABLE_SOURCES, packed_sources, write_defaults
from greekurl.building.rules import read_rules, read_sounds
from greekurl.building.tables import WORD_FILES, read_counts, read_tables
from greekurl.errors import GreekurlError
from greekurl.model.lemmas import Lemmatiser
from greekurl.model.model import BUILT_IN, DEFAULTS_FILE, MODEL_FILE, SEED_FILE, SOURCES_FILE, Model
from greekurl.search.memo import write_seed
from greekurl.text.sounds import SOUNDS_FILE


def build(project: Path, output: Path) -> None:
    rules, lexicon, folder = read_rules(project / "rules"), project / "lexicon", project / "build" / "data"
    write_defaults(rules, output / DEFAULTS_FILE)
    (output / SOUNDS_FILE).write_bytes(msgspec.json.encode(read_sounds(project / "rules")))
    counts = [project / name for name in TABLE_SOURCES]
    with ThreadPoolExecutor() as pool:
        sources = pool.submit(kept, folder, "sources", digest_of(counts), lambda: packed_sources(project, TABLE_SOURCES))
        digest = digest_of([*counts, *(lexicon / name for name in WORD_FILES)], word_rules(rules))
        words = kept(folder, "lexicon", digest, lambda: compile_words(read_tables(lexicon), rules))
        write_model(words, read_counts(lexicon / "spellings.tsv"), rules, output / MODEL_FILE)
        write_seed(output / SEED_FILE, model := Model(output), (project / SEED_TOKENS).read_text("utf-8").split())
        write_classifier(project, output)
        write_matching(project, Lemmatiser(model), output)
    (output / SOURCES_FILE).write_bytes(packed_sources(project, RULE_SOURCES, sources.result()))


if __name__ == "__main__":
    gc.disable()  # millions of small objects, and no cycles
    try:
        build(Path(sys.argv[1]) if sys.argv[1:] else PACKAGE.parent, BUILT_IN)
    except GreekurlError as error:
        sys.exit(str(error))
