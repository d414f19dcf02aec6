"""How one term may stand for another. The pair scorer has a weight for each relation."""

import re
import unicodedata
from enum import IntEnum

from rapidfuzz.distance import OSA, Indel, Prefix

from greekurl.matching.glosses import glosses_of
from greekurl.matching.traits import Class, Traits
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from greekurl.text.sounds import sounds
from greekurl.text.stems import key_stem

SHORTEST_CUT, SHORTEST_ROOT, SHORTEST_MISTYPED = 3, 4, 4
NEAR_SIZE = 1.35  # the ratio of two sizes of one product, before and after it shrank
LEAST_LIKENESS = 0.75
_DEAD_KEY = re.compile("([;:])([aehioyv])")
_SILENT = re.compile("[aeiouhwy]")


class Relation(IntEnum):
    """The weakest first. *Ours* is the term that is sought."""

    NONE = 0
    NEAR = 1  # another size, but not by much
    AKIN = 2  # of one root, or alike in letters
    NEIGHBOUR = 3  # one slip apart, though ours is a word too
    SYNONYM = 4
    BEGUN = 5  # theirs is the start of ours
    TRANSLATED = 6
    BORROWED = 7  # the same name in the other alphabet
    BEGINS = 8  # ours is the start of theirs
    TYPO = 9
    INFLECTED = 10
    JOINED = 11  # one is the other with its neighbour
    SOUND = 12
    SAME = 13


def in_other_layout(text: str) -> str:
    """What the same keys give under the other of the Greek and English layouts."""
    keyboard = sounds().keyboard
    if not text.isascii():
        return "".join(
            keyboard.get(letter, letter) for letter in unicodedata.normalize("NFD", text.lower()) if letter not in "\u0301\u0308"
        )
    marked = _DEAD_KEY.sub(lambda match: match[2] + ("\u0301" if match[1] == ";" else "\u0308"), text.lower())
    return unicodedata.normalize("NFC", marked.translate({ord(latin): greek for greek, latin in keyboard.items()}))


def skeleton(traits: Traits) -> str:
    """Its consonants, which are what stays of an English name in Greek letters."""
    text = traits.term.written
    key = traits.term.key if traits.is_greek else key_of(re.sub("c(?=[eiy])", "s", text).replace("sh", "s").replace("ch", "ts"))
    return re.sub(r"(.)\1", r"\1", _SILENT.sub("", key).replace("z", "s"))


def _is_one_slip(ours: Traits, theirs: Traits) -> bool:
    """A slip of one Greek letter may be two in a key, and one in Greeklish may be two in Greek."""
    typed, meant = ours.term, theirs.term
    if len(typed.written) < SHORTEST_MISTYPED or abs(len(typed.key) - len(meant.key)) > 2:
        return False
    apart = OSA.distance(typed.key, meant.key, score_cutoff=4)
    spelled = meant.written if typed.written.isascii() else meant.word
    return apart == 1 or (apart <= 4 and OSA.distance(fold(typed.written), fold(spelled), score_cutoff=1) == 1)


def _of_words(ours: Traits, theirs: Traits) -> Relation:
    key, other = ours.term.key, theirs.term.key
    shared, is_slip = Prefix.similarity(key, other), _is_one_slip(ours, theirs)
    if shared >= SHORTEST_CUT and key_stem(key) == key_stem(other) and not (ours.is_known and theirs.is_known and shared < 5):
        return Relation.INFLECTED
    if is_slip and not ours.is_known:
        return Relation.TYPO
    if len(key) >= SHORTEST_CUT and (
        other.startswith(key) or (shared >= len(key) - 1 and fold(theirs.term.word).startswith(fold(ours.term.word)))
    ):
        return Relation.BEGINS
    if ours.is_greek != theirs.is_greek and not ours.is_known and abs(len(key) - len(other)) <= 2:
        consonants = skeleton(ours)
        if len(consonants) > 2 and consonants == skeleton(theirs):
            return Relation.BORROWED
    if shared == len(other) >= SHORTEST_CUT + (theirs.is_known and theirs.is_greek):
        return Relation.BEGUN
    if not glosses_of(ours.term).isdisjoint(glosses_of(theirs.term)):
        return Relation.SYNONYM if ours.is_greek == theirs.is_greek else Relation.TRANSLATED
    if is_slip:
        return Relation.NEIGHBOUR
    short, long = sorted((key_stem(key), key_stem(other)), key=len)
    is_part = len(short) >= SHORTEST_ROOT and (short in long or shared >= max(SHORTEST_ROOT + 1, 0.65 * len(short)))
    return (
        Relation.AKIN
        if is_part or (len(short) > 5 and Indel.normalized_similarity(key, other) >= LEAST_LIKENESS)
        else Relation.NONE
    )


def relation(ours: Traits, theirs: Traits) -> Relation:
    term, other = ours.term, theirs.term
    if term.word == other.word or term.written == other.written:
        return Relation.SAME if term.key == other.key or ours.kind != Class.AMOUNT else Relation.INFLECTED
    if any(map(theirs.keys.__contains__, ours.keys)):
        return Relation.SOUND if ours.is_word and fold(term.word) != fold(other.word) else Relation.SAME
    if ours.kind == theirs.kind == Class.AMOUNT:
        small, large = sorted((float(term.key), float(other.key)))
        is_piece = other.written.endswith("." + term.written) or term.written.endswith("." + other.written)  # 12-5gr
        return Relation.INFLECTED if is_piece else Relation.NEAR if large <= NEAR_SIZE * small else Relation.NONE
    if not {*ours.keys, *ours.lemmas}.isdisjoint((*theirs.keys, *theirs.lemmas)):
        return Relation.INFLECTED
    return _of_words(ours, theirs) if ours.is_word and theirs.is_word else Relation.NONE
