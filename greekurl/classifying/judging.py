"""A batch's verdicts: from a model's probabilities, the directory, the marks and the places."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from greekurl.classifying.built_in import FLAGS, MARKS, TOPICS, built_in
from greekurl.classifying.directory import Directory
from greekurl.classifying.features import Urls, joined
from greekurl.classifying.layers import NO_LABEL, Labels, evidence_of
from greekurl.classifying.marks import Marker, Reasons
from greekurl.classifying.models import Featured, Opinion, Predictor
from greekurl.classifying.places import places_of
from greekurl.classifying.taxonomy import iab_ids
from greekurl.classifying.verdicts import NO_EVIDENCE, UNSURE, Known, Verdict
from greekurl.engine.engine import Engine
from greekurl.engine.readings import Readings
from greekurl.engine.words import Integers, Mask, Reals, objects, row_bounds

LEAST_SHOWN = 0.01  # of the scores
LEAST_TELLING = 0.1  # the score under which the words are said to tell nothing
LEAST_SUBCATEGORY = 0.2  # of its category's probability
CLEAR = 0.7  # the score of a page's category, from which a word of another one raises no flag
_FLAG_OF = {category: flag for flag, category in FLAGS.items()}


class Likeliest(NamedTuple):
    """For each row: its likeliest category, that one's likeliest label, and the rest as a verdict has them."""

    category: Integers
    label: Integers
    score: Reals
    scores: list[dict[str, float]]
    is_specific: Any


def choose(labels: Labels, shares: Reals) -> Likeliest:
    of_categories, rows = labels.by_category(shares), np.arange(len(shares))
    category = of_categories.argmax(axis=1)
    score, label = of_categories[rows, category], category
    if labels.is_nested:
        own = labels.subcategories[category]
        label = own[rows, shares[rows[:, None], own].argmax(axis=1)]
    row, column = np.nonzero(of_categories >= np.minimum(score, LEAST_SHOWN)[:, None])
    order = np.argsort(row - of_categories[row, column] / 2, kind="stable")
    pairs = list(zip(objects(labels.categories)[column[order]], of_categories[row, column][order].round(3).tolist(), strict=True))
    scores = [dict(pairs[start:end]) for start, end in pairwise(row_bounds(row, len(shares)).tolist())]
    return Likeliest(
        category, label, score, scores, labels.is_subcategory[label] & (shares[rows, label] >= LEAST_SUBCATEGORY * score)
    )


def with_marks(verdict: Verdict, reasons: dict[str, str]) -> Verdict:
    flags, topics = (tuple(mark for mark in marks if mark in reasons) for marks in (FLAGS, TOPICS))
    return replace(verdict, flags=flags, sensitive=topics, reasons={mark: reasons[mark] for mark in MARKS if mark in reasons})


def _is_about_else(batch: Featured, category: str) -> Mask:
    """A Ford Escort is a car."""
    labels = built_in().layers["content"].labels
    shares = np.delete(labels.by_category(batch.opinion("content").shares), labels.categories.index(category), axis=1)
    return np.asarray(shares.max(axis=1) >= CLEAR)


class Judge:
    """Safe across threads. `directory` gives categories, and `flagging` is the one whose adult and betting sites are flagged."""

    def __init__(
        self, engine: Engine, model: Predictor, threshold: float | None, directory: Directory, flagging: Directory
    ) -> None:
        self.model, self.threshold = model, model.layer.threshold if threshold is None else threshold
        self._directory, self._flagging, self._marker = directory, flagging, Marker(engine.model.subjects)
        self._with_hosts = engine.options.parts is None or "host" in engine.options.parts
        self.iab = iab_ids() if model.is_built_in or model.reads_names else {}

    def batch(self, readings: Readings) -> Featured:
        return Featured(Urls(readings, self._with_hosts))

    def stated(
        self, urls: Iterable[Any], choice: Likeliest, evidence: Sequence[tuple[str, ...]], *places: Iterable[Any]
    ) -> list[Verdict]:
        labels, has_evidence = self.model.labels, np.fromiter(map(bool, evidence), bool, len(evidence))
        is_answered = has_evidence & (choice.score >= self.threshold)
        categories = np.where(is_answered, objects(labels.categories)[choice.category], None).tolist()  # type: ignore[call-overload]
        subcategories = np.where(is_answered & choice.is_specific, objects(labels.names)[choice.label], None)  # type: ignore[call-overload]
        causes = objects([NO_EVIDENCE, UNSURE, None])[np.where(is_answered, 2, has_evidence & (choice.score >= LEAST_TELLING))]
        empty, iab = repeat(()), map(self.iab.get, categories, repeat(()))
        columns: Any = (
            urls,
            categories,
            choice.scores,
            evidence,
            repeat(None),
            iab,
            empty,
            repeat("name"),
            empty,
            iter(dict, None),
        )
        return list(map(Verdict, *columns, repeat(1), empty, iter(dict, None), subcategories, *places, causes))

    def listed(self, verdict: Verdict, known: Known | None) -> Verdict:
        if known is None or known.precision < self.threshold:
            return verdict
        subcategory = known.subcategory or (verdict.subcategory if verdict.category == known.category else None)
        own = {"category": known.category, "scores": {known.category: known.precision}, "iab": self.iab.get(known.category, ())}
        return replace(verdict, **own, subcategory=subcategory, evidence=(known.host,), source="directory", abstained=None)

    def _flag_names(self, batch: Featured, found: Reasons, barred: Sequence[tuple[int, str]]) -> None:
        """Those that `sites` would call adult or betting, whichever model gives the category."""
        name, (labels, _, _, threshold) = batch.opinion("sites"), built_in().layers["sites"]
        for flag, category in FLAGS.items():
            own = np.flatnonzero(labels.parent == labels.categories.index(category))
            rows = np.flatnonzero(name.shares[:, own].sum(axis=1) >= threshold)
            if len(rows := rows[labels.by_category(name.shares[rows]).argmax(axis=1) == labels.parent[own[0]]]):
                label = np.full(batch.urls.size, NO_LABEL)
                label[rows] = own[name.shares[rows][:, own].argmax(axis=1)]
                evidence = evidence_of(batch.urls, name.support(label))
                for row in (row for row in rows.tolist() if evidence[row] and (row, category) not in barred):
                    found.setdefault(row, {}).setdefault(flag, ", ".join(evidence[row]))

    def marks(self, batch: Featured) -> tuple[Reasons, list[tuple[int, str]], list[tuple[int, Known]]]:
        """With the rows that may not have a category, and those of known sites."""
        found, barred = self._marker.raised(
            batch.urls, joined(batch.of_host_words, batch.of_path), partial(_is_about_else, batch)
        )
        self._flag_names(batch, found, barred)
        known = self._flagging.known(batch.urls.hosts)
        for row, site in known:
            if site.category in _FLAG_OF:
                found.setdefault(row, {})[_FLAG_OF[site.category]] = f"{site.host} is in the directory"
        return found, barred, known

    def _allowed(self, opinion: Opinion, barred: Sequence[tuple[int, str]]) -> Reals:
        labels, shares = self.model.labels, opinion.shares.copy() if barred else opinion.shares
        for row, category in barred:
            if self.iab and category in labels.categories:
                shares[row, labels.parent == labels.categories.index(category)] = 0
        return shares

    def verdicts(self, readings: Readings, batch: Featured | None = None) -> list[Verdict]:
        batch = batch or self.batch(readings)
        urls, opinion, (found, barred, known) = batch.urls, self.model.opinion(batch), self.marks(batch)
        choice = choose(self.model.labels, self._allowed(opinion, barred))
        evidence = evidence_of(urls, opinion.support(choice.label))
        verdicts = self.stated(readings.urls, choice, evidence, *places_of(urls, self.model.place_words(urls)))
        sites = {host: self._directory.look_up(host) for host in {urls.hosts[row] for row, _ in known}}
        for row, _ in known:
            verdicts[row] = self.listed(verdicts[row], sites[urls.hosts[row]])
        for flag, category in FLAGS.items() if self.iab else ():
            for row in [row for row, verdict in enumerate(verdicts) if verdict.category == category]:
                found.setdefault(row, {}).setdefault(flag, ", ".join(verdicts[row].evidence))
        for row, reasons in found.items():
            verdicts[row] = with_marks(verdicts[row], reasons)
        for row, error in readings.errors.items():
            verdicts[row] = Verdict(readings.url(row), error=error)
        return verdicts
