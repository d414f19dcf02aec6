"""A random sample of real hosts, by the name alone: `python -m eval.hosts DATA`."""

import sys
from pathlib import Path
from statistics import mean

from eval.scoring import Row, bands, is_reading, rows
from eval.tables import print_table
from greekurl import Classifier, Verdict, extract
from greekurl.classifying.taxonomy import category_of_label
from greekurl.text.letters import fold
from lexicon.fitting.cases import same_word

CATEGORY = category_of_label()


def _is_greek(word: str) -> bool:
    return len(word) > 1 and not any(map(str.isascii, word.split("|")))


def reading_scores(data: Path, read=extract) -> dict[str, float]:
    """Hosts with a Greek word that are read wholly right, and the others that are given no Greek word."""
    greek, latin = [], []
    for row in (row for row in rows(data, "web.dev") if "reading" in row):
        words, wanted = [word.text for word in read(row["url"]).words], row["reading"].split()
        if any(map(_is_greek, wanted)):
            greek.append(is_reading(row["reading"], words))
        else:
            allowed = {fold(option) for word in wanted for option in word.split("|")}
            latin.append(all(fold(word) in allowed for word in words if _is_greek(word)))
    return {"web, Greek hosts": 100 * mean(greek), "web, Latin hosts": 100 * mean(latin)}


def host_confidences(data: Path) -> list[tuple[float, bool]]:
    """Each word that is given. A Latin one is right if its host has no Greek word, since brands are split at whim."""
    found = []
    for row in (row for row in rows(data, "web.dev") if "reading" in row):
        wanted = row["reading"].split()
        for word in (word for word in extract(row["url"]).words if word.text.isalpha()):
            is_brand = word.text.isascii() and not any(map(_is_greek, wanted))
            found.append((word.confidence, is_brand or any(same_word(each, word.text) for each in wanted)))
    return found


def _judged(data: Path, name: str) -> list[tuple[Row, list[str], Verdict]]:
    labelled = [row for row in rows(data, f"{name}.dev") if not row.get("known")]
    verdicts = Classifier(directory=False).classify_many(row["url"] for row in labelled)
    return [
        (row, [label for label in row["label"].split("|") if label != "?"], each)
        for row, each in zip(labelled, verdicts, strict=True)
    ]


def _is_right(labels: list[str], verdict: Verdict) -> bool:
    return verdict.category in map(CATEGORY.get, labels)


def verdict_scores(data: Path) -> dict[str, float]:
    """Found: a labelled host gets its category. Sound: an answer is right."""
    scores = {}
    for name in ("listed", "web"):
        judged = _judged(data, name)
        scores[f"{name}, found"] = mean(_is_right(labels, each) for _, labels, each in judged if labels)
        scores[f"{name}, sound"] = mean(_is_right(labels, each) for _, labels, each in judged if each.category)
    specific = ((labels, each) for _, labels, each in judged if labels and all(CATEGORY[label] != label for label in labels))
    scores["web, subcategory"] = mean(each.subcategory in labels for labels, each in specific)
    placed = (
        (row.get("place", ""), each.place) for row, _, each in judged if "reading" in row and (each.place or "place" in row)
    )
    scores["web, place"] = mean(fold(place or "-") in fold(wanted).split("|") for wanted, place in placed)
    return {name: 100 * score for name, score in scores.items()}


def main(data: Path) -> None:
    print_table(("measure", "%"), (reading_scores(data) | verdict_scores(data)).items())
    print_table(("confidence", "words", "their mean", "% right"), bands(host_confidences(data)))
    for name in ("web", "listed"):
        answers = [
            (each.scores[each.category], _is_right(labels, each)) for _, labels, each in _judged(data, name) if each.category
        ]
        print_table((f"score, on {name}", "answers", "their mean", "% right"), bands(answers))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
