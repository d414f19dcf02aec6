"""A pick is a node taken out of its lattice, with all that is needed to name it later. Picking needs no GIL; naming does."""

from typing import Any

import cython
from cython.cimports.greekurl.lattice.lattice import Lattice, NodePointer
from cython.cimports.greekurl.model.layout import (
    ACRONYM_GUESS,
    ADJECTIVE,
    ARTICLE,
    BEFORE_VERB,
    CUT,
    GREEK_GUESS,
    GREEK_SCRIPT,
    IDENTIFIER,
    NUMBER,
    QUANTITY,
    SHARED,
    VERB,
    EdgePointer,
)
from cython.cimports.greekurl.reading.vocabulary import Naming, Vocabulary, named
from cython.cimports.libc.math import exp, floor

from greekurl.reading.results import Word


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _takes_other_lemma(lattice: Lattice, node: NodePointer) -> cython.bint:
    """A form may be a verb or not. After να or θα it is one; after an article or an adjective it is not.

    το and τα are also pronouns before a verb, so they count only if the form could be their noun.
    """
    if node.previous < 0:
        return False
    before: EdgePointer = cython.address(lattice.nodes[node.previous].edge)
    if node.edge.word.traits & VERB:
        return before.word.traits & (ARTICLE | ADJECTIVE) != 0 and before.word.slots & node.edge.word.slots != 0
    return before.word.traits & BEFORE_VERB != 0


def pick_of(lattice: Lattice, stretches: StretchesPointer, index: cython.int, with_confidence: cython.bint) -> Pick:
    pick = cython.declare(Pick)
    node: NodePointer = cython.address(lattice.nodes[index])
    pick.edge, pick.phrase, pick.offset = node.edge, stretches[0][node.token].phrase, stretches[0][node.token].start
    pick.confidence = lattice.confidence(index) if with_confidence else 0
    pick.in_greek_script = lattice.tokens[node.token].evidence.flags & GREEK_SCRIPT != 0
    pick.takes_other_lemma = _takes_other_lemma(lattice, node)
    return pick


def naming_of(vocabulary: Vocabulary, phrase: Any, pick: PickPointer) -> Naming:
    edge: EdgePointer = cython.address(pick.edge)
    is_written: cython.bint = edge.kind == GREEK_GUESS and pick.in_greek_script
    if not is_written and (edge.kind <= GREEK_GUESS or edge.kind == ACRONYM_GUESS):
        return vocabulary.of_edge(edge)
    text: str = phrase.text
    source: str = text[pick.offset + edge.start : pick.offset + edge.end]
    if edge.kind == IDENTIFIER or edge.kind == NUMBER:
        return named(source, "und", source, "number" if edge.kind == NUMBER else "identifier")
    source = source.lower()
    if is_written:
        return vocabulary.of_greek_guess(edge, source)
    return named(source, "und", source, "quantity" if edge.kind == QUANTITY else "unknown")


def lemma_of(naming: Naming, pick: PickPointer) -> str:
    return naming.other_lemma if pick.takes_other_lemma and naming.other_lemma else naming.lemma


def span_in(phrase: Any, start: cython.int, end: cython.int) -> tuple[cython.int, cython.int]:
    """Where a stretch of a phrase lies in the original text."""
    spans = phrase.spans
    if spans is None:
        origin: cython.int = phrase.start
        return origin + start, origin + end
    return spans[start][0], spans[end - 1][1]


def span_of(phrase: Any, pick: PickPointer) -> tuple[cython.int, cython.int]:
    shared: cython.int = pick.edge.marks & SHARED != 0 and pick.edge.start > 0
    return span_in(phrase, pick.offset + pick.edge.start - shared, pick.offset + pick.edge.end)


def in_thousandths(share: cython.double) -> cython.double:
    return floor(1000 * share + 0.5) / 1000


def probability_of(odds: cython.float) -> cython.double:
    return in_thousandths(1 / (1 + exp(-odds)))


def word_of(vocabulary: Vocabulary, phrase: Any, pick: PickPointer) -> Any:
    naming: Naming = naming_of(vocabulary, phrase, pick)
    start, end = span_of(phrase, pick)
    guessed: cython.bint = naming.guessed or pick.edge.marks & CUT != 0
    confidence, lemma = in_thousandths(pick.confidence), lemma_of(naming, pick)
    return Word(naming.text, start, end, phrase.part, naming.lang, lemma, confidence, naming.kind, guessed, naming.expansion)
