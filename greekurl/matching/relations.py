"""How one term may stand for another. The pair scorer has a weight for each relation."""

import re
import unicodedata
from enum import IntEnum
from operator import itemgetter

from rapidfuzz.distance import OSA, Indel, Prefix

from greekurl.matching.glosses import glosses_of
from greekurl.matching.traits import Class, Traits
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from greekurl.text.sounds import sounds

SHORTEST_CUT, SHORTEST_ROOT, SHORTEST_MISTYPED = 3, 4, 4
NEAR_SIZE = 1.35  # the ratio of two sizes of one product, before and after it shrank
LEAST_LIKENESS = 0.75
_DEAD_KEY = re.compile("([;:])([aehioyv])")
_SOFT_C, _DOUBLED = re.compile("c(?=[eiy])"), re.compile(r"(.)\1")
_CONSONANTS = str.maketrans("z", "s", "aeiouhwy")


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


# The commonest answers. An enum's member is slow to look up.
_NONE, _BEGUN, _BEGINS, _INFLECTED, _SAME = Relation.NONE, Relation.BEGUN, Relation.BEGINS, Relation.INFLECTED, Relation.SAME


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
    key = traits.term.key if traits.is_greek else key_of(_SOFT_C.sub("s", text).replace("sh", "s").replace("ch", "ts"))
    return _DOUBLED.sub(itemgetter(1), key.translate(_CONSONANTS))


def _is_one_slip(ours: Traits, theirs: Traits) -> bool:
    """A slip of one Greek letter may be two in a key, and one in Greeklish may be two in Greek."""
    typed, meant = ours.term, theirs.term
    apart = OSA.distance(typed.key, meant.key)
    if apart == 1 or apart > 4:
        return apart == 1
    return OSA.distance(fold(typed.written), fold(meant.written) if typed.written.isascii() else theirs.plain) == 1


def _of_words(ours: Traits, theirs: Traits) -> Relation:
    key, other, stem, other_stem = ours.term.key, theirs.term.key, ours.stem, theirs.stem
    shared, size, is_near = Prefix.similarity(key, other), len(key), -2 <= len(key) - len(other) <= 2
    if stem == other_stem and shared >= SHORTEST_CUT and not (ours.is_known and theirs.is_known and shared < 5):
        return _INFLECTED
    may_slip = is_near and len(ours.term.written) >= SHORTEST_MISTYPED
    if may_slip and not ours.is_known and _is_one_slip(ours, theirs):
        return Relation.TYPO
    if size >= SHORTEST_CUT and (shared == size or (shared == size - 1 and theirs.plain.startswith(ours.plain))):
        return _BEGINS
    if is_near and ours.is_greek != theirs.is_greek and not ours.is_known:
        consonants = skeleton(ours)
        if len(consonants) > 2 and consonants == skeleton(theirs):
            return Relation.BORROWED
    if shared == len(other) >= SHORTEST_CUT + (theirs.is_known and theirs.is_greek):
        return _BEGUN
    if not glosses_of(ours.term).isdisjoint(glosses_of(theirs.term)):
        return Relation.SYNONYM if ours.is_greek == theirs.is_greek else Relation.TRANSLATED
    if may_slip and ours.is_known and _is_one_slip(ours, theirs):
        return Relation.NEIGHBOUR
    short, long = (stem, other_stem) if len(stem) <= len(other_stem) else (other_stem, stem)
    if len(short) >= SHORTEST_ROOT and (short in long or (shared > SHORTEST_ROOT and shared >= 0.65 * len(short))):
        return Relation.AKIN
    return Relation.AKIN if len(short) > 5 and Indel.normalized_similarity(key, other) >= LEAST_LIKENESS else _NONE


def relation(ours: Traits, theirs: Traits) -> Relation:
    term, other = ours.term, theirs.term
    if term.word == other.word or term.written == other.written:
        return _SAME if term.key == other.key or ours.kind != Class.AMOUNT else _INFLECTED
    keys, lemmas, is_inflected = theirs.keys, theirs.lemmas, False
    for key in ours.keys:
        if key in keys:
            return Relation.SOUND if ours.is_word and ours.plain != fold(other.word) else _SAME
        is_inflected = is_inflected or key in lemmas
    if term.kind == "amount" == other.kind:
        small, large = sorted((float(term.key), float(other.key)))
        is_piece = other.written.endswith("." + term.written) or term.written.endswith("." + other.written)  # 12-5gr
        return _INFLECTED if is_piece else Relation.NEAR if large <= NEAR_SIZE * small else _NONE
    for key in ours.lemmas:
        is_inflected = is_inflected or key in lemmas or key in keys
    return _INFLECTED if is_inflected else _of_words(ours, theirs) if ours.is_word and theirs.is_word else _NONE
