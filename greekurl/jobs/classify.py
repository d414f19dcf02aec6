"""A URL's category, or a whole site's."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from greekurl.classifying.built_in import built_in
from greekurl.classifying.category_model import load_category_model
from greekurl.classifying.directory import Directory, built_in_directory, read_directory
from greekurl.classifying.judging import Judge
from greekurl.classifying.migrations import migrated
from greekurl.classifying.models import Own, Predictor, Sites
from greekurl.classifying.pooling import Finding, Pooler, findings_of
from greekurl.classifying.verdicts import Flagged, Verdict
from greekurl.engine.engine import Engine
from greekurl.engine.readings import Readings
from greekurl.engine.repeats import Repeats
from greekurl.errors import InputError
from greekurl.jobs.job import RowJob
from greekurl.jobs.screen import score_cell, url_cell, url_lines
from greekurl.reading.batch import LIKELY
from greekurl.tables.escaping import printable
from greekurl.tables.shape import ERROR, KEPT, URL, Field, Shape, url_line
from greekurl.tables.terminal import Line, cell

BUILT_IN_MODELS = ("sites", "pages", "content")
_AT_ONCE = nullcontext()


def _line(verdict: Verdict) -> str:
    lists = (("flags", verdict.flags), ("sensitive", verdict.sensitive))
    rest = f"\tsubcategory: {verdict.subcategory}" * bool(verdict.subcategory) + f"\tplace: {verdict.place}" * bool(verdict.place)
    marks = "".join([f"\t{name}: {', '.join(values)}" for name, values in lists if values])
    if not verdict.category:
        return f"?{marks}{rest}\t{verdict.abstained}"
    score = verdict.scores.get(verdict.category, 0)
    return f"{printable(verdict.category)}\t{score:.2f}\t{printable(', '.join(verdict.evidence))}{marks}{rest}"


def _reasons(verdict: Verdict) -> str:
    return "; ".join([f"{name}: {reason}" for name, reason in verdict.reasons.items()])


def _flagged(verdict: Verdict) -> str:
    return "; ".join([f"{name}: {each.urls:,} of {verdict.urls:,} URLs" for name, each in verdict.flagged.items()])


def _site_line(verdict: Verdict) -> str:
    lines = [f"  {page}" for page in verdict.pages]
    lines += [f"  {name}, {each.urls:,} URLs: {' '.join(each.pages)}" for name, each in verdict.flagged.items()]
    return "\n".join([f"{_line(verdict)}\tURLs: {verdict.urls:,}", *map(printable, lines)])


def _blocked_line(verdict: Verdict) -> str:
    return "\t".join(map(printable, filter(None, (_reasons(verdict), _flagged(verdict)))))


def _screen(verdict: Verdict) -> list[Line]:
    kind = cell(verdict.category, "good") or cell("?", "doubt")
    score = score_cell(verdict.scores.get(verdict.category, 0)) if verdict.category else ()
    details = [*cell(verdict.subcategory), *cell(verdict.place, "strong")]
    why = [
        *cell(verdict.abstained or ", ".join(verdict.evidence), "faint"),
        *cell(f"({verdict.urls:,} URLs)" * (verdict.urls > 1), "faint"),
    ]
    marks = cell("; ".join(filter(None, (_reasons(verdict), _flagged(verdict)))), "wrong")
    return [[kind, score, details, why], *[[marks]] * bool(marks), *([url_cell(page, "faint")] for page in verdict.pages)]


def _scores(verdict: Verdict) -> str:
    return ", ".join([f"{name} {score}" for name, score in verdict.scores.items()]) if verdict.category else ""


def _listed(name: str, meaning: str) -> Field:
    return Field(name, list[str], meaning, lambda verdict: ", ".join(getattr(verdict, name)))


_FIELDS = (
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
    _listed("sensitive", "`harm`, `crime`, `terrorism`, `weapons` and `drugs`, whatever the category."),
    Field("reasons", dict[str, str], "What raised each flag and sensitive topic.", _reasons, when="set"),
)
_OF_SITE = (
    Field("urls", int, "How many URLs the site has."),
    _listed("pages", "Those that did most for its category."),
    Field("flagged", dict[str, Flagged], "For each flag and topic, its number of `urls` and the first `pages`.", _flagged),
)
_DETAILS = (
    Field("subcategory", str, "The kind of site or page within its category, where that is clear."),
    Field("place", str, "The Greek or Cypriot place that it names, in Greek."),
    Field("region", str, "That place's region."),
    Field("abstained", str, "Why there is no category.", when="set"),
)
_PAGE, _SITE = (*_FIELDS, *_DETAILS), (*_FIELDS, *_OF_SITE, *_DETAILS)
VERDICT, SITE_VERDICT = (
    Shape(*fields, line=url_line(line), screen=url_lines(_screen)) for fields, line in ((_PAGE, _line), (_SITE, _site_line))
)
BLOCKED, BLOCKED_SITE = (Shape(*fields, line=url_line(_blocked_line), screen=url_lines(_screen)) for fields in (_PAGE, _SITE))


class Choices(NamedTuple):
    source: str | Path  # a built-in model's name, or a file
    threshold: float | None = None
    use_directory: bool = True
    own: dict[str, str] = {}  # noqa: RUF012 - the user's known sites, which are never changed
    only_blocked: bool = False


class Classify(RowJob):
    def __init__(self, engine: Engine, choices: Choices) -> None:
        self.engine, self._choices, self.shape = engine, choices, BLOCKED if choices.only_blocked else VERDICT
        self.site_shape = BLOCKED_SITE if choices.only_blocked else SITE_VERDICT
        source = choices.source
        if isinstance(source, Path):
            model: Predictor = Own(migrated(load_category_model(source), engine.lemmatiser))
        else:
            model = Sites() if source == "sites" else Predictor(source)
        flagging = Directory(choices.own, choices.use_directory)
        directory = flagging if source == "sites" else Directory(choices.own, False)
        self.judge = Judge(engine, model, choices.threshold, directory, flagging)
        self._recent = Repeats(self.verdicts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Classify, (self.engine, self._choices)

    @property
    def settings(self) -> str:
        parts = [self.judge.model.digest, built_in().checksum, *self._choices[1:], built_in_directory()]
        given = msgspec.json.encode(parts, order="deterministic")
        return f"classify {hashlib.sha256(given).hexdigest()} {self.engine.settings}"

    def _read(self, urls: Sequence[str]) -> Readings:
        return self.engine.read(urls, LIKELY)

    def verdicts(self, urls: Sequence[str], turn: AbstractContextManager[Any] = _AT_ONCE) -> list[Verdict]:
        """Judging needs the GIL often, and reading does not. So threads that hold a lock for their `turn` overlap the two."""
        readings = self._read(urls)
        with turn:
            return self.judge.verdicts(readings)

    def items(self, inputs: Sequence[str]) -> Sequence[Verdict]:
        return self._recent(inputs)

    def is_shown(self, item: Verdict) -> bool:
        return bool(item.reasons) or not self._choices.only_blocked

    def findings(self, urls: Sequence[str]) -> tuple[list[Finding], list[Verdict]]:
        """Those of the URLs that were read, and the refusals of the rest."""
        readings = self.engine.split_only(urls)
        refused = [Verdict(readings.url(row), error=error) for row, error in sorted(readings.errors.items())]
        return findings_of(self.judge, self._read, readings), refused

    def pooled(self, findings: Iterable[tuple[list[Finding], list[Verdict]]]) -> Iterator[Verdict]:
        """The refusals come first."""
        refused: list[Verdict] = []

        def pages() -> Iterator[Finding]:
            for found, others in findings:
                refused.extend(others)
                yield from found

        sites = Pooler(self.judge, self._read, self._choices.only_blocked).verdicts(pages())
        first = list(islice(sites, 1))  # which reads every row
        yield from chain(refused, first, sites)


def classify_job(
    engine: Engine, model: str | Path, threshold: float | None = None, directory: bool | Path = True, only_blocked: bool = False
) -> Classify:
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"threshold must be from 0 to 1, not {threshold}")
    if model not in BUILT_IN_MODELS and not Path(model).is_file():
        raise InputError(f"the model must be {', '.join(BUILT_IN_MODELS)} or a file, and there is no file {model}")
    own = {} if isinstance(directory, bool) else read_directory(directory)
    return Classify(
        engine,
        Choices(model if model in BUILT_IN_MODELS else Path(model).absolute(), threshold, bool(directory), own, only_blocked),
    )
