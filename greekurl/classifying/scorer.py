"""Add up what a URL's words say for each category."""

from typing import Any

import cython
from cython.cimports.greekurl.classifying.clues import Clue, ClueFinder, Ranked, SharesPointer
from cython.cimports.greekurl.classifying.features import Features
from cython.cimports.greekurl.classifying.hosts import Host, Hosts
from cython.cimports.greekurl.classifying.sensitive import Alarms
from cython.cimports.greekurl.classifying.table import CategoryTable
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.text.patterns import Patterns
from cython.cimports.libc.math import expf
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.utility import pair
from cython.cimports.libcpp.vector import vector

from greekurl.classifying.directory import Directory
from greekurl.classifying.flags import Flagger
from greekurl.classifying.institutions import Institutions
from greekurl.classifying.verdicts import Verdict
from greekurl.engine.engine import Engine
from greekurl.engine.readings import Readings

MOST_EVIDENCE = cython.declare(cython.int, 5)
LEAST_EVIDENCE = cython.declare(cython.double, 0.1)  # in log odds, for a word to be named
LEAST_SHARE = cython.declare(cython.double, 0.2)  # of the best word's support, for another to be named
TELLING = cython.declare(cython.double, 1.0)
LEAST_SCORE_SHOWN = cython.declare(cython.double, 0.005)
LEAST_FLAGGING = cython.declare(cython.double, 0.7)  # of a verdict's score, for its category to raise a flag
THOUSANDTHS = cython.declare(tuple, tuple([count / 1000 for count in range(1001)]))
NO_REASONS = cython.declare(dict, {})


@cython.final
@cython.cclass
class Scorer:
    """Safe across threads. It takes readings of the depth `LIKELY`. `directory` gives categories, and `flagger` has its own."""

    threshold = cython.declare(cython.double, visibility="readonly")
    _table = cython.declare(CategoryTable)
    _finder = cython.declare(ClueFinder)
    _hosts = cython.declare(Hosts)
    _features = cython.declare(Features)
    _alarms = cython.declare(Alarms)
    _directory = cython.declare(object)
    _flagger = cython.declare(object)
    _labels = cython.declare(frozenset)
    _signs = cython.declare(frozenset)
    _parts = cython.declare(Patterns)
    _flag_of = cython.declare(dict)
    _iab = cython.declare(dict)
    _bias = cython.declare(vector[cython.double])

    def __init__(
        self,
        table: CategoryTable,
        engine: Engine,
        threshold: Any,
        directory: Directory,
        flagger: Flagger,
        iab: dict[str, Any],
        usual: list[str],
    ) -> None:
        self._table, self._bias, self._directory, self._iab = table, table.bias[: table.width], directory, iab
        self._flagger, self._signs, self._parts, self._flag_of = flagger, flagger.signs, flagger.parts, flagger.categories
        self._labels = flagger.directory.labels
        self._features, self._alarms = Features(table, engine.filter), Alarms()
        self._finder = ClueFinder(table, engine.model.subjects if table.has_feature("#news") else (), usual)
        self._hosts = Hosts(table, Institutions(engine, table) if table.has_feature("#a place") else None)
        self.threshold = table.threshold if threshold is None else threshold

    @cython.cfunc
    def _weigh(self, clue: Clue) -> cython.int:
        scale: cython.float = self._table.parts.get("path" if clue.part == "section" else clue.part, 0)
        if scale:
            self._features.find(clue)
            clue.weights.resize(0 if self._features.found.empty() else self._table.width)
            weights: cython.p_float = clue.weights.data()
            for feature in self._features.found:
                row: cython.p_const_float = self._table.row(feature.row)
                for column in range(clue.weights.size()):
                    weights[column] += scale * feature.value * row[column]
        if clue.kind not in ("phrase", "clipping", "shape", "suffix"):
            clue.may_flag = clue.folded in self._signs or clue.folded_lemma in self._signs or self._parts.occur_in(clue.folded)
            self._alarms.judge(clue)
        clue.is_weighed = True
        return 0

    @cython.cfunc
    def _look_up(self, host: Host) -> cython.int:
        """Note its entry in the directory if that is to answer, and whether it may raise a flag."""
        # The flagger's directory has every host that the other has.
        listed = None if self._labels.isdisjoint(host.name.split(".")) else self._flagger.directory.look_up(host.name)
        known = listed and self._directory.look_up(host.name)
        host.known = known if known is not None and known.precision >= self.threshold else None
        host.may_flag = host.suffix in self._flagger.suffixes or self._parts.occur_in(host.name)
        host.may_flag |= listed is not None and listed.category in self._flag_of
        host.is_looked_up = True
        return 0

    def verdicts(self, readings: Readings) -> list[Verdict]:
        batch: Batch = readings.batch
        errors: dict[int, str] = readings.errors
        hosts: list[Host] = self._hosts.of(batch)
        shares = cython.declare(vector[cython.double])
        return [
            Verdict(readings.url(row), error=errors[row])
            if errors and row in errors
            else self._verdict(url, hosts[row], batch, row, cython.address(shares))
            for row, url in enumerate(readings.urls)
        ]

    @cython.cfunc
    def _verdict(self, url: Any, host: Host, batch: Batch, row: cython.int, shares: SharesPointer) -> Any:
        if not host.is_looked_up:
            self._look_up(host)
        known, is_suspect = host.known, host.may_flag
        clues = self._finder.find(batch, row, host.clues, shares)
        alarming: cython.int = 0
        clue: Clue
        for clue in clues:
            if not clue.is_weighed:
                self._weigh(clue)
            greekurl_prefetch(clue.weights.data())
            greekurl_prefetch(clue.weights.data() + clue.weights.size() // 2)
            is_suspect |= clue.may_flag
            alarming |= clue.sure | clue.figurative | clue.doubtful
        flags, barred = self._flagger.raised(batch.tokens(row), host.name, host.suffix) if is_suspect else (NO_REASONS, ())
        if known is not None:
            category, scores, evidence = known.category, {known.category: known.precision}, (known.host,)
        else:
            category, scores, evidence = self._judged(clues, shares, barred)
        if category in self._flag_of and scores[category] >= LEAST_FLAGGING:
            flags = {self._flag_of[category]: ", ".join(evidence), **flags}
        topics = self._alarms.raised(clues, shares) if alarming else NO_REASONS
        iab = self._iab.get(category, ())
        source: Any = "name" if known is None else "directory"
        if not flags and not topics:
            return Verdict(url, category, scores, evidence, None, iab, (), source)
        return Verdict(url, category, scores, evidence, None, iab, tuple(sorted(flags)), source, tuple(topics), flags | topics)

    @cython.cfunc
    def _evidence(self, clues: list[Any], shares: SharesPointer, best: cython.Py_ssize_t) -> tuple[Any, ...]:
        """The words that say most for a category. One that stands twice has its sum, and equals go by the alphabet."""
        said = cython.declare(vector[pair[cython.Py_hash_t, cython.Py_ssize_t]])  # a clue's text, and its place
        said.reserve(len(clues))
        has_word: cython.bint = False
        at: cython.Py_ssize_t
        clue: Clue
        for at, clue in enumerate(clues):
            if clue.weights.size() and clue.weights[best] > 0 and clue.text:
                if has_word and clue.kind == "clipping":  # which come last, and are mostly parts of the words
                    continue
                has_word |= clue.kind != "clipping" and shares.at(at) * clue.weights[best] >= TELLING
                said.push_back(pair[cython.Py_hash_t, cython.Py_ssize_t](hash(clue.text), at))
        sort(said.begin(), said.end())
        ranked = cython.declare(vector[Ranked])
        ranked.reserve(said.size())
        support: cython.double = 0
        for index in range(said.size()):
            at = said[index].second
            support += shares.at(at) * cython.cast(Clue, clues[at]).weights[best]
            if index + 1 == said.size() or said[index].first != said[index + 1].first:
                ranked.push_back(Ranked(-support, at))
                support = 0
        words = []
        least: cython.double = LEAST_EVIDENCE
        while len(words) < MOST_EVIDENCE and not ranked.empty():
            first: cython.size_t = 0
            for index in range(1, ranked.size()):
                if ranked[index].first < ranked[first].first or (
                    ranked[index].first == ranked[first].first
                    and cython.cast(Clue, clues[ranked[index].second]).text < cython.cast(Clue, clues[ranked[first].second]).text
                ):
                    first = index
            if -ranked[first].first < least:
                break
            words.append(cython.cast(Clue, clues[ranked[first].second]).text)
            least = max(least, -LEAST_SHARE * ranked[first].first)
            ranked.erase(ranked.begin() + first)
        return tuple(words)

    @cython.cfunc
    def _judged(self, clues: list[Any], shares: SharesPointer, barred: Any) -> tuple[Any, ...]:
        """The category, the scores and the evidence."""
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
            odds[column] = -1e9 if barred and self._table.categories[column] in barred else odds[column]
            best = column if odds[column] > odds[best] else best
        top: cython.double = odds[best]
        whole: cython.double = 0
        for column in range(size):
            odds[column] = expf(odds[column] - top)
            whole += odds[column]
        shown = cython.declare(vector[Ranked])
        shown.reserve(size)
        for column in range(size):
            if odds[column] >= min(LEAST_SCORE_SHOWN * whole, 1):
                shown.push_back(Ranked(-odds[column], column))
        sort(shown.begin(), shown.end())
        scores = {}
        for each in shown:
            scores[self._table.categories[each.second]] = THOUSANDTHS[cython.cast(cython.int, 0.5 - 1000 * each.first / whole)]
        evidence = self._evidence(clues, shares, best)
        return self._table.categories[best] if evidence and 1 / whole >= self.threshold else None, scores, evidence
