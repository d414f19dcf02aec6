"""What a word of a query was meant to be, among a site's own words."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from greekurl.matching.concordance import Concordance, Ways
from greekurl.matching.terms import IS_KNOWN, IS_LATIN, WORD, Term
from greekurl.text.letters import fold
from greekurl.text.sounds import sounds

TYPO, UNFINISHED, BORROWED = 0.85, 0.85, 0.75
REAL_WORD_SHARE = 0.7  # of a correction's likeness, if what was typed is itself a word
SHORTEST_CORRECTED = 4
MOST_COMPLETIONS = 200
_DEAD_KEY = re.compile("([;:])([aehioyv])")
_SILENT = re.compile("[aeiouhwy]")


def in_other_layout(text: str) -> str:
    """What the same keys give under the other of the Greek and English layouts."""
    keyboard = sounds().keyboard
    if not text.isascii():
        return "".join(
            keyboard.get(letter, letter) for letter in unicodedata.normalize("NFD", text.lower()) if letter not in "\u0301\u0308"
        )
    marked = _DEAD_KEY.sub(lambda match: match[2] + ("\u0301" if match[1] == ";" else "\u0308"), text.lower())
    return unicodedata.normalize("NFC", marked.translate({ord(latin): greek for greek, latin in keyboard.items()}))


def _spellings(term: Term) -> set[str]:
    """A slip of one Greek letter may be two in a key, and one in Greeklish may be two in Greek."""
    return {term.key, fold(term.text), fold(term.greek or term.text)}


def _shortened(word: str) -> Iterator[str]:
    yield word
    yield from (word[:at] + word[at + 1 :] for at in range(len(word)))


def _is_one_slip(typed: str, meant: str) -> bool:
    """One letter dropped, added or replaced, or two swapped."""
    start = next(
        (at for at, pair in enumerate(zip(typed, meant, strict=False)) if pair[0] != pair[1]), min(len(typed), len(meant))
    )
    ours, theirs = typed[start:], meant[start:]
    return ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:] or (ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:])


def _skeleton(term: Term) -> str:
    """Its consonants, which are what stays of an English name in Greek letters."""
    text = term.key if term.greek else re.sub("c(?=[eiy])", "s", term.text).replace("sh", "s").replace("ch", "ts")
    return re.sub(r"(.)\1", r"\1", _SILENT.sub("", Term(text, WORD).key if not term.greek else text).replace("z", "s"))


class Corrector:
    """Its tables are made when the first query needs them."""

    def __init__(self, concordance: Concordance) -> None:
        self._words = [term for term in concordance.terms if term.kind & WORD and len(term.text) >= SHORTEST_CORRECTED]

    @cached_property
    def _by_spelling(self) -> dict[str, list[Term]]:
        found = defaultdict(list)
        for term in self._words:
            for spelling in _spellings(term):
                found[spelling].append(term)
        return found

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._by_spelling)

    @cached_property
    def _by_shortened(self) -> dict[str, list[str]]:
        """Two words that are one slip apart are the same once each has lost a letter or none."""
        found = defaultdict(list)
        for spelling in self._in_order:
            for shortened in _shortened(spelling):
                found[shortened].append(spelling)
        return found

    @cached_property
    def _by_skeleton(self) -> dict[tuple[str, bool], list[Term]]:
        found = defaultdict(list)
        for term in self._words:
            found[_skeleton(term), bool(term.kind & IS_LATIN)].append(term)
        return found

    def _ways(self, term: Term, spellings: Iterator[str], likeness: float) -> Ways:
        likeness *= REAL_WORD_SHARE if term.kind & IS_KNOWN else 1
        return {other: likeness for spelling in spellings for other in self._by_spelling[spelling]}

    def typos(self, term: Term) -> Ways:
        typed = sorted(each for each in _spellings(term) if len(each) >= SHORTEST_CORRECTED + bool(term.kind & IS_KNOWN))
        near = ((own, meant) for own in typed for short in _shortened(own) for meant in self._by_shortened.get(short, ()))
        # In the word's own letters a slip is likelier than in its key, where it may also hide a misspelling.
        ways = [(meant, own == fold(term.text)) for own, meant in near if _is_one_slip(own, meant)]
        exact = self._ways(term, (meant for meant, is_own in ways if is_own), TYPO)
        return self._ways(term, (meant for meant, _ in ways), TYPO - 0.05) | exact

    def completions(self, term: Term) -> Ways:
        """The shorter first, as the likelier."""
        ways: Ways = {}
        for start in (
            sorted(_spellings(term), key=lambda each: each == fold(term.text)) if len(term.text) >= SHORTEST_CORRECTED else ()
        ):
            first, likeness = bisect_left(self._in_order, start), UNFINISHED - 0.05 * (start != fold(term.text))
            for spelling in self._in_order[first : first + MOST_COMPLETIONS]:
                if spelling.startswith(start) and spelling != start:
                    ways |= dict.fromkeys(self._by_spelling[spelling], likeness - 0.02 * max(0, len(spelling) - len(start) - 3))
        return ways

    def borrowed(self, term: Term) -> Ways:
        """The same name in the other alphabet: σάμσουνγκ, samsung."""
        is_latin, skeleton = bool(term.kind & IS_LATIN), _skeleton(term)
        if len(skeleton) < 2 or (term.kind & IS_KNOWN and not is_latin and len(skeleton) < 4):
            return {}
        others = self._by_skeleton.get((skeleton, not is_latin), ())
        is_near = (other for other in others if abs(len(other.key) - len(term.key)) <= 1 + len(skeleton) // 3)
        return {other: BORROWED for other in is_near if not is_latin or not other.kind & IS_KNOWN}
