"""Transliterate running Greeklish, changing nothing but the words that are Greek."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from greekurl.engine.engine import Engine
from greekurl.reading.results import Word
from greekurl.text.letters import unstressed
from greekurl.text.phrase import Phrase

GREEK_ODDS = 6.0  # whoever asks for a transliteration expects Greek
LONGEST_CLAUSE = 500  # in words; a longer one is read in pieces, to bound memory
MOST_PARTED = 3
LONGEST_TOKEN = 200
_DOTTED = re.compile(r"(?<![\w.@/-])((?:[A-Za-z0-9-]{1,63}\.){1,5}[A-Za-z]{2,24})\b(?!@)(?:/\S*)?")
_PIECE = re.compile(
    r"""(?P<kept>(?:https?://|www\.)\S+ | [\w.+-]{1,64}@[\w-]+\.[\w.-]+ | (?<!\w)[@\#]\w+
        | (?<!\w):[A-Za-z]\b)
      | (?P<word>[^\W_]+) | (?P<stop>[.!?;:\n])""",
    re.VERBOSE,
)


def _clauses(engine: Engine, text: str) -> Iterator[list[re.Match[str]]]:
    clause: list[re.Match[str]] = []
    hidden = _DOTTED.sub(lambda name: "\0" * len(name[0]) if engine.is_url(name[1]) else name[0], text)
    for match in _PIECE.finditer(hidden):
        if match["word"] and len(match[0]) <= LONGEST_TOKEN:
            clause.append(match)
        if clause and (match["stop"] or len(clause) == LONGEST_CLAUSE):
            yield clause
            clause = []
    if clause:
        yield clause


def _is_symbol(clause: list[re.Match[str]], at: int) -> bool:
    """Whether a lone letter stands for itself, as in Vitamin K and plan b. An article or a shorthand has a word after it."""
    letter = clause[at][0]
    if len(letter) > 1 or not letter.isalpha():
        return False
    is_marked = letter.isupper() and letter not in "OHI" and at > 0 and not clause[at - 1][0].isupper()
    return is_marked or at == len(clause) - 1 or clause[at].string.startswith("-", clause[at].end())


def _in_case_of(source: str, word: Word) -> str:
    if len(source) > 1 and source.isupper():
        return unstressed(word.text.lower()).upper()
    if word.kind == "acronym":
        return word.text
    return word.text.capitalize() if source[0].isupper() else word.text.lower()


def transliterate_text(engine: Engine, text: str) -> str:
    pieces, done, was_sure = [], 0, False
    for clause in _clauses(engine, text):
        # Shorthand is written out first, so that it gives its neighbours context. Its letters all map to the one token.
        tokens, spans = [], []
        for match in (match for at, match in enumerate(clause) if not _is_symbol(clause, at)):
            full = engine.model.shorthand.get(match[0].lower())
            tokens.append(full or match[0].lower()[: len(match[0])])
            spans += [match.span()] * len(full) if full else [(at, at + 1) for at in range(*match.span())]
            spans.append((match.end(), match.end()))
        words = engine.solve([Phrase("text", " ".join(tokens), 0, spans)], GREEK_ODDS).words()
        starts = [match.start() for match in clause]
        sizes = Counter(bisect_right(starts, word.start) for word in words)
        for word in words:
            source = text[word.start : word.end]
            if word.lang == "el" and source.isascii() and word.start >= done:
                # A few sure words that were typed as one are parted; laughter and names stay as typed.
                sure = not word.guessed and word.confidence > 0.5 and sizes[bisect_right(starts, word.start)] <= MOST_PARTED
                pieces += [
                    " " if word.start == done and sure and was_sure else text[done : word.start],
                    _in_case_of(source, word),
                ]
                done, was_sure = word.end, sure
    return "".join(pieces) + text[done:]
