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
from greekurl.urls.splitter import Splitter

Gold = Sequence[tuple[int, int, str]]  # start, end, word; a|b accepts either


class Case(NamedTuple):
    kind: str  # the set that it comes from
    text: str
    gold: Gold


def same_word(wanted: str, found: str) -> bool:
    """Accents count, unless capitals hide them in the wanted word."""
    if wanted == found or len(wanted) == len(found) == 1:
        return True
    if "|" in wanted:
        return any(same_word(option, found) for option in wanted.split("|"))
    if accent_index(wanted.lower()) < 0 and (wanted.isupper() or wanted[0] in "ΑΕΗΙΟΥΩ"):
        return fold(wanted) == fold(found)
    first, second = (own_accent(word.lower()).replace("ς", "σ") for word in (wanted, found))
    return first == second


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


def _nearest(nodes: Sequence[Candidate], start: int, end: int, wanted: str) -> list[Candidate]:
    """The known word's nodes. Failing those, the ones with its letters, or else in its place and alphabet."""
    placed = [node for node in nodes if (node.word.start, node.word.end) == (start, end)]
    return (
        [node for node in placed if same_word(wanted, node.word.text)]
        or [node for node in placed if fold(node.word.text) in fold(wanted).split("|")]
        or [node for node in placed if not node.word.text.isascii() and not wanted.isascii()]
        or [
            node
            for node in nodes
            if wanted.isascii() and node.word.text.isascii() and start <= node.word.start < node.word.end <= end
        ]
    )


def wrong_nodes(nodes: Sequence[Candidate], case: Case) -> list[int]:
    """Those that overlap a known word and are not it. A word that the lattice has nothing like rules nothing out."""
    if case.kind == "latin hosts":  # how a brand is split is the labeller's whim
        return [
            node.node for node in nodes if not node.word.text.isascii() and not any(is_right(node, *each) for each in case.gold)
        ]
    nearest = {(start, end): _nearest(nodes, start, end, wanted) for start, end, wanted in case.gold}
    right, held = {node.node for own in nearest.values() for node in own}, [span for span, own in nearest.items() if own]
    return [
        node.node
        for node in nodes
        if node.node not in right and any(node.word.start < end and start < node.word.end for start, end in held)
    ]
