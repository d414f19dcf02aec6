"""A Greek phrase in its dictionary form: its head noun in the nominative, with the adjectives before it agreeing."""

from collections.abc import Iterator

from greekurl.model.entries import Entry
from greekurl.model.layout import ADJECTIVE, NOMINATIVE, NOUN, PLACE, PLURAL
from greekurl.model.lemmas import Analysis, Lemmatiser
from greekurl.text.letters import fold, unstressed
from greekurl.text.stems import without_ending

SINGULARS, _EVERY_NUMBER_AND_CASE = 0b111, int("001" * 8, 2)
_ENDINGS = "ος η α ο ης ας ες ι ια υς υ οι εις".split()


def _nominatives(lemmatiser: Lemmatiser, word: str, slots: int) -> Iterator[Entry]:
    """Its forms that may stand in any of these slots."""
    lemma = lemmatiser.headword(word)
    stems = dict.fromkeys(without_ending(fold(each)) for each in (lemma, word))
    for letters in (unstressed(lemma), *(stem + ending for stem in stems for ending in _ENDINGS)):
        yield from (each for each in lemmatiser.model.lexicon.with_letters(letters) if each.lemma == lemma and each.slots & slots)


def _like(model: str, word: str) -> str:
    return fold(word).upper() if model.isupper() else word.capitalize() if model.istitle() else word.lower()


def _is_adjective(word: str, own: Analysis) -> bool:
    """Many are nouns too, so their suffixes count as well as the lexicon's word."""
    return bool(own.traits & ADJECTIVE) or without_ending(fold(word)).endswith(("ικ", "μεν", "ακ"))


def dictionary_form(lemmatiser: Lemmatiser, phrase: str) -> str:
    words = phrase.split(" ")
    analyses = list(map(lemmatiser.analyse, words))
    head = 0
    while head + 1 < len(words) and _is_adjective(words[head], analyses[head]):
        if not analyses[head + 1].slots:
            return phrase
        if not analyses[head].slots & analyses[head + 1].slots:
            break
        head += 1
    own = analyses[head]
    if len(words) == 1 and own.traits & PLACE and not phrase.isascii():
        return _like(phrase, lemmatiser.headword(phrase))
    if words[head].isascii() or not (own.traits & (NOUN | ADJECTIVE) or own.is_name) or not own.slots:
        return phrase
    shared = own.slots & analyses[0].slots
    # An ending may suit several genders, and the noun's lemma says which it has.
    genders = lemmatiser.analyse(lemmatiser.headword(words[head])).slots & SINGULARS if own.traits & NOUN else 0
    shared = shared & genders * _EVERY_NUMBER_AND_CASE or shared
    if shared & NOMINATIVE:
        return phrase
    # The same number and gender, since the slots of each case are six bits apart.
    wanted = sum({1 << at % 6 for at in range(24) if shared >> at & 1})
    forms: list[str] = []
    for word in reversed(words[: head + 1]):
        form = next(_nominatives(lemmatiser, word, wanted & ~PLURAL or wanted), None)
        if form is None:
            return phrase
        forms, wanted = [_like(word, form.written), *forms], wanted & form.slots
        wanted &= -wanted  # the first gender, if the noun may have several
    return " ".join([*forms, *words[head + 1 :]])
