"""Carry a model of format 2 or 3, whose automaton was keyed by letters, into the current format."""

from pathlib import Path

from greekurl.model.automaton import KeyedWord, pack_words
from greekurl.model.container import Container, write_container
from greekurl.text.accents import packed_accents
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS

RECORD_SIZE, LONGEST_KEY, MOST_WORDS = 24, 64, 1 << 24


def _words_and_stems(old: Container) -> tuple[list[KeyedWord], dict[str, int]]:
    """A node was a head (26 bits for its children, a stem bit, a count of words), links to records, then links to children."""
    cells, records = old.section("words").cast("I"), bytes(old.section("records"))
    words, stems = list[KeyedWord](), {}
    for root, alphabet in zip(old.facts["roots"], (GREEK_LETTERS, LATIN_LETTERS), strict=True):
        pending = [("", root & 0xFFFFFF, root >> 24)]
        while pending:
            key, node, ticks = pending.pop()
            if len(key) > LONGEST_KEY or len(words) > MOST_WORDS:
                raise old.damaged("its words have no end")
            head = cells[node]
            if head >> 26 & 1:
                stems[key] = ticks
            for link in cells[node + 1 : (place := node + 1 + (head >> 27))]:
                start = (link & 0xFFFFFF) * RECORD_SIZE
                words.append(KeyedWord(key, ticks + (link >> 24), records[start : start + RECORD_SIZE].ljust(RECORD_SIZE, b"\0")))
            children = head & (1 << 26) - 1
            while children:
                letter, link = alphabet[(children & -children).bit_length() - 1], cells[place]
                pending.append((key + letter, link & 0xFFFFFF, ticks + (link >> 24)))
                children, place = children & children - 1, place + 1
    return words, stems


def accent_sections(old: Container) -> dict[str, bytes]:
    """Up to format 3, suffixes were in a trie, and their syllables in the order of its numbers."""
    sections = {}
    for kind in (kind for kind in ("accent", "name accent") if f"{kind} suffixes" in old):
        syllables = old.section(f"{kind} syllables")
        sections[f"{kind}s"] = packed_accents({suffix: syllables[at] for suffix, at in old.trie(f"{kind} suffixes").items()})
    return sections


def migrate(old: Container, path: Path) -> None:
    """Every word keeps its cost and its record, and the other sections are copied."""
    try:
        packed, accents = pack_words(*_words_and_stems(old)), accent_sections(old)
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        raise old.damaged("its tables do not agree") from error
    sections = {name: bytes(old.section(name)) for name in old if "accent" not in name} | packed.sections() | accents
    write_container(path, {**old.facts, "roots": packed.roots}, sections)
