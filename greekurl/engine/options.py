"""What decides a reading, besides the model."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, get_args

import msgspec

from greekurl.errors import InputError
from greekurl.text.phrase import Part

Method = Literal["best", "surface", "hidden"]
Form = Literal["written", "lemma", "folded", "key", "lemma-key"]
MOST_ALTERNATIVES = 100
URL_PARTS = tuple(part for part in get_args(Part) if part != "text")


def _check_choices(option: str, values: Iterable[str], choices: tuple[str, ...]) -> None:
    for value in values:
        if value not in choices:
            raise InputError(f"{option} must be one of {', '.join(choices)}, not {value!r}")


class Options(msgspec.Struct, frozen=True):
    method: Method = "best"
    alternatives: int = 0
    form: Form = "written"
    min_confidence: float = 0.0
    parts: frozenset[str] | None = None
    memo: bool | Path = True
    stop_words: frozenset[str] = frozenset()  # folded

    def __post_init__(self) -> None:
        _check_choices("method", [self.method], get_args(Method))
        _check_choices("form", [self.form], get_args(Form))
        _check_choices("each of parts", self.parts or (), URL_PARTS)
        if not 0 <= self.alternatives <= MOST_ALTERNATIVES:
            raise InputError(f"alternatives must be from 0 to {MOST_ALTERNATIVES}, not {self.alternatives}")
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {self.min_confidence}")

    @property
    def needs_lattices(self) -> bool:
        """Whether a result takes more than the best path, which is all that a batch keeps."""
        return self.method != "best" or self.alternatives > 0
