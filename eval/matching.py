"""Search keys, matching, the audit and slugs, beside a plain letter fold: `python -m eval.matching DATA`."""

import random
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from eval.accuracy import SLUG_SETS
from eval.folding import letter_fold, nearest
from eval.scoring import Row, rows
from eval.tables import print_table
from greekurl import Matcher, audit, search_keys, slug
from greekurl.text.letters import fold
from lexicon.fitting.samples import slug_of

QUERIES = 500


def word_pairs(labelled: list[Row]) -> list[tuple[str, str]]:
    return [(row["url"][start:end], word) for row in labelled for start, end, word in row["gold"] if not word.isascii()]


def is_sound(row: Row) -> bool:
    """Whether the set aligns every word of the slug with the title."""
    aligned = {at for start, end, _ in row["gold"] for at in range(start, end)}
    own = slug_of(row["url"]).removesuffix(".html")
    return all(at in aligned or not letter.isalpha() for at, letter in enumerate(own, row["url"].rindex(own)))


def found_by_keys(data: Path) -> float:
    """The guide's recipe: a product is found if its URL has all the keys of its title. Of slugs that spell their titles."""
    spelled = [
        row
        for row in rows(data, "shops.train")
        if is_sound(row) and len(row["gold"]) >= len(re.findall(r"\b[^\W\d_]+\b", row["title"]))
    ]
    return 100 * mean(set(search_keys(row["title"])) <= set(search_keys(row["url"])) for row in spelled)


def _mistyped(word: str, pick: random.Random) -> str:
    at = pick.randrange(1, len(word) - 2)
    return word[:at] + pick.choice((word[at + 1], word[at + 1] + word[at])) + word[at + 2 :]


def first_pages(labelled: list[Row]) -> list[str]:
    """How often the first page is right, by `Matcher` and by n-grams, from URLs alone.

    The query is a whole title, two of its long words, or those with a typo. A page is right if its title has the words.
    """
    pick, titles = random.Random(0), {row["url"]: set(re.findall(r"\w+", fold(row["title"]))) for row in labelled}
    matcher, sample = Matcher(titles), pick.sample(labelled, min(QUERIES, len(labelled)))
    long = ([word for _, word in word_pairs([row]) if len(word) > 5 and fold(word) in titles[row["url"]]] for row in sample)
    pairs = [pick.sample(words, 2) for words in long if len(words) > 1]
    trials = (
        [(row["title"], titles[row["url"]]) for row in sample],
        [(f"{first} {second}", {fold(first), fold(second)}) for first, second in pairs],
        [(f"{first} {_mistyped(second, pick)}", {fold(first), fold(second)}) for first, second in pairs],
    )
    cells = []
    for trial in trials:
        ours = [next((match.url for match in matcher.match(query, 1)), "") for query, _ in trial]
        shares = (
            mean(titles.get(url, set()) >= wanted for url, (_, wanted) in zip(found, trial, strict=True))
            for found in (ours, nearest([query for query, _ in trial], list(titles)))
        )
        cells.append(" / ".join(f"{100 * share:.1f}" for share in shares))
    return cells


def audit_scores(data: Path) -> tuple[float, float, float]:
    """Real pages with no error, and with notes at most. Then errors found where a page is given a stranger's title."""
    pick, pages, strangers = random.Random(0), rows(data, "business.dev"), [row["title"] for row in rows(data, "campus.dev")]
    severities = [row.severity for row in audit((row["url"], row["title"]) for row in pages)]
    # Those whose slugs have two Greek words or more, a quarter at a time.
    worded = [
        at
        for at, row in enumerate(pages)
        if sum(len(word) > 3 and latin in slug_of(row["url"]) for latin, word in word_pairs([row])) > 1
    ]
    caught = []
    for reused in (set(worded[start::4]) for start in range(4)):
        found = audit((row["url"], pick.choice(strangers) if at in reused else row["title"]) for at, row in enumerate(pages))
        caught += [found[at].severity == "error" for at in reused]
    return (
        100 * mean(each != "error" for each in severities),
        100 * mean(each in (None, "note") for each in severities),
        100 * mean(caught),
    )


def own_spelling(labelled: list[Row]) -> float:
    """Words spelled as their site does, having seen the other half of its URLs."""
    sites, right = defaultdict(list), []
    for row in labelled:
        sites[row["url"].split("/")[2]].append(row)
    for own in (own for own in sites.values() if len(own) > 1):
        like = [row["url"] for row in own[::2]]
        right += [
            slug(word, like=like) == latin.lower() for latin, word in word_pairs(own[1::2]) if latin.isalpha() and latin.isascii()
        ]
    return 100 * mean(right)


def main(data: Path) -> None:
    table = []
    for name in SLUG_SETS:
        labelled = rows(data, f"{name}.dev")
        pairs = [(latin, word) for latin, word in word_pairs(labelled) if "%" not in latin]
        keys = 100 * mean(search_keys(latin) == search_keys(word) for latin, word in pairs)
        folds = 100 * mean(letter_fold(latin) == letter_fold(word) for latin, word in pairs)
        table.append((name, keys, folds, own_spelling(labelled), *first_pages(labelled)))
    print_table(("%", "same key", "same fold", "spelled as the site does", "a whole title", "two words", "with a typo"), table)
    print(f"Found by the keys of their own titles: {found_by_keys(data):.1f}%\n")
    print_table(("pages with no error, %", "with notes at most", "reused pages that are errors"), [audit_scores(data)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
