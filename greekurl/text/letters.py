"""Greek orthography. The same normaliser serves the build and every query."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from greekurl.text.characters import is_normal_text
from greekurl.text.characters import vowel_ends as vowel_ends
from greekurl.text.patterns import Rewriter

# The trie's alphabet. ϊ and ϋ stand for any ι or υ that is sounded apart from the vowel before it.
GREEK_LETTERS = "αβγδεζηθικλμνξοπρστυφχψωϊϋ"
LATIN_LETTERS = "abcdefghijklmnopqrstuvwxyz"
SYMBOLS = LATIN_LETTERS + "0123456789" + GREEK_LETTERS[:-2]  # what a token may be made of
ACCENTED = "άέήίόύώΐΰ"
UNACCENTED = "αεηιουωϊϋ"

FOLDS = dict(zip(ACCENTED + "ϊϋς", "αεηιουωιυιυσ", strict=True))

FOLDING = Rewriter(FOLDS, lowers=True)
fold: Callable[[str], str] = FOLDING.of  # lower case, no accents, one sigma: the spelling that is stable for joins
unstressed: Callable[[str], str] = Rewriter(dict(zip(ACCENTED, UNACCENTED, strict=True))).of
_APART = {"άι": "αϊ", "άυ": "αϋ", "έι": "εϊ", "έυ": "εϋ", "όι": "οϊ", "όυ": "οϋ", "ύι": "υϊ"}
# The letters under which a lower-case word is filed.
trie_key: Callable[[str], str] = Rewriter(dict(zip(ACCENTED + "ς", UNACCENTED + "σ", strict=True)) | _APART).of

_POSER = "ABEZHIKMNOPTYXoµ∆"
_LOOKALIKES = str.maketrans(_POSER, "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧομΔ")
_MIXED_WORD = rf"(?<!\p{{L}})(?=\p{{Greek}}*+[{_POSER}])(?=[{_POSER}]*+\p{{Greek}})[\p{{Greek}}{_POSER}]++(?!\p{{L}})"
_MIXED_PAIR = re.compile(f"[{_POSER}][Ά-ώ]|[Ά-ώ][{_POSER}]")
_ODD_LETTER = re.compile("(?s:.)[\u0300-\u036f]+|[^\x00-\x7fΆΈ-ώ]")
_MOST_MARKS = 8  # on one letter; sorting a longer run would take quadratic time
_ACCENT = re.compile(f"[{ACCENTED}]")
_TWO_ACCENTS = re.compile(f"([{ACCENTED}])[^{ACCENTED}]*+[{ACCENTED}]")
_GLIDE = re.compile("[^αεηιουω]*(?:[εο]?ι|υ)(?:[αεο]ι|ου|[αεοω])[^αεηιουω]*")
_GREEK_WORD = re.compile("[α-ωάέήίόύώϊϋΐΰ]+")


def encodable(text: str) -> str:
    """With a ? for each lone surrogate."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def is_greek(word: str) -> bool:
    """Whether a lower-case word is made of monotonic Greek letters alone."""
    return _GREEK_WORD.fullmatch(word) is not None


def accent_index(word: str) -> int:
    """Where a lower-case word has its first accent, or -1."""
    match = _ACCENT.search(word)
    return match.start() if match else -1


def own_accent(word: str) -> str:
    """Drop the second accent that a word takes before an enclitic (άνθρωπός μου)."""
    return word[: found.start()] + found[1] + unstressed(word[found.end(1) :]) if (found := _TWO_ACCENTS.search(word)) else word


def final_sigma(word: str) -> str:
    return word[:-1] + "ς" if word.endswith("σ") else word


def is_glide(word: str) -> bool:
    """Whether a lower-case word without an accent is one syllable though it has two vowels, as για and ποιος are."""
    return _GLIDE.fullmatch(word) is not None


def needs_accent(word: str) -> bool:
    """Whether a lower-case word lacks an accent that it should have."""
    return accent_index(word) < 0 and len(vowel_ends(word)) > 1 and not is_glide(word)


def repair_lookalikes(text: str) -> str:
    """Replace Latin letters that pose as Greek inside a Greek word (Tης, EΛENHΣ)."""
    if not _MIXED_PAIR.search(text):
        return text
    import regex  # slow to load, and few texts get this far

    return regex.sub(_MIXED_WORD, lambda match: match[0].translate(_LOOKALIKES), text)


@lru_cache(2000)
def plain_letter(letter: str, plain_latin: bool) -> str:
    """One letter with its marks, as monotonic Greek or, if asked, as unaccented Latin. Any other is only composed."""
    if len(letter) == 1 and (letter < "\x80" or "Α" <= letter <= "ώ"):
        return letter
    letter = letter[:_MOST_MARKS]
    base, *marks = list(unicodedata.normalize("NFKD", letter))
    script = unicodedata.name(base, "").partition(" ")[0]
    if script == "GREEK" and base.isalpha():
        accent = "\u0301" if {"\u0301", "\u0300", "\u0342"} & set(marks) else ""
        return unicodedata.normalize("NFC", base + "\u0308" * ("\u0308" in marks) + accent)[0]
    if script == "LATIN" and base.isalpha() and plain_latin:
        from unidecode import unidecode

        return unidecode(letter)
    if (category := unicodedata.category(letter[0])) == "No" and base.isdecimal():  # ₂ joins its word, and ½ stands apart
        digits = base + "".join(marks)
        return " " + digits.replace("\u2044", "/") + " " if "\u2044" in digits else digits
    # Soft hyphens, joiners and direction marks stand inside words. A zero-width space parts them.
    return "" if category == "Cf" and letter != "\u200b" else unicodedata.normalize("NFC", letter)


def clean_text(text: str, plain_latin: bool = False) -> str:
    """The one normaliser: each letter plain, and look-alike letters repaired."""
    if text.isascii() or is_normal_text(text):
        return text
    return repair_lookalikes(_ODD_LETTER.sub(lambda match: plain_letter(match[0][:_MOST_MARKS], plain_latin), text))
