import doctest
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import greekurl
from greekurl import Extractor, InputError, UrlError, extract, keywords, transliterate
from greekurl.api import extractor as extractor_module
from greekurl.engine.engine import Engine, Options, default_engine
from greekurl.model.model import BUILT_IN, Model


def reading(url, **options):
    return " ".join(word.text for word in Extractor(**options).extract(url).words)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("pamediakopes.gr", "πάμε διακοπές"),
        ("kalimera.gr", "καλημέρα"),
        ("kalhmera.gr", "καλημέρα"),
        ("8eatro.gr", "θέατρο"),
        ("3enos.gr", "ξένος"),
        ("gramata.gr", "γράμματα"),
        ("lamiareport.gr", "Λαμία report"),
        ("bestrunningshoes.com", "best running shoes"),
        ("skeftomastellinika.com", "σκεφτόμαστε ελληνικά"),
        ("/oi-times-tis-venzinis", "οι τιμές της βενζίνης"),
        ("/gia-tis-nees-times", "για τις νέες τιμές"),
        ("qzxwvkjq.gr", "qzxwvkjq"),
    ],
)
def test_readings(url, expected):
    assert reading(url) == expected


def test_odd_urls(project):
    for row in map(json.loads, (project / "tests/data/cases.jsonl").read_text(encoding="utf-8").splitlines()):
        [result] = Extractor().extract_many([row["url"]])
        found = {word.lower() for word in result.keywords}
        assert bool(result.error) == row.get("error", False), row
        assert found >= set(row["has"]) and not found & set(row.get("never", ())), row


def test_a_word_knows_its_place_and_lemma():
    word = extract("https://www.pamediakopes.gr/").words[1]
    assert (word.text, word.start, word.end, word.part, word.lang, word.lemma) == ("διακοπές", 16, 24, "host", "el", "διακοπή")


def test_keywords_leave_out_function_words_boilerplate_identifiers_and_repeats():
    assert keywords("/article/123/o-kairos-kai-o-kairos/5f4dcc3b5aa765d61d8327deb882cf99") == ["καιρός"]


@pytest.mark.parametrize(("form", "expected"), [("lemma", ["βιβλίο", "αθήνα"]), ("folded", ["βιβλια", "αθηνασ"])])
def test_forms(form, expected):
    assert Extractor(form=form).keywords("/ta-vivlia-tis-athinas") == expected


def test_alternatives_are_ranked_and_start_with_the_best():
    result = Extractor(alternatives=3).extract("geros.gr")
    assert result.alternatives[0].words == result.words
    assert {"γέρος", "γερός"} <= {other.words[0].text for other in result.alternatives}
    shares = [other.probability for other in result.alternatives]
    assert shares == sorted(shares, reverse=True) and sum(shares) <= 1.001


def test_a_new_surname_is_guessed_with_its_accent_and_spares_its_neighbours():
    words = extract("/milise-o-tsarmpalopoulos-sti-vouli").words
    assert [word.text for word in words] == ["μίλησε", "ο", "Τσαρμπαλόπουλος", "στη", "Βουλή"]
    assert (words[2].guessed, words[2].kind, words[0].guessed) == (True, "name", False)


@pytest.mark.parametrize(("url", "compound"), [("gatospito.gr", "γατόσπιτο"), ("karpouzotrapezo.gr", "καρπουζοτράπεζο")])
def test_a_compound_of_two_known_stems(url, compound):
    assert reading(url).lower() == compound


@pytest.mark.parametrize(("url", "compound"), [("paramithokosmos.gr", "παραμυθόκοσμος"), ("neraidokipos.gr", "νεραϊδόκηπος")])
def test_a_compound_is_tried_where_its_parts_sound_like_two_words(url, compound):
    assert reading(url).lower() == compound


def test_the_compound_feature_makes_a_new_compound_likelier():
    without = Engine(Options(), Model(BUILT_IN, {"compound": [200.0] * 3}))
    [with_it], rest = extract("karpouzotrapezo.gr").words, without.extract("karpouzotrapezo.gr").words
    assert with_it.confidence > sum(word.confidence for word in rest if word.text == with_it.text) + 0.1


def test_an_acronym_has_its_expansion():
    word = extract("/logariasmoi-tis-dei").words[-1]
    assert (word.text, word.kind, word.expansion) == ("ΔΕΗ", "acronym", "Δημόσια Επιχείρηση Ηλεκτρισμού")


def test_words_that_share_a_letter_overlap():
    first, second = extract("skeftomastellinika.gr").words
    assert (first.end, second.start) == (11, 10)


def test_the_cut_last_word_of_a_long_slug_is_completed():
    word = extract("/nea-metra-gia-tin-oikonomia-anakoinose-simera-o-prothypourg").words[-1]
    assert word.lemma == "πρωθυπουργός" and word.guessed


def test_one_token_tells_the_scheme_of_another():
    assert keywords("/xronia-xara-psyxi/exo-kai-ego")[-1] == "ψυχή"  # έχω is a function word
    assert keywords("/chronia-chara-psychi/exo-kai-ego")[-1] == "έξω"


def test_greek_probability():
    assert extract("pamediakopes.com").greek_probability > 0.9
    assert extract("https://bestrunningshoes.com/reviews/trail").greek_probability < 0.1


def test_min_confidence_drops_doubtful_words():
    assert Extractor(min_confidence=0.95).keywords("/kalimera/geros") == ["καλημέρα"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kalhmera sas! Ti kanete;", "Καλημέρα σας! Τι κάνετε;"),
        ("EINAI POLY KALO", "ΕΙΝΑΙ ΠΟΛΥ ΚΑΛΟ"),
        ("dn exw  windows,\tdes https://nea.gr/kala", "δεν έχω  windows,\tδες https://nea.gr/kala"),
        ("ήδη Ελληνικά 😀 2024", "ήδη Ελληνικά 😀 2024"),
    ],
)
def test_transliterate_changes_only_the_greek_words(text, expected):
    assert transliterate(text) == expected


def test_extract_many_is_lazy_and_keeps_refusals_in_place():
    def urls():
        yield from ("http://[oops", None, "kafes.gr")
        raise AssertionError("read too far")

    results = Extractor().extract_many(urls())
    assert [next(results).error for _ in range(3)] == ["unclosed [ in the host", "the URL is missing", None]


@pytest.mark.parametrize("url", ["kalimera" * 2000, "i" * 16_000, "a-" * 8000, "α" + "\u0301" * 16_000, "/%ce" * 4000])
def test_the_longest_urls_are_read(url):
    assert Extractor(alternatives=2).extract(url).alternatives


def test_a_longer_url_is_refused():
    with pytest.raises(UrlError, match="16,384"):
        extract("a" * 16_385)


def test_an_extractor_pickles_small_and_is_safe_across_threads():
    extractor = Extractor(alternatives=2)
    assert len(pickle.dumps(extractor)) < 500
    urls = [f"pame{word}.gr/{n}-nea-gia-{word}" for n in range(200) for word in ("diakopes", "volta", "sinema")]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(extractor.extract, urls)) == list(pickle.loads(pickle.dumps(extractor)).extract_many(urls))


@pytest.mark.parametrize("options", [{"method": "worst"}, {"alternatives": -1}, {"parts": ["port"]}, {"min_confidence": 2}])
def test_bad_options_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Extractor(**options)


@pytest.mark.parametrize("module", [greekurl, extractor_module])
def test_docstring_examples(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("word", ["γάιδαρος", "προϊόντος", "καΐκι", "ρολόι", "ταΐζω", "Μάιος", "φως", "προϋπόθεση", "weather"])
def test_a_word_spelled_from_its_edge_is_the_lexicons(word):
    assert Extractor().keywords("/" + word.lower()) == [word]


def test_a_diminutive_is_preferred_to_a_surname_unless_a_name_comes_before():
    assert Extractor().keywords("psomadaki.gr") == ["ψωμαδάκι"]
    assert Extractor().keywords("maria-stavroulaki.gr") == ["Μαρία", "Σταυρουλάκη"]


def test_an_acronym_commoner_than_the_word_that_it_spells():
    assert Extractor().keywords("/dilosi-syriza-gia-ton-ote") == ["δήλωση", "ΣΥΡΙΖΑ", "ΟΤΕ"]


def test_a_host_under_any_suffix_is_not_transliterated():
    assert greekurl.transliterate("des to kalimera.de") == "δες το kalimera.de"


def test_the_table_of_words():
    words = default_engine().read(["pamediakopes.gr", "http://[oops", "/nea-metra"]).words()
    assert (words.row.tolist(), words.start.tolist(), words.part.tolist()) == ([0, 0, 2, 2], [0, 4, 1, 5], [0, 0, 2, 2])
    assert (words.word[1], words.lemma[1], words.key[1], words.kind[1]) == ("διακοπές", "διακοπή", "diakopes", "word")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("/PSygeio-me-THermostati", "ψυγείο θερμοστάτη"),
        ("/CHalia-saloniou", "χαλιά σαλονιού"),
        ("villasinparos.gr", "villas Πάρος"),
        ("dsnafpliou.gr", "ΔΣ Ναυπλίου"),
        ("ktimareveli.gr", "κτήμα Ρεβέλη"),
    ],
)
def test_doubled_capitals_names_places_and_acronyms(url, expected):
    assert Extractor().keywords(url) == expected.split()


def test_an_ordinal_is_no_quantity_and_a_product_word_no_verb():
    assert Extractor().extract("/3o-synedrio").words[0].kind != "quantity"
    assert Extractor().extract("/tainia-led").words[1].lemma == "led"
