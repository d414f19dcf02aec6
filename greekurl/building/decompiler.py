"""Recover the word tables from a compiled model, so that the wheel need not hold the words twice."""

from greekurl.building.tables import Entry
from greekurl.reading.layout import TICKS_PER_NAT
from greekurl.reading.model import Model
from greekurl.reading.trie import held_words


def model_entries(model: Model) -> tuple[dict[str, Entry], dict[str, Entry]]:
    """The Greek words and the English ones."""
    greek: dict[str, Entry] = {}
    english: dict[str, Entry] = {}
    for cost, place in held_words(model.container.section("trie").cast("I")):
        word = model.form(place)
        (english if word.isascii() else greek)[word] = Entry(model.written(place), cost / TICKS_PER_NAT, model.lemma(place))
    return greek, english
