"""Flags and sensitive topics, together called marks. Each is a fitted output, and a few sure words raise a flag regardless."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from greekurl.classifying.built_in import FLAGS, MARKS, built_in
from greekurl.classifying.features import Features, Urls, codes_of, joined
from greekurl.classifying.kernel.weights import Weights
from greekurl.classifying.layers import NO_LABEL
from greekurl.classifying.table import dense_table

Reasons = dict[int, dict[str, str]]  # by row, what raised each mark
AboutElse = Callable[[int, str], bool]  # whether a row's path is clearly of another category than this
LEAST_SUBJECT, LEAST_WORD = 0.1, 1.0  # a probability, and log odds


@cache
def _subject_codes(subjects: tuple[str, ...]) -> list[int]:
    return list(codes_of("#" + name for name in subjects).tolist())


def mark_features(urls: Urls, of_words: Features, subjects: Sequence[str]) -> Features:
    """A word that is a crime in the news is none on a shelf, so the reader's guess at the subject counts too."""
    return joined(of_words, urls.row_features(*urls.readings.subjects(), _subject_codes(tuple(subjects)), LEAST_SUBJECT))


class Marker:
    def __init__(self, subjects: Sequence[str]) -> None:
        self._layer, self._rules, self._subjects = built_in().layers["marks"], built_in().facts.flags, tuple(subjects)
        self._parts = {flag: re.compile("|".join(rule.parts)) for flag, rule in self._rules.items()}
        listed = sorted({word for rule in self._rules.values() for word in rule.sure | rule.help})
        codes = codes_of(sign + word for sign in "/=" for word in listed)
        self._words = Weights(dense_table(codes, np.ones((len(codes), 1))), [], [])
        self._listed = [listed[at % len(listed)] for at in np.argsort(codes)]

    def _fitted(self, urls: Urls, of_words: Features, is_about_else: AboutElse) -> Reasons:
        matched, found = self._layer.matched(mark_features(urls, of_words, self._subjects)), Reasons()
        rows, columns = (matched.odds() > 0).nonzero()
        waiting = list(zip(rows.tolist(), columns.tolist(), strict=True))
        while waiting:  # one mark of each row at a time
            turn, labels, support = dict(waiting), [NO_LABEL] * urls.size, urls.no_support()
            waiting = [(row, column) for row, column in waiting if turn[row] != column]
            for row, column in turn.items():
                labels[row] = column
            matched.support(labels, support)
            support[len(urls.lexemes) :] = 0
            if excused := [row for row, at in turn.items() if MARKS[at] in FLAGS and is_about_else(row, FLAGS[MARKS[at]])]:
                support[: len(urls.lexemes)] *= urls.in_host | ~np.isin(urls.words.row, excused)
            evidence = urls.evidence(support, LEAST_WORD)  # many slight words do not add up to a mark
            for row in (row for row in turn if evidence[row]):
                found.setdefault(row, {})[MARKS[turn[row]]] = ", ".join(evidence[row])
        return found

    def raised(self, urls: Urls, of_words: Features, is_about_else: AboutElse) -> tuple[Reasons, list[tuple[int, str]]]:
        """With them, the rows that are against a flag's subject, as a clinic for gamblers is."""
        found, hits = self._fitted(urls, of_words, is_about_else), self._words.matched((urls.sources.chosen(),), urls.size)
        listed = [(row, at, self._listed[number]) for row, at, number, _ in hits.listed()]
        names, barred = "\n".join(urls.names), list[tuple[int, str]]()
        for flag, rule in self._rules.items():
            if not (listed or self._parts[flag].search(names)) and rule.suffixes.isdisjoint(urls.suffixes):
                continue
            sure = [(names.count("\n", 0, match.start()), match[0]) for match in self._parts[flag].finditer(names)]
            sure += [(row, urls.lexemes[at].text) for row, at, word in listed if word in rule.sure]
            if not rule.suffixes.isdisjoint(urls.suffixes):
                sure += [(row, "." + suffix) for row, suffix in enumerate(urls.suffixes) if suffix in rule.suffixes]
            for row, reason in reversed(sure):
                found.setdefault(row, {})[flag] = reason
            for row in {row for row, _, word in listed if word in rule.help}:
                found.get(row, {}).pop(flag, None)
                barred.append((row, FLAGS[flag]))
        return found, barred
