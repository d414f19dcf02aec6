"""Compile word tables and rules into one model file. The same input always gives the same bytes."""

from array import array
from collections import Counter
from collections.abc import Mapping
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from greekurl.building.accents import learn_accents
from greekurl.building.characters import character_automaton, count_grams
from greekurl.building.context import Agreement, pack_context, pack_neighbours
from greekurl.building.endings import ending_of
from greekurl.building.rules import Rules
from greekurl.building.spellings import spelling_table
from greekurl.building.tables import Subjects, Tables
from greekurl.model import layout
from greekurl.model.container import write_container
from greekurl.model.entries import Entry, word_sections
from greekurl.text.accents import packed_accents
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS, final_sigma, trie_key

LISTED_ACRONYM_COST = 12.0
UNSEEN = 18.0  # a word this dear is only in the dictionary
FOREIGN_WEIGHT = 2  # of a foreign host's letters in the Latin character model, against a word of the lexicon
HOST_WEIGHT = 3  # what a word of real hosts, or a listed surname, adds to its weight there
STATES = {"greek": 12_000, "latin": 8_000, "acronym": 400, "name": 12_000, "word": 6_000}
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
        known = entries.get(word, Entry(word, UNSEEN, word))
        entries[word] = Entry(acronym, min(LISTED_ACRONYM_COST, known.cost), word, in_hosts=known.in_hosts)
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


def _like_new_words(entries: Mapping[str, Entry]) -> dict[str, list[str]]:
    """For each character model, the words that those outside the lexicon most resemble: names and rare words."""
    found: dict[str, list[str]] = {kind: [] for kind in STATES}
    for word, entry in entries.items():
        if word.isascii():
            found["latin"] += [word] * (1 + HOST_WEIGHT * (entry.in_hosts > 0)) * (not entry.traits & layout.GREEKLISH)
        elif entry.written.isupper():
            found["acronym"] += [word] * (1 + HOST_WEIGHT * (entry.in_hosts > 0))
        elif entry.written != word:
            is_own = entry.in_hosts or (entry.traits & layout.SURNAME and entry.lemma == word)
            found["name"] += [word] * (1 + HOST_WEIGHT * bool(is_own))
        elif entry.cost > 14 and (entry.in_hosts or (entry.cost < 17 and not entry.traits & layout.VERB)):
            found["word"].append(word)
    return found


def _characters(strings: Counter[tuple[str, ...]], vocabularies: Mapping[str, list[str]]) -> tuple[bytes, list[int]]:
    grams = {kind: count_grams(list(map(trie_key, words))) for kind, words in vocabularies.items()}
    grams["latin"].update({gram: FOREIGN_WEIGHT * count for (gram,), count in strings.items()})
    grams["greek"] = grams["name"] + grams["word"]
    tables, first_states, rows = [], [], 0
    for kind, states in STATES.items():
        table, first = character_automaton(grams[kind], LATIN_LETTERS if kind == "latin" else GREEK_LETTERS, states, rows)
        tables.append(table)
        first_states.append(first)
        rows += len(table)
    return np.concatenate(tables).tobytes(), first_states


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
    neighbours, counted = pack_neighbours(tables.neighbours, entries)
    pairs, contexts = pack_context(tables, entries, agreement, counted)
    words, roots = word_sections(entries, contexts)
    vocabularies = _like_new_words(entries)
    characters, first_states = _characters(tables.strings, vocabularies)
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
        "neighbours": neighbours,
        "accents": packed_accents(learn_accents(vocabularies["word"])),
        "name accents": packed_accents(learn_accents(vocabularies["name"])),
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
