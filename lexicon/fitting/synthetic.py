"""Hosts, slugs and running Greeklish, made from Greek words in the shapes that real ones have."""

import math
import random
import re
from collections.abc import Iterable, Iterator, Sequence

from greekurl.model import layout
from greekurl.model.model import Model
from greekurl.text.letters import fold, is_greek, trie_key
from lexicon.fitting.cases import Case

# How often each scheme is chosen, by programs for slugs and by people for hosts and messages.
SCHEMES = {
    "slug": {"standard": 8, "informal": 4, "letterwise": 2, "aspirate": 2, "classical": 1},
    "host": {"standard": 5, "informal": 4, "phonetic": 4, "aspirate": 1, "orthographic": 1},
    "text": {"informal": 4, "phonetic": 3, "orthographic": 5, "visual": 2, "standard": 1, "keyboard": 1},
}
COMMON = 14.0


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

    def is_common(self, word: str) -> bool:
        entry = self._model.lexicon.get(word.lower())
        return entry is not None and entry.cost < COMMON

    def case(self, kind: str, words: Sequence[str], style: str, joint: str, before: str = "", after: str = "") -> Case:
        [name] = self.pick.choices(list(SCHEMES[style]), list(SCHEMES[style].values()))
        scheme, text, gold = self._model.spelling.schemes.index(name), before, []
        for word in words:
            latin = self._spelled(word, scheme)
            gold += [(len(text), len(text) + len(latin), word)] if word.isalpha() else []
            text += latin + joint
        return Case(kind, text.removesuffix(joint) + after, gold)

    def host(self, words: Sequence[str], kind: str = "made hosts") -> Case:
        joint = "-" if self.pick.random() < (0.7 if words[0] == "e" else 0.15) else ""
        return self.case(kind, words, "host", joint, after=".com" if self.pick.random() < 0.15 else ".gr")

    def slug(self, words: Sequence[str], kind: str = "made slugs") -> Case:
        return self.case(kind, words, "slug", "-", "example.com/" if self.pick.random() < 0.15 else "example.gr/")

    def joined_slug(self, words: Sequence[str]) -> Case:
        """A path whose writer ran the words together, in one token or in several."""
        cut = self.pick.choice([len(words), len(words), 2]) if len(words) > 3 else len(words)
        first = self.case("joined slugs", words[:cut], "host", "", "example.gr/")
        rest = self.case("joined slugs", words[cut:], "host", "", first.text + "-")
        return Case(first.kind, rest.text.rstrip("-"), [*first.gold, *rest.gold])

    def hosts(self, words: Iterable[str], english: Sequence[str], acronyms: Sequence[str]) -> Iterator[Case]:
        """Names of one word, of two, with an affix or an English word, with a shared letter, and compounds."""
        pick, lexicon = self.pick, self._model.lexicon
        entries = {word: lexicon.get(word.lower()) for word in sorted(set(words)) if len(word) > 3 and is_greek(word.lower())}
        new = [word for word, entry in entries.items() if entry is None]
        greek = [
            word
            for word, entry in entries.items()
            if entry
            and not entry.traits & (layout.VERB | layout.FUNCTION_WORD)
            and (not entry.slots or entry.slots & layout.NOMINATIVE)
        ]
        affixes = sorted(word for word in self._model.lists["host_affixes"] if len(word) > 2)
        shapes = (
            (300, [greek]),
            (min(len(new), 120), [new]),
            (70, [greek, greek]),
            (70, [greek, english]),
            (90, [greek, affixes]),
            (40, [english, greek]),
            (90, [["e", "e", "e", "my", "i"], greek]),
            (15, [new, greek]),
            (15, [new, affixes]),
            (40, [acronyms]),
        )
        for count, slots in shapes:
            yield from (self.host([pick.choice(options) for options in slots]) for _ in range(count))
        things = [word for word in greek if self.is_common(word) and (entry := entries[word]) and entry.traits & layout.NOUN]
        short = [fold(word) for word in things if word.islower() and re.fullmatch(".{2,6}[^αεηιουωάέήίόύώς][αάηήιίοό]", word)]
        for number, (first, last) in enumerate(pick.sample(short, 2) for _ in range(150)):
            compound = (
                f"{first[:-1]}ο{last[:-1]}{pick.choice((last[-1], 'ο'))}".upper()
            )  # in capitals, so that any accent is right
            yield self.host([compound]) if number % 3 else self.slug([compound, pick.choice(greek)])
        for number, first in enumerate(pick.sample(greek, 40)):
            second = pick.choice([word for word in greek if fold(word[0]) == fold(first[-1])] or greek)
            if number % 2:
                second = pick.choice(
                    [word for word in (*affixes, *english[:300]) if word[0] == self._spelled(first, 0)[-1]] or affixes
                )
            _, text, [(_, end, _), (_, stop, _)] = self.case("", [first, second], "host", "")
            if text[end - 1] == text[end]:
                yield Case("made hosts", text[: end - 1] + text[end:] + ".gr", [(0, end, first), (end - 1, stop - 1, second)])
