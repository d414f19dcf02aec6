"""Ending classes: the coarse grammar with which a word agrees with the one before it.

A label is `=της` for a word common enough to be its own class, `-ης` for an
ending, `^ης` for the ending of a name, or one of the special labels below.
"""

from collections import Counter
from collections.abc import Container

from greekurl.model.entries import Entry
from greekurl.model.layout import SPECIAL_ENDINGS

BOUNDARY, FOREIGN, NUMBER, ACRONYM, OTHER = SPECIAL_ENDINGS
OWN_CLASSES = 130
ENDING_CLASSES = 380
LONGEST_ENDING = 4


def _candidates(word: str, written: str) -> list[str]:
    mark = "^" if written[0].isupper() else "-"
    return [mark + word[-size:] for size in range(min(LONGEST_ENDING, len(word)), 0, -1)]


def ending_of(word: str, written: str, labels: Container[str]) -> str:
    """The most specific class of a lower-case word."""
    if word.isascii():
        return NUMBER if word.isdigit() else FOREIGN
    if "=" + word in labels:
        return "=" + word
    if len(word) > 1 and written.isupper():
        return ACRONYM
    for label in _candidates(word, written):
        if label in labels:
            return label
    return OTHER


def choose_labels(counts: Counter[str], entries: dict[str, Entry]) -> set[str]:
    """The commonest short words, and the endings that the most running words share."""
    known = [word for word, _ in counts.most_common() if word in entries]
    own = set([word for word in known if len(word) <= 6 and entries[word].written == word][:OWN_CLASSES])
    shared: Counter[str] = Counter()
    for word in known:
        if word not in own:
            for label in _candidates(word, entries[word].written):
                shared[label] += round(counts[word] ** 0.75)
    return {"=" + word for word in own} | {label for label, _ in shared.most_common(ENDING_CLASSES)}
