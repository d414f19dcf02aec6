"""Shops, trades, town halls and foreign sites. The examples are model-written."""

import pytest

from greekurl import Extractor, extract, keywords, transliterate


def kinds(url):
    return [(word.text, word.kind) for word in extract(url).words]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("/meli-250gr", "μέλι"),
        ("/ta-meli-tis-epitropis", "μέλη επιτροπής"),
        ("/gemista-me-kima", "γεμιστά κιμά"),
        ("/solomos-me-lemoni", "σολομός λεμόνι"),
        ("/o-poiitis-dionysios-solomos", "ποιητής Διονύσιος Σολωμός"),
        ("/pepsi-zero-330ml", "pepsi zero"),
        ("/lipton-tsai", "lipton τσάι"),
        ("/gel-mallion", "gel μαλλιών"),
        ("/ekdose-upeuthunes-deloses", "έκδοση υπεύθυνης δήλωσης"),
        ("neatisevoias.gr", "νέα Εύβοιας"),
        ("dimosamorgou.gr", "δήμος Αμοργού"),
        ("/OKairosStinAthina", "καιρός Αθήνα"),
        ("/iPhone15ProMax", "iphone pro max"),
        ("/YouTube", "youtube"),
        ("/pamediakopes-stinellada-tora", "πάμε διακοπές Ελλάδα"),
        ("/дkafesathina", "καφές Αθήνα"),
        ("/orthopaidikos-larisa", "ορθοπαιδικός Λάρισα"),
        ("/3imero-stin-kerkyra", "3ήμερο Κέρκυρα"),
        ("https://el.wikipedia.org/el-gr/Kalamata?lang=el", "wikipedia Καλαμάτα"),
    ],
)
def test_keywords(url, expected):
    assert keywords(url) == expected.split()


@pytest.mark.parametrize("quantity", ["250gr", "330ml", "8GB", "2tmx", "6x330ml", "30x40", "500γρ"])
def test_a_quantity_is_one_word_and_no_keyword(quantity):
    assert kinds(f"/kafes-{quantity}") == [("καφές", "word"), (quantity.lower(), "quantity")]
    assert keywords(f"/kafes-{quantity}") == ["καφές"]


@pytest.mark.parametrize("url", ["kinopoisk.ru", "onet.pl/wiadomosci", "tokopedia.co.id", "rakuten.com"])
def test_a_url_that_is_not_greek_gets_no_greek_words(url):
    result = extract(url)
    assert result.greek_probability < 0.5 and all(word.lang != "el" for word in result.words)


def test_greek_under_a_foreign_suffix():
    assert "διακοπές" in keywords("reisen.de/el/diakopes") and "διακοπές" in keywords("reisen.de/ftines-diakopes-stin-ellada")


@pytest.mark.parametrize(
    ("url", "lemma"),
    [
        ("/krema", "κρέμα"),
        ("/xryso-kolie", "κολιέ"),
        ("/oi-apantiseis", "απάντηση"),
        ("/prepei-na-apantiseis", "απαντάω"),
    ],
)
def test_a_lemma_is_chosen_by_frequency_and_context(url, lemma):
    assert Extractor(form="lemma").keywords(url)[-1] == lemma


@pytest.mark.parametrize("spellings", ["αυγά αβγά", "φτηνές φθηνές", "κτίριο κτήριο"])
def test_accepted_spellings_share_a_lemma(spellings):
    assert len(Extractor(form="lemma").keywords("/" + spellings)) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("des to kalimera.blogspot.gr simera", "δες το kalimera.blogspot.gr σήμερα"),
        ("pare Vitamin K k nero", "πάρε Vitamin K και νερό"),
        ("exoume plan b", "έχουμε plan b"),
    ],
)
def test_transliterate_keeps_hosts_and_lone_letters(text, expected):
    assert transliterate(text) == expected
