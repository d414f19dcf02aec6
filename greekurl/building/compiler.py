"""Compile word tables and rules into one model file. The same input always gives the same bytes."""

import re
from array import array
from collections.abc import Mapping
from importlib.resources import files
from itertools import product
from pathlib import Path

import marisa_trie
import numpy as np

from greekurl.building.accents import learn_accents
from greekurl.building.characters import character_automaton
from greekurl.building.context import Agreement, pack_pairs
from greekurl.building.endings import ending_of
from greekurl.building.rules import Rules
from greekurl.building.spellings import spelling_table
from greekurl.building.tables import Entry, Tables
from greekurl.reading import layout
from greekurl.reading.container import write_container
from greekurl.reading.letters import GREEK_LETTERS, LATIN_LETTERS, accent_index, final_sigma, trie_key
from greekurl.reading.trie import new_trie, pack_words

LISTED_ACRONYM_COST = 12.0
SHORTEST_STEM = 3
RAREST_STEM = 17.5  # a rarer word's stem starts no guess
UNSEEN = 18.0  # a word this dear is only in the dictionary
PAST_LEAD = 0.7  # of an English verb's past over its form in -s
STATES = {"greek": 14_000, "latin": 8_000, "acronym": 200}
_INFLECTION = re.compile("(?:ουσ|οσ|ησ|ασ|εσ|ων|ου|οι|ει|[αεηιοω])$")
_IRREGULAR = re.compile("[άέόύ][ϊϋ]|ς.|σ$|[άέήίόύώΐΰ].*[άέήίόύώΐΰ]")
_VERB_LEMMA = re.compile("..(?:[ωώ]|μαι)$")


def _all_entries(tables: Tables, rules: Rules) -> dict[str, Entry]:
    entries = {**tables.greek, **tables.english}
    for acronym in rules.expansions:
        word = acronym.lower()
        entries[word] = Entry(acronym, min(LISTED_ACRONYM_COST, entries[word].cost if word in entries else UNSEEN), word)
    return entries


def _english_verbs(entries: Mapping[str, Entry]) -> set[str]:
    """Past forms, and forms in -s that are much rarer than their past. A commoner one is probably a plural."""
    forms = {word: entry for word, entry in entries.items() if word.isascii() and word != entry.lemma}
    conjugated, regular = ({entry.lemma for word, entry in forms.items() if word.endswith(ending)} for ending in ("ing", "ed"))
    irregular = conjugated - regular
    past = {
        word: entry
        for word, entry in forms.items()
        if word.endswith("ed") or (entry.lemma in irregular and not word.endswith(("s", "ing", "er", "est")))
    }
    cheapest = {entry.lemma: entry.cost for entry in sorted(past.values(), key=lambda entry: -entry.cost)}
    present = (word for word, entry in forms.items() if word.endswith("s") and entry.lemma in cheapest)
    return {*past, *(word for word in present if forms[word].cost > cheapest[forms[word].lemma] + PAST_LEAD)}


def _traits(entries: Mapping[str, Entry], rules: Rules) -> dict[str, int]:
    traits, english_verbs = {}, _english_verbs(entries)
    for word, (written, _, lemma) in entries.items():
        if written == word:
            traits[word] = layout.VERB if _VERB_LEMMA.search(lemma) or word in english_verbs else 0
        else:
            traits[word] = layout.ACRONYM if written.isupper() and len(word) > 1 else layout.NAME
    for name in ("gluons", "negations", "stop_words"):
        traits.update({word: layout.FUNCTION_WORD for word in rules.lists[name] if word in traits})
    traits.update({word: traits[word] | layout.HOST_AFFIX for word in rules.lists["host_affixes"] if word in traits})
    traits.update({word: traits[word] | layout.IRREGULAR for word in traits if _IRREGULAR.search(word)})
    return traits


def _trie(entries: Mapping[str, Entry], places: Mapping[str, int]) -> tuple[bytes, list[int]]:
    greek = [(trie_key(word), layout.ticks(entry.cost), places[word]) for word, entry in entries.items() if not word.isascii()]
    english = [(word, layout.ticks(entry.cost), places[word]) for word, entry in entries.items() if word.isascii()]
    stems = {_INFLECTION.sub("", key) for key, cost, _ in greek if cost <= layout.ticks(RAREST_STEM)}
    cells = new_trie()
    roots = [pack_words(cells, greek, {stem for stem in stems if len(stem) >= SHORTEST_STEM}), pack_words(cells, english)]
    return cells.tobytes(), roots


def _like_new_words(entries: Mapping[str, Entry]) -> tuple[list[str], list[str], list[str]]:
    """The Greek words, Latin words and acronyms that those outside the lexicon most resemble: names and rare words."""
    greek, latin, acronyms = [], [], []
    for word, (written, cost, _) in entries.items():
        if word.isascii():
            latin.append(word)
        elif written.isupper():
            acronyms.append(word)
        elif written != word or 14 < cost < 16.5:
            greek.append(word)
    return greek, latin, acronyms


def _characters(*vocabularies: list[str]) -> tuple[bytes, list[int]]:
    tables, first_states, rows = [], [], 0
    for words, (kind, states) in zip(vocabularies, STATES.items(), strict=True):
        table, first = character_automaton(
            list(map(trie_key, words)), LATIN_LETTERS if kind == "latin" else GREEK_LETTERS, states, rows
        )
        tables.append(table)
        first_states.append(first)
        rows += len(table)
    return np.concatenate(tables).tobytes(), first_states


def _accent_sections(words: list[str]) -> dict[str, bytes]:
    accents = learn_accents(words)
    suffixes = marisa_trie.Trie(accents)
    syllables = bytes(accents[suffixes.restore_key(place)] for place in range(len(suffixes)))
    return {"accent suffixes": suffixes.tobytes(), "accent syllables": syllables}


def _public_suffixes(rules: Rules) -> bytes:
    """tldextract's copy of the Public Suffix List. Its own matcher takes too long to load and run."""
    lines = (files("tldextract") / ".tld_set_snapshot").read_text(encoding="utf-8").splitlines()
    listed = {line.split()[0] for line in lines if line.strip() and not line.startswith("//")}
    return "\n".join(sorted(listed | set(rules.lists["hosting_suffixes"]))).encode()


def compile_model(tables: Tables, rules: Rules, path: Path) -> None:
    entries = _all_entries(tables, rules)
    words = marisa_trie.Trie(entries)
    places = dict(words.items())
    agreement = Agreement(tables.endings)
    endings = {word: agreement.places[ending_of(word, entry.written, agreement.places)] for word, entry in entries.items()}
    pairs, backoffs = pack_pairs(tables, entries, places, endings, agreement)
    traits = _traits(entries, rules)
    records = array("I", bytes(8 * len(places)))
    for word, place in places.items():
        records[2 * place] = places.get(entries[word].lemma, place) ^ place | (accent_index(word) + 1) << 24
        records[2 * place + 1] = endings[word] | backoffs.get(word, 0) << 16 | traits[word] << 24
    trie, roots = _trie(entries, places)
    greek, latin, acronyms = _like_new_words(entries)
    characters, first_states = _characters(greek, latin, acronyms)
    # A guess agrees with its neighbours as a name with the same last three letters would.
    suffix_labels = {label for label in agreement.labels if not label.startswith("=")}
    tails = ("α" + final_sigma("".join(letters)) for letters in product(GREEK_LETTERS, repeat=3))
    guess_endings = array("I", [agreement.places[ending_of(tail, tail.title(), suffix_labels)] for tail in tails])
    facts = {
        "costs": rules.costs,
        "schemes": list(rules.schemes.items()),
        "spellings": spelling_table(rules, tables.spellings).steps,
        "lists": rules.lists,
        "expansions": rules.expansions,
        "shorthand": rules.shorthand,
        "endings": agreement.labels,
        "roots": roots,
        "first states": first_states,
    }
    sections = {
        "words": words.tobytes(),
        "trie": trie,
        "records": records.tobytes(),
        "characters": characters,
        "pairs": pairs,
        "agreement": agreement.packed(),
        "guess endings": guess_endings.tobytes(),
        "public suffixes": _public_suffixes(rules),
        **_accent_sections(greek),
    }
    write_container(path, facts, sections)
