"""Real redirects and real changes of wording, beside character n-grams: `python -m eval.redirecting DATA`."""

import sys
from pathlib import Path
from statistics import mean

from eval.folding import nearest
from eval.scoring import bands, rows
from eval.tables import print_table
from greekurl import redirects

Move = tuple[list[str], list[tuple[str, str]], list[str | None]]  # old URLs, new URLs with titles, and each old one's successor


def real_moves(data: Path, name: str = "migrations") -> list[Move]:
    return [
        (
            [move["old"] for move in row["moves"]],
            [(page["url"], page["title"]) for page in row["pages"]],
            [move["new"] for move in row["moves"]],
        )
        for row in rows(data, f"{name}.dev")
    ]


def scores(moves: list[Move]) -> tuple[float, ...]:
    """Of the pages that moved: found by greekurl, found by n-grams, and called sure. Then the sure that are right."""
    found = [
        each
        for old, new, wanted in moves
        for each in zip(redirects(old, new), nearest(old, [url for url, _ in new]), wanted, strict=True)
    ]
    moved = [(ours.new == wanted, plain == wanted, ours.status == "sure") for ours, plain, wanted in found if wanted]
    sure = [ours.new == wanted for ours, _, wanted in found if ours.status == "sure"]
    return tuple(100.0 * mean(column) for column in (*zip(*moved, strict=True), sure))


def main(data: Path) -> None:
    renames = real_moves(data, "renames")
    table = [
        ("renames", *scores(renames)),
        ("real sites", *scores(real_moves(data))),
    ]
    print_table(("%", "found", "found by n-grams", "called sure", "of the sure, right"), table)
    guesses = (
        pair for old, new, wanted in [*renames, *real_moves(data)] for pair in zip(redirects(old, new), wanted, strict=True)
    )
    answers = [(ours.score, ours.new == wanted) for ours, wanted in guesses if ours.new and ours.score and ours.status != "live"]
    print_table(("score", "answers", "their mean", "% right"), bands(answers, (0, 0.3, 0.5, 0.7, 0.9, 1.01)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
