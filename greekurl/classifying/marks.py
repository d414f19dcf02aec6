"""Flags and sensitive topics, together called marks. Each is a fitted output, and a few sure words raise a flag regardless."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from greekurl.classifying.built_in import FLAGS, MARKS, built_in
from greekurl.classifying.features import FORM, LEMMA, Features, Urls, codes_of, joined, per_row
from greekurl.classifying.layers import NO_LABEL, evidence_of
from greekurl.classifying.table import dense_table
from greekurl.engine.words import Mask

Reasons = dict[int, dict[str, str]]  # by row, what raised each mark
AboutElse = Callable[[str], Mask]  # the rows whose paths are clearly of another category than this
LEAST_SUBJECT, LEAST_WORD = 0.1, 1.0  # a probability, and log odds


def mark_features(urls: Urls, of_words: Features, subjects: Sequence[str]) -> Features:
    """A word that is a crime in the news is none on a shelf, so the reader's guess at the subject counts too."""
    return joined(
        of_words, per_row(urls, ["#" + name for name in subjects], urls.words.subjects[:, : len(subjects)], LEAST_SUBJECT)
    )


class Marker:
    def __init__(self, subjects: Sequence[str]) -> None:
        self._layer, self._rules, self._subjects = built_in().layers["marks"], built_in().facts.flags, subjects
        self._parts = {flag: re.compile("|".join(rule.parts)) for flag, rule in self._rules.items()}
        self._listed = sorted({word for rule in self._rules.values() for word in rule.sure | rule.help})
        numbers = np.tile(np.arange(1, len(self._listed) + 1), 2)[:, None]
        self._words = dense_table(codes_of(sign + word for sign in "/=" for word in self._listed), numbers)

    def _fitted(self, urls: Urls, of_words: Features, is_about_else: AboutElse, found: Reasons) -> None:
        matched = self._layer.table.matched(mark_features(urls, of_words, self._subjects))
        is_raised = self._layer.odds(matched) > 0
        for column in np.flatnonzero(is_raised.any(axis=0)).tolist():
            support = self._layer.support(urls, matched, np.where(is_raised[:, column], column, NO_LABEL))
            support[len(urls.words.lexemes) :] = 0
            if MARKS[column] in FLAGS:
                support[: len(urls.words.lexemes)] *= urls.in_host | ~is_about_else(FLAGS[MARKS[column]])[urls.words.row]
            # Many slight words do not add up to a mark.
            is_told = np.bincount(urls.source_rows, support >= LEAST_WORD, urls.size) > 0
            support *= is_told[urls.source_rows]
            for row, words in enumerate(evidence_of(urls, support)):
                if words:
                    found.setdefault(row, {})[MARKS[column]] = ", ".join(words)

    def _listed_words(self, urls: Urls) -> Iterator[tuple[int, int, str]]:
        """Each with its row and its place in the table of words."""
        rows = np.maximum(*(self._words.rows_of(urls.codes[:, column].copy()) for column in (FORM, LEMMA)))
        for at in np.flatnonzero((rows >= 0) & urls.words.is_chosen).tolist():
            yield int(urls.words.row[at]), at, self._listed[int(self._words.weights[rows[at]]) - 1]

    def raised(self, urls: Urls, of_words: Features, is_about_else: AboutElse) -> tuple[Reasons, list[tuple[int, str]]]:
        """With them, the rows that are against a flag's subject, as a clinic for gamblers is."""
        found: Reasons = {}
        self._fitted(urls, of_words, is_about_else, found)
        listed, names, barred = list(self._listed_words(urls)), "\n".join(urls.names), []
        for flag, rule in self._rules.items():
            sure = [(names.count("\n", 0, match.start()), match[0]) for match in self._parts[flag].finditer(names)]
            sure += [(row, urls.words.lexemes[at].text) for row, at, word in listed if word in rule.sure]
            if not rule.suffixes.isdisjoint(urls.suffixes):
                sure += [(row, "." + suffix) for row, suffix in enumerate(urls.suffixes) if suffix in rule.suffixes]
            for row, reason in reversed(sure):
                found.setdefault(row, {})[flag] = reason
            for row in {row for row, _, word in listed if word in rule.help}:
                found.get(row, {}).pop(flag, None)
                barred.append((row, FLAGS[flag]))
        return found, barred
