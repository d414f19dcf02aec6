"""Flags, sensitive topics, and the verdict on a whole site."""

import json

import pytest

from greekurl import Classifier, classify

CLINIC = [f"https://papadakis.gr/{page}" for page in ("epikoinonia", "emfyteymata", "lefkansi-dontion", "orthodontiki", "omada")]


@pytest.mark.parametrize("model", ["sites", "content", "pages"])
@pytest.mark.parametrize(
    ("url", "flags"),
    [
        ("https://car-club.gr/food/porn-videos", ("adult",)),
        ("https://www.novibet.gr/", ("gambling",)),
        ("https://qzx.poker/", ("gambling",)),
        ("https://ellinikopornosite.gr/", ("adult",)),
        ("https://apexartisi-tzogos.gr/", ()),
        ("https://example.gr/unisex-mplouzes", ()),
        ("https://example.gr/ford-escort", ()),
    ],
)
def test_flags_hold_under_every_model(url, flags, model):
    assert classify(url, model).flags == flags


def test_a_help_site_is_not_what_it_helps_with():
    assert classify("apexartisi-tzogos.gr").category != "betting"


@pytest.mark.parametrize(
    ("url", "topics"),
    [
        ("/nekros-odigos-se-troxaio", ("harm",)),
        ("/syllipsi-gia-kokaini", ("crime", "drugs")),
        ("/tromokratiki-organosi-me-kalasnikof", ("terrorism", "weapons")),
        ("/o-olympiakos-skotose-to-mats", ()),
        ("/ekrixi-timon-sta-kafsima", ()),
    ],
)
def test_sensitive_topics(url, topics):
    assert classify(url, "content").sensitive == classify(url).sensitive == topics


def test_the_directory_has_a_precision_and_serves_cyprus():
    assert (
        0.8 < classify("skroutz.gr").scores["shopping"] < 1
        and Classifier(threshold=0.999).classify("skroutz.gr").category is None
    )
    assert classify("skroutz.com.cy").category == "shopping"


@pytest.mark.parametrize(
    ("url", "category"),
    [
        ("/kataskevi-istoselidon", "technology"),
        ("/asthenoforo", "health"),
        ("/dental-implants", "health"),
        *((page, None) for page in ("/epikoinonia", "/about-us", "/syxnes-erotiseis", "/i-omada-mas", "/politiki-aporritou")),
    ],
)
def test_a_small_sites_pages(url, category):
    assert classify(url, "content").category == category


def test_a_site_is_judged_by_its_pages_and_keeps_a_rare_flag():
    [few], [more] = (Classifier().classify_sites(urls) for urls in (CLINIC[:2], CLINIC))
    assert (
        (more.category, more.urls) == ("health", 5)
        and more.scores["health"] > few.scores["health"]
        and CLINIC[0] not in more.pages
    )
    [site] = Classifier().classify_sites([*CLINIC * 10, "https://papadakis.gr/online-kazino"])
    assert (site.category, site.flags, site.flagged["gambling"].urls) == ("health", ("gambling",), 1)


def test_a_block_list_has_only_what_is_flagged_with_its_reason(run):
    printed = run("classify", "--block-list", "-f", "jsonl", "a.gr/kazino", "a.gr/meli", "a.gr/dolofonia").stdout
    assert [(each["url"], *sorted(each["reasons"])) for each in map(json.loads, printed.splitlines())] == [
        ("a.gr/kazino", "gambling"),
        ("a.gr/dolofonia", "crime", "harm"),
    ]


def test_a_phrase_of_a_word_list_needs_all_its_words(run, tmp_path):
    (tmp_path / "politics.txt").write_text("νέα δημοκρατία\n", "utf-8")
    (tmp_path / "wine.txt").write_text("κρασί\n", "utf-8")
    run("train", "--word-lists", "politics.txt", "wine.txt", "-o", "mine.json")
    verdicts = Classifier(tmp_path / "mine.json").classify_many(["/nea-yorki", "tanea.gr", "/synedrio-tis-neas-dimokratias"])
    assert [verdict.category for verdict in verdicts] == [None, None, "politics"]


def test_a_model_that_learnt_nothing_says_so_and_abstains(run, tmp_path):
    rows = (f"https://s{number}.gr/selida/{number},{'ab'[number % 3 == 0]}\n" for number in range(60))
    (tmp_path / "rows.csv").write_text("url,category\n" + "".join(rows))
    assert "largest class" in run("train", "rows.csv", "-o", "mine.json").output
    assert Classifier(tmp_path / "mine.json").classify("https://new.gr/selida/1").category is None
