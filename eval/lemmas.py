"""Lemmas against the treebank's, which nothing was fitted on: `python -m eval.lemmas DATA`."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from eval.tables import print_table
from greekurl import extract
from greekurl.engine.engine import default_engine
from greekurl.text.letters import fold, is_greek
from lexicon.builders.sources import text_lines

KINDS = ("NOUN", "ADJ", "VERB")


def _sentences(data: Path) -> Iterator[list[list[str]]]:
    for block in "".join(text_lines(data, "treebank.conllu")).split("\n\n"):
        rows = (line.split("\t") for line in block.splitlines() if line.partition("\t")[0].isdigit())
        yield [row for row in rows if is_greek(row[1].lower())]


def lemma_marks(data: Path) -> dict[str, list[tuple[bool, bool]]]:
    """Whether each word's lemma, and the first release's, is the treebank's or shares a lemma with it (αγαπάω, αγαπώ)."""
    marks, lexicon = defaultdict(list), default_engine().model.lexicon
    for rows in _sentences(data):
        url = "/" + "-".join(row[1].lower() for row in rows)
        found, start = {word.start: word for word in extract(url).words}, 1
        for _, form, wanted, kind, *_ in rows:
            if kind in KINDS:
                own, head = lexicon.get(form.lower()), lexicon.get(wanted.lower())
                lemma = found[start].lemma if start in found else ""
                former = (own.former_lemma or own.lemma) if own else lemma
                same = [wanted, head.lemma, head.former_lemma or head.lemma] if head and kind == "VERB" else [wanted]
                marks[kind].append((fold(lemma) in map(fold, same), fold(former) in map(fold, same)))
            start += len(form) + 1
    return {**marks, "all three": [mark for kind in KINDS for mark in marks[kind]]}


def main(data: Path) -> None:
    table = (
        (kind, len(marks), *(100.0 * mean(column) for column in zip(*marks, strict=True)))
        for kind, marks in lemma_marks(data).items()
    )
    print_table(("part of speech", "words", "% right", "% right with the lemmas of category models of format 1"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
