"""The keys of a text, for a search index and for its queries."""

from collections.abc import Sequence

from greekurl.engine.engine import Engine
from greekurl.reading.results import Token
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of


def _token_keys(token: Token, lemmas: bool) -> list[str]:
    is_parted = token.text.isascii() and all(word.is_likely and not word.guessed for word in token.words)
    if len(token.words) == 1 and (lemmas or token.text.isascii()):
        is_parted = True
    return [key_of(word.lemma if lemmas else word.text) for word in token.words] if is_parted else [key_of(fold(token.text))]


def keys_of(engine: Engine, texts: Sequence[str], lemmas: bool = False) -> list[list[str]]:
    return [[key for token in tokens for key in _token_keys(token, lemmas)] for tokens in engine.read_texts(texts)]
