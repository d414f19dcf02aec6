import unicodedata

import pytest

from greekurl import Extractor, UrlError, extract


def pieces(url):
    return [(word.text.lower(), url[word.start : word.end], word.part) for word in extract(url).words]


def test_every_part():
    assert pieces("HTTPS://me:pw@www.kafes.com.gr.:8080/nea/kairos.html?q=thalassa&utm_source=x#syntages") == [
        ("καφές", "kafes", "host"),
        ("νέα", "nea", "path"),
        ("καιρός", "kairos", "document"),
        ("θάλασσα", "thalassa", "query"),
        ("συνταγές", "syntages", "fragment"),
    ]


@pytest.mark.parametrize(
    "written",
    [
        "%CE%BD%CE%AD%CE%B1",
        "%25ce%25bd%25ce%25ad%25ce%25b1",
        "%ED%DD%E1",
        "%u03BD%u03AD%u03B1",
        "ΝΕΑ",
        unicodedata.normalize("NFD", "νέα"),
        "NEA",
    ],
)
def test_offsets_index_the_url_as_given(written):
    assert pieces(f"/{written}/1")[0] == ("νέα", written, "document")


@pytest.mark.parametrize("cut", ["%CE", "%C", "%"])
def test_an_escape_cut_short_spoils_nothing_before_it(cut):
    assert extract("/%CE%BD%CE%AD%CE%B1-" + cut).keywords == ("νέα",)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("xn--ixah0a8as.xn--qxam", [("καφές", "xn--ixah0a8as", "host")]),
        ("nea.html", [("νέα", "nea", "document")]),
        ("nea", [("νέα", "nea", "host")]),
        (' "kafes.blogspot.gr" ', [("καφές", "kafes", "host")]),
        ("lykeio.sch.gr", [("λύκειο", "lykeio", "host")]),
        ("http://[::1]:80/nea;jsessionid=AB12", [("νέα", "nea", "document")]),
        ("10.0.0.1/?next=https%3A%2F%2Fkafes.gr&sid=kairos", []),
        ("/FthinaEisitiria", [("φθηνά", "Fthina", "document"), ("εισιτήρια", "Eisitiria", "document")]),
        ("https://example.com/YouTube", [("example", "example", "host"), ("youtube", "YouTube", "document")]),
    ],
)
def test_what_people_paste(url, expected):
    assert pieces(url) == expected


def test_accented_latin_letters_lose_their_accents():
    assert pieces("https://example.com/best-café-in-town")[2] == ("cafe", "café", "document")


@pytest.mark.parametrize("token", ["550e8400-e29b-41d4-a716-446655440000", "9f86d081884c7d65", "dQw4w9WgXcQ"])
def test_identifiers_give_no_keywords(token):
    result = extract("/" + token)
    assert [word.kind for word in result.words] == ["identifier"] and not result.keywords


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "empty"),
        ("http://[oops", "unclosed"),
        ("http://", "no host"),
        ("http://a.gr:x/", "port"),
        ("mailto:a@b.gr", "mailto"),
    ],
)
def test_refusals_name_the_cause(url, cause):
    with pytest.raises(UrlError, match=cause):
        extract(url)


def test_a_subclass_of_str_is_read_as_its_text():
    class Shown(str):
        def __str__(self):
            return "something else"

    assert Extractor(form=Shown("lemma")).keywords(Shown("/paralies")) == ["παραλία"]
