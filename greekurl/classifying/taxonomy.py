"""The built-in categories and subcategories, from `rules/categories.tsv`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from greekurl.model.model import BUILT_IN

TAXONOMY_FILE = "categories.tsv"
# The categories that only pages have, with their ids in the IAB Content Taxonomy 3.1.
PAGE_CATEGORIES = {"politics": "386", "economy": "80", "society": "380 383", "world": "386", "culture": "JLBCU7 201"}


class Kind(NamedTuple):
    """A subcategory, or a whole category if that is empty."""

    category: str
    subcategory: str
    greek: str
    iab: str
    nace: str
    osm: str


@cache
def taxonomy(folder: Path = BUILT_IN) -> list[Kind]:
    return [Kind(*line.split("\t")) for line in (folder / TAXONOMY_FILE).read_text(encoding="utf-8").splitlines()[1:]]


def category_of_label(folder: Path = BUILT_IN) -> dict[str, str]:
    return {kind.subcategory or kind.category: kind.category for kind in taxonomy(folder)}


@cache
def iab_ids() -> dict[str | None, tuple[str, ...]]:
    own = {kind.category: kind.iab for kind in taxonomy() if not kind.subcategory}
    return {category: tuple(ids.split()) for category, ids in (own | PAGE_CATEGORIES).items()}
