"""Flags for adult and gambling content. Few URLs have a word that could raise one, and only those come here."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from greekurl.classifying.directory import Directory
from greekurl.classifying.verdict_rules import FlagRule, verdict_rules
from greekurl.reading.results import Token
from greekurl.text.letters import fold
from greekurl.text.patterns import Patterns

HELP_REACH = 2  # words on either side
_LITTLE = ("e", "i", "my")


class _Word(NamedTuple):
    text: str
    keys: frozenset[str]
    in_host: bool
    is_sure: bool


class Raised(NamedTuple):
    reasons: dict[str, str]  # by flag
    barred: list[str]  # the categories of what the URL is against


def _near(words: Sequence[_Word], at: int, reach: int, wanted: frozenset[str]) -> bool:
    around = words[max(0, at - reach) : at + reach + 1]
    return any(word.in_host == words[at].in_host and not wanted.isdisjoint(word.keys) for word in around)


def _in_title(rule: FlagRule, words: Sequence[_Word], at: int) -> bool:
    starts = (start for start in (at - 1, at) if 0 <= start < len(words) - 1)
    return any(fold(f"{words[start].text} {words[start + 1].text}") in rule.titles for start in starts)


def _telling_words(rule: FlagRule, words: Sequence[_Word], has_scraps: bool) -> list[str]:
    live = [at for at in range(len(words)) if not _in_title(rule, words, at) and not _near(words, at, HELP_REACH, rule.help)]
    sure = [words[at] for at in live if words[at].keys & rule.sure or any(part in fold(words[at].text) for part in rule.parts)]
    unexplained = [words[at] for at in live if not _near(words, at, 1, rule.innocent)]
    named = [word for word in unexplained if word.in_host and word.is_sure and not has_scraps and word.keys & rule.in_name]
    doubtful = list({word.keys & rule.doubtful: word for word in unexplained if word.keys & rule.doubtful}.values())
    is_pair = len(doubtful) >= 2 and any(word.keys & rule.in_name for word in doubtful)
    return [word.text for word in sure or named or (doubtful if is_pair else ())]


class Flagger:
    """Only a URL with a word of `signs`, one of `parts` or `suffixes`, or a host of `categories` need be given to `raised`."""

    def __init__(self, directory: Directory, little_words: Container[str]) -> None:
        self._rules, self.directory, self._little = verdict_rules().flags, directory, little_words
        self.categories = {rule.category: name for name, rule in self._rules.items()}
        self.signs = frozenset(word for rule in self._rules.values() for word in rule.sure | rule.in_name)
        self.suffixes = frozenset(suffix for rule in self._rules.values() for suffix in rule.suffixes)
        self.parts = Patterns(part for rule in self._rules.values() for part in rule.parts)

    def raised(self, tokens: Sequence[Token], host: str, suffix: str) -> Raised:
        read = [(word, token.part == "host") for token in tokens for word in token.words if word.kind != "number"]
        # A short word is easily cut out of a longer name by mistake, which leaves scraps beside it.
        has_scraps = any(in_host and len(word.text) <= 2 and word.text not in _LITTLE for word, in_host in read)
        words = [
            _Word(word.text, frozenset((fold(word.text), fold(word.lemma))), in_host, word.is_sure)
            for word, in_host in read
            if word.text not in self._little
        ]
        known, found = self.directory.look_up(host), Raised({}, [])
        for name, rule in self._rules.items():
            if known and known.category == rule.category:
                found.reasons[name] = f"{known.host} is in the directory"
            elif suffix in rule.suffixes:
                found.reasons[name] = "." + suffix
            elif any(word.in_host and word.keys & rule.help for word in words):
                found.barred.append(rule.category)
            elif telling := _telling_words(rule, words, has_scraps) or self._in_letters(rule, words, host):
                found.reasons[name] = ", ".join(dict.fromkeys(telling))
            elif any(word.keys & rule.help or _in_title(rule, words, at) for at, word in enumerate(words)):
                found.barred.append(rule.category)
        return found

    def _in_letters(self, rule: FlagRule, words: Sequence[_Word], host: str) -> list[str]:
        """What a name has inside it, though its reading cuts it otherwise."""
        is_title = any(word.in_host and _in_title(rule, words, at) for at, word in enumerate(words))
        return [] if is_title else [part for part in rule.parts if part in host]
