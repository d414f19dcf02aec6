"""Synonyms from a WordNet in Open Multilingual Wordnet tab format."""

from collections import defaultdict
from pathlib import Path

from greekurl.errors import InputError
from greekurl.files.text import read_lines
from greekurl.text.letters import clean_text, fold


def read_synsets(path: Path) -> dict[str, set[str]]:
    """Each folded one-word lemma's synsets."""
    synsets: defaultdict[str, set[str]] = defaultdict(set)
    for line in read_lines(path):
        cells = line.split("\t")
        if len(cells) >= 3 and cells[1].endswith("lemma") and not line.startswith("#"):
            synsets[fold(clean_text(cells[2].strip()))].add(cells[0])
    if not synsets:
        raise InputError(f"{path} is not in Open Multilingual Wordnet tab format: no line is synset, language:lemma, word")
    return dict(synsets)
