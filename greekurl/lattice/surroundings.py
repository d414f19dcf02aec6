"""Infer what is hidden for a whole text: its spelling scheme, its subject and its language.

A token's own evidence is in its edges already, so each is told only what the others say.
"""

import cython
from cython.cimports.greekurl.lattice.lattice import Lattice, TokenPointer
from cython.cimports.greekurl.model.layout import (
    BOUNDARY,
    GLUED,
    NUMBER,
    QUANTITY,
    RUNS_TOGETHER,
    SCHEMES,
    SUBJECTS,
    EvidencePointer,
    Inference,
    Surroundings,
    SurroundingsPointer,
    least_lane,
    nats,
    sum_of_lanes,
)
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.string import memcpy

# The most that a host may say against its path being Greek, since half of all Greek sites have a name with no Greek word.
HOST_AGAINST_GREEK = cython.declare(cython.float, 0.7)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _softplus(odds: cython.float) -> cython.float:
    return odds if odds > 15 else 0 if odds < -15 else logf(1 + expf(odds))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tell(around: SurroundingsPointer, whole: SurroundingsPointer, own: EvidencePointer, odds: cython.p_float) -> cython.void:
    """`odds` turns a token's ticks against a subject back into the factor that they took from it."""
    lanes = cython.declare(cython.float[16])
    for lane in range(SCHEMES):
        lanes[lane] = whole.schemes[lane] - nats(own.schemes[lane])
    least: cython.float = least_lane(lanes)
    for lane in range(SCHEMES):
        around.schemes[lane] = lanes[lane] - least
    for lane in range(SUBJECTS):
        lanes[lane] = whole.subjects[lane] * odds[own.subjects[lane]]
    scale: cython.float = 1 / (sum_of_lanes(lanes) + cython.cast(cython.float, 1e-30))
    for lane in range(SUBJECTS):
        around.subjects[lane] = lanes[lane] * scale


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_latin(evidence: EvidencePointer) -> cython.bint:
    return evidence.words > 0 and evidence.greek_size + evidence.guessed_size == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weigh_phrase(tokens: TokenPointer, count: cython.int) -> cython.void:
    lettered: cython.int = 0
    latin: cython.int = 0
    joined: cython.int = 0
    for index in range(count):
        evidence: EvidencePointer = cython.address(tokens[index].evidence)
        lettered += evidence.words > 0
        latin += _is_latin(evidence)
        joined += evidence.flags & RUNS_TOGETHER != 0
    company: cython.float = logf(lettered) if lettered > 1 else 0
    greek_company = cython.declare(cython.float[2])  # of a token that is not Greek itself, and of one that is
    for own in range(2):
        greek_company[own] = logf(1 + lettered - latin - own) if lettered - latin > own else 0
    for index in range(count):
        evidence = cython.address(tokens[index].evidence)
        around: SurroundingsPointer = cython.address(tokens[index].around)
        around.latin_share = cython.cast(cython.float, latin - _is_latin(evidence)) / max(lettered - 1, 1)
        around.greek_company = greek_company[evidence.words > 0 and not _is_latin(evidence)]
        around.company, around.run_together = company, joined > (evidence.flags & RUNS_TOGETHER != 0)


def infer_surroundings(lattice: Lattice, tell_all: cython.bint) -> None:
    """Call it once, when every token has been added. The choice of a path needs no scheme or subject for a settled token."""
    inference: Inference = lattice.arrays.inference
    whole = cython.declare(Surroundings)
    tokens: TokenPointer = lattice.tokens.data()
    count: cython.int = lattice.tokens.size()
    said: cython.float = 0
    of_host: cython.float = 0
    has_path: cython.bint = False
    first: cython.int = 0
    memcpy(whole.schemes, lattice.arrays.scheme_priors, cython.sizeof(whole.schemes))
    memcpy(whole.subjects, lattice.arrays.subject_priors, cython.sizeof(whole.subjects))
    for index in range(count):
        if tokens[index].testifies:
            evidence: EvidencePointer = cython.address(tokens[index].evidence)
            said += evidence.greek
            of_host += evidence.greek * (tokens[index].setting == GLUED)
            has_path |= tokens[index].setting != GLUED and evidence.words > 0
            is_quantity: cython.bint = False  # which is no mere word
            for node in range(tokens[index].first_node, tokens[index].end_node):
                is_quantity |= lattice.nodes[node].edge.kind == QUANTITY
            for lane in range(SCHEMES):
                whole.schemes[lane] += nats(evidence.schemes[lane])
            for lane in range(SUBJECTS):
                whole.subjects[lane] += (1 if is_quantity else inference.subject_weight) * nats(evidence.subjects[lane])
        elif lattice.nodes[tokens[index].first_node].edge.kind == BOUNDARY:
            _weigh_phrase(tokens + first, index - first)
            first = index + 1
    excused: cython.float = max(-HOST_AGAINST_GREEK - of_host, 0) * has_path
    least: cython.float = least_lane(whole.subjects)
    for lane in range(SUBJECTS):
        whole.subjects[lane] = expf(least - whole.subjects[lane])
    for index in range(count):
        token: TokenPointer = tokens + index
        if token.testifies or lattice.nodes[token.first_node].edge.kind < NUMBER:
            if tell_all or not token.is_settled:
                _tell(
                    cython.address(token.around),
                    cython.address(whole),
                    cython.address(token.evidence),
                    lattice.arrays.subject_odds,
                )
            others: cython.float = said - token.evidence.greek + excused * (token.setting != GLUED)
            foreign: cython.float = _softplus(-lattice.greek - max(others, -inference.most_against_greek))
            token.around.foreign, token.around.native = min(foreign, inference.most_foreign), expf(-foreign) if foreign else 1
    lattice.whole = whole
    lattice.greek += max(said + excused, -inference.most_against_greek)
