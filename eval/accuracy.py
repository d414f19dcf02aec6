"""Reading accuracy beside plain baselines, and confidence: `python -m eval.accuracy DATA`."""

import sys
from pathlib import Path

from eval.baselines import baselines
from eval.hosts import reading_scores
from eval.scoring import is_reading, mark_set, percent, rows, same_word
from eval.tables import print_table
from greekurl import Extractor, extract, transliterate

SLUG_SETS = ("pages", "shops", "recipes", "campus", "business", "books")
SETS = (*SLUG_SETS, "glued", "hosts", "bodies", "english", "chat", "table1", "cases", "arrivals")
REAL_SETS = (*SLUG_SETS, "hosts", "bodies", "english", "chat")


def own_scores(data: Path) -> dict[str, float]:
    return {name: percent(mark_set(extract, transliterate, rows(data, f"{name}.dev"))) for name in (*SETS, "language")}


def word_confidences(data: Path, name: str) -> list[tuple[float, bool]]:
    """Each aligned word of a set. One that is split otherwise counts as wrong, with its first piece's confidence."""
    found = []
    for row in rows(data, f"{name}.dev"):
        words = {word.start: word for word in extract(row["url"]).words}
        for start, end, wanted in row["gold"]:
            word = words.get(start)
            found.append((word.confidence, word.end == end and same_word(wanted, word.text)) if word else (0.0, False))
    return found


def sure_words(confidences: list[tuple[float, bool]]) -> tuple[float, float]:
    """The percentage of words with confidence 0.9 or more, and the percentage of those that are right."""
    sure = [right for confidence, right in confidences if confidence >= 0.9]
    return 100 * len(sure) / len(confidences), 100 * sum(sure) / len(sure)


def main(data: Path) -> None:
    readers = {name: (each.extract, each.transliterate) for name, each in baselines().items()}
    table = {name: [] for name in (*reading_scores(data), *REAL_SETS)}
    for read, write in ((extract, transliterate), *readers.values()):
        scores = reading_scores(data, read) | {s: percent(mark_set(read, write, rows(data, f"{s}.dev"))) for s in REAL_SETS}
        for name, row in table.items():
            row.append(scores[name])
    print_table(("% right", "greekurl", *readers), ((name, *row) for name, row in table.items()))

    sure = ((name, *sure_words(word_confidences(data, name))) for name in SLUG_SETS)
    print_table(("set", "% of words with confidence 0.9 or more", "% of those right"), sure)

    ranks = []
    for row in rows(data, "table1.dev"):
        readings = [[word.text for word in other.words] for other in Extractor(alternatives=100).extract(row["url"]).alternatives]
        rank = next((rank for rank, texts in enumerate(readings, 1) if is_reading(row["reading"], texts)), "not found")
        ranks.append((row["url"], row["reading"], " ".join(readings[0]), rank))
    print_table(("the paper's example", "wanted", "best reading", "rank of the wanted"), ranks)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
