"""A URL's category, or a whole site's."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from greekurl.classifying.category_model import load_category_model
from greekurl.classifying.directory import Directory, built_in_directory, read_directory
from greekurl.classifying.flags import Flagger
from greekurl.classifying.migrations import migrated
from greekurl.classifying.scorer import Scorer
from greekurl.classifying.table import open_table, pack_table
from greekurl.classifying.verdict_rules import verdict_rules
from greekurl.classifying.verdicts import Flagged, Verdict
from greekurl.engine.engine import Engine
from greekurl.engine.repeats import Repeats
from greekurl.errors import InputError
from greekurl.jobs.job import RowJob
from greekurl.matching.site_rules import site_rules
from greekurl.model.model import BUILT_IN
from greekurl.reading.batch import LIKELY
from greekurl.tables.escaping import printable
from greekurl.tables.shape import ERROR, KEPT, URL, Field, Shape, url_line
from greekurl.text.letters import encodable

if TYPE_CHECKING:
    from greekurl.classifying.pooling import Finding

BUILT_IN_MODELS = ("sites", "pages", "content")
TELLING_PAGES = ("products", "jobs", "shipping", "payment", "returns")  # of those that many sites have; the rest say nothing


def _line(verdict: Verdict) -> str:
    lists = (("flags", verdict.flags), ("sensitive", verdict.sensitive))
    marks = "".join([f"\t{name}: {', '.join(values)}" for name, values in lists if values])
    if not verdict.category:
        return "?" + marks
    score = verdict.scores.get(verdict.category, 0)
    return f"{printable(verdict.category)}\t{score:.2f}\t{printable(', '.join(verdict.evidence))}{marks}"


def _reasons(verdict: Verdict) -> str:
    return "; ".join([f"{name}: {reason}" for name, reason in verdict.reasons.items()])


def _flagged(verdict: Verdict) -> str:
    return "; ".join(f"{name}: {each.urls:,} of {verdict.urls:,} URLs" for name, each in verdict.flagged.items())


def _site_line(verdict: Verdict) -> str:
    lines = [f"  {page}" for page in verdict.pages]
    lines += [f"  {name}, {each.urls:,} URLs: {' '.join(each.pages)}" for name, each in verdict.flagged.items()]
    return "\n".join([f"{_line(verdict)}\tURLs: {verdict.urls:,}", *map(printable, lines)])


def _blocked_line(verdict: Verdict) -> str:
    return "\t".join(map(printable, filter(None, (_reasons(verdict), _flagged(verdict)))))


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
VERDICT, SITE_VERDICT = Shape(*_FIELDS, line=url_line(_line)), Shape(*_FIELDS, *_OF_SITE, line=url_line(_site_line))
BLOCKED, BLOCKED_SITE = (Shape(*fields, line=url_line(_blocked_line)) for fields in (_FIELDS, _FIELDS + _OF_SITE))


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
            self.model, self._iab = pack_table(migrated(load_category_model(source), engine.lemmatiser)), {}
        else:
            self.model, self._iab = open_table(BUILT_IN / f"{source}.bin"), verdict_rules().iab
        flagger = Flagger(Directory(choices.own, choices.use_directory), engine.model.function_words)
        directory = Directory(choices.own, choices.use_directory and source == "sites")
        usual = [name for name, page in site_rules().pages.items() if page not in TELLING_PAGES and source == "content"]
        self.scorer = Scorer(self.model, engine, choices.threshold, directory, flagger, self._iab, usual)
        self._recent = Repeats(self.verdicts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Classify, (self.engine, self._choices)

    @property
    def settings(self) -> str:
        given = msgspec.json.encode(
            [self.model.digest, *self._choices[1:], built_in_directory(), verdict_rules(), site_rules().pages],
            order="deterministic",
        )
        return f"classify {hashlib.sha256(given).hexdigest()} {self.engine.settings}"

    def verdicts(self, urls: Sequence[str]) -> list[Verdict]:
        verdicts: list[Verdict] = self.scorer.verdicts(self.engine.read(urls, LIKELY))
        return verdicts

    def items(self, inputs: Sequence[str]) -> Sequence[Verdict]:
        return self._recent(inputs)

    def is_shown(self, item: Verdict) -> bool:
        return bool(item.reasons) or not self._choices.only_blocked

    @cached_property
    def _of_pages(self) -> "Classify":
        """`sites` judges a site's name, and `content` its pages. Any other model judges the pages itself."""
        choices = self._choices._replace(source="content", threshold=None)
        return Classify(self.engine, choices) if self._choices.source == "sites" else self

    def findings(self, urls: Sequence[str]) -> tuple[list["Finding"], list[Verdict]]:
        """Those of the URLs that were read, and the refusals of the rest."""
        from greekurl.classifying.pooling import finding_of  # NumPy is slow to import

        readings = self.engine.read(urls, LIKELY)
        verdicts, host_of = self._of_pages.scorer.verdicts(readings), readings.batch.sheet.host
        pages = [(row, msgspec.structs.replace(verdicts[row], url=encodable(verdicts[row].url))) for row in readings.rows()]
        found = [finding_of(encodable(readings.site(row)), encodable(host_of(row)[0]), page) for row, page in pages]
        return found, [verdicts[row] for row in sorted(readings.errors)]

    def pooled(self, findings: Iterable[tuple[list["Finding"], list[Verdict]]]) -> Iterator[Verdict]:
        """The refusals come first."""
        from greekurl.classifying.pooling import Pooling

        refused: list[Verdict] = []

        def pages() -> Iterator["Finding"]:
            for found, others in findings:
                refused.extend(others)
                yield from found

        subjects, names = self._of_pages.model.categories, None if self._of_pages is self else self.verdicts
        sites = Pooling(self.model.categories, subjects, self.scorer.threshold, self._iab, names).verdicts(pages())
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
