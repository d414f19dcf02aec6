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
    FUNCTION_WORD,
    GREEK_GUESS,
    GREEK_SCRIPT,
    IDENTIFIER,
    LATIN_WORD,
    LONGEST_WORD,
    SHARED,
    VERB,
    EdgePointer,
    sum_of_lanes,
)
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.vocabulary import Vocabulary, digest_of_edge
from cython.cimports.greekurl.text.characters import TextPointer, mixed, mixed_text, text_of
from cython.cimports.greekurl.text.sheet import Sheet
from cython.cimports.libc.math import exp, floor
from cython.cimports.libc.stdint import uint64_t

from greekurl.reading.results import Lexeme, Word


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _takes_other_lemma(lattice: Lattice, node: NodePointer, is_alone: cython.bint) -> cython.bint:
    """A form may be a verb or not. After να or θα it is one. After an article or adjective, alone or in a catalogue, it is not.

    το and τα are also pronouns before a verb, so they count only if the form could be their noun.
    """
    before: EdgePointer = cython.address(lattice.nodes[max(node.previous, 0)].edge)
    if node.edge.kind == LATIN_WORD:  # among Greek, led and parking are no forms of English verbs
        return lattice.greek > 0 and not (before.kind == LATIN_WORD and before.word.traits & FUNCTION_WORD)
    if before.word.traits & BEFORE_VERB or not node.edge.word.traits & VERB:
        return before.word.traits & BEFORE_VERB != 0 and not node.edge.word.traits & VERB
    subjects: cython.p_float = lattice.whole.subjects
    is_prose: cython.bint = 2 * (subjects[0] + subjects[1]) > sum_of_lanes(subjects)  # the first two are news and talk
    return (
        is_alone
        or not is_prose
        or (
            before.kind != LATIN_WORD
            and before.word.traits & (ARTICLE | ADJECTIVE) != 0
            and before.word.slots & node.edge.word.slots != 0
        )
    )


def pick_of(lattice: Lattice, stretches: StretchPointer, index: cython.int, with_confidence: cython.bint) -> Pick:
    pick = cython.declare(Pick)
    node: NodePointer = cython.address(lattice.nodes[index])
    pick.edge, pick.phrase, pick.offset = node.edge, stretches[node.token].phrase, stretches[node.token].start
    pick.size = stretches[node.token].end - pick.offset
    pick.confidence = lattice.confidence(index) if with_confidence else 0
    pick.is_as_written = node.edge.kind > GREEK_GUESS and node.edge.kind != ACRONYM_GUESS
    pick.is_as_written |= node.edge.kind == GREEK_GUESS and lattice.tokens[node.token].evidence.flags & GREEK_SCRIPT != 0
    is_alone: cython.bint = pick.phrase >= 0 and stretches[node.token - 1].phrase < 0 and stretches[node.token + 1].phrase < 0
    pick.takes_other_lemma = _takes_other_lemma(lattice, node, is_alone and node.edge.end - node.edge.start == pick.size)
    pick.digest, pick.is_chosen = digest_of_edge(cython.address(node.edge)), True
    return pick


def naming_of(vocabulary: Vocabulary, sheet: Sheet, pick: PickPointer) -> Naming:
    edge: EdgePointer = cython.address(pick.edge)
    if not pick.is_as_written:
        return vocabulary.of_digest(edge, pick.digest)
    return vocabulary.of_source(edge, pick.digest, sheet.text(pick.phrase) + pick.offset + edge.start)


def is_guessed(naming: Naming, pick: PickPointer) -> cython.bint:
    return naming.guessed or pick.edge.marks & CUT != 0


def span_of(sheet: Sheet, pick: PickPointer) -> tuple[cython.int, cython.int]:
    shared: cython.int = pick.edge.marks & SHARED != 0 and pick.edge.start > 0
    return sheet.span(pick.phrase, pick.offset + pick.edge.start - shared, pick.offset + pick.edge.end)


def in_thousandths(share: cython.double) -> cython.double:
    return floor(1000 * share + 0.5) / 1000


def probability_of(odds: cython.float) -> cython.double:
    return in_thousandths(1 / (1 + exp(-odds)))


def lexeme_code(sheet: Sheet, pick: PickPointer) -> uint64_t:
    letters: TextPointer = sheet.text(pick.phrase) + pick.offset + pick.edge.start
    return mixed_text(
        mixed(pick.digest, pick.edge.marks & CUT | pick.takes_other_lemma), letters, pick.edge.end - pick.edge.start
    )


def lexeme_of(vocabulary: Vocabulary, sheet: Sheet, pick: PickPointer, code: uint64_t) -> Any:
    if (lexeme := vocabulary.lexemes.get(code)) is not None:
        return lexeme
    letters: TextPointer = sheet.text(pick.phrase) + pick.offset + pick.edge.start
    size: cython.int = pick.edge.end - pick.edge.start
    naming: Naming = naming_of(vocabulary, sheet, pick)
    lemma, written = naming.lemma_in_use(pick.takes_other_lemma), text_of(letters, size).lower()
    lexeme = Lexeme(naming.text, lemma, written, naming.lang, naming.kind, is_guessed(naming, pick), naming.expansion)
    return lexeme if size > LONGEST_WORD or pick.edge.kind == IDENTIFIER else vocabulary.lexemes.put(code, lexeme)


def word_of(vocabulary: Vocabulary, sheet: Sheet, pick: PickPointer) -> Any:
    naming: Naming = naming_of(vocabulary, sheet, pick)
    start, end = span_of(sheet, pick)
    guessed: cython.bint = is_guessed(naming, pick)
    part, lemma = sheet.part(pick.phrase), naming.lemma_in_use(pick.takes_other_lemma)
    return Word(
        naming.text, start, end, part, naming.lang, lemma, in_thousandths(pick.confidence), naming.kind, guessed, naming.expansion
    )
