"""Carry what format 1 stored into the current format: a model file, and the costs of a `costs.toml`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from greekurl.model import layout
from greekurl.model.container import Container, write_container
from greekurl.model.entries import Context, Entry, word_sections
from greekurl.model.lexicon import in_case
from greekurl.model.spelled_automaton import accent_sections

Costs = Mapping[str, Mapping[str, float]]
_KEPT_SECTIONS = ("characters", "pairs", "agreement", "guess endings", "public suffixes")
_KEPT_TRAITS = layout.FUNCTION_WORD | layout.HOST_AFFIX | layout.VERB
_KEPT_WEIGHTS = (
    "spelling frequency pairs endings edges to_english to_greek open_english join lone_digit rare_word rare_name".split()
)
_KEPT_WEIGHTS += "diminutive name acronym function_word verb affix inner_guess".split()


def _setting_weights(own: Mapping[str, float], search: Mapping[str, float]) -> dict[str, float]:
    """Format 1 scaled an edge's price by `frequency`, added the setting's own costs, and divided by a temperature."""
    scaled = {name: own["frequency"] * value for name, value in search.items()}
    weights = {
        **{name: own[name] for name in _KEPT_WEIGHTS},
        **{name: scaled[name] for name in ("guess_letters", "long_guess", "unknown_letters", "number", "shared", "cut")},
        **dict.fromkeys(("english_frequency", "acronym_letters"), own["frequency"]),
        **dict.fromkeys(("english_pairs", "backoff"), own["pairs"]),
        **dict.fromkeys(("first_unknown", "later_unknown"), own["inner_guess"]),
        **dict.fromkeys(("english_letter", "english_two_letters", "lone_letter"), own["short_word"]),
        **dict.fromkeys(("split", "split_in_company", "split_like_others"), 0.0),
        "short_word": own["short_word"] / 2,
        "english": own["english"],
        "english_verb": own["verb"],
        "english_function_word": own["function_word"],
        "later_affix": own["affix"],
        "guess": scaled["guess"] + own["guess"],
        "stem": scaled["stem"] + own["guess"] + own["derived"],
        "compound": scaled["compound"] + own["guess"] + own["derived"],
        "acronym_guess": scaled["acronym"] + own["guess"] + own["acronym"],
        "unknown": scaled["unknown"] + own["unknown"],
        "stem_frequency": scaled["stem_weight"],
        "part_frequency": scaled["part_weight"],
    }
    return {name: round(value / max(own["temperature"], 0.1), 3) for name, value in weights.items()}


def converted_costs(costs: Costs) -> tuple[dict[str, list[float]], dict[str, dict[str, float]]]:
    """The weights of the features that format 1 had, and its entries of `search.toml`."""
    glued, slug, text = (_setting_weights(costs[name], costs["search"]) for name in layout.SETTING_NAMES)
    # Format 1 read a path segment of one or two tokens as a host. Now a split costs more as tokens are added.
    slug |= {
        "split_in_company": (slug["join"] - glued["join"]) / 2,
        "split_like_others": -2.0,
        "split": 2.0,
        "join": glued["join"],
    }
    language = costs["language"]
    settings = {
        "beams": {name: costs["search"][name] for name in layout.setting_names()["beams"] if name in costs["search"]},
        "inference": {"scheme_evidence": language["scheme_evidence"], "most_foreign": language["foreign_greek"]},
        "priors": {name: language[name] for name in ("greek_suffix", "other_suffix", "no_suffix")},
    }
    return {name: [glued[name], slug[name], text[name]] for name in glued}, settings


def _costs_by_id(cells: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Its trie's nodes lay end to end: a head cell, the words as ticks << 24 | id, and the children."""
    node = 1
    while node < len(cells):
        words, children = cells[node] >> 27, (cells[node] & (1 << 26) - 1).bit_count()
        yield from ((held & 0xFFFFFF, held >> 24) for held in cells[node + 1 : node + 1 + words])
        node += 1 + words + children


def migrate(old: Container, path: Path) -> None:
    """Every word keeps its id, so the table of pairs, whose words cannot be listed, is carried over as it is."""
    try:
        forms = {number: word for word, number in old.trie("words").items()}
        records = old.section("records").cast("I")
        entries, contexts = {}, {}
        for number, cost in _costs_by_id(old.section("trie").cast("I")):
            word, lemma, rest = forms[number], forms[(records[2 * number] & 0xFFFFFF) ^ number], records[2 * number + 1]
            traits = rest >> 24
            written = in_case(word, traits)
            entries[word] = Entry(written, cost / layout.TICKS_PER_NAT, lemma, traits & _KEPT_TRAITS)
            contexts[word] = Context(rest & 0xFFFF, number, rest >> 16 & 0xFF)
        (weights, settings), accents = converted_costs(old.facts["costs"]), accent_sections(old)
    except (LookupError, TypeError, ValueError) as error:
        raise old.damaged("its tables do not agree") from error
    sections, roots = word_sections(entries, contexts)
    sections |= {name: bytes(old.section(name)) for name in _KEPT_SECTIONS} | accents
    sections["subjects"] = bytes([layout.ticks(layout.SIGNED_OFFSET)]) * layout.SUBJECTS
    facts: dict[str, Any] = {**old.facts, **roots, "weights": weights, "settings": settings, "subjects": []}
    del facts["costs"]
    write_container(path, facts, sections)
