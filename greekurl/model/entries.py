"""A word with all that a model knows of it, and how words are packed into a model's sections."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import marisa_trie

from greekurl.model import layout
from greekurl.model.automaton import KeyedWord, pack_words, shared_length
from greekurl.text.keys import with_accent
from greekurl.text.letters import accent_index, trie_key
from greekurl.text.stems import SHORTEST_STEM, without_ending

RAREST_STEM = 17.5  # a rarer word's stem starts no guess


class Entry(NamedTuple):
    """A word. Its case tells its kind: δήμος, the name Αθήνα, the acronym ΔΕΗ. Lemmas are in lower case."""

    written: str
    cost: float  # -ln of its frequency
    lemma: str
    traits: int = 0
    slots: int = 0
    other_lemma: str = ""  # as a verb, if it is usually not one; or the reverse
    in_greek: float = 0.0  # a Latin word's cost inside Greek text
    subjects: int = layout.ANY_SUBJECT  # its row in the table of subjects
    in_hosts: float = 0.0  # its cost among the words of Greek hosts


class Context(NamedTuple):
    """Where a word stands in the tables of context."""

    ending: int
    pair: int = layout.NO_PAIR
    backoff: int = 0


def change_to(word: str, other: str) -> str:
    """The letters to drop and those to add, as `2+ω`. Empty if there is no other word."""
    kept = shared_length(word, other)
    return f"{len(word) - kept}+{other[kept:]}".rstrip("+") if other else ""


def parsed_change(change: str) -> tuple[int, str] | None:
    drop, _, add = change.partition("+")
    return (int(drop), add) if drop.isdecimal() else None


def changed(word: str, change: str) -> str:
    return word[: max(0, len(word) - parsed[0])] + parsed[1] if (parsed := parsed_change(change)) else ""


def accent_from_end(word: str) -> int:
    index = accent_index(word)
    return len(word) - index if index >= 0 else 0


def case_traits(written: str) -> int:
    return 0 if written.islower() else layout.ACRONYM if written.isupper() and len(written) > 1 else layout.NAME


def _stem_costs(words: Iterable[KeyedWord], stems: Iterable[str]) -> dict[str, int]:
    ordered = sorted(words)
    keys, costs = [word.key for word in ordered], [word.ticks for word in ordered]
    return {stem: min(costs[bisect_left(keys, stem) : bisect_left(keys, stem + "\uffff")]) for stem in stems}


def word_sections(entries: Mapping[str, Entry], contexts: Mapping[str, Context]) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The sections and facts that hold the words."""
    keys, rules = {}, {}
    for word, entry in entries.items():
        key = keys[word] = trie_key(word)
        irregular = word if not word.isascii() and with_accent(key, accent_index(word)) != word else ""
        rules[word] = f"{change_to(word, entry.lemma)}|{change_to(word, entry.other_lemma)}||{irregular}"
    rows = marisa_trie.Trie(set(rules.values()))
    row_of = dict(rows.items())
    words = []
    for word, entry in entries.items():
        context = contexts[word]
        fields = {
            "ending": context.ending,
            "pair": context.pair,
            "backoff": context.backoff,
            "lemmas": row_of[rules[word]],
            "slots": entry.slots,
            "subjects": entry.subjects,
            "traits": entry.traits | case_traits(entry.written) | (0 if rules[word].endswith("|") else layout.IRREGULAR),
            "accent": accent_from_end(word),
            "in_greek": layout.ticks(entry.in_greek),
            "in_hosts": layout.ticks(entry.in_hosts),
        }
        words.append(KeyedWord(keys[word], layout.ticks(entry.cost), layout.pack_record(fields)))
    stems = {without_ending(key) for word, key in keys.items() if not key.isascii() and entries[word].cost <= RAREST_STEM}
    packed = pack_words(words, _stem_costs(words, (stem for stem in stems if len(stem) >= SHORTEST_STEM)))
    return {**packed.sections(), "lemma rules": rows.tobytes()}, {"roots": packed.roots}
