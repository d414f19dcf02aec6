"""Run the 2011 experiment over rows of URLs and their references."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from typing import Any, NamedTuple, get_args

from greekurl.engine.collector import seldom_collecting
from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.options import Method
from greekurl.engine.threads import chunks_of
from greekurl.errors import InputError
from greekurl.evaluation.matching import Matching
from greekurl.evaluation.measures import MEASURES, PAPER_FIGURES, PAPER_MEASURES, Experiment, UrlScore
from greekurl.evaluation.references import References
from greekurl.tables.shape import Field, Shape


class Scored(NamedTuple):
    url: str
    site: str
    best: UrlScore
    surface: UrlScore
    hidden: UrlScore


class _Cells(NamedTuple):
    url: str
    site: str
    method: str
    matching: str
    score: UrlScore


def _cells(scored: Scored) -> Iterable[_Cells]:
    scores = ((method, getattr(scored, method)) for method in get_args(Method))
    return (_Cells(scored.url, scored.site, method, level, score) for method, score in scores for level in score.shares)


def _share(measure: str) -> Field:
    return Field(
        measure, float, "Empty if the row lacks that reference.", lambda row: row.score.shares[row.matching].get(measure), "cells"
    )


def _count(measure: str) -> Field:
    def count(row: _Cells) -> int | None:
        share = row.score.shares[row.matching].get(measure)
        return None if share is None else round(share * len(row.score.keywords))

    return Field(f"{measure}_count", int, "How many of them were found there.", count, "cells")


SCORED = Shape(
    Field("url", str, "The URL."),
    Field("site", str, "Its site."),
    *(
        Field(method, UrlScore, "That method's `keywords`, those `missed`, and its `shares`.", shown="records")
        for method in get_args(Method)
    ),
    Field("method", str, "A table has a row for each method and level of matching.", shown="cells"),
    Field("matching", str, "That level.", shown="cells"),
    *map(_share, MEASURES),
    Field("keywords", str, "The method's.", lambda row: " ".join(row.score.keywords), "cells"),
    Field("missed", str, "Those found nowhere.", lambda row: " ".join(row.score.missed), "cells"),
    Field("keyword_count", int, "How many keywords the method gave.", lambda row: len(row.score.keywords), "cells"),
    *map(_count, PAPER_MEASURES),
    spread=_cells,
)


class Evaluation:
    """What cannot be used is counted in `failures`, by cause."""

    def __init__(self, engine: Engine, synsets: Mapping[str, Set[str]] | None, both_only: bool, as_paper: bool = False) -> None:
        """The paper read the host alone, of one URL for each site, where the page had both references."""
        engine, both_only = engine.varied(parts=frozenset({"host"})) if as_paper else engine, both_only or as_paper
        self._seen = set[str]() if as_paper else None
        methods = {method: engine.varied(method=method).keyword_groups for method in get_args(Method)}
        self._engine, self._experiment, self._both_only = engine, Experiment(Matching(engine, synsets), methods), both_only
        self.failures: Counter[str] = Counter()

    def _is_first(self, site: str) -> bool:
        if self._seen is None:
            return True
        is_first = site not in self._seen
        self._seen.add(site)
        return is_first

    def _scored(self, rows: list[References]) -> Iterator[Scored]:
        """The rows are counted at once, and their own scores are made only if they are asked for."""
        rows = [row for row in rows if ((row.title and row.meta) if self._both_only else (row.title or row.meta or row.phrases))]
        readings = self._engine.split_only([row.url for row in rows])
        self.failures.update(readings.errors.values())
        own = [(rows[at], readings.site(at)) for at in readings.rows()]
        own = [(row, site) for row, site in own if self._is_first(site)]
        rows, sites = [row for row, _ in own], [site for _, site in own]
        scored = zip(rows, sites, self._experiment.add(rows, sites), strict=True)
        return (Scored(row.url, site, **scores) for row, site, scores in scored)

    @seldom_collecting()
    def run(self, rows: Iterable[References], by_site: bool, put: Callable[[Iterable[Scored]], None]) -> dict[str, Any]:
        lacking = Counter(without_title=0, without_meta=0)
        for chunk in chunks_of(rows, BATCH_ROWS):
            lacking.update(without_title=sum(not row.title for row in chunk), without_meta=sum(not row.meta for row in chunk))
            put(self._scored(chunk))
        if not self._experiment.rows:
            wanted = "both a title and meta keywords" if self._both_only else "a title or meta keywords"
            hint = "name the columns with --title-column and --keywords-column, or use --fetch"
            raise InputError(f"no row has a URL and {wanted}: {max(self.failures, key=self.failures.__getitem__, default=hint)}")
        sites = {"by_site": self._experiment.by_site()} if by_site else {}
        paper = {"paper": PAPER_FIGURES} if self._seen is not None else {}
        return {**self._experiment.results(), **sites, **paper, **lacking, "failures": dict(self.failures.most_common())}
