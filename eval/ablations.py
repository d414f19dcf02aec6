"""What each mechanism adds, when it is turned off with no refitting: `python -m eval.ablations DATA`."""

import sys
from functools import partial
from pathlib import Path

from eval.scoring import mark_set, percent, rows
from eval.tables import print_table
from greekurl.engine.engine import Engine
from greekurl.engine.options import Options
from greekurl.engine.running_text import transliterate_text
from greekurl.model.layout import SETTINGS
from greekurl.model.model import BUILT_IN, Model

SETS = ("pages", "shops", "recipes", "campus", "glued", "hosts", "english", "chat")
NEVER = 200.0
WITHOUT = {
    "nothing": {},
    "guessed words": dict.fromkeys(("guess", "stem", "compound"), NEVER),
    "subjects": dict.fromkeys(("subject", "latin_subject"), 0),
    "a Latin word's use in Greek": dict.fromkeys(("in_greek", "english_in_greek", "unseen_in_greek", "brand"), 0),
    "word pairs": dict.fromkeys(("pairs", "english_pairs", "backoff"), 0),
    "agreement of endings": dict.fromkeys(("endings", "edges"), 0),
    "the neighbours' language": dict.fromkeys(("to_english", "to_greek", "open_english", "latin_among_latin"), 0),
}


def main(data: Path) -> None:
    labelled, table = [rows(data, f"{name}.dev") for name in SETS], []
    for name, changes in WITHOUT.items():
        engine = Engine(Options(), Model(BUILT_IN, {feature: [weight] * SETTINGS for feature, weight in changes.items()}))
        table.append((name, *(percent(mark_set(engine.extract, partial(transliterate_text, engine), each)) for each in labelled)))
    print_table(("without", *SETS), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
