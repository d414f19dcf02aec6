"""Score readings against the labelled sets."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from greekurl import Result, UrlError
from greekurl.text.letters import fold
from lexicon.fitting.cases import same_word

Row = dict[str, Any]
Extract = Callable[[str], Result]


class Mark(NamedTuple):
    right: float
    total: float
    note: str


def rows(data: Path, name: str) -> list[Row]:
    return [json.loads(line) for line in (data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def percent(marks: Sequence[Mark]) -> float:
    return 100 * sum(mark.right for mark in marks) / sum(mark.total for mark in marks)


def mark_slugs(extract: Extract, labelled: Sequence[Row]) -> list[Mark]:
    marks = []
    for row in labelled:
        found = {(word.start, word.end): word.text for word in extract(row["url"]).words}
        for start, end, wanted in row["gold"]:
            text = found.get((start, end), "")
            marks.append(Mark(same_word(wanted, text), 1, f"{row['url'][start:end]}: {text} for {wanted}"))
    return marks


def is_reading(reading: str, texts: Sequence[str]) -> bool:
    wanted, found = reading.split(), [text for text in texts if not text.isdigit()]
    return len(wanted) == len(found) and all(
        any(same_word(option, text) for option in options.split("|")) for options, text in zip(wanted, found, strict=True)
    )


def mark_hosts(extract: Extract, labelled: Sequence[Row]) -> list[Mark]:
    found = ([word.text for word in extract(row["url"]).words] for row in labelled)
    return [
        Mark(is_reading(row["reading"], texts), 1, f"{row['url']}: {' '.join(texts)} for {row['reading']}")
        for row, texts in zip(labelled, found, strict=True)
    ]


def mark_cases(extract: Extract, labelled: Sequence[Row]) -> list[Mark]:
    marks = []
    for row in labelled:
        try:
            found, refused = extract(row["url"]).keywords, False
        except UrlError:
            found, refused = (), True
        has_all = all(any(same_word(wanted, text) for text in found) for wanted in row["has"])
        has_stray = set(map(fold, found)) & set(map(fold, row.get("never", ())))
        marks.append(Mark(has_all and not has_stray and refused == row.get("error", False), 1, f"{row['url']}: {found}"))
    return marks


def mark_languages(extract: Extract, labelled: Sequence[Row]) -> list[Mark]:
    """Greek and foreign hosts weigh the same in all."""
    sizes = Counter(row["is_greek"] for row in labelled)
    right = ((extract(row["url"]).greek_probability > 0.5) == row["is_greek"] for row in labelled)
    return [
        Mark(ok / sizes[row["is_greek"]], 1 / sizes[row["is_greek"]], row["url"]) for row, ok in zip(labelled, right, strict=True)
    ]


def mark_sentences(transliterate: Callable[[str], str], labelled: Sequence[Row]) -> list[Mark]:
    """One minus the word error rate."""
    marks = []
    for row in labelled:
        greek = transliterate(row["text"])
        wanted, found = (re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text)) for text in (row["greek"], greek))
        distance = {(-1, column): column + 1 for column in range(-1, len(found))}
        for line, word in enumerate(wanted):
            distance[line, -1] = line + 1
            for column, text in enumerate(found):
                changed = distance[line - 1, column - 1] + (not same_word(word, text))
                distance[line, column] = min(changed, distance[line - 1, column] + 1, distance[line, column - 1] + 1)
        marks.append(Mark(len(wanted) - distance[len(wanted) - 1, len(found) - 1], len(wanted), f"{greek} for {row['greek']}"))
    return marks


def mark_set(extract: Extract, transliterate: Callable[[str], str], labelled: Sequence[Row]) -> list[Mark]:
    if "greek" in labelled[0]:
        return mark_sentences(transliterate, labelled)
    markers = {"gold": mark_slugs, "reading": mark_hosts, "is_greek": mark_languages, "has": mark_cases}
    return next(mark for key, mark in markers.items() if key in labelled[0])(extract, labelled)


def bands(answers: Sequence[tuple[float, bool]], edges: Sequence[float] = (0.3, 0.5, 0.7, 0.9, 1.01)) -> list[tuple]:
    """For each band of scores: how many answers it has, their mean score, and how many are right."""
    found = {f"{low} to {min(high, 1)}": [each for each in answers if low <= each[0] < high] for low, high in pairwise(edges)}
    return [(name, len(own), *(100.0 * mean(column) for column in zip(*own, strict=True))) for name, own in found.items() if own]
