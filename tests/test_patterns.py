"""The compiled text helpers, against plain Python."""

import re

from hypothesis import given
from hypothesis import strategies as st

from greekurl.text.characters import is_normal_text
from greekurl.text.letters import FOLDS, fold, plain_letter, repair_lookalikes
from greekurl.text.patterns import Patterns, Rewriter
from greekurl.text.search_key import key_of, possible_keys
from greekurl.text.stems import key_stem, without_ending

# A, š and ѡ share a shelf or a bit with a.
texts = st.text("abAšѡά😀", max_size=12)
tables = st.dictionaries(texts.filter(bool).map(lambda text: text[:3]), texts.map(lambda text: text[:3]), min_size=1, max_size=8)


@given(tables, texts)
def test_a_rewriter_replaces_the_longest_match_from_the_left(table, text):
    pattern = re.compile("|".join(sorted(table, key=len, reverse=True)))
    assert Rewriter(table).of(text) == pattern.sub(lambda match: table[match[0]], text)
    assert Patterns(table).occur_in(text) == bool(pattern.search(text))


@given(st.one_of(st.text(), st.text("ΑΆΣΐΪάςσ aZ\0")).filter(lambda text: "İ" not in text))
def test_folding_is_lower_case_without_accents(text):
    assert fold(text) == text.lower().translate(str.maketrans(FOLDS))


@given(st.text("aoTΤηςΆΐ ·µé\u0301-1"))
def test_text_that_is_called_normal_needs_no_repair(text):
    if is_normal_text(text):
        assert repair_lookalikes(text) == "".join(plain_letter(letter, True) for letter in text) == text


def test_a_word_with_too_many_keys_keeps_those_of_its_likeliest_start():
    assert possible_keys("Xarti") == {"ksarti", "harti"}
    keys = possible_keys("xa" * 40)
    assert len(keys) == 16 and key_of("xa" * 40) in keys and all(key.startswith("ksa" * 36) for key in keys)


def test_a_stem_loses_one_ending_the_longest():
    assert [without_ending(word) for word in ("δρομουσ", "cities", "glass", "ο", "")] == ["δρομ", "cit", "glass", "", ""]
    assert [key_stem(key_of(word)) for word in ("τραπεζιών", "ζώο")] == ["trapez", "zo"]
