"""A text with some of its words known, and how a solved lattice is compared with them."""

from collections.abc import Sequence
from typing import NamedTuple

from greekurl.engine.running_text import GREEK_ODDS
from greekurl.model.model import Model
from greekurl.reading.reader import Reader
from greekurl.reading.solution import Candidate, Solution
from greekurl.search.memo import Memo
from greekurl.text.letters import accent_index, fold, own_accent
from greekurl.text.phrase import Phrase
from greekurl.text.spelling import SpellingTable
from greekurl.urls.splitter import Splitter

Gold = Sequence[tuple[int, int, str]]  # start, end, word


class Case(NamedTuple):
    kind: str  # the set that it comes from
    text: str
    gold: Gold


def same_word(wanted: str, found: str) -> bool:
    """Accents count, unless capitals hide them in the wanted word."""
    if wanted == found:
        return True
    if accent_index(wanted.lower()) < 0 and (wanted.isupper() or wanted[0] in "ΑΕΗΙΟΥΩ"):
        return fold(wanted) == fold(found)
    first, second = (own_accent(word.lower()).replace("ς", "σ") for word in (wanted, found))
    return first == second


def located(table: SpellingTable, text: str, words: Sequence[str], start: int = 0) -> Gold | None:
    """Where the words of a reading lie in a host name, or None if they do not spell it."""
    if not words:
        return [] if not text[start : start + 1].isalpha() else None
    for end in range(start + 1, len(text) + 1):
        fits = text[start:end] == words[0].lower() or table.align(words[0], text[start:end])
        if fits and (rest := located(table, text, words[1:], end)) is not None:
            return [(start, end, words[0]), *rest]
    return located(table, text, words, start + 1) if text[start : start + 1] in tuple("-0123456789") else None


class Solver:
    """The reading core alone, since fitting tries models that no folder holds."""

    def __init__(self, model: Model) -> None:
        self.reader, self.splitter = Reader(model, None, Memo()), Splitter(model)


def solved(solver: Solver, case: Case, only_likely_language: bool = False) -> Solution:
    if case.kind == "text":
        solution: Solution = solver.reader.solve([Phrase("text", case.text, 0)], GREEK_ODDS)
    else:
        split = solver.splitter.split(case.text)
        solution = solver.reader.solve(split.phrases, split.greek_odds, only_likely_language)
    return solution


def is_right(candidate: Candidate, start: int, end: int, wanted: str) -> bool:
    return (candidate.word.start, candidate.word.end) == (start, end) and same_word(wanted, candidate.word.text)


def wrong_nodes(nodes: Sequence[Candidate], gold: Gold) -> list[int]:
    """Those that overlap a known word and are no known word. A word that the lattice lacks rules nothing out."""
    right = {node.node for node in nodes if any(is_right(node, *each) for each in gold)}
    held = {(node.word.start, node.word.end) for node in nodes if node.node in right}
    return [
        node.node
        for node in nodes
        if node.node not in right and any(node.word.start < end and start < node.word.end for start, end in held)
    ]
