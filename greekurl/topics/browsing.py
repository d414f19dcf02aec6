"""Ways into a phrase list: by prefix, by cluster, and as a page."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template

from greekurl.tables.escaping import html_text
from greekurl.text.letters import FOLDS, clean_text, fold, trie_key
from greekurl.text.spelling import SpellingTable
from greekurl.topics.phrase_list import PhraseList, TopicPhrase

WORST_LETTER = 3.5  # the dearest spelling that a typed prefix may use
OTHER_PHRASES = "(others)"


def _spells(table: SpellingTable, word: str, typed: str, whole: bool) -> bool:
    """Whether `typed` is the word, or its start, in Greek or in any usual Greeklish."""
    if fold(word) == typed or (not whole and fold(word).startswith(typed)):
        return True
    found = table.align(word, typed, start_only=not whole)
    return found is not None and found.dearest <= WORST_LETTER


def suggestions(table: SpellingTable, phrases: Sequence[TopicPhrase], prefix: str) -> Iterator[TopicPhrase]:
    """Phrases that start with the prefix, then those that have it at a later word."""
    typed = fold(clean_text(prefix)).split()
    later = []
    for phrase in phrases:
        words = phrase.text.split()
        for start in range(len(words) - len(typed) + 1):
            if all(_spells(table, words[start + at], piece, at < len(typed) - 1) for at, piece in enumerate(typed)):
                later += [phrase] if start else []
                yield from [] if start else [phrase]
                break
    yield from later


def clusters(phrases: Sequence[TopicPhrase]) -> dict[str, list[TopicPhrase]]:
    """Each phrase goes under the word that it shares with the most others. The best phrase's cluster comes first."""
    shared = Counter(lemma for phrase in phrases for lemma in set(phrase.key.split()))
    grouped: dict[str, list[TopicPhrase]] = {}
    for phrase in phrases:
        grouped.setdefault(max(phrase.key.split(), key=shared.__getitem__, default=""), []).append(phrase)
    named = {}
    for lemma, members in grouped.items():
        if len(members) > 1:
            forms = Counter(
                word
                for member in members
                for key, word in zip(member.key.split(), member.text.split(), strict=False)
                if key == lemma
            )
            named[max(forms, key=forms.__getitem__, default=lemma)] = members
    others = [members[0] for members in grouped.values() if len(members) == 1]
    return {**named, OTHER_PHRASES: others} if others else named


def html_page(table: SpellingTable, lists: Sequence[PhraseList]) -> str:
    """One column for each topic. Its search box follows the same spelling rules as `suggestions`."""

    def item(phrase: TopicPhrase) -> str:
        words = json.dumps([table.units(trie_key(word)) for word in phrase.text.lower().split()], ensure_ascii=False)
        return f'<li data-words="{html_text(words)}">{html_text(phrase.text)} <small>{phrase.score:.1f}</small></li>'

    def column(topic: PhraseList) -> str:
        groups = (
            f"<details open><summary>{html_text(name)}</summary><ul>{''.join(map(item, members))}</ul></details>"
            for name, members in clusters(topic.phrases).items()
        )
        return f"<section><h2>{html_text(topic.topic)}</h2>{''.join(groups)}</section>"

    spellings = {
        unit: [step.latin for step in steps if min(step.costs) <= WORST_LETTER] for unit, steps in table.by_greek.items()
    }
    return Template((files(__package__) / "browse.html").read_text(encoding="utf-8")).substitute(
        columns="".join(map(column, lists)), folds=json.dumps(FOLDS), spellings=json.dumps(spellings).replace("<", "\\u003c")
    )
