"""Add up what a URL's words say for each category."""

from typing import Any

import cython
from cython.cimports.greekurl.classifying.clues import Clue, ClueFinder, SharesPointer
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.libc.math import exp, floor
from cython.cimports.libcpp.vector import vector

from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.directory import look_up
from greekurl.classifying.features import Features
from greekurl.classifying.flags import flags_of, may_flag, verdict_rules
from greekurl.classifying.institutions import Institutions
from greekurl.classifying.verdicts import Finding, Verdict
from greekurl.engine.engine import Engine
from greekurl.engine.readings import Readings
from greekurl.urls.parts import site_of

MOST_EVIDENCE = cython.declare(cython.int, 5)
LEAST_EVIDENCE = cython.declare(cython.double, 0.1)  # in log odds, for a word to be named
LEAST_SCORE_SHOWN = cython.declare(cython.double, 0.005)


@cython.final
@cython.cclass
class Scorer:
    """Safe across threads. It takes readings of the depth `LIKELY`."""

    _model = cython.declare(object)
    _finder = cython.declare(ClueFinder)
    _features = cython.declare(object)
    _directory = cython.declare(dict)
    _iab = cython.declare(dict)
    _threshold = cython.declare(cython.double)
    _bias = cython.declare(vector[cython.double])
    _categories = cython.declare(list)

    def __init__(
        self, model: CategoryModel, engine: Engine, threshold: Any, directory: dict[str, str], iab: dict[str, Any]
    ) -> None:
        self._model, self._directory, self._iab = model, directory, iab
        self._features = Features(model.vocabulary, engine.filter)
        institutions = Institutions(engine, model.vocabulary) if "#a place" in model.weights else None
        self._finder = ClueFinder(model.vocabulary, institutions, engine.model.subjects if "#news" in model.weights else ())
        self._threshold = model.threshold if threshold is None else threshold
        self._bias, self._categories = model.bias, model.categories

    @cython.cfunc
    def _weigh(self, clue: Clue) -> cython.int:
        scale: cython.double = self._model.parts.get("path" if clue.part == "section" else clue.part, 0)
        weights = cython.declare(vector[cython.double])
        value: cython.double
        for name, value in self._features.of(clue) if scale else ():
            row: list[float] = self._model.weights.get(name)
            if row is not None:
                weights.resize(self._bias.size())
                for column in range(self._bias.size()):
                    weights[column] += scale * value * cython.cast(cython.double, row[column])
        clue.may_flag = may_flag(clue)
        clue.weights, clue.is_weighed = weights, True
        return 0

    @cython.cfunc
    def _flags(self, clues: list[Clue], shares: SharesPointer) -> tuple[str, ...]:
        """It also weighs the clues that are new."""
        is_suspect: cython.bint = False
        clue: Clue
        for clue in clues:
            if not clue.is_weighed:
                self._weigh(clue)
            is_suspect |= clue.may_flag
        return flags_of(zip(clues, shares[0], strict=True)) if is_suspect else ()

    def verdicts(self, readings: Readings) -> list[Verdict]:
        batch: Batch = readings.batch
        errors: dict[int, str] = readings.errors
        shares = cython.declare(vector[cython.double])
        verdicts = []
        for row, url in enumerate(readings.urls):
            if errors and row in errors:
                verdicts.append(Verdict(readings.url(row), error=errors[row]))
                continue
            host = batch.sheet.host(row)
            clues = self._finder.find(batch, row, host, cython.address(shares))
            flags, known = self._flags(clues, cython.address(shares)), look_up(self._directory, host[0])
            verdicts.append(self._verdict(url, clues, cython.address(shares), flags, known))
        return verdicts

    def findings(self, readings: Readings) -> list[Any]:
        """Each URL's `Finding`, or a `Verdict` that says why it was refused."""
        batch: Batch = readings.batch
        shares = cython.declare(vector[cython.double])
        findings: list[Any] = []
        for row in range(len(readings.urls)):
            if row in readings.errors:
                findings.append(Verdict(readings.url(row), error=readings.errors[row]))
                continue
            host = batch.sheet.host(row)
            clues = self._finder.find(batch, row, host, cython.address(shares))
            flags = self._flags(clues, cython.address(shares))
            said = []
            clue: Clue
            for at, clue in enumerate(clues):
                if clue.weights.size():
                    said.append(((clue.text, clue.lemma, clue.kind, clue.part), shares.at(at)))
            findings.append(Finding(site_of(*host), said, flags, look_up(self._directory, host[0])))
        return findings

    def verdict(self, url: Any, said: dict[Any, float], flags: Any, known: Any) -> Verdict:
        """`said` has each clue's fields, with how much it counts."""
        shares = cython.declare(vector[cython.double], list(said.values()))
        clues = [Clue(*fields) for fields in said]
        for clue in clues:
            self._weigh(clue)
        return self._verdict(url, clues, cython.address(shares), flags, known)

    @cython.cfunc
    def _evidence(self, clues: list[Clue], shares: SharesPointer, best: cython.Py_ssize_t) -> tuple[str, ...]:
        support: dict[str, float] = {}
        clue: Clue
        for at, clue in enumerate(clues):
            if clue.weights.size() and clue.text:
                support[clue.text] = support.get(clue.text, 0.0) - shares.at(at) * clue.weights[best]
        ranked = [(against, word) for word, against in support.items() if against <= -LEAST_EVIDENCE]
        ranked.sort()
        return tuple([word for _, word in ranked[:MOST_EVIDENCE]])

    @cython.cfunc
    def _verdict(self, url: Any, clues: list[Clue], shares: SharesPointer, flags: Any, known: Any) -> Any:
        if known is not None:
            rules = verdict_rules().flags
            flags = tuple([name for name, rule in rules.items() if name in flags or rule.category == known.category])
            iab = self._iab.get(known.category, ())
            return Verdict(url, known.category, {known.category: 1.0}, (known.host,), None, iab, flags, "directory")
        odds = cython.declare(vector[cython.double], self._bias)
        size: cython.Py_ssize_t = odds.size()
        best: cython.Py_ssize_t = 0
        column: cython.Py_ssize_t
        clue: Clue
        for at, clue in enumerate(clues):
            share: cython.double = shares.at(at)
            for column in range(cython.cast(cython.Py_ssize_t, clue.weights.size())):
                odds[column] += share * clue.weights[column]
        for column in range(size):
            best = column if odds[column] > odds[best] else best
        top: cython.double = odds[best]
        whole: cython.double = 0
        for column in range(size):
            odds[column] = exp(odds[column] - top)
            whole += odds[column]
        scores = {}
        while True:
            likeliest: cython.Py_ssize_t = 0
            for column in range(size):
                likeliest = column if odds[column] > odds[likeliest] else likeliest
            if odds[likeliest] < min(LEAST_SCORE_SHOWN * whole, 1):
                break
            scores[self._categories[likeliest]] = floor(1000 * odds[likeliest] / whole + 0.5) / 1000
            odds[likeliest] = 0
        evidence = self._evidence(clues, shares, best)
        category = self._categories[best] if evidence and 1 / whole >= self._threshold else None
        return Verdict(url, category, scores, evidence, None, self._iab.get(category, ()), flags)
