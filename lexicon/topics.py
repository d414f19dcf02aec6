"""Rebuild the tables behind the built-in classifiers: `python -m lexicon.topics DATA`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from greekurl.building.categories import PLACES, RELATED_WORDS, TOPIC_WEIGHTS, listed_site_words, page_vocabulary
from greekurl.model.lemmas import lemmatiser_of
from greekurl.model.model import open_model
from lexicon.builders import sources
from lexicon.fitting.page_topics import topic_weights
from lexicon.fitting.site_words import places, related_words
from lexicon.fitting.word_meanings import EMBEDDING_MODELS, embeddings, section_leanings, whereabouts

PROJECT = Path(__file__).parent.parent


def _write(name: str, rows: Sequence[Sequence[str]]) -> None:
    (PROJECT / "lexicon" / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")


def main(data: Path) -> None:
    lemmatiser = lemmatiser_of(open_model())
    _write(PLACES, [[word] for word in places(lemmatiser)])
    _write(RELATED_WORDS, related_words(data, listed_site_words(PROJECT, lemmatiser)))
    rows = [row for row in sources.rows(data, "pages.train") if row.get("category")]
    newspaper = list(map(json.loads, sources.text_lines(data, "newspaper-2000.jsonl")))
    meanings = [section_leanings(newspaper, lemmatiser), whereabouts(lemmatiser)]
    meanings += [embeddings(open_model(), encoder) for encoder in EMBEDDING_MODELS]
    categories, weights = topic_weights(rows, newspaper, meanings, page_vocabulary(PROJECT, lemmatiser))
    _write(
        TOPIC_WEIGHTS, [["feature", *categories], *([name, *(f"{value:.2f}" for value in row)] for name, row in weights.items())]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
