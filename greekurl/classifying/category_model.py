"""A linear model of categories, and its file: versioned JSON, never a pickle."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal

import msgspec

from greekurl.errors import DataError
from greekurl.files.documents import Document, read_document

Weight = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Vocabulary = dict[str, dict[str, Weight]]  # entry -> group -> strength


class CategoryModel(Document, tag="greekurl category model"):
    """A category's score is its bias plus the weights of the URL's features. `features.py` lists the kinds."""

    categories: list[str]
    bias: list[Weight]
    parts: dict[str, Weight]  # how much a word counts in each part of the URL
    vocabulary: Vocabulary
    weights: dict[str, list[Weight]]
    threshold: float = 0.0  # below this score, it abstains
    base: Literal["sites"] | None = None  # the built-in model whose log probabilities are added
    NEWEST: ClassVar[int] = 4


def load_category_model(path: Path) -> CategoryModel:
    model = read_document(path, CategoryModel)
    if not model.categories or any(len(row) != len(model.categories) for row in (model.bias, *model.weights.values())):
        raise DataError(f"{path} is damaged: its weights do not match its categories")
    return model
