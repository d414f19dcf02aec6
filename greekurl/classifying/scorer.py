"""Add up what a URL's words say for each category."""

from typing import Any

import cython
from cython.cimports.greekurl.classifying.clues import Clue, ClueFinder, SharesPointer
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.libc.math import exp, floor
from cython.cimports.libcpp.vector import vector

from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.directory import Directory
from greekurl.classifying.features import Features
from greekurl.classifying.flags import Flagger
from greekurl.classifying.institutions import Institutions
from greekurl.classifying.sensitive import Alarms
from greekurl.classifying.verdicts import Verdict
from greekurl.engine.engine import Engine
from greekurl.engine.readings import Readings

MOST_EVIDENCE = cython.declare(cython.int, 5)
LEAST_EVIDENCE = cython.declare(cython.double, 0.1)  # in log odds, for a word to be named
LEAST_SHARE = cython.declare(cython.double, 0.2)  # of the best word's support, for another to be named
TELLING = cython.declare(cython.double, 1.0)
LEAST_SCORE_SHOWN = cython.declare(cython.double, 0.005)
LEAST_ALARMING = cython.declare(cython.double, 0.4)  # of the readings, for a word to raise a sensitive topic
LEAST_FLAGGING = cython.declare(cython.double, 0.7)  # of a verdict's score, for its category to raise a flag
MOST_HOSTS = cython.declare(cython.int, 50_000)
NO_REASONS = cython.declare(dict, {})


@cython.final
@cython.cclass
class Scorer:
    """Safe across threads. It takes readings of the depth `LIKELY`. `directory` gives categories, and `flagger` has its own."""

    threshold = cython.declare(cython.double, visibility="readonly")
    _model = cython.declare(object)
    _finder = cython.declare(ClueFinder)
    _features = cython.declare(object)
    _directory = cython.declare(object)
    _flagger = cython.declare(object)
    _alarms = cython.declare(object)
    _iab = cython.declare(dict)
    _hosts = cython.declare(dict)
    _flag_of = cython.declare(dict)
    _bias = cython.declare(vector[cython.double])
    _categories = cython.declare(list)

    def __init__(
        self,
        model: CategoryModel,
        engine: Engine,
        threshold: Any,
        directory: Directory,
        flagger: Flagger,
        iab: dict[str, Any],
        usual: list[str],
    ) -> None:
        self._model, self._directory, self._flagger, self._iab = model, directory, flagger, iab
        self._features, self._alarms, self._flag_of = Features(model.vocabulary, engine.filter), Alarms(), flagger.categories
        institutions = Institutions(engine, model.vocabulary) if "#a place" in model.weights else None
        subjects = engine.model.subjects if "#news" in model.weights else ()
        self._finder = ClueFinder(model.vocabulary, institutions, subjects, usual)
        self.threshold = model.threshold if threshold is None else threshold
        self._bias, self._categories, self._hosts = model.bias, model.categories, {}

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
        if clue.kind not in ("phrase", "clipping", "shape", "suffix"):
            word, lemma = clue.folded, clue.folded_lemma
            clue.may_flag = self._flagger.is_suspect(word, lemma)
            clue.sure, clue.figurative, clue.doubtful, clue.is_play = self._alarms.of(word, lemma)
            if clue.part == "host":  # a name is seldom meant to the letter
                clue.figurative = clue.doubtful = 0
        clue.weights, clue.is_weighed = weights, True
        return 0

    @cython.cfunc
    def _about(self, host: tuple[Any, ...]) -> tuple[Any, ...]:
        """A host's entry in the directory if that is to answer, whether it may raise a flag, and its own clues."""
        about = self._hosts.get(host)
        if about is None:
            if len(self._hosts) >= MOST_HOSTS:
                self._hosts.clear()
            known = self._directory.look_up(host[0])
            known = known if known is not None and known.precision >= self.threshold else None
            about = self._hosts[host] = (known, self._flagger.is_suspect_host(*host), () if known else self._finder.of_host(host))
        return about

    def verdicts(self, readings: Readings) -> list[Verdict]:
        batch: Batch = readings.batch
        errors: dict[int, str] = readings.errors
        return [
            Verdict(readings.url(row), error=errors[row]) if errors and row in errors else self._verdict(url, batch, row)
            for row, url in enumerate(readings.urls)
        ]

    @cython.cfunc
    def _verdict(self, url: Any, batch: Batch, row: cython.int) -> Any:
        shares = cython.declare(vector[cython.double])
        host = batch.sheet.host(row)
        is_suspect: cython.bint
        known, is_suspect, of_host = self._about(host)
        clues = self._finder.find(batch, row, of_host, cython.address(shares))
        alarming: cython.int = 0
        clue: Clue
        for clue in clues:
            if not clue.is_weighed:
                self._weigh(clue)
            is_suspect |= clue.may_flag
            alarming |= clue.sure | clue.figurative | clue.doubtful
        flags, barred = self._flagger.raised(batch.tokens(row), *host) if is_suspect else (NO_REASONS, ())
        if known is not None:
            category, scores, evidence = known.category, {known.category: known.precision}, (known.host,)
        else:
            category, scores, evidence = self._judged(clues, cython.address(shares), barred)
        if category in self._flag_of and scores[category] >= LEAST_FLAGGING:
            flags = {self._flag_of[category]: ", ".join(evidence), **flags}
        topics = self._topics(clues, cython.address(shares), alarming) if alarming else NO_REASONS
        iab = self._iab.get(category, ())
        source: Any = "name" if known is None else "directory"
        if not flags and not topics:
            return Verdict(url, category, scores, evidence, None, iab, (), source)
        return Verdict(url, category, scores, evidence, None, iab, tuple(sorted(flags)), source, tuple(topics), flags | topics)

    @cython.cfunc
    def _topics(self, clues: list[Any], shares: SharesPointer, alarming: cython.int) -> dict[str, str]:
        """Each sensitive topic, with the words that raise it."""
        sure: cython.int = 0
        literal: cython.int = 0
        once: cython.int = 0
        is_play: cython.bint = False
        lemma = None
        clue: Clue
        for at, clue in enumerate(clues):
            if shares.at(at) >= LEAST_ALARMING and clue.lemma != lemma:  # two readings of one word are neighbours
                sure, literal = sure | clue.sure, literal | clue.figurative | (once & clue.doubtful)
                once, is_play, lemma = once | clue.doubtful, is_play or clue.is_play, clue.lemma
        alarming = sure | (0 if is_play else literal)
        topics = {}
        bit: cython.int
        for bit, topic in enumerate(self._alarms.topics if alarming else ()):
            if alarming >> bit & 1:
                words = {}
                for at, clue in enumerate(clues):
                    if shares.at(at) >= LEAST_ALARMING and (clue.sure | clue.figurative | clue.doubtful) >> bit & 1:
                        words[clue.text] = None
                topics[topic] = ", ".join(words)
        return topics

    @cython.cfunc
    def _evidence(self, clues: list[Any], shares: SharesPointer, best: cython.Py_ssize_t) -> tuple[Any, ...]:
        support: dict[str, float] = {}
        has_word: cython.bint = False
        clue: Clue
        for at, clue in enumerate(clues):
            if clue.weights.size() and clue.weights[best] > 0 and clue.text:
                if has_word and clue.kind == "clipping":  # which come last, and are mostly parts of the words
                    continue
                has_word |= clue.kind != "clipping" and shares.at(at) * clue.weights[best] >= TELLING
                support[clue.text] = support.get(clue.text, 0.0) - shares.at(at) * clue.weights[best]
        ranked = [(against, word) for word, against in support.items() if against <= -LEAST_EVIDENCE]
        ranked.sort()
        return tuple([word for against, word in ranked[:MOST_EVIDENCE] if against <= LEAST_SHARE * ranked[0][0]])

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
            odds[column] = -1e9 if barred and self._categories[column] in barred else odds[column]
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
        return self._categories[best] if evidence and 1 / whole >= self.threshold else None, scores, evidence
