"""Compile word tables and rules into one model file. The same input always gives the same bytes."""

from array import array
from collections import Counter
from collections.abc import Mapping
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import marisa_trie
import numpy as np

from greekurl.building.accents import learn_accents
from greekurl.building.characters import character_automaton, count_grams
from greekurl.building.context import Agreement, pack_context
from greekurl.building.endings import ending_of
from greekurl.building.rules import Rules
from greekurl.building.spellings import spelling_table
from greekurl.building.tables import Subjects, Tables
from greekurl.model import layout
from greekurl.model.container import write_container
from greekurl.model.entries import Entry, word_sections
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS, final_sigma, trie_key

LISTED_ACRONYM_COST = 12.0
UNSEEN = 18.0  # a word this dear is only in the dictionary
FOREIGN_WEIGHT = 2  # of a foreign host's letters in the Latin character model, against a word of the lexicon
STATES = {"greek": 14_000, "latin": 8_000, "acronym": 200}
_LISTED_TRAITS = {
    **dict.fromkeys(("gluons", "negations", "stop_words"), layout.FUNCTION_WORD),
    "host_affixes": layout.HOST_AFFIX,
    "before_verbs": layout.BEFORE_VERB,
    "prefixes": layout.PREFIX,
}
_LISTED = sum(set(_LISTED_TRAITS.values()))


def _all_entries(tables: Tables, rules: Rules) -> dict[str, Entry]:
    entries = dict(sorted({**tables.greek, **tables.english}.items()))
    for acronym in rules.expansions:
        word = acronym.lower()
        entries[word] = Entry(acronym, min(LISTED_ACRONYM_COST, entries[word].cost if word in entries else UNSEEN), word)
    for word, entry in entries.items():
        if entry.traits & _LISTED:
            entries[word] = entry._replace(traits=entry.traits & ~_LISTED)
    for name, trait in _LISTED_TRAITS.items():
        for word in entries.keys() & rules.lists[name]:
            plain = entries[word]._replace(written=word) if trait == layout.FUNCTION_WORD else entries[word]
            entries[word] = plain._replace(traits=plain.traits | trait)
    return entries


def _subject_rows(subjects: Subjects) -> bytes:
    spare = [0.0] * (layout.SUBJECTS - len(subjects.priors))
    layout.checked(len(subjects.priors) - 1, layout.SUBJECTS.bit_length() - 1, "subjects besides the first")
    return bytes(layout.ticks(cost + layout.SIGNED_OFFSET) for row in subjects.rows for cost in (*row, *spare))


def _like_new_words(entries: Mapping[str, Entry]) -> tuple[list[str], list[str], list[str]]:
    """The Greek words, Latin words and acronyms that those outside the lexicon most resemble: names and rare words."""
    greek, latin, acronyms = [], [], []
    for word, (written, cost, *_) in entries.items():
        if word.isascii():
            latin.append(word)
        elif written.isupper():
            acronyms.append(word)
        elif written != word or 14 < cost < 16.5:
            greek.append(word)
    return greek, latin, acronyms


def _characters(strings: Counter[tuple[str, ...]], *vocabularies: list[str]) -> tuple[bytes, list[int]]:
    tables, first_states, rows = [], [], 0
    for words, (kind, states) in zip(vocabularies, STATES.items(), strict=True):
        grams = count_grams(list(map(trie_key, words)))
        grams.update({gram: FOREIGN_WEIGHT * count for (gram,), count in strings.items()} if kind == "latin" else {})
        table, first = character_automaton(grams, LATIN_LETTERS if kind == "latin" else GREEK_LETTERS, states, rows)
        tables.append(table)
        first_states.append(first)
        rows += len(table)
    return np.concatenate(tables).tobytes(), first_states


def _accent_sections(words: list[str]) -> dict[str, bytes]:
    accents = learn_accents(words)
    suffixes = marisa_trie.Trie(accents)
    syllables = bytes(accents[suffixes.restore_key(number)] for number in range(len(suffixes)))
    return {"accent suffixes": suffixes.tobytes(), "accent syllables": syllables}


def _public_suffixes(rules: Rules) -> bytes:
    """The Public Suffix List's rules. Its package's own matcher takes too long to load."""
    lines = (files("publicsuffixlist") / "public_suffix_list.dat").read_text(encoding="utf-8").splitlines()
    listed = {line.split()[0] for line in lines if line.strip() and not line.startswith("//")}
    return "\n".join(sorted(listed | set(rules.lists["hosting_suffixes"]))).encode()


class Compiled(NamedTuple):
    facts: dict[str, Any]
    sections: dict[str, bytes]


def word_rules(rules: Rules) -> object:
    """All that `compile_words` reads of the rules."""
    return list(rules.expansions), [rules.lists[name] for name in _LISTED_TRAITS]


def compile_words(tables: Tables, rules: Rules) -> Compiled:
    """The slow part."""
    entries = _all_entries(tables, rules)
    agreement = Agreement(tables.endings)
    pairs, contexts = pack_context(tables, entries, agreement)
    words, roots = word_sections(entries, contexts)
    greek, latin, acronyms = _like_new_words(entries)
    characters, first_states = _characters(tables.strings, greek, latin, acronyms)
    # A guess agrees with its neighbours as a name with the same last three letters would.
    suffix_labels = {label for label in agreement.labels if not label.startswith("=")}
    tails = ("α" + final_sigma("".join(letters)) for letters in product(GREEK_LETTERS, repeat=3))
    guess_endings = array("I", [agreement.numbers[ending_of(tail, tail.title(), suffix_labels)] for tail in tails])
    facts = {**roots, "subjects": list(tables.subjects.priors.items()), "endings": agreement.labels, "first states": first_states}
    sections = {
        **words,
        "subjects": _subject_rows(tables.subjects),
        "characters": characters,
        "pairs": pairs,
        "agreement": agreement.packed(),
        "guess endings": guess_endings.tobytes(),
        **_accent_sections(greek),
    }
    return Compiled(facts, sections)


def write_model(words: Compiled, spellings: Counter[tuple[str, ...]], rules: Rules, path: Path) -> None:
    facts = {
        "weights": rules.weights,
        "settings": rules.settings,
        "schemes": list(rules.schemes.items()),
        "spellings": spelling_table(rules, spellings).steps,
        "lists": rules.lists,
        "expansions": rules.expansions,
        "shorthand": rules.shorthand,
    }
    write_container(path, words.facts | facts, words.sections | {"public suffixes": _public_suffixes(rules)})
