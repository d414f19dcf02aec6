"""What one word says of the sensitive topics. The scorer adds these up."""

from typing import NamedTuple

from greekurl.classifying.verdict_rules import verdict_rules

SHORTEST_STEM = 4


class Alarm(NamedTuple):
    """Each of the first three has a bit for each topic."""

    sure: int = 0
    figurative: int = 0
    doubtful: int = 0
    is_play: bool = False


_NOTHING, _PLAY = Alarm(), Alarm(is_play=True)


class Alarms:
    def __init__(self) -> None:
        rules = verdict_rules()
        self.topics, self._play = list(rules.sensitive), rules.play
        self._bits: dict[str, list[int]] = {}
        for bit, rule in enumerate(rules.sensitive.values()):
            for level, entries in enumerate((rule.sure, rule.figurative, rule.doubtful)):
                for entry in entries:
                    self._bits.setdefault(entry, [0, 0, 0])[level] |= 1 << bit
        self._stems = tuple(entry[:-1] for entry in self._bits if entry.endswith("*"))
        self._starts = {stem[:SHORTEST_STEM] for stem in self._stems}

    def of(self, word: str, lemma: str) -> Alarm:
        """Of folded words. An entry for the very form comes before one for its lemma."""
        bits = self._bits.get(word) or self._bits.get(lemma)
        if not bits and word[:SHORTEST_STEM] in self._starts and word.startswith(self._stems):
            bits = self._bits[max((stem for stem in self._stems if word.startswith(stem)), key=len) + "*"]
        is_play = word in self._play or lemma in self._play
        return Alarm(bits[0], bits[1], bits[2], is_play) if bits else _PLAY if is_play else _NOTHING
