"""A URL's category, or a whole site's."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from greekurl.classifying.category_model import load_category_model
from greekurl.classifying.directory import built_in_directory, parse_directory
from greekurl.classifying.flags import verdict_rules
from greekurl.classifying.migrations import migrated
from greekurl.classifying.pooling import site_verdicts
from greekurl.classifying.scorer import Scorer
from greekurl.classifying.verdicts import Finding, Verdict
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.files.text import read_lines
from greekurl.jobs.job import RowJob
from greekurl.model.model import BUILT_IN
from greekurl.reading.batch import LIKELY
from greekurl.tables.escaping import printable
from greekurl.tables.shape import ERROR, KEPT, URL, Field, Shape, url_line

BUILT_IN_MODELS = ("sites", "pages", "content")


def _line(verdict: Verdict) -> str:
    flags = f"\tflags: {', '.join(verdict.flags)}" if verdict.flags else ""
    if not verdict.category:
        return "?" + flags
    score = verdict.scores.get(verdict.category, 0)
    return f"{printable(verdict.category)}\t{score:.2f}\t{printable(', '.join(verdict.evidence))}{flags}"


def _scores(verdict: Verdict) -> str:
    return ", ".join([f"{name} {score}" for name, score in verdict.scores.items()]) if verdict.category else ""


def _listed(name: str, meaning: str) -> Field:
    return Field(name, list[str], meaning, lambda verdict: ", ".join(getattr(verdict, name)))


VERDICT = Shape(
    URL,
    Field("category", str, "The likeliest, or none if the classifier abstains."),
    Field("score", float, "That category's.", lambda verdict: verdict.scores.get(verdict.category), "cells"),
    Field("scores", dict[str, float], "Each category's probability, best first, without the negligible.", _scores),
    _listed("evidence", "The words that decided it."),
    ERROR,
    KEPT,
    _listed("iab", "The category's ids in the IAB Content Taxonomy 3.1."),
    _listed("flags", "`adult` and `gambling`, whatever the category."),
    Field("source", str, "`directory` if the site was looked up, or else `name`."),
    line=url_line(_line),
)


class Classify(RowJob):
    """`source` is a built-in model's name or a file. `own` are the user's known sites."""

    shape = VERDICT

    def __init__(
        self, engine: Engine, source: str | Path, threshold: float | None, use_directory: bool, own: dict[str, str]
    ) -> None:
        self._given, self.engine = (engine, source, threshold, use_directory, own), engine
        if isinstance(source, Path):
            self.model, iab = migrated(load_category_model(source), engine.lemmatiser), {}
        else:
            self.model, iab = load_category_model(BUILT_IN / f"{source}.json"), verdict_rules().iab
        self._directory = {**(built_in_directory() if use_directory and source == "sites" else {}), **own}
        self.scorer = Scorer(self.model, engine, threshold, self._directory, iab)

    def __reduce__(self) -> tuple[Any, ...]:
        return Classify, self._given

    @property
    def settings(self) -> str:
        digest = hashlib.sha256(msgspec.json.encode([self.model, self._directory])).hexdigest()
        return f"classify {digest} {self._given[2]} {self.engine.settings}"

    def items(self, inputs: Sequence[str]) -> list[Verdict]:
        verdicts: list[Verdict] = self.scorer.verdicts(self.engine.read(inputs, LIKELY))
        return verdicts

    def findings(self, urls: Sequence[str]) -> list[Finding | Verdict]:
        findings: list[Finding | Verdict] = self.scorer.findings(self.engine.read(urls, LIKELY))
        return findings

    def pooled(self, findings: Iterable[Finding | Verdict]) -> Iterator[Verdict]:
        return site_verdicts(self.scorer, findings)


def classify_job(engine: Engine, model: str | Path, threshold: float | None = None, directory: bool | Path = True) -> Classify:
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"threshold must be from 0 to 1, not {threshold}")
    if model not in BUILT_IN_MODELS and not Path(model).is_file():
        raise InputError(f"the model must be {', '.join(BUILT_IN_MODELS)} or a file, and there is no file {model}")
    own = {} if isinstance(directory, bool) else parse_directory(read_lines(directory), str(directory))
    return Classify(engine, model if model in BUILT_IN_MODELS else Path(model).absolute(), threshold, bool(directory), own)
