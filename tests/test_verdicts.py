"""Flags, sensitive topics, and the verdict on a whole site."""

import json

import pytest

from greekurl import Classifier, classify
from greekurl.classifying.features import Urls, codes_of
from greekurl.classifying.models import Featured, own_features
from greekurl.engine.engine import default_engine
from greekurl.reading.batch import LIKELY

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


@pytest.mark.parametrize(
    "url",
    [
        "shop.gr/profylaktika-12tem",
        "shop.gr/set-machairia-kouzinas-inox",
        "shop.gr/pagoto-pyravlos-vanilia-120ml",
        "uni.gr/ektelesi-proypologismou-2024",
        "books.gr/omiros-odysseia",
        "tsontakis-ydravlikos.gr",
        "elmagazino.gr",
    ],
)
def test_everyday_pages_raise_nothing(url):
    assert classify(url).reasons == {}


@pytest.mark.parametrize("url", ["luckyspins77.com", "royalroulette.net", "bestpokies.com", "synodoi-athina.gr"])
def test_a_name_of_a_flagged_kind_is_flagged_under_every_model(url):
    assert classify(url).flags and classify(url, "content").flags == classify(url).flags


def test_a_site_is_blocked_only_if_that_is_what_it_is_about(run):
    urls = [*CLINIC, "https://papadakis.gr/online-kazino", "casino-ellada.gr/oroi", "casino-ellada.gr/epikoinonia"]
    printed = run("classify", "--by-site", "--block-list", "-f", "jsonl", *urls).stdout
    assert [json.loads(line)["url"] for line in printed.splitlines()] == [urls[-3], "casino-ellada.gr"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("odontiatreio-karditsas.gr", ("health", "dentist", "Καρδίτσα", "Θεσσαλία")),
        ("cretanvillas.gr", ("travel", "holiday rental", "Κρήτη", "Κρήτη")),
        ("taxi-nea-smyrni.gr", ("transport", "taxi", "Νέα Σμύρνη", "Αττική")),
        ("papadopoulos.gr", (None, None, None, None)),
    ],
)
def test_a_verdict_says_what_kind_of_site_and_where(url, expected):
    verdict = Classifier(directory=False).classify(url)
    assert (verdict.category, verdict.subcategory, verdict.place, verdict.region) == expected
    assert bool(verdict.abstained) == (verdict.category is None)


def test_categories_lists_what_verdicts_name_and_summary_counts_them(run):
    kinds = {each["subcategory"]: each for each in map(json.loads, run("categories", "-f", "jsonl").stdout.splitlines())}
    assert (kinds["dentist"]["category"], kinds["dentist"]["nace"], kinds["dentist"]["osm"]) == (
        "health",
        "86.23",
        "amenity=dentist",
    )
    printed = run("summary", "--by", "region", "-f", "jsonl", "volos-taxi.gr", "ktel-karditsas.gr").stdout
    assert json.loads(printed) == {"region": "Θεσσαλία", "urls": 2, "weight": 2}


def test_a_word_on_most_pages_counts_once():
    [few], [many] = (
        Classifier().classify_sites([*CLINIC, *(f"papadakis.gr/syntages/{at}" for at in range(size))]) for size in (1, 200)
    )
    assert few.category == many.category == "health"


@pytest.mark.parametrize("base", [(), ("--base", "sites")])
def test_a_users_labels_build_on_ours(run, tmp_path, base):
    words = {
        "clinic": "odontiatros paidiatros kardiologos dermatologos ofthalmiatros",
        "inn": "hotel xenonas rooms domatia suites",
    }
    towns = ("volos", "chania", "patra", "kavala")
    rows = (f"{word}-{town}.gr,{label}\n" for label, own in words.items() for word in own.split() for town in towns)
    (tmp_path / "rows.csv").write_text("url,category\n" + "".join(rows))
    run("train", "rows.csv", *base, "-o", "mine.json")
    mine = Classifier(tmp_path / "mine.json")
    assert [each.category for each in mine.classify_many(["ourologos-larisa.gr", "guesthouse-pelion.gr"])] == ["clinic", "inn"]
    assert mine.classify("ydravlikos-athina.gr").category == ("trades" if base else None)


def test_every_feature_has_a_name_that_gives_its_code():
    readings = default_engine().read(["ΚΑΦΈΣ-Odontiatros.gr/Προϊόντα/naïve-" + "x" * 90, "deh.gr/250gr"], LIKELY)
    urls = Urls(readings)
    assert set(own_features(Featured(urls), False).columns["code"]) <= set(codes_of(urls.feature_names()))
