"""The classifier's tables and features, against the sums that a category model's file describes."""

import math
import random

import pytest

from greekurl import Classifier, Extractor
from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.fitting import batches, by_name
from greekurl.classifying.word_lists import EVERY_PART
from greekurl.engine.engine import default_engine
from greekurl.files.documents import write_document

VOCABULARY = {
    "κρασι": {"drink": 1.0, "shop": 0.25},
    "λευκοσ κρασι": {"drink": 2.0},
    "οδοντ*": {"health": 1.0},
    ".gov.gr": {"state": 1.0},
    "κενο": {},
}
URLS = [
    "https://fthinakrasia.gr/krasia/lefko-krasi-750ml",
    "orthobyron.gr/odontiatriki/odontostoichies?q=krasi",
    "gatospito.com",
    "https://www.dimos.gov.gr/keno/2024",
    "https://example.com/",
]


def test_scores_are_the_softmax_of_the_named_features(tmp_path):
    features, pick = by_name(next(batches(default_engine(), URLS))), random.Random(0)
    names = set().union(*features)
    assert {
        "=κρασι",
        "οδον*",
        "/κρασια",
        ".gov.gr",
        "#quantity",
        "%-orth",
        "=λευκοσ =κρασι",
        "^ =δημοσ",
        "~sites:government",
    } <= names
    weights = {name: [round(pick.uniform(-0.5, 0.5), 3) for _ in range(3)] for name in sorted(names)}
    write_document(tmp_path / "model.json", model := CategoryModel(["a", "b", "c"], [0.1, 0.0, -0.2], EVERY_PART, {}, weights))
    for own, verdict in zip(features, Classifier(tmp_path / "model.json").classify_many(URLS), strict=True):
        odds = [math.exp(model.bias[at] + sum(value * model.weights[name][at] for name, value in own.items())) for at in range(3)]
        wanted = {name: each / sum(odds) for name, each in zip(model.categories, odds, strict=True) if each >= 0.01 * sum(odds)}
        assert verdict.scores == pytest.approx(wanted, abs=0.001)
        assert list(verdict.scores.values()) == sorted(verdict.scores.values(), reverse=True)


@pytest.mark.parametrize(
    ("url", "odds"),
    [("/λευκό-κρασί", {"drink": 3, "shop": 0.25}), ("/οδοντόβουρτσα", {"health": 1}), ("x.gov.gr/κενό", {"state": 1})],
)
def test_a_vocabularys_words_stems_phrases_and_suffixes_add_their_groups(tmp_path, url, odds):
    groups = ["drink", "shop", "health", "state"]
    weights = {"@" + group: [float(group == other) for other in groups] for group in groups}
    write_document(tmp_path / "model.json", CategoryModel(groups, [0] * 4, EVERY_PART, VOCABULARY, weights))
    shares = {group: math.exp(odds.get(group, 0)) for group in groups}
    wanted = {group: share / sum(shares.values()) for group, share in shares.items()}
    assert Classifier(tmp_path / "model.json").classify(url).scores == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize(("name", "category"), [("gnkozanis", "health"), ("deyaxanthis", "government")])
def test_a_name_has_its_category_whichever_of_its_urls_comes_first(name, category):
    urls = [f"{name}.gr", f"https://www.{name}.gr/en/latest-stories", f"mail.{name}.gr"]
    alone = [Classifier(directory=False).classify(url) for url in urls]
    assert alone[0].category == category
    assert list(Classifier(directory=False).classify_many(urls[::-1])) == alone[::-1]
    assert Classifier(directory=False, extractor=Extractor(parts=["document"])).classify(urls[0]).category is None


def test_capitals_in_one_url_do_not_change_its_hosts_shape_in_another():
    classifier = Classifier(directory=False)
    classifier.classify("ParAlia.gr")
    assert classifier.classify("paralia.gr") == Classifier(directory=False).classify("paralia.gr")


def test_threads_that_meet_the_same_new_hosts_agree_with_one():
    pick, words = random.Random(0), "gn dimos kozanis ortho krasi nea hotel xanthis im auto".split()
    urls = [f"{''.join(pick.sample(words, 2))}.gr/{pick.choice(words)}/{number}" for number in range(3000)]
    assert list(Classifier().classify_many(urls, threads=4)) == list(Classifier().classify_many(urls))


def test_a_site_has_the_same_verdict_alone_and_among_others():
    sites = ["pamediakopes.gr", "abc1.gr", "xyz2.gr", "skroutz.gr"]
    slugs = ["syntages-gia-keik", "agonas-podosfairou-gkol", "12345", "nekros-se-troxaio"]
    urls = [f"https://{site}/{slug}" for at, site in enumerate(sites) for slug in slugs[at:]] + ["qq3.gr/12345"]
    classifier = Classifier()
    together = list(classifier.classify_sites(urls))
    assert [verdict.url for verdict in together] == [*sites, "qq3.gr"]
    assert together == [next(classifier.classify_sites([url for url in urls if each.url in url])) for each in together]
