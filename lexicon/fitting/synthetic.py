"""Slugs and running Greeklish, made from Greek words in the shapes that real ones have."""

import math
import random
from collections.abc import Sequence

from greekurl.model.model import Model
from greekurl.text.letters import is_greek, trie_key
from lexicon.fitting.cases import Case

# How often each scheme is chosen, by programs for slugs and by people for hosts and messages.
SCHEMES = {
    "slug": {"standard": 8, "informal": 4, "letterwise": 2, "aspirate": 2, "classical": 1},
    "host": {"standard": 5, "informal": 4, "phonetic": 4, "aspirate": 1, "orthographic": 1},
    "text": {"informal": 4, "phonetic": 3, "orthographic": 5, "visual": 2, "standard": 1, "keyboard": 1},
}


class Maker:
    def __init__(self, model: Model, seed: int) -> None:
        self._model, self.pick = model, random.Random(seed)

    def _spelled(self, word: str, scheme: int) -> str:
        table = self._model.spelling
        if not is_greek(word.lower()):
            return word.lower()
        options = [table.by_greek[unit] for unit in table.units(trie_key(word.lower()))]
        return "".join(
            self.pick.choices(steps, [math.exp(-1.3 * step.costs[scheme]) for step in steps])[0].latin for steps in options
        )

    def case(self, kind: str, words: Sequence[str], style: str, joint: str, before: str = "", after: str = "") -> Case:
        [name] = self.pick.choices(list(SCHEMES[style]), list(SCHEMES[style].values()))
        scheme, text, gold = self._model.spelling.schemes.index(name), before, []
        for word in words:
            latin = self._spelled(word, scheme)
            gold += [(len(text), len(text) + len(latin), word)] if word.isalpha() else []
            text += latin + joint
        return Case(kind, text.removesuffix(joint) + after, gold)

    def slug(self, words: Sequence[str], kind: str = "made slugs") -> Case:
        return self.case(kind, words, "slug", "-", "example.com/" if self.pick.random() < 0.15 else "example.gr/")

    def joined_slug(self, words: Sequence[str]) -> Case:
        """A path whose writer ran the words together, in one token or in several."""
        cut = self.pick.choice([len(words), len(words), 2]) if len(words) > 3 else len(words)
        first = self.case("joined slugs", words[:cut], "host", "", "example.gr/")
        rest = self.case("joined slugs", words[cut:], "host", "", first.text + "-")
        return Case(first.kind, rest.text.rstrip("-"), [*first.gold, *rest.gold])
