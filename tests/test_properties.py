import re

from hypothesis import given
from hypothesis import strategies as st

from greekurl import Extractor, transliterate
from greekurl.model.model import Model
from greekurl.text.letters import trie_key

FRAGMENTS = "http:// www. .gr / ? # & = % %ce %b1 %E1 %25 %u0391 xn-- - . : @ [ ]".split()
FRAGMENTS += "kalimera ΣΑΣ ά \u0301 ß İ ﬁ ² ٣ 中 8 3 24 ou Tis \ud800".split()
urls = st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
WITH_MEMO, WITHOUT_MEMO = Extractor(alternatives=3), Extractor(alternatives=3, memo=False)
PAPER_METHODS = (Extractor(method="surface"), Extractor(method="hidden"))


@given(urls)
def test_any_string_is_read_or_refused_with_spans_in_order(url):
    for extractor in (WITH_MEMO, *PAPER_METHODS):
        [result] = extractor.extract_many([url])
        starts = [word.start for word in result.words]
        assert starts == sorted(starts)
        assert all(0 <= word.start < word.end <= len(url) and 0 <= word.confidence <= 1 for word in result.words)


@given(urls)
def test_the_memo_changes_nothing(url):
    assert list(WITH_MEMO.extract_many([url, url])) == list(WITHOUT_MEMO.extract_many([url, url]))


@given(urls)
def test_transliteration_keeps_punctuation(text):
    assert re.sub(r"[\w ]", "", transliterate(text)) == re.sub(r"[\w ]", "", text)


def every_spelling(table, word):
    """Each Latin spelling of a word and its cost under each scheme, by plain enumeration."""
    spellings = [("", [0.0] * len(table.schemes))]
    for unit in table.units(trie_key(word)):
        longer = ((latin, costs, step) for latin, costs in spellings for step in table.by_greek[unit])
        spellings = [
            (latin + step.latin, [a + round(8 * b) / 8 for a, b in zip(costs, step.costs, strict=True)])
            for latin, costs, step in longer
        ]
        spellings = [spelling for spelling in spellings if min(spelling[1]) <= 3]
    return {latin for latin, _ in spellings}


def test_the_search_agrees_with_brute_force(small_model):
    model = Model(small_model)
    spelled = {
        word.written: every_spelling(model.spelling, word.written.lower()) for word in model.lexicon if not word.written.isascii()
    }
    spelled |= {word: {word} for word in ("cat", "gram", "hero")}
    hidden = Extractor(method="hidden", language_model=small_model)
    parts = sorted({latin for word, options in spelled.items() if word.islower() for latin in options if latin.isalpha()})

    @given(st.lists(st.sampled_from(parts) | st.text("aeiouhmrst", min_size=1, max_size=2), min_size=1, max_size=3).map("".join))
    def check(token):
        spans = [(start, end) for end in range(len(token) + 1) for start in range(end - min(3, len(token)) + 1)]
        expected = {
            (word, start, end) for start, end in spans for word, options in spelled.items() if token[start:end] in options
        }
        assert {(word.text, word.start, word.end) for word in hidden.extract(token).words} == expected

    check()
