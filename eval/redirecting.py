"""Real sites' own redirects, and a made change of platform, beside character n-grams: `python -m eval.redirecting DATA`."""

import random
import sys
from pathlib import Path
from statistics import mean
from urllib.parse import quote

from eval.folding import nearest
from eval.scoring import bands, rows
from eval.tables import print_table
from greekurl import redirects, slug

MOVED, GONE = 600, 100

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


def made_move(data: Path) -> Move:
    """A shop's old URLs spell its titles in another Greeklish or in Greek, or hold only an id. Some products are gone."""
    pick, products = random.Random(0), list({row["title"].lower(): row for row in rows(data, "shops.dev")}.values())
    pick.shuffle(products)
    new = [(f"https://example.gr/{row['url'].split('/')[-3]}/p/{50_000 + 13 * at}", "") for at, row in enumerate(products)]
    ways = (
        lambda title, _: f"/shop/{slug(title, scheme='visual')}.html",
        lambda title, _: "/" + quote("προϊόν/" + "-".join(title.lower().split())),
        lambda _, at: f"/index.php?route=product&product_id={50_000 + 13 * at}",
    )
    old = ["https://example.gr" + ways[at % 3](row["title"], at) for at, row in enumerate(products[: GONE + MOVED])]
    return old, new[GONE:], [*[None] * GONE, *(url for url, _ in new[GONE : GONE + MOVED])]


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
        ("a made move", *scores([made_move(data)])),
    ]
    print_table(("%", "found", "found by n-grams", "called sure", "of the sure, right"), table)
    guesses = (
        pair for old, new, wanted in [*renames, *real_moves(data)] for pair in zip(redirects(old, new), wanted, strict=True)
    )
    answers = [(ours.score, ours.new == wanted) for ours, wanted in guesses if ours.new and ours.score and ours.status != "live"]
    print_table(("score", "answers", "their mean", "% right"), bands(answers, (0, 0.3, 0.5, 0.7, 0.9, 1.01)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
