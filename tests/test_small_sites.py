"""The words that trades, practices and villages use and coin."""

import pytest

from greekurl import extract, keywords


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("/dermatocheirourgiki", "δερματοχειρουργική"),
        ("/diamerismataki", "διαμερισματάκι"),
        ("gatospito.com", "γατόσπιτο"),
        ("fournaraki.gr", "φουρναράκι"),
        ("/syllipsi-24xronou", "σύλληψη 24χρονου"),
        ("/3imero-sti-naxo", "3ήμερο Νάξο"),
        ("/24ori-exypiretisi", "24ωρη εξυπηρέτηση"),
        ("/poleitai-3ari", "πωλείται 3άρι"),
        ("/o-a-e-d-epidoma", "ΟΑΕΔ επίδομα"),
        ("/systasi-ike", "σύσταση ΙΚΕ"),
        ("odontiatreionline.gr", "οδοντιατρείο online"),
        ("/mpiskota-xoris-zaxari", "μπισκότα χωρίς ζάχαρη"),
        ("/diafimisi-sth-google", "διαφήμιση google"),
    ],
)
def test_keywords(url, expected):
    assert keywords(url) == expected.split()


@pytest.mark.parametrize("url", ["/therapeia-yperidrosias", "/epoxidiko-dapedo"])
def test_an_unknown_ordinary_word_is_no_name(url):
    assert {word.kind for word in extract(url).words} == {"word"}


@pytest.mark.parametrize(("url", "lemma"), [("/panes", "πάνα"), ("/fetes", "φέτα"), ("/fakelakia", "φακελάκι")])
def test_a_shop_noun_has_its_own_lemma(url, lemma):
    assert extract(url).words[0].lemma == lemma


def test_a_surname_that_sounds_like_a_diminutive_needs_a_name_before_it():
    assert keywords("maria-stavroulaki.gr") == ["Μαρία", "Σταυρουλάκη"]
