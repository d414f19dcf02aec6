"""Read the model-labelled files of this folder, which README.md describes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Host(NamedTuple):
    """In each field, a|b accepts either."""

    url: str
    reading: str  # empty if the letters are opaque
    label: str
    place: str = ""
    known: bool = False  # the labeller knew the site, and its name alone would not have told


def rows(name: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines())


def own_hosts() -> list[Host]:
    return [
        Host(url, reading.removeprefix("-"), label.removesuffix("!"), place, label.endswith("!"))
        for url, reading, label, place in rows("hosts")
    ]


def given_hosts(data: Path, name: str = "web.train") -> list[Host]:
    """Those of the data folder."""
    lines = (data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [Host(**{"reading": "", **json.loads(line)}) for line in lines]
