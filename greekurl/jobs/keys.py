"""The search keys of texts and URLs. An index and its queries both get theirs here."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.engine.terms import terms_of_either
from greekurl.jobs.job import RowJob
from greekurl.tables.shape import Field, Shape


class Keyed(NamedTuple):
    text: str
    keys: list[str]


def keys_of(engine: Engine, texts: Sequence[str], lemmas: bool = False) -> list[list[str]]:
    key = attrgetter("lemma" if lemmas else "key")
    return [list(map(key, terms)) for terms in terms_of_either(engine, texts)]


@dataclass(frozen=True)
class SearchKeys(RowJob):
    engine: Engine
    lemmas: bool
    shape = Shape(
        Field("text", str, "The line, as it was given."),
        Field("keys", list[str], "One for each word, number and unit.", lambda keyed: " ".join(keyed.keys)),
        line=lambda keyed, _kept: " ".join(keyed.keys),
    )

    def items(self, inputs: Sequence[str]) -> list[Keyed]:
        return list(map(Keyed, inputs, keys_of(self.engine, inputs, self.lemmas)))
