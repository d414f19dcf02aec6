"""Search keys, matching, the audit and slugs, beside a plain letter fold: `python -m eval.matching DATA`."""

import random
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from unidecode import unidecode

from eval.accuracy import SLUG_SETS
from eval.scoring import Row, rows
from eval.tables import print_table
from greekurl import Matcher, audit, search_keys, slug
from greekurl.text.letters import fold
from lexicon.fitting.page_topics import slug_of

FOLDED = (("ou|oy", "u"), ("th", "8"), ("ch|kh|h|ks", "x"), ("ph", "f"), ("mp|b", "v"), ("ai", "e"), ("[eo]i|y", "i"), ("w", "o"))
_GREEK = str.maketrans("ηυχβ", "iyxv")
QUERIES = 500


def letter_fold(word: str) -> str:
    """What users write for themselves."""
    latin = unidecode(fold(word).translate(_GREEK))
    for spellings, sound in FOLDED:
        latin = re.sub(spellings, sound, latin)
    return re.sub(r"(.)\1+", r"\1", latin)


def word_pairs(labelled: list[Row]) -> list[tuple[str, str]]:
    return [(row["url"][start:end], word) for row in labelled for start, end, word in row["gold"] if not word.isascii()]


def is_sound(row: Row) -> bool:
    """Whether the set aligns every word of the slug with the title."""
    aligned = {at for start, end, _ in row["gold"] for at in range(start, end)}
    own = slug_of(row["url"]).removesuffix(".html")
    return all(at in aligned or not letter.isalpha() for at, letter in enumerate(own, row["url"].rindex(own)))


def found_by_title(labelled: list[Row]) -> tuple[float, float]:
    """How often a page comes first for its own title: by `Matcher`, and by counting shared folded words."""
    urls = sorted({row["url"] for row in labelled})
    matcher, pages = Matcher(urls), defaultdict(list)
    for url in urls:
        for key in set(map(letter_fold, re.findall(r"[^\W_]+", url))):
            pages[key].append(url)
    ours, plain = [], []
    for row in random.Random(0).sample(labelled, min(QUERIES, len(labelled))):
        ours.append([match.url for match in matcher.match(row["title"], 1)] == [row["url"]])
        hits = Counter(url for key in set(map(letter_fold, re.findall(r"[^\W_]+", row["title"]))) for url in pages[key])
        plain.append(max(hits, key=lambda url: (hits[url], -len(url), url), default=None) == row["url"])
    return 100 * mean(ours), 100 * mean(plain)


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
        audited = audit((row["url"], row["title"]) for row in labelled if is_sound(row))
        differing = 100 * mean(any(each.kind == "words-differ" for each in row.findings) for row in audited)
        table.append((name, keys, folds, *found_by_title(labelled), own_spelling(labelled), differing))
    heads = (
        "same key",
        "same fold",
        "first by match",
        "first by fold",
        "spelled as the site does",
        "sound slugs with words-differ",
    )
    print_table(("%", *heads), table)

    pick, labelled = random.Random(0), rows(data, "pages.dev") + rows(data, "shops.dev")
    start = time.perf_counter()
    matcher = Matcher(f"{pick.choice(labelled)['url']}-{number}" for number in range(100_000))
    built = time.perf_counter()
    for row in pick.choices(labelled, k=10_000):
        matcher.match(" ".join(row["title"].split()[:3]))
    print(f"Indexing 100,000 URLs: {built - start:.0f} s. 10,000 queries: {time.perf_counter() - built:.0f} s.\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
