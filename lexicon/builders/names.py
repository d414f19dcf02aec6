"""Names: their cases, and which are places, first names, or the doubles of ordinary words."""

import re
from collections.abc import Iterable, Iterator, Mapping

from greekurl.model import layout
from greekurl.model.entries import Entry
from greekurl.text.keys import with_accent
from greekurl.text.letters import accent_index, trie_key, vowel_ends
from greekurl.text.search_key import as_heard
from lexicon.builders import sources, written

RAREST_THING = 17.5
_SURNAME = re.compile("..(?:(?:ίδ|ιάδ|άκ|έλλ|ούδ|ιώτ)(?:ης?|ου)|όπουλος|[οό]πο[υύ]λου|άτος|άκος|έας|[οό]γλου)$")
MISSPELLING_LAG = 2.0
# How a name's ending changes from case to case: (pattern, replacements).
NAME_CASES = (
    ("ος$", ("ο", "ου")),
    ("ός$", ("ό", "ού")),
    ("(?<=[ηήαά])ς$", ("",)),
    ("(?<=[ηήαά])$", ("ς",)),
    ("ό$", ("ού",)),
    ("ο$", ("ου",)),
    ("ά$", ("ών",)),
)
# A place's genitive, whose accent falls on its last syllable but one: Κόρινθος, Μαρκόπουλο, Λουτράκι.
LEARNED_GENITIVES = (("ος?$", "ου"), ("ι$", "ιου"), ("οι$", "ων"))


def name_cases(name: str, is_place: bool) -> Iterator[str]:
    for pattern, endings in NAME_CASES:
        if re.search(pattern, name):
            yield from (re.sub(pattern, ending, name) for ending in endings)
    for pattern, ending in LEARNED_GENITIVES if is_place else ():
        key = trie_key(re.sub(pattern, ending, name))
        if re.search(pattern, name) and len(vowel_ends(key)) > 2 and accent_index(name) < vowel_ends(key)[-2]:
            yield with_accent(key, vowel_ends(key)[-2])


def _without_misspellings(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """A name that only doubles a letter of a much commoner one is that name misspelled."""

    def is_misspelled(word: str, entry: Entry) -> bool:
        single = entries.get(re.sub(r"(.)\1", r"\1", word), entry)
        return entry.written.istitle() and single.written.istitle() and entry.cost > single.cost + MISSPELLING_LAG

    return {word: entry for word, entry in entries.items() if not is_misspelled(word, entry)}


def with_kinds_of_name(entries: Mapping[str, Entry], settlements: Iterable[str]) -> dict[str, Entry]:
    found = _without_misspellings(entries)
    for place in written.places():
        for number, form in enumerate(map(str.lower, place.forms)):
            if form in found and found[form].written != form:
                found[form] = found[form]._replace(lemma=place.forms[0].lower(), slots=found[form].slots if number else 0)
    listed = {form.lower() for item in written.items("places.txt") for form in item.partition(":")[0].split()}
    named = {name.lower() for name in written.place_words()}
    places = listed | named | {name.lower() for name in (*sources.home_places(), *sources.foreign_places(), *settlements)}
    people = {name.lower() for name in (*sources.first_names(), *written.items("first-names.txt"))} - listed
    surnames = {name.lower() for name in (*sources.surnames(), *written.items("surnames.txt"))} - listed - named
    things = {
        as_heard(word)
        for word, entry in found.items()
        if entry.traits & (layout.NOUN | layout.ADJECTIVE) and entry.cost <= RAREST_THING
    }
    for word, entry in found.items():
        if entry.written.istitle():
            own = {word, entry.lemma}
            is_surname = own & surnames or (not own & places and _SURNAME.search(word))
            kind = layout.FIRST_NAME if own & people else layout.SURNAME if is_surname else layout.PLACE if own & places else 0
            found[word] = entry._replace(traits=kind | layout.LIKE_A_THING * (as_heard(word) in things and not own & listed))
    return found
