"""What a token's edges say about its URL: the spelling scheme, the subject and the language."""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.features import Tally, tally_for, tally_language
from cython.cimports.greekurl.model.layout import (
    ACRONYM,
    ALL_ENGLISH,
    COMPOUND,
    CUT,
    GREEK_SCRIPT,
    GREEK_WORD,
    HAS_LATIN_READING,
    JOINED_BEFORE,
    LATIN_WORD,
    NAME,
    NUMBER,
    RUNS_TOGETHER,
    SCHEMES,
    SIGNED_OFFSET,
    SUBJECTS,
    TICKS_PER_NAT,
    EdgePointer,
    Evidence,
    Spelling,
    add_spelling,
    is_greek_kind,
    least_lane,
    nats,
)
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.text.keys import BytePointer
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcpy, memset

UNREACHED = cython.declare(cython.float, 1e20)
MOST_LEAD = cython.declare(cython.float, 20.0)
EVIDENT = cython.declare(cython.float, 3.0)  # the lead of several words over one, for a token to be evidently run together


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _against(ticks: BytePointer, costs: cython.p_float, most: cython.float) -> cython.void:
    least: cython.float = least_lane(costs)
    against = cython.declare(Spelling)
    most = min(most, 31)
    for lane in range(SCHEMES):
        against.ticks[lane] = cython.cast(
            cython.int, min(costs[lane] - least, most) * cython.cast(cython.float, TICKS_PER_NAT) + cython.cast(cython.float, 0.5)
        )
    memcpy(ticks, against.ticks, SCHEMES)


@cython.final
@cython.cclass
class Witness:
    def __init__(self, arrays: Arrays, found: Candidates) -> None:
        self.arrays, self.found = arrays, found

    def _read(self) -> None:
        """Read the token alone: under each scheme, in each subject, as Latin only, and with some Greek."""
        start = cython.declare(Lanes)
        for lane in range(SCHEMES):
            start.schemes[lane] = UNREACHED
        for lane in range(SUBJECTS):
            start.subjects[lane] = UNREACHED
        start.latin, start.greek, start.best, start.last = UNREACHED, UNREACHED, UNREACHED, -1
        self.lanes.assign(self.found.token.length + 1, start)
        memset(self.lanes.data(), 0, cython.sizeof(Lanes))
        self.lanes[0].greek = UNREACHED
        for lane in range(SCHEMES):
            self.lanes[0].schemes[lane] = UNREACHED if self.arrays.scheme_doubt.ticks[lane] == 255 else 0
        owed = cython.declare(Spelling)
        costs = cython.declare(uint8_t[16])
        weight: cython.float = self.found.estimates.spelling
        for index in range(self.found.kept.size()):
            edge: EdgePointer = cython.address(self.found.kept[index])
            if edge.marks & CUT:
                continue
            before: Lanes = self.lanes[edge.start]
            after: LanesPointer = cython.address(self.lanes[edge.end])
            spelling: Spelling = edge.spelling
            cost: cython.float = edge.cost
            for lane in range(SCHEMES):
                after.schemes[lane] = min(after.schemes[lane], before.schemes[lane] + cost + weight * nats(spelling.ticks[lane]))
            price: cython.float = cost + weight * add_spelling(
                cython.address(owed), cython.address(spelling), cython.address(self.arrays.scheme_doubt)
            )
            price += self.found.surcharge(edge)
            memcpy(costs, self.arrays.subject_costs(edge.word.subjects), SUBJECTS)
            cost = price - cython.cast(cython.float, SIGNED_OFFSET)
            for lane in range(SUBJECTS):
                after.subjects[lane] = min(after.subjects[lane], before.subjects[lane] + cost + nats(costs[lane]))
            if not is_greek_kind(edge.kind):
                after.latin = min(after.latin, before.latin + price)
            with_greek: cython.float = (before.best if is_greek_kind(edge.kind) else before.greek) + price
            if with_greek < after.greek:
                after.greek, after.last_greek = with_greek, index
            if before.best + price < after.best:
                after.best, after.last = before.best + price, index

    def _rival_size(self) -> cython.int:
        at: cython.int = self.found.token.length
        size: cython.int = 0
        needs_greek: cython.bint = True
        while at > 0 and (not needs_greek or self.lanes[at].greek < UNREACHED / 2):
            edge: EdgePointer = cython.address(self.found.kept[self.lanes[at].last_greek if needs_greek else self.lanes[at].last])
            size += (edge.end - edge.start) * (edge.kind == GREEK_WORD and not edge.word.traits & (NAME | ACRONYM))
            needs_greek &= not is_greek_kind(edge.kind)
            at = edge.start
        return min(size, 30)

    def testify(self, unread: cython.float) -> Evidence:
        """`unread` is the price of leaving the token whole and unread."""
        evidence = cython.declare(Evidence)
        memset(cython.address(evidence), 0, cython.sizeof(Evidence))
        self._read()
        at: cython.int = self.found.token.length
        whole: LanesPointer = cython.address(self.lanes[at])
        if whole.last < 0:
            return evidence
        _against(evidence.schemes, whole.schemes, self.arrays.inference.scheme_evidence)
        _against(evidence.subjects, whole.subjects, self.arrays.inference.subject_evidence)
        evidence.letters_lead = max(0, min(unread - whole.best, MOST_LEAD))
        evidence.greek_lead = min(min(whole.latin, unread) - whole.best, self.found.beam)
        evidence.greek_lead -= min(whole.greek - whole.best, self.found.beam)
        is_joined: cython.bint = False
        is_english: cython.bint = True
        while at:
            edge: EdgePointer = cython.address(self.found.kept[self.lanes[at].last])
            size: cython.int = edge.end - edge.start
            evidence.words = min(evidence.words + (edge.kind < NUMBER), 255)
            if edge.kind == GREEK_WORD or edge.marks & COMPOUND:
                evidence.greek_size, evidence.rarest = (
                    min(evidence.greek_size + size, 30),
                    max(evidence.rarest, min(edge.frequency, MOST_LEAD)),
                )
            elif is_greek_kind(edge.kind):
                evidence.guessed_size = min(evidence.guessed_size + size, 30)
            is_joined |= edge.kind <= LATIN_WORD and edge.marks & JOINED_BEFORE != 0
            is_english &= edge.kind == LATIN_WORD or edge.kind >= NUMBER
            at = edge.start
        for index in range(self.found.kept.size()):
            edge = cython.address(self.found.kept[index])
            if edge.end - edge.start == self.found.token.length and edge.cost < whole.best + EVIDENT:
                is_joined = False
        evidence.rival_size = 0 if evidence.greek_size or evidence.guessed_size else self._rival_size()
        evidence.flags = HAS_LATIN_READING * (whole.latin < UNREACHED / 2) | RUNS_TOGETHER * is_joined
        evidence.flags |= GREEK_SCRIPT * self.found.token.has_greek | ALL_ENGLISH * (is_english and evidence.words > 0)
        tally: Tally = tally_for(self.arrays.weights.data(), cython.NULL, 0, self.found.setting)
        tally_language(cython.address(tally), cython.address(evidence))
        evidence.greek = -tally.cost
        return evidence
