"""A report's words in English or Greek, from a TOML file beside the code that writes it."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "el")


@cache
def report_words(package: str, name: str, language: str) -> dict[str, Any]:
    return dict(tomllib.loads((files(package) / name).read_text(encoding="utf-8"))[language])


def translated(text: str, words: dict[str, Any]) -> str:
    """A finding or a reason, by the table `phrases`."""
    for english, own in words.get("phrases", {}).items():
        text = re.sub(english, own, text)
    return text
