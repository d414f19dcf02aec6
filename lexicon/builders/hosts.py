"""Teach the word tables the readings of real hosts: their words, pairs, neighbours and spellings."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from greekurl.building.characters import count_grams
from greekurl.building.context import class_name
from greekurl.building.counting import LONGEST_ACRONYM, is_well_formed
from greekurl.building.tables import Tables
from greekurl.model import layout
from greekurl.model.entries import Entry
from greekurl.text.letters import fold, is_greek
from greekurl.text.spelling import SpellingTable
from greekurl.text.stems import without_ending
from lexicon.builders import written
from lexicon.builders.english import WORD
from lexicon.builders.names import name_cases
from lexicon.labelled import Host

SHARE = 0.02  # of a word's frequency in general
LATIN_SHARE = 0.1
DISCOUNT = 0.6  # from each count, since most words of one host are that firm's alone
OTHER_FORM = 0.25  # what a name's other cases count for
FEWEST_LATIN = 2  # hosts, for a Latin word that the lexicon lacks
FEWEST_NEIGHBOURS = 2
BRAND_WEIGHT = 2  # of such words' letters, against a foreign host's
RAREST_OLDER, OLDER_LAG = 15.0, 6.0  # of a noun that gets its older form, and that form's cost behind it
NONE, UNKNOWN = layout.CLASS_NAMES[layout.NO_WORD], layout.CLASS_NAMES[layout.UNKNOWN_CLASS]


def _is_word(word: str) -> bool:
    is_acronym = word.isupper() and 1 < len(word) <= LONGEST_ACRONYM and is_greek(word.lower()) and fold(word).upper() == word
    return (
        is_acronym or WORD.fullmatch(word) is not None or (len(word) > 1 and not word.isupper() and is_well_formed(word.lower()))
    )


def readings(hosts: Iterable[Host]) -> Iterator[list[str]]:
    """Each by its first options, in lower case."""
    for host in hosts:
        if words := [word.partition("|")[0] for word in host.reading.split()]:
            yield [word.lower() for word in words]


def _new_entry(word: str, hosts: Sequence[Host]) -> Entry:
    stem = without_ending(fold(word))[:6]
    is_place = any(stem in fold(host.place) for host in hosts)
    traits = 0 if not word.istitle() else layout.PLACE if is_place else layout.SURNAME
    return Entry(word, math.inf, word.lower(), traits)


def _add_older_endings(tables: Tables) -> None:
    """Firms like the older -σις, which sounds as the genitive in -σης does."""
    for word, entry in list(tables.greek.items()):
        if word.endswith(("ση", "ξη", "ψη")) and entry.traits & layout.NOUN and entry.cost < RAREST_OLDER:
            older = tables.greek.get(form := word[:-1] + "ις", entry._replace(written=form, cost=math.inf, in_hosts=0))
            cost, in_hosts = min(older.cost, entry.cost + OLDER_LAG), older.in_hosts or round(min(entry.cost + 1.5, 13), 1)
            tables.greek[form] = older._replace(cost=cost, in_hosts=in_hosts, slots=entry.slots & layout.NOMINATIVE)


def _add_words(tables: Tables, hosts: Sequence[Host]) -> None:
    counts, holders = defaultdict[str, float](float), defaultdict[str, list[Host]](list)
    for host, options in ((each, word.split("|")) for each in hosts for word in each.reading.split()):
        for rank, word in enumerate(filter(_is_word, options)):
            counts[word.lower()] += 1 if len(options) == 1 else 0.4 if rank else 0.7
            holders[word].append(host)
    for word, own in sorted(holders.items(), key=lambda item: (-len(item[1]), item[0])):
        if not word.isascii() or len(own) >= FEWEST_LATIN:
            (tables.english if word.isascii() else tables.greek).setdefault(word.lower(), _new_entry(word, own))
    total, weights = sum(counts.values()), {word: max(count - DISCOUNT, 0.25) for word, count in counts.items()}
    for word in [
        word for word in sorted(counts) if word in tables.greek and tables.greek[word].written.istitle() and len(word) > 4
    ]:
        name = tables.greek[word]
        for case in filter(is_well_formed, name_cases(word, bool(name.traits & layout.PLACE))):
            if tables.greek.setdefault(case, name._replace(written=case.capitalize(), cost=math.inf, slots=0)).written.istitle():
                weights[case] = max(weights.get(case, 0), OTHER_FORM * min(weights[word], 4))
    for word, weight in weights.items():
        entries, share = (tables.english, LATIN_SHARE) if word.isascii() else (tables.greek, SHARE)
        if word in entries:
            cost = -math.log(math.exp(-entries[word].cost) + share * weight / total)
            entries[word] = entries[word]._replace(cost=round(cost, 1), in_hosts=round(-math.log(weight / total), 1))
    _add_older_endings(tables)
    unknown = [word for word in counts if word.isascii() and word not in tables.english and len(word) > 2]
    tables.strings.update({(gram,): BRAND_WEIGHT * count for gram, count in count_grams(unknown).items() if count > 1})


def _mark_latin_places(tables: Tables) -> None:
    for name in (name for place in written.gazetteer() for name in place.latin if name in tables.english):
        if tables.english[name].cost > 10.5:  # a commoner one is another word too
            tables.english[name] = tables.english[name]._replace(traits=tables.english[name].traits | layout.PLACE)


def _count_neighbours(tables: Tables, hosts: Sequence[Host]) -> None:
    def class_of(word: str) -> str:
        entry = tables.greek.get(word) or tables.english.get(word)
        return class_name(entry) if entry else UNKNOWN if word else NONE

    seen = Counter(word for words in readings(hosts) for word in words)
    for first, second in (pair for words in readings(hosts) for pair in pairwise(("", *words, ""))):
        for word, side, other in ((first, ">", second), (second, "<", first)):
            is_counted = seen[word] >= FEWEST_NEIGHBOURS and class_of(word) != UNKNOWN
            tables.neighbours.update((name, side, class_of(other)) for name in (class_of(word), *[word] * is_counted))


def add_hosts(tables: Tables, hosts: Sequence[Host]) -> None:
    _add_words(tables, hosts)
    _mark_latin_places(tables)
    _count_neighbours(tables, hosts)


def located(table: SpellingTable, name: str, words: Sequence[str]) -> list[tuple[int, int, str]] | None:
    """Where the words of a reading lie in a host's name, by the cheapest spelling; or None if they do not spell it."""
    best: dict[int, tuple[float, list[tuple[int, int, str]]]] = {0: (0, [])}
    for options in words:
        following: dict[int, tuple[float, list[tuple[int, int, str]]]] = {}
        for at, (cost, spans) in best.items():
            first = len(name) - len(name[at:].lstrip("-0123456789"))
            for word, end in ((word, end) for word in options.split("|") for end in range(first + 1, len(name) + 1)):
                if abs(end - first - len(word)) <= 3 and (own := _spelling_cost(table, word, name[first:end])) is not None:
                    following[end] = min(following.get(end, (math.inf, [])), (cost + own, [*spans, (first, end, options)]))
        best = following
    return min((found for at, found in best.items() if not re.search("[a-z]", name[at:])), default=(0, None))[1]


def _spelling_cost(table: SpellingTable, word: str, latin: str) -> float | None:
    if word.isascii():
        return 0 if word.lower() == latin else None
    found = table.align(word, latin)
    return found.cost if found else None


def host_spellings(table: SpellingTable, hosts: Iterable[Host]) -> Iterator[list[tuple[str, str]]]:
    """Each host's Greek words with their letters there."""
    for host in hosts:
        name = host.url.partition(".")[0]
        spans = located(table, name, host.reading.split()) if not host.reading.isascii() else None
        yield [(name[start:end], word.lower()) for start, end, word in spans or () if is_greek(word.lower()) and len(word) > 3]
