"""How a site spells each sound. It is ELOT 743 until the site's own words clearly show another usual spelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from greekurl.engine.engine import Engine
from greekurl.engine.words import HOST
from greekurl.matching.elot import Sound, sound_in_elot, sounds_of
from greekurl.text.sounds import sounds
from greekurl.text.spelling import SpellingTable

MOST_EXAMPLES = 20_000
SHORTEST_EXAMPLE, SURE = 3, 0.8
DEAREST_USUAL = 2.5  # of a spelling that people really use, in the scheme that likes it best
DEAREST_LEARNT = 4.0  # of any letter of a word that is learnt from
FEWEST_SHOWING, CLEAR_SHARE = 2, 0.55
TELLING_UNITS = ("χ", "η", "ω", "υ", "ου", "ξ", "θ", "β", "φ")  # whose spelling tells one scheme from another
FEWEST_SEEN, RAREST_HABIT = 8, 0.2


@lru_cache(100_000)
def _spellings(table: SpellingTable, word: str, latin: str) -> list[tuple[Sound, str]]:
    found = table.align(word, latin)
    if not found or found.dearest > DEAREST_LEARNT:
        return []
    spelled = zip(sounds_of(table, word), found.steps, strict=True)
    return [
        (sound, step.latin) for sound, step in spelled if min(step.costs) <= DEAREST_USUAL and not _is_doubled(step.latin, sound)
    ]


def _is_doubled(latin: str, sound: Sound) -> bool:
    """The ss of Larissa is one name's way, and no habit."""
    return len(sound.unit) == 1 and len(latin) == 2 and latin[0] == latin[1]


class Habits:
    def __init__(self, table: SpellingTable) -> None:
        self._table = table
        self.counts: defaultdict[tuple[object, ...], Counter[str]] = defaultdict(Counter)

    def learn(self, word: str, latin: str) -> None:
        for sound, spelling in _spellings(self._table, word, latin):
            for size in (1, 2, 3):
                self.counts[sound[:size]][spelling] += 1

    def _habit(self, *sound: object) -> str | None:
        seen = self.counts.get(sound)
        spelling, count = seen.most_common(1)[0] if seen else ("", 0)
        return spelling if seen and count >= max(FEWEST_SHOWING, CLEAR_SHARE * seen.total()) else None

    def _letter(self, letter: str) -> str:
        return self.spell(Sound(letter, "", False))

    def spell(self, sound: Sound) -> str:
        """The narrowest habit that is clear. A digraph with none follows the like ones, or its letters."""
        unit = sound.unit
        for size in (3, 2) if unit in ("αυ", "ευ") else (3, 2, 1):
            if habit := self._habit(*sound[:size]):
                return habit
        if len(unit) == 3:
            return self.spell(Sound(unit[:2], "voiceless" if unit[2] == "φ" else "voiced", sound.stressed)) + self._letter(
                unit[2]
            )
        if unit in ("αυ", "ευ"):
            if sound.setting == "last" and (habit := self._habit(unit, "voiceless")):
                return habit
            other = (self._habit("αυ") or self._habit("ευ") or "")[1:]
            return sounds().elot[unit[0]] + other if other in ("u", "y") else sound_in_elot(sound)
        if len(unit) == 2 and unit not in ("ου", "μπ"):
            is_nasal = unit in ("γγ", "γχ") and (self._habit("γγ") or "ng") == "ng"
            return ("n" if is_nasal else self._letter(unit[0])) + self._letter(unit[1])
        return self._letter("υ") if unit == "ϋ" else sound_in_elot(sound)

    def oddities(self, word: str, latin: str) -> list[str]:
        """Where a word is spelled as the site seldom does. Ask only when all has been learnt."""
        found = []
        for sound, spelling in _spellings(self._table, word, latin):
            seen = self.counts[sound] if self.counts[sound].total() >= FEWEST_SEEN else self.counts[sound[:1]]
            if sound.unit in TELLING_UNITS and seen.total() >= FEWEST_SEEN and seen[spelling] < RAREST_HABIT * seen.total():
                found.append(f"{sound.unit} as {spelling}, where the site writes {seen.most_common(1)[0][0]}")
        return found


def habits_of(engine: Engine, urls: Iterable[str]) -> Habits:
    """From the words that are surely Greek and in the lexicon."""
    habits, seen = Habits(engine.model.spelling), set[str]()
    for readings in engine.batches(urls):
        words = readings.words()
        is_alone = np.bincount(words.token)[words.token] == 1
        for at in np.flatnonzero(is_alone & (words.part != HOST) & (words.probability >= SURE)).tolist():
            word, latin = words.lexemes[at], words.lexemes[at].written
            is_greek = word.lang == "el" and not word.guessed and word.kind != "acronym"
            if is_greek and latin.isascii() and len(latin) >= SHORTEST_EXAMPLE and latin not in seen:
                seen.add(latin)
                habits.learn(word.text.lower(), latin)
        if len(seen) >= MOST_EXAMPLES:
            break
    return habits
