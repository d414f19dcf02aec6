"""The search's short cuts, against the search without them."""

import random

import pytest

from greekurl import keywords
from greekurl.engine.engine import Engine, default_engine
from greekurl.engine.options import Options
from greekurl.model.model import BUILT_IN, Model

THOROUGH = Engine(Options(), Model(BUILT_IN, None, {"beams": {"guess_margin": 1000.0, "discount": 5.0}}))
WORDS = "kalo spiti nero psomi athina tis kai mou nea agora paidia vivlia kipos elia shop news best travel home car".split()


def guesses(engine, url):
    return [item.word.text for item in engine.solve_url(engine.split(url)).candidates() if item.word.guessed]


def test_guesses_are_tried_only_where_known_words_fail():
    quick = Engine(Options(), Model(BUILT_IN))
    assert (
        quick.new_reader().search.work("pamediakopes", 0).followed
        < THOROUGH.new_reader().search.work("pamediakopes", 0).followed / 2
    )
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


def test_a_word_that_waited_for_its_price_is_still_an_alternative():
    found = {item.word.text for item in default_engine().solve_url(default_engine().split("tomelitouxoriou.gr")).candidates()}
    assert {"μέλι", "μέλη"} <= found
