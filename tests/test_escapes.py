"""The compiled decoder of escapes, against the standard library."""

from urllib.parse import quote

from hypothesis import given
from hypothesis import strategies as st

from greekurl.engine.engine import default_engine

GREEK = st.text("αβάώςΆΩϊ -1", min_size=1, max_size=12)


def decoded(escaped):
    url = f"/?q={escaped}"
    [phrase] = default_engine().split(url).phrases
    return phrase.text, [url[start:end] for start, end in phrase.spans or ()]


@given(st.text("αάΩ-1中😀€\u07ff\uffff", min_size=1, max_size=12))
def test_utf8_is_decoded_and_each_character_knows_its_place(text):
    assert decoded(quote(text + " ")) == (text + " ", [*map(quote, text + " ")])


@given(GREEK, st.sampled_from(["cp1253", "iso-8859-7"]))
def test_old_greek_encodings_are_told_from_utf8(text, encoding):
    assert decoded(quote("μέλι " + text, encoding=encoding))[0] == "μέλι " + text


@given(GREEK)
def test_greek_that_was_escaped_twice_or_misread_is_mended(text):
    text = "μέλι " + text
    assert decoded(quote(quote(text)))[0] == decoded(quote(text.encode().decode("latin-1")))[0] == text


@given(GREEK, st.integers(1, 5))
def test_an_escape_cut_short_loses_only_its_own_letter(text, cut):
    escaped = quote("μέλι " + text + "α")[:-cut]
    assert decoded(escaped)[0].removesuffix("\udcce") == "μέλι " + text
