import json
import pickle

import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC
from sklearn.utils import estimator_checks

from greekurl import Classifier, DataError, UrlFeatures, classify

WORDS = {"drink": ["krasi", "mpira", "ouzo", "kafes"], "animal": ["gata", "skylos", "alogo", "papagalos"]}
LABELLED = [(f"https://s{site}.gr/{word}", label) for site in range(5) for label, words in WORDS.items() for word in words]


def write_rows(path, rows):
    path.write_text("url,category\n" + "".join(f"{url},{label}\n" for url, label in rows))


@pytest.mark.parametrize(
    ("url", "category"),
    [
        ("pamediakopes.gr", "travel"),
        ("odontiatros-papadakis.gr", "health"),
        ("basketnews.gr", "sports"),
        ("ydravlikoi24.gr", "trades"),
        ("3gym-xyz.att.sch.gr", "education"),
        ("xyz.gov.gr", "government"),
        ("qzxwv.gr", None),
        ("transport.gr", "transport"),
        ("mezoneta.gr", "property"),
        ("kommotirio-anna.gr", "beauty"),
        ("epiplakipou.gr", "home"),
        ("trofesskylon.gr", "pets"),
        ("gnkozanis.gr", "health"),
    ],
)
def test_sites(url, category):
    assert Classifier(directory=False).classify(url).category == category


@pytest.mark.parametrize(
    ("url", "category"),
    [
        ("/kotopoulo-me-patates-sto-fourno", "food"),
        ("/anodos-gia-tis-metoxes-ton-trapezon", "economy"),
        ("/politismos/12345", "culture"),
        ("/12345", None),
    ],
)
def test_pages(url, category):
    assert classify(url, "pages").category == category


def test_a_verdict_has_scores_and_evidence_and_obeys_the_threshold():
    verdict = pickle.loads(pickle.dumps(Classifier(directory=False))).classify("pamediakopes.gr")
    assert (
        verdict.evidence == ("διακοπές", "πάμε")
        and next(iter(verdict.scores)) == "travel"
        and 0.8 < sum(verdict.scores.values()) <= 1.01
    )
    assert Classifier(threshold=0.999, directory=False).classify("pamediakopes.gr").category is None


def test_by_site_pools_weak_evidence(run):
    urls = [f"https://www.qzx.gr/{word}" for word in ("syntages", "zaxaroplastiki", "mageiriki", "estiatoria")]
    lines = run("classify", "--by-site", "-f", "jsonl", *urls, "qzxwv.gr").stdout.splitlines()
    assert [(record["url"], record["category"]) for record in map(json.loads, lines)] == [("qzx.gr", "food"), ("qzxwv.gr", None)]
    assert classify(urls[0]).scores["food"] < json.loads(lines[0])["scores"]["food"]


def test_train_reports_and_its_model_classifies(run, tmp_path):
    write_rows(tmp_path / "rows.csv", LABELLED)
    report = run("train", "rows.csv", "-o", "mine.json").stdout
    assert "split by site" in report and "accuracy 100.0%, macro-F1 100.0%" in report and "20" in report
    assert Classifier(tmp_path / "mine.json").classify("new.gr/oi-gates-mas").category == "animal"


@pytest.mark.parametrize(
    ("rows", "cause"), [(LABELLED[:5], "too few rows"), ([(url, "x") for url, _ in LABELLED], "only one class")]
)
def test_train_refuses_poor_data(run, tmp_path, rows, cause):
    write_rows(tmp_path / "rows.csv", rows)
    assert cause in run("train", "rows.csv", "-o", "mine.json", status=2).stderr


def test_word_lists_need_no_training(run, tmp_path):
    (tmp_path / "wine.txt").write_text("κρασί\nαμπελ*\n", "utf-8")
    (tmp_path / "climate.txt").write_text("κλιματική αλλαγή\n", "utf-8")
    run("train", "--word-lists", "wine.txt", "climate.txt", "-o", "mine.json")
    verdicts = Classifier(tmp_path / "mine.json").classify_many(
        ["ampelones.gr", "/ta-krasia", "/tis-klimatikis-allagis", "kafes.gr"]
    )
    assert [verdict.category for verdict in verdicts] == ["wine", "wine", "climate", None]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:50], "damaged"),
        (lambda text: text.replace('"version":1', '"version":9'), "version 9"),
        (lambda text: text.replace('"bias":[', '"bias":[1,'), "do not match"),
        (lambda text: "{}", "not a greekurl category model"),
    ],
)
def test_a_damaged_model_is_named(project, tmp_path, spoil, cause):
    (tmp_path / "model.json").write_text(
        spoil((project / "tests/data/formats/category-model-1.json").read_text("utf-8")), "utf-8"
    )
    with pytest.raises(DataError, match=cause):
        Classifier(tmp_path / "model.json")


def test_the_transformer_works_in_a_pipeline():
    pipeline = clone(make_pipeline(UrlFeatures(), LogisticRegression())).fit(*zip(*LABELLED, strict=True))
    assert list(pickle.loads(pickle.dumps(pipeline)).predict(["/krasia", "/skyloi"])) == ["drink", "animal"]
    assert "=γατα" in pipeline[0].get_feature_names_out()


@pytest.mark.parametrize("url", ["example.gr", "betrayal.gr", "surface.gr", "triple.gr"])
def test_a_word_that_only_begins_like_a_listed_one_is_no_evidence(url):
    assert Classifier().classify(url).category is None


def test_a_missing_value_is_refused_and_not_pooled_as_a_site():
    assert [(each.url, each.error) for each in Classifier().classify_sites([None])] == [("", "the URL is missing")]


def test_the_directory_covers_subdomains_and_can_be_overridden_or_turned_off(run, tmp_path):
    known = classify("https://m.skroutz.gr/c/40")
    assert (known.category, known.source) == ("shopping", "directory") and known.iab
    assert json.loads(run("classify", "--no-directory", "-f", "jsonl", "skroutz.gr").stdout)["source"] == "name"
    (tmp_path / "mine.csv").write_text("host,category\nskroutz.gr,technology\nqzxwv.gr,pets\n")
    verdicts = Classifier(directory=tmp_path / "mine.csv").classify_many(["skroutz.gr", "a.qzxwv.gr", "cnn.gr"])
    assert [verdict.category for verdict in verdicts] == ["technology", "pets", "news"]


@pytest.mark.parametrize(
    ("url", "flags"),
    [
        ("greekporn.gr", ("adult",)),
        ("example.gr/kazino-online-froutakia", ("gambling",)),
        ("essex.gr", ()),
        ("alphabet.gr", ()),
        ("betonkat.gr", ()),
        ("example.gr/to-stoixima-tis-kyvernisis", ()),
    ],
)
def test_flags(url, flags):
    assert Classifier(directory=False).classify(url).flags == flags


@pytest.mark.parametrize(
    ("url", "category"), [("/syntagi-gia-mousaka", "food"), ("/enoikiasi-diamerismatos", "property"), ("/12345", None)]
)
def test_content(url, category):
    assert classify(url, "content").category == category


def test_summary_counts_categories_by_weight(run, tmp_path):
    (tmp_path / "rows.csv").write_text("url,Clicks\nodontiatros.gr,5\nfarmakeio.gr,2\nqzxwv.gr,1\n")
    printed = run("summary", "rows.csv", "--categories", "sites", "--weight", "Clicks", "-f", "jsonl").stdout
    assert json.loads(printed.splitlines()[0]) == {"category": "health", "urls": 2, "weight": 7}


def test_labels_in_any_case_are_one_class_and_a_lone_one_is_reported(run, tmp_path):
    write_rows(tmp_path / "rows.csv", [*LABELLED, ("/tsipouro", "DRINK")])
    run("train", "rows.csv", "-o", "mine.json")
    assert Classifier(tmp_path / "mine.json").categories == ("animal", "drink")
    write_rows(tmp_path / "rows.csv", [*LABELLED, ("/tsipouro", "drinnk")])
    assert "drinnk" in run("train", "rows.csv", "-o", "mine.json").stderr


@pytest.mark.parametrize("learner", [LinearSVC(), SVC(kernel="linear"), SGDClassifier(random_state=0)])
def test_the_transformer_serves_learners_that_need_32_bit_indices(learner):
    assert make_pipeline(UrlFeatures(), learner).fit(*zip(*LABELLED, strict=True)).predict(["/krasia"])[0] == "drink"


@pytest.mark.parametrize(
    "check", ["no_attributes_set_in_init", "parameters_default_constructible", "get_params_invariance", "set_params"]
)
def test_scikit_learns_checks_that_need_no_numeric_input(check):
    assert getattr(estimator_checks, f"check_{check}")("UrlFeatures", UrlFeatures()) is None
