import pytest

from greekurl import Extractor, InputError


@pytest.fixture
def with_lexicon(tmp_path):
    def make(text, option="lexicon"):
        (tmp_path / "words.txt").write_text(text, "utf-8-sig")
        return Extractor(**{option: tmp_path / "words.txt"})

    return make


def test_an_added_word_is_found_in_any_spelling(with_lexicon):
    extractor = with_lexicon("# our brand\r\nΖυμπλεχτήρι\r\n")
    assert extractor.keywords("zimplextirinews.gr") == extractor.keywords("zymplechthri-news.gr") == ["Ζυμπλεχτήρι", "news"]


@pytest.mark.parametrize(
    ("line", "url", "expected"),
    [
        ("geros = γερός", "geros.gr", ["γερός"]),
        ("tapote = ΤΑΠΟΤΕ", "mytapote.gr", ["ΤΑΠΟΤΕ"]),
        ("milaelefthera = μίλα ελεύθερα", "milaelefthera.gr", ["μίλα", "ελεύθερα"]),
        ("skg = Θεσσαλονίκη", "/skg-kairos", ["Θεσσαλονίκη", "καιρός"]),
        ("geros = γερός", "kalogeros.gr", ["καλόγερος"]),
        ("geros = γερός", "gerosnews.gr", ["γερός", "news"]),
        ("mama = Μάμα", "mama365.gr", ["Μάμα"]),
        ("ka = καφές", "kalimera.gr", ["καλημέρα"]),
    ],
)
def test_a_pinned_reading_wins(with_lexicon, line, url, expected):
    assert with_lexicon(line).keywords(url) == expected


def test_a_blocked_word_gives_way_to_the_next(with_lexicon):
    assert with_lexicon("-γέρος").keywords("geros.gr") == ["γερός"]


def test_stop_words_cover_inflections(with_lexicon):
    assert with_lexicon("ΒΙΒΛΙΟ", "stop_words").keywords("/vivlia-gia-paidia") == ["παιδιά"]


@pytest.mark.parametrize("line", ["= λέξη", "two words = λέξη", "λέ3η", "a = δύο λέξεις"])
def test_a_bad_line_is_named(with_lexicon, line):
    with pytest.raises(InputError, match=r"words\.txt, line 2"):
        with_lexicon("καλό\n" + line)
