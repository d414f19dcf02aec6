"""Pirkola's test of topic phrase lists, on a sectioned newspaper: `python -m eval.phrase_lists DATA`."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from eval.crawling import TOPICS
from eval.processes import measure_command
from eval.tables import print_table
from greekurl.engine.engine import default_engine
from greekurl.text.letters import clean_text
from greekurl.topics.corpora import Corpora, Phraser
from greekurl.topics.phrase_list import build_list
from lexicon.builders.sources import text_lines

TOP = 50
TITLE_TERMS = 3  # the first of each crawl topic's terms
Article = tuple[str, str]  # section, text


def lines_of(articles: Sequence[Article]) -> Iterator[str]:
    """The text has lost its paragraphs, so every three sentences stand for one."""
    for _, text in articles:
        sentences = re.split(r"(?<=[.;!])\s+(?=[Α-ΩA-ZΆ-Ώ«])", text.replace("\n", " "))
        yield from (" ".join(sentences[at : at + 3]) for at in range(0, len(sentences), 3))


def title_of(section: str) -> str:
    return ",".join(TOPICS[section].split(",")[:TITLE_TERMS])


def quality(articles: Sequence[Article]) -> None:
    phraser, seen = Phraser(default_engine().lemmatiser), articles[::2]
    unseen = [(section, phraser.parse(text)[0]) for section, text in articles[1::2]]
    table = []
    for section in TOPICS:
        own, others = ([article for article in seen if (article[0] == section) == wanted] for wanted in (True, False))
        counts = Corpora(phraser, [], lines_of(own)).relevant
        lists = {
            "importance score": [
                p.key
                for p in build_list(default_engine(), title_of(section), lines_of(own), lines_of(others), phraser)[0].phrases[
                    :TOP
                ]
            ],
            "most frequent": [key for key, _ in counts.most_common(TOP)],
            "sampled from the corpus": sorted(counts)[:: len(counts) // TOP][:TOP],
        }
        for name, keys in lists.items():
            hits = [[found == section for found, lemmas in unseen if f" {key} " in lemmas] for key in keys]
            table.append((section, name, 100 * mean(mean(hit) for hit in hits if hit), mean(float(sum(hit)) for hit in hits)))
    print_table(("section", f"{TOP} phrases", "% of a phrase's articles in the section", "section articles a phrase"), table)


def scale(articles: Sequence[Article]) -> None:
    table = []
    for step in (4, 2, 1):
        with tempfile.TemporaryDirectory() as folder:
            text = Path(folder, "all.txt")
            text.write_text("\n".join(lines_of(articles[::step])), encoding="utf-8")
            cost = measure_command("topics", "build", text, "--topic", title_of("sport"), "--output", f"{folder}/list.json")
            table.append((f"{sum(len(text.split()) for _, text in articles[::step]):,}", cost.seconds, cost.megabytes))
    print_table(("words", "seconds", "peak MB"), table)


def main(data: Path) -> None:
    rows = map(json.loads, text_lines(data, "newspaper-2000.jsonl"))
    newspaper = [(row["section"], clean_text(row["text"])) for row in rows]
    scale(newspaper)
    quality(newspaper)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
