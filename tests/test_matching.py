import json
import subprocess

import pytest

from greekurl import Extractor, Matcher, search_keys, slug

PAGES = ["/meli-thymarisio-250gr", "/meli-thymarisio-450gr", "/lemoni", "/lemonia-viologika", "/xymos-portokali", "/tsai-vounou"]


@pytest.mark.parametrize(
    "spellings",
    ["θάλασσα ΘΑΛΑΣΣΑ thalassa 8alassa", "χώρα chora xwra hora", "ξύλο xylo ksilo 3ylo", "ευρώ evro eurw", "νεσκαφέ nescafe"],
)
def test_a_word_has_one_key_however_it_is_spelled(spellings):
    assert len({tuple(search_keys(word)) for word in spellings.split()}) == 1


def test_keys_tell_words_apart_and_lemma_keys_join_inflections():
    assert search_keys("χάρτης") != search_keys("ξάρτια") and search_keys("λεμόνια") != search_keys("lemoni")
    assert Extractor(form="lemma-key").keywords("/ta-portokalia") == search_keys("πορτοκάλι", lemmas=True)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("μέλι 450gr", "/meli-thymarisio-450gr"),
        ("λεμόνια", "/lemonia-viologika"),
        ("πορτοκάλια", "/xymos-portokali"),
        ("tsai bounoy", "/tsai-vounou"),
        ("https://old.gr/shop/chymos_portokali.html", "/xymos-portokali"),
        ("ποδήλατο", None),
    ],
)
def test_match(query, best):
    assert next((match.url for match in Matcher(PAGES).match(query)), None) == best


def test_a_queries_export_is_read_as_it_is(run, tmp_path):
    (tmp_path / "q.csv").write_text("Top queries,Clicks\nτσάι,9\nποδήλατο,4\n", "utf-8")
    (tmp_path / "urls.txt").write_text("\n".join(PAGES))
    printed = run("match", "q.csv", "urls.txt", "--keep", "Clicks", "--unanswered", "-f", "jsonl").stdout
    assert json.loads(printed) == {"query": "ποδήλατο", "matches": [], "Clicks": "4", "intent": None, "topic": "ποδήλατο"}


@pytest.mark.parametrize(
    "pair",
    """αύριο:avrio αυτός:aftos Εύβοια:evvoia ευχή:efchi μπάλα:bala λάμπα:lampa άγγελος:angelos έλεγχος:elenchos Σφίγξ:sfinx
    Ταΰγετος:taygetos προϋπόθεση:proypothesi ντομάτα:ntomata γκάζι:gkazi ψυχή:psychi ουρανός:ouranos""".split(),
)
def test_elot_743(pair):
    assert slug(pair.partition(":")[0]) == pair.partition(":")[2]


def test_a_slug_follows_a_site_and_never_cuts_a_word(run):
    assert slug("Χωριό", like=["/xwra-kai-xwros", "/oxi-twra", "/exw-xrwma"]) == "xwrio"
    assert slug("Τα νέα της εβδομάδας", max_length=12, stop_words=False) == "nea"
    assert "collision" in run("slug", stdin="Νέα\nΝΕΑ\n").stderr


@pytest.mark.parametrize("lemmas", [False, True])
@pytest.mark.parametrize(
    "ways",
    [
        ("750 γρ", "750γρ.", "/750gr", "/750-g", "750 γραμμάρια"),
        ("2,5 κιλά", "2.5kg"),
        ("γάλα 1 λίτρο", "ΓΑΛΑ 1LT", "/gala-1lt.html"),
        ("Ε.Φ.Κ.Α.", "ΕΦΚΑ", "/efka"),
        ("η 19χρονη", "/i-19xroni"),
        ("Ελιές &amp; λάδι", "Ελιές & λάδι", "Ελιές &amp;amp; λάδι"),
        ("Galaxy S24+", "/galaxy-s24-plus"),
        ("κόκα κόλα", "coca cola"),
    ],
)
def test_one_thing_has_one_key_however_it_is_written(ways, lemmas):
    assert len({tuple(search_keys(way, lemmas=lemmas)) for way in ways}) == 1


def test_things_that_differ_keep_their_keys_and_slugs_apart():
    assert search_keys("μπαταρίες ΑΑ") != search_keys("μπαταρίες ΑΑΑ")
    assert (slug("Galaxy S24+"), slug("Ελιές &amp; λάδι"), slug("Ε.Φ.Κ.Α.")) == ("galaxy-s24-plus", "elies-ladi", "efka")


def test_a_url_has_no_key_for_its_scheme_suffix_or_extension():
    assert search_keys("https://www.meli.gr/thymarisio.html") == search_keys("μέλι θυμαρίσιο")
    assert search_keys("dr.oetker") == search_keys("dr oetker")


def test_keys_answers_each_line_while_its_input_stays_open(spawn):
    process = spawn("keys", stdin=subprocess.PIPE)
    for line, keys in (("Μέλι 500 γρ", b"meli 500 g\n"), ("", b"\n"), ("/meli-500gr", b"meli 500 g\n")):
        process.stdin.write(line.encode() + b"\n")
        process.stdin.flush()
        assert process.stdout.readline() == keys


@pytest.mark.parametrize(
    ("texts", "keys"),
    [
        (["1kg", "1000 γρ.", "1.000g", "/1-kilo"], ["1000", "g"]),
        (["1,5 l", "1.5lt", "1500ml", "/1-5lt"], ["1500", "ml"]),
        (["5 cm", "5εκ."], ["5", "cm"]),
        (["CO₂", "co2"], ["ko", "2"]),
        (["1½", "1 1/2"], ["1", "1", "2"]),
        (["μέ\u2060λι", "μέ\u200dλι", "μέ\u200eλι"], ["meli"]),
    ],
)
def test_one_thing_has_one_key(texts, keys):
    assert [search_keys(text) for text in texts] == [keys] * len(texts)


def test_a_fraction_stands_apart_in_a_slug():
    assert slug("Βάνα 1½") == "vana-1-1-2"
