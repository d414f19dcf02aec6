"""Teach word tables a body of text, and the spellings of URLs whose titles are known."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from greekurl.building.counting import Casing, Restorer, is_well_formed, sentences
from greekurl.building.rules import Rules
from greekurl.building.spellings import count_spellings, spelling_table
from greekurl.building.tables import OTHER_WORDS, Tables
from greekurl.model.entries import Entry
from greekurl.model.layout import ANY_SUBJECT
from greekurl.text.letters import fold, is_greek
from greekurl.text.spelling import SpellingTable

# New text gets a share of each frequency that grows with its size, as if the tables rested on this many words.
TABLE_WEIGHT = 120_000
MOST_SHARE = 0.5
SINGLE_SIGHTING_DISCOUNT = 0.7
PAIR_WEIGHT = 3
WORST_LETTER_COST = 1.5  # on average, for a token to count as the spelling of a title's word


def _aligned(table: SpellingTable, url: str, words: Sequence[str]) -> list[tuple[str, str]]:
    pairs = []
    for token in re.findall("[a-z0-9]+", url.lower()):
        for word in words:
            found = table.align(word, token) if is_greek(word) else None
            if found and found.cost <= WORST_LETTER_COST * len(found.steps):
                pairs.append((token, word))
                break
    return pairs


def _blend(entries: dict[str, Entry], counts: Counter[str], casing: Casing, total: int) -> None:
    share = min(MOST_SHARE, total / (total + TABLE_WEIGHT))
    for word, count in counts.items():
        known = entries.get(word, Entry(word if word.isascii() else casing.written(word), math.inf, word))
        blended = math.exp(-known.cost) + share / (1 - share) * (count - SINGLE_SIGHTING_DISCOUNT) / total
        # The user's sites may have any subject, so a word that their text makes common belongs to all.
        subjects = ANY_SUBJECT if blended > 2 * math.exp(-known.cost) else known.subjects
        in_greek = -math.log(math.exp(-(known.in_greek or math.inf)) + blended - math.exp(-known.cost)) if word.isascii() else 0.0
        entries[word] = known._replace(cost=-math.log(blended), subjects=subjects, in_greek=in_greek)


def adapt(tables: Tables, rules: Rules, texts: Iterable[str], titled_urls: Sequence[tuple[str, str]] = ()) -> None:
    """Change `tables` in place. Titles count as text too."""
    restore, casing = Restorer(tables.greek).restore, Casing()
    counts: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for source in (texts, dict.fromkeys(title for _, title in titled_urls)):
        for sentence in sentences(source):
            casing.observe(sentence)
            counts.update(words := [restore(word) for word in sentence])
            pairs.update(pairwise(words))
    acronyms = {word for word in casing.acronym if is_greek(word) and fold(word) == word.replace("ς", "σ")}
    greek = Counter({word: n for word, n in counts.items() if word in tables.greek or word in acronyms or is_well_formed(word)})
    english = Counter({word: n for word, n in counts.items() if re.fullmatch("[a-z]{2,24}", word)})
    _blend(tables.greek, greek, casing, counts.total())
    _blend(tables.english, english, casing, counts.total())
    for (first, second), count in pairs.items():
        if first in greek or first in english:
            tables.pairs[first, second if second in greek or second in english else OTHER_WORDS] += PAIR_WEIGHT * count
    tables.spellings.update(count_titled_spellings(rules, tables.spellings, restore, titled_urls))


def count_titled_spellings(
    rules: Rules, known: Counter[tuple[str, ...]], restore: Callable[[str], str], titled_urls: Sequence[tuple[str, str]]
) -> Counter[tuple[str, ...]]:
    table = spelling_table(rules, known)
    urls = (_aligned(table, url, [restore(word) for words in sentences([title]) for word in words]) for url, title in titled_urls)
    return count_spellings(rules, urls)
