"""The keys of a text or a URL. An index and its queries both get theirs here, so that they cannot differ."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from greekurl.engine.engine import Engine
from greekurl.reading.results import Token
from greekurl.text.search_key import key_of, unit_key

LONGEST_CODE = 20  # characters; a longer identifier is one key
_RUN = re.compile(r"\d+|\D+")


def _token_words(token: Token, lemmas: bool) -> Iterator[str]:
    """Latin letters that were run together are parted only where that is likely. Greek ones are as their writer parted them."""
    is_parted = len(token.words) == 1 or (
        token.text.isascii() and all(word.is_likely and not word.guessed for word in token.words)
    )
    if not is_parted or (not lemmas and not token.text.isascii()):
        yield from _RUN.findall(token.text)
        return
    for word in token.words:
        text = word.lemma if lemmas else word.text
        yield from [text] if len(text) > LONGEST_CODE and word.kind == "identifier" else _RUN.findall(text)


@lru_cache(100_000)
def _token_keys(token: Token, lemmas: bool, follows_number: bool) -> tuple[str, ...]:
    keys = []
    if follows_number and (unit := unit_key(token.text)):
        return (unit,)
    for word in _token_words(token, lemmas):
        keys.append((follows_number and unit_key(word)) or key_of(word))
        follows_number = word.isdigit()
    return tuple(keys)


def keys_in(tokens: Sequence[Token], lemmas: bool = False) -> list[str]:
    keys: list[str] = []
    for token in tokens:
        keys += _token_keys(token, lemmas, bool(keys) and keys[-1].isdigit())
    return keys


def keys_of(engine: Engine, texts: Sequence[str], lemmas: bool = False) -> list[list[str]]:
    return [keys_in(tokens, lemmas) for tokens in engine.read_either(texts)]
