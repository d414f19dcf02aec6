"""Read the model-written sources of `lexicon/written`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from greekurl.text.letters import fold

FOLDER = Path(__file__).parent.parent / "written"


class Theme(NamedTuple):
    subject: str
    category: str
    phrases: list[str]
    brands: list[str]


class Place(NamedTuple):
    forms: list[str]  # the nominative first
    adjectives: list[str]


class Locality(NamedTuple):
    name: str
    forms: list[str]  # its other cases and names
    region: str
    adjectives: list[str]
    latin: list[str]


def lines(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


def items(name: str) -> list[str]:
    return [item.strip() for line in lines(name) for item in line.split(",") if item.strip()]


def sections(name: str) -> list[tuple[str, list[str]]]:
    text = (FOLDER / name).read_text(encoding="utf-8")
    return [(section, words.split()) for section, words in re.findall(r"^\[(.*?)\]\n([^[]*)", text, re.MULTILINE)]


def page_themes() -> list[Theme]:
    """With those that only the classifiers learn from."""
    return [*themes(), *themes("pages")]


def themes(folder: str = "subjects") -> Iterator[Theme]:
    for path in sorted(FOLDER.glob(f"{folder}/*.txt")):
        for category, body in re.findall(r"^\[(.*?)\].*\n([^[]*)", path.read_text(encoding="utf-8"), re.MULTILINE):
            phrases, _, brands = body.partition("brands:")
            yield Theme(path.stem, category, re.split(r", |\n", phrases.strip()), brands.split())


def places() -> list[Place]:
    """Those of one word."""
    listed = [item.partition(":") for item in items("places.txt")]
    found = {forms.split()[0]: Place(forms.split(), adjectives.split()) for forms, _, adjectives in listed}
    for name, forms, _, adjectives, _ in (place for place in gazetteer() if place.name.isalpha()):
        known = found.get(name, Place([name], []))
        cases = [form for form in forms if form.isalpha() and fold(form)[:3] == fold(name)[:3]]
        own = [adjective for adjective in adjectives if adjective.islower() and adjective.endswith(("ος", "ός"))]
        found[name] = Place([*dict.fromkeys((*known.forms, *cases))], [*dict.fromkeys((*known.adjectives, *own))])
    return list(found.values())


def place_words() -> set[str]:
    """Every word of the gazetteer's names."""
    return {word for place in gazetteer() for name in (place.name, *place.forms) for word in name.split() if word.istitle()}


def gazetteer() -> list[Locality]:
    rows = ([*line.split(";"), "", "", "", ""][:5] for line in lines("gazetteer.txt"))
    return [
        Locality(name, _listed(forms), region, _listed(adjectives), _listed(latin))
        for name, forms, region, adjectives, latin in rows
    ]


def _listed(cell: str) -> list[str]:
    return [item.strip() for item in cell.split(",") if item.strip()]


def businesses() -> list[Theme]:
    """Each subcategory's phrases. Their `subject` is the language model's, and their `category` the subcategory."""
    text = (FOLDER / "businesses.txt").read_text(encoding="utf-8")
    rows = re.findall(r"^\[(.*?)\]\n(.*)\nbrands:(.*)", text, re.MULTILINE)
    return [Theme(_subject_of(name), name, _listed(phrases), brands.split()) for name, phrases, brands in rows]


def _subject_of(subcategory: str) -> str:
    rows = (line.split(": ") for line in lines("business-subjects.txt"))
    return next(subject for subject, names in rows if subcategory in names.split(", "))
