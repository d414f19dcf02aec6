"""Read the model-written sources of `lexicon/written`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent.parent / "written"


class Theme(NamedTuple):
    subject: str
    category: str
    phrases: list[str]
    brands: list[str]


class Place(NamedTuple):
    forms: list[str]  # the nominative first
    adjectives: list[str]


def items(name: str) -> list[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [item.strip() for line in lines if line and not line.startswith("#") for item in line.split(",")]


def labelled_words() -> Iterator[tuple[str, str]]:
    """Each word of meanings.txt with its category."""
    for category, body in re.findall(r"^\[(.*?)\]\n([^[]*)", (FOLDER / "meanings.txt").read_text(encoding="utf-8"), re.MULTILINE):
        yield from ((word, category) for word in body.split())


def page_themes() -> list[Theme]:
    """With those that only the classifiers learn from."""
    return [*themes(), *themes("pages")]


def themes(folder: str = "subjects") -> Iterator[Theme]:
    for path in sorted(FOLDER.glob(f"{folder}/*.txt")):
        for category, body in re.findall(r"^\[(.*?)\].*\n([^[]*)", path.read_text(encoding="utf-8"), re.MULTILINE):
            phrases, _, brands = body.partition("brands:")
            yield Theme(path.stem, category, re.split(r", |\n", phrases.strip()), brands.split())


def places() -> list[Place]:
    return [
        Place(forms.split(), adjectives.split()) for forms, _, adjectives in (item.partition(":") for item in items("places.txt"))
    ]
