"""How public bodies name their sites: a bare place, or an abbreviation with a place. `rules/sites.toml` has the abbreviations."""

from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.classifying.table import ENTRY, CategoryTable, mark_for
from cython.cimports.greekurl.model.layout import PLACE
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.picks import PickPointer, naming_of
from cython.cimports.greekurl.text.characters import Letters, load_text, mixed, mixed_text
from cython.cimports.greekurl.text.patterns import Patterns
from cython.cimports.greekurl.text.search_key import Keys, the_keys
from cython.cimports.greekurl.text.stems import Endings

from greekurl.engine.engine import Engine
from greekurl.text.letters import fold
from greekurl.text.stems import key_endings, key_stem

SHORTEST_PLACE = cython.declare(cython.int, 3)
SHORTEST_STEM = cython.declare(cython.int, 4)
LONGEST_NAME = cython.declare(cython.int, 41)
RAREST_THING = cython.declare(cython.float, 12.0)  # a commoner word is taken for itself, though a village has its name
LONGEST_INITIALS = 4
WHOLE_WORD = 5  # letters, from which an opening or an ending needs no place beside it
_KINDS = ("", "name", "place")  # the weakest first
_PLACE_WORDS = cython.declare(
    frozenset,
    frozenset(
        "νεοσ αγιοσ ανω κατω βορειοσ νοτιοσ δυτικοσ ανατολικοσ κεντρικοσ παλαιοσ αρχαιοσ και "
        "nea neo agia agios north south west east".split()
    ),
)


class Shape(NamedTuple):
    name: str
    evidence: str


def place_entry(key: str) -> str:
    """How a vocabulary lists a place, whatever its case or spelling."""
    return "~" + key_stem(key, SHORTEST_STEM)


@cython.cfunc
def _is_plain(name: str) -> cython.bint:
    """Latin letters, with hyphens after the first."""
    is_plain: cython.bint = 2 <= len(name) <= LONGEST_NAME and name[0] != "-"
    for letter in name:
        is_plain &= "a" <= letter <= "z" or letter == "-"
    return is_plain


@cython.final
@cython.cclass
class Institutions:
    """The table has an entry `<gn` for an opening, `chamber>` for an ending, and a `place_entry` for each place."""

    _engine = cython.declare(object)
    _odds = cython.declare(cython.float)
    _table = cython.declare(CategoryTable)
    _openings = cython.declare(Patterns)
    _endings = cython.declare(tuple)
    _key_endings = cython.declare(Endings)

    def __init__(self, engine: Engine, table: CategoryTable) -> None:
        self._engine, self._table, self._odds = engine, table, engine.model.settings["priors"]["greek_suffix"]
        self._key_endings = key_endings()
        entries = sorted(sorted([entry for entry in table.name_parts if len(entry) > 1]), key=len, reverse=True)
        self._openings = Patterns([entry[1:] for entry in entries if entry.startswith("<")])
        self._endings = tuple([entry[:-1] for entry in entries if entry.endswith(">")])

    @cython.cfunc
    def _is_place(self, name: str) -> cython.bint:
        """Whether the table has the `place_entry` of any key that it could have."""
        keys: Keys = the_keys()
        keys.find_first(name)
        while True:
            size: cython.Py_ssize_t = self._key_endings.stem_size(cython.address(keys.key), SHORTEST_STEM)
            if self._table.number(mixed_text(mixed(mark_for(ENTRY), ord("~")), keys.key.data(), size)):
                return True
            if not keys.find_next():
                return False

    @cython.cfunc
    def _kind_of(self, name: str, batch: Batch, row: cython.int) -> str:
        """One of `_KINDS`."""
        words: cython.int = 0
        is_common: cython.bint = False
        all_places: cython.bint = True
        all_names: cython.bint = True
        all_ordinary: cython.bint = True
        for index in range(batch.answers[row].first_pick, batch.answers[row].end_pick):
            pick: PickPointer = cython.address(batch.picks[index])
            naming: Naming = naming_of(batch.reader.vocabulary, batch.sheet, pick)
            if fold(naming.lemma_in_use(pick.takes_other_lemma)) in _PLACE_WORDS:
                continue
            is_name: cython.bint = naming.kind == "name"
            is_known: cython.bint = naming.kind == "word" and not naming.guessed
            if all_names and not (is_name and pick.edge.word.traits & PLACE) and not self._is_place(naming.text):
                all_places, all_names = False, is_name
            words, is_common = words + 1, is_known and pick.edge.frequency < RAREST_THING
            all_ordinary &= is_known and len(naming.text) >= SHORTEST_STEM
        if words == 1 and is_common:
            return ""
        if words and all_places:
            return "place"
        if words > 1 and all_ordinary:
            return ""
        for part in name.split("-"):
            if part not in _PLACE_WORDS and not self._is_place(part):
                return "name" if words and all_names else ""
        return "place"

    @cython.cfunc
    def _cuts(self, name: str) -> list[tuple[str, str]]:
        """Each entry that fits, with the rest of the name."""
        cuts = []
        letters = cython.declare(Letters)
        load_text(cython.address(letters), name)
        number: cython.int = -1
        while (number := self._openings.fitting(letters.data(), letters.size(), number)) >= 0:
            cuts.append(("<" + self._openings.texts[number], name[self._openings.runs[number].size :]))
        if name.endswith(self._endings):
            cuts += [(f"{part}>", name[: -len(part)]) for part in self._endings if name.endswith(part)]
        if "-" in name:
            first, _, others = name.partition("-")
            cuts += [(f"{first}>", others)] * (first in self._endings)  # with a hyphen, an ending may come first
        return cuts and [cut for cut in cuts if cut[1]]

    def _shape(self, name: str, cuts: list[tuple[str, str]], kinds: dict[str, str]) -> Shape | None:
        found = [(kinds[rest.strip("-")] or "name" * (len(entry) > WHOLE_WORD), entry) for entry, rest in cuts]
        kind, entry = max(found, key=lambda each: _KINDS.index(each[0]))
        if kind:
            return Shape(f"{self._table.name_parts[entry]} and a {kind}", entry.strip("<>"))
        for entry, rest in cuts:
            if len(rest) <= LONGEST_INITIALS and name not in self._engine.model.lexicon:
                return Shape(f"{self._table.name_parts[entry]} and initials", entry.strip("<>"))
        return None

    def shapes_of(self, names: list[str], batch: Batch, rows: list[Any]) -> list[Any]:
        """A `Shape` or None for each name, whose URL has that row of the batch.

        A name is judged as it reads alone. So is what each entry leaves of it. Those that the batch lacks are read in another.
        """
        kinds: dict[str, str] = {}
        cuts: dict[str, list[tuple[str, str]]] = {}
        unread: dict[str, Any] = {}
        name: str
        for at, name in enumerate(names):
            if not _is_plain(name):
                continue
            if len(name) >= SHORTEST_PLACE and batch.is_bare_name(rows[at], name, self._odds):
                kinds[name] = self._kind_of(name, batch, rows[at])
            else:
                unread[name] = None
            if own := self._cuts(name):
                cuts[name] = own
                unread.update([(rest.strip("-"), None) for _, rest in own])
        if unread:
            batch = self._engine.read_names([text if len(text) >= SHORTEST_PLACE else "" for text in unread], self._odds)
            kinds.update([(text, self._kind_of(text, batch, row)) for row, text in enumerate(unread)])
        return [
            Shape("a place", name)
            if kinds.get(name) == "place" and _is_plain(name)
            else self._shape(name, cuts[name], kinds)
            if name in cuts
            else None
            for name in names
        ]
