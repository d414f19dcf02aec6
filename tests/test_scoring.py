"""The compiled scorer, against the sums that a category model's file describes."""

import math
import random

import pytest

from greekurl import Classifier, DataError, Extractor
from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.table import open_table, pack_table
from greekurl.classifying.vectorising import url_features
from greekurl.classifying.word_lists import EVERY_PART
from greekurl.engine.engine import default_engine
from greekurl.files.documents import write_document

VOCABULARY = {
    "κρασι": {"drink": 1.0, "shop": 0.25},
    "λευκοσ κρασι": {"drink": 2.0},
    "οδοντ*": {"health": 1.0},
    "+σπιτο": {"home": 0.5},
    "%ortho-": {"health": 1.5},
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


def made_model(features):
    pick = random.Random(0)
    weights = {name: [round(pick.uniform(-1, 1), 3) for _ in range(3)] for name in sorted(set().union(*features))}
    return CategoryModel(["a", "b", "c"], [0.1, 0.0, -0.2], EVERY_PART, VOCABULARY, weights)


def test_scores_are_the_softmax_of_the_named_features(tmp_path):
    features = list(url_features(default_engine(), URLS, VOCABULARY))
    assert {"@drink", "@health", "@state", "=κρασι", "οδον*", "/κρασια", ".gov.gr", "#quantity"} <= set().union(*features)
    write_document(tmp_path / "model.json", model := made_model(features))
    for own, verdict in zip(features, Classifier(tmp_path / "model.json").classify_many(URLS), strict=True):
        odds = [math.exp(model.bias[at] + sum(value * model.weights[name][at] for name, value in own.items())) for at in range(3)]
        wanted = {name: each / sum(odds) for name, each in zip(model.categories, odds, strict=True) if each >= 0.005 * sum(odds)}
        assert verdict.scores == pytest.approx(wanted, abs=0.001)
        assert list(verdict.scores.values()) == sorted(verdict.scores.values(), reverse=True)


def test_a_written_table_opens_the_same_and_a_damaged_one_is_refused(tmp_path):
    table, path = pack_table(made_model([{"=κρασι"}])), tmp_path / "table.bin"
    table.write(path)
    assert open_table(path).digest == table.digest != pack_table(made_model([{"=μελι"}])).digest
    assert open_table(path).has_feature("=κρασι") and not open_table(path).has_feature("=κρασ")
    (tmp_path / "cut.bin").write_bytes(path.read_bytes()[:-8])
    with pytest.raises(DataError, match="damaged"):
        open_table(tmp_path / "cut.bin")


@pytest.mark.parametrize(
    ("name", "category"), [("gnkozanis", "health"), ("deyaxanthis", "government"), ("kalamata", "government")]
)
def test_a_name_has_its_shape_whichever_of_its_urls_comes_first(name, category):
    urls = [f"{name}.gr", f"https://www.{name}.gr/en/latest-stories", f"mail.{name}.gr"]
    alone = [Classifier(directory=False).classify(url) for url in urls]
    assert alone[0].category == category
    assert list(Classifier(directory=False).classify_many(urls[::-1])) == alone[::-1]
    only_paths = Classifier(directory=False, extractor=Extractor(parts=["document"]))
    shaped = only_paths.classify(urls[0])  # the shape is all that it has
    assert next(iter(shaped.scores)) == category and shaped.evidence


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
