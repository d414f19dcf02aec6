"""Lemmas against the treebank's, which nothing was fitted on, and against model-labelled shop nouns:
`python -m eval.lemmas DATA`."""

import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from eval.scoring import rows
from eval.tables import print_table
from greekurl import extract, slug
from greekurl.engine.engine import default_engine
from greekurl.text.letters import fold, is_greek
from lexicon.builders.sources import text_lines

KINDS = ("NOUN", "ADJ", "VERB")
MOST_EACH = 5


def _sentences(data: Path) -> Iterator[list[list[str]]]:
    for block in "".join(text_lines(data, "treebank.conllu")).split("\n\n"):
        lines = (line.split("\t") for line in block.splitlines() if line.partition("\t")[0].isdigit())
        yield [row for row in lines if is_greek(row[1].lower())]


def lemma_marks(data: Path) -> dict[str, list[bool]]:
    """Whether each word's lemma is the treebank's, or shares a lemma with it (αγαπάω, αγαπώ)."""
    marks, lexicon = defaultdict(list), default_engine().model.lexicon
    for words in _sentences(data):
        url = "/" + "-".join(row[1].lower() for row in words)
        found, start = {word.start: word for word in extract(url).words}, 1
        for _, form, wanted, kind, *_ in words:
            if kind in KINDS:
                head, lemma = lexicon.get(wanted.lower()), found[start].lemma if start in found else ""
                marks[kind].append(fold(lemma) in map(fold, [wanted, head.lemma] if head and kind == "VERB" else [wanted]))
            start += len(form) + 1
    return {**marks, "all three": [mark for kind in KINDS for mark in marks[kind]]}


def _shop_lemmas() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("shop-nouns.txt").read_text(encoding="utf-8").splitlines()
    entries = (entry.split(":") for line in lines if not line.startswith("#") for entry in line.split())
    return {entry[0]: entry[-1].split("|") for entry in entries}


def shop_marks(data: Path) -> list[tuple[bool, str]]:
    """Each labelled noun, in up to five of its product names, read from their Greeklish slugs."""
    lemmas, seen, marks = _shop_lemmas(), Counter[str](), []
    names = list(text_lines(data, "product-names.txt"))
    for name in random.Random(0).sample(names, len(names)):
        words = re.findall(r"\w+", name.lower())
        if wanted := [at for at, word in enumerate(words) if word in lemmas and seen[word] < MOST_EACH]:
            slugs = list(map(slug, words))
            found = {word.start: word.lemma for word in extract("/" + "-".join(slugs)).words}
            for at in wanted:
                lemma = found.get(1 + sum(len(each) + 1 for each in slugs[:at]), "")
                marks.append((fold(lemma) in map(fold, lemmas[words[at]]), f"{words[at]}: {lemma}"))
                seen[words[at]] += 1
    return marks


def slug_marks(data: Path, name: str) -> list[bool]:
    """The same nouns in a set's real slugs."""
    lemmas, seen, marks = _shop_lemmas(), Counter[str](), []
    for row in rows(data, name):
        found = {word.start: word.lemma for word in extract(row["url"]).words}
        for start, word in ((start, word.lower()) for start, _, word in row["gold"] if word.lower() in lemmas):
            seen[word] += 1
            marks += [fold(found.get(start, "")) in map(fold, lemmas[word])] * (seen[word] <= MOST_EACH)
    return marks


def main(data: Path) -> None:
    marks = {**lemma_marks(data), "nouns of product names": [right for right, _ in shop_marks(data)]}
    marks |= {f"those nouns in {name}": slug_marks(data, name) for name in ("shops.dev", "books.train")}
    print_table(("lemmas of", "words", "% right"), ((kind, len(each), 100.0 * mean(each)) for kind, each in marks.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
