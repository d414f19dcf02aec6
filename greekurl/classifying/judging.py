"""A batch's verdicts: from a model's probabilities, the directory, the marks and the places."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from greekurl.classifying.built_in import FLAGS, MARKS, TOPICS, built_in
from greekurl.classifying.directory import Directory
from greekurl.classifying.features import Urls, joined
from greekurl.classifying.layers import NO_LABEL, Likeliest
from greekurl.classifying.marks import Marker, Reasons
from greekurl.classifying.models import Featured, Opinion, Predictor
from greekurl.classifying.places import places_of
from greekurl.classifying.taxonomy import iab_ids
from greekurl.classifying.verdicts import NO_EVIDENCE, UNSURE, Known, Verdict
from greekurl.engine.engine import Engine
from greekurl.engine.readings import Readings
from greekurl.engine.words import Reals

LEAST_TELLING = 0.1  # the score under which the words are said to tell nothing
CLEAR = 0.7  # the score of a page's category, from which a word of another one raises no flag
_FLAG_OF = {category: flag for flag, category in FLAGS.items()}


def with_marks(verdict: Verdict, reasons: dict[str, str]) -> Verdict:
    flags, topics = (tuple(mark for mark in marks if mark in reasons) for marks in (FLAGS, TOPICS))
    return replace(verdict, flags=flags, sensitive=topics, reasons={mark: reasons[mark] for mark in MARKS if mark in reasons})


def _is_about_else(batch: Featured, row: int, category: str) -> bool:
    """A Ford Escort is a car."""
    if not batch.has_path:
        return False
    choice, categories = batch.choice("content"), built_in().layers["content"].labels.categories
    return choice.score[row] >= CLEAR and categories[choice.category[row]] != category


class Judge:
    """Safe across threads. `directory` gives categories, and `flagging` is the one whose adult and betting sites are flagged."""

    def __init__(
        self, engine: Engine, model: Predictor, threshold: float | None, directory: Directory, flagging: Directory
    ) -> None:
        self.model, self.threshold = model, model.layer.threshold if threshold is None else threshold
        self._directory, self._flagging, self._marker = directory, flagging, Marker(engine.model.subjects)
        self._with_hosts = engine.options.parts is None or "host" in engine.options.parts
        self._flagged = set(map(built_in().layers["sites"].labels.categories.index, _FLAG_OF))
        self.iab = iab_ids() if model.is_built_in or model.reads_names else {}

    def batch(self, readings: Readings) -> Featured:
        return Featured(Urls(readings, self._with_hosts))

    def stated(
        self, urls: Iterable[Any], choice: Likeliest, evidence: Sequence[tuple[str, ...]], *places: Iterable[Any]
    ) -> list[Verdict]:
        categories, names, verdicts = self.model.labels.categories, self.model.labels.names, []
        for url, at, label, score, scores, is_specific, words, place, region in zip(
            urls, *choice, evidence, *places, strict=False
        ):
            if words and score >= self.threshold:
                iab, subcategory = self.iab.get(category := categories[at], ()), names[label] if is_specific else None
                verdicts.append(
                    Verdict(url, category, scores, words, iab=iab, subcategory=subcategory, place=place, region=region)
                )
            else:
                cause = UNSURE if words and score >= LEAST_TELLING else NO_EVIDENCE
                verdicts.append(Verdict(url, None, scores, words, place=place, region=region, abstained=cause))
        return verdicts

    def listed(self, verdict: Verdict, known: Known | None) -> Verdict:
        if known is None or known.precision < self.threshold:
            return verdict
        subcategory = known.subcategory or (verdict.subcategory if verdict.category == known.category else None)
        return replace(
            verdict,
            category=known.category,
            scores={known.category: known.precision},
            evidence=(known.host,),
            iab=self.iab.get(known.category, ()),
            source="directory",
            subcategory=subcategory,
            abstained=None,
        )

    def _flag_names(self, batch: Featured, found: Reasons, barred: Sequence[tuple[int, str]]) -> None:
        """Those that `sites` would call adult or betting, whichever model gives the category."""
        choice, layer = batch.choice("sites"), built_in().layers["sites"]
        rows = [row for row, at in enumerate(choice.category) if at in self._flagged and choice.score[row] >= layer.threshold]
        if not rows:
            return
        labels = [NO_LABEL] * batch.urls.size
        for row in rows:
            labels[row] = choice.label[row]
        evidence = batch.urls.evidence(batch.opinion("sites").support(labels))
        for row in rows:
            if evidence[row] and (row, category := layer.labels.categories[choice.category[row]]) not in barred:
                found.setdefault(row, {}).setdefault(_FLAG_OF[category], ", ".join(evidence[row]))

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
        is_by_name = opinion is batch.opinion("sites") and not barred
        choice = batch.choice("sites") if is_by_name else self.model.labels.likeliest(self._allowed(opinion, barred))
        evidence = urls.evidence(opinion.support(choice.label))
        verdicts = self.stated(readings.urls, choice, evidence, *places_of(urls, self.model.place_words))
        for row, site in known:
            verdicts[row] = self.listed(
                verdicts[row], site if self._directory is self._flagging else self._directory.look_up(urls.hosts[row])
            )
        for row in [row for row, verdict in enumerate(verdicts) if verdict.category in _FLAG_OF] if self.iab else ():
            found.setdefault(row, {}).setdefault(_FLAG_OF[verdicts[row].category or ""], ", ".join(verdicts[row].evidence))
        for row, reasons in found.items():
            verdicts[row] = with_marks(verdicts[row], reasons)
        for row, error in readings.errors.items():
            verdicts[row] = Verdict(readings.url(row), error=error)
        return verdicts
