"""The search's short cuts, against the search without them."""

import random

import pytest

from greekurl import Extractor, keywords
from greekurl.building.model_folder import write_model_folder
from greekurl.building.rules import read_rules
from greekurl.building.tables import Tables
from greekurl.engine.engine import Engine, default_engine
from greekurl.engine.options import Options
from greekurl.model.entries import Entry
from greekurl.model.model import BUILT_IN, Model

THOROUGH = Engine(Options(), Model(BUILT_IN, None, {"beams": {"guess_margin": 1000.0, "discount": 5.0}}))
WORDS = "kalo spiti nero psomi athina tis kai mou nea agora paidia vivlia kipos elia shop news best travel home car".split()


def guesses(engine, url):
    return [item.word.text for item in engine.solve_url(engine.split(url)).candidates() if item.word.guessed]


def test_guesses_are_tried_only_where_known_words_fail():
    quick = Engine(Options(), Model(BUILT_IN))
    assert guesses(THOROUGH, "kalospiti.gr") and not guesses(quick, "kalospiti.gr")
    assert not guesses(quick, "pamediakopes.gr")
    assert guesses(quick, "karpouzotrapezo.gr") == guesses(THOROUGH, "karpouzotrapezo.gr") != []


def test_a_quick_reading_is_nearly_always_the_thorough_one():
    pick = random.Random(0)
    hosts = ["".join(pick.sample(WORDS, pick.choice((1, 2, 3)))) + ".gr" for _ in range(500)]
    pairs = zip(default_engine().read(hosts).keywords(), THOROUGH.read(hosts).keywords(), strict=True)
    assert sum(quick != thorough for quick, thorough in pairs) <= 5


@pytest.mark.parametrize(("host", "word"), [("castelorizo.gr", "Καστελόριζο"), ("cardamyli.gr", "Καρδαμύλη")])
def test_a_greek_word_is_not_lost_to_the_english_one_that_it_begins_with(host, word):
    assert keywords(host) == [word]


def test_a_first_word_stays_for_its_pair_though_an_english_word_outbids_it_alone():
    assert keywords("barbastathis.com") == ["μπάρμπα", "Στάθης"]


def test_a_word_off_the_best_reading_is_still_an_alternative():
    found = {item.word.text for item in default_engine().solve_url(default_engine().split("tomelitouxoriou.gr")).candidates()}
    assert {"μέλι", "μέλη"} <= found


def test_tokens_that_are_walked_together_read_as_each_does_alone():
    pick = random.Random(1)
    urls = [
        f"{''.join(pick.sample(WORDS, 2))}.gr/{''.join(pick.sample(WORDS, 3))[1:]}-{n % 7}{pick.choice(WORDS)}"
        for n in range(200)
    ]
    engine = Engine(Options(memo=False))
    assert engine.results(urls) == [engine.extract(url) for url in urls]


def test_a_rare_word_is_not_lost_behind_a_common_one_that_sounds_the_same(project, tmp_path):
    words = {"είμαι": Entry("είμαι", 4.0, "είμαι"), "υμε": Entry("ΥΜΕ", 14.0, "υμε")}
    write_model_folder(Tables(words, {}), read_rules(project / "rules"), [], tmp_path)
    [word] = Extractor(language_model=tmp_path).extract("yme.gr").words
    assert (word.text, word.guessed) == ("ΥΜΕ", False)


def test_a_long_run_of_words_that_cost_less_than_expected_is_still_read():
    pick, names = random.Random(0), {"maria": "Μαρία", "eleni": "Ελένη", "kavala": "Καβάλα", "rodos": "Ρόδος", "oaed": "ΟΑΕΔ"}
    for own in (pick.choices(list(names), k=12) for _ in range(20)):
        assert [word.text for word in default_engine().extract("".join(own) + ".gr").words] == [names[name] for name in own]


def test_an_entry_holds_nothing_of_the_tokens_before_it():
    used = default_engine().new_reader().search
    used.entry("thessalonikiapartmentsforrent", 0)
    assert used.entry("bestnews", 0) == default_engine().new_reader().search.entry("bestnews", 0)


def test_letters_that_sound_alike_cost_the_walk_no_branches():
    work = default_engine().new_reader().search.work
    assert work("ikonomiki", 1).followed < 12 * len("ikonomiki")
    assert keywords("ikonomiki.gr") == keywords("oikonomikh.gr") == ["οικονομική"]


@pytest.mark.parametrize(("cut", "word"), [("ekdilose", "εκδηλώσεις"), ("ekpaide", "εκπαίδευσης"), ("protathli", "πρωτάθλημα")])
def test_a_slug_may_be_cut_inside_a_digraph(cut, word):
    solution = default_engine().solve_url(default_engine().split(f"a.gr/to-programma-gia-tis-fetines-megales-{cut}"))
    assert word in {item.word.text for item in solution.candidates()}


def test_rules_may_lack_a_digraph_or_have_a_new_one(project, tmp_path):
    rules = read_rules(project / "rules")
    del rules.spellings["ει"]
    rules.spellings["ια"] = {"ya": [0.0] * len(rules.schemes)}
    write_model_folder(
        Tables({word: Entry(word, 8.0, word) for word in ("ειρήνη", "παιδιά", "διαίρεση")}, {}), rules, [], tmp_path
    )
    assert Extractor(language_model=tmp_path).keywords("a.gr/eirini-paidya-diairesi") == ["ειρήνη", "παιδιά", "διαίρεση"]
