import json
import math

import pytest

from greekurl import Classifier
from greekurl.engine.engine import default_engine
from greekurl.topics.corpora import Phraser

FOOTBALL = """Το ποδόσφαιρο και η εθνική ομάδα με τον ομοσπονδιακό προπονητή.
Στο ποδόσφαιρο η εθνική ομάδα και ο ομοσπονδιακός προπονητής για την επόμενη εβδομάδα.
Οι παίκτες της εθνικής ομάδας και το ποδόσφαιρο για την αντίπαλη ομάδα.
Η εθνική ομάδα για την επόμενη εβδομάδα με την αντίπαλη ομάδα.
"""


@pytest.fixture
def build(run, tmp_path):
    (tmp_path / "football.txt").write_text(FOOTBALL, "utf-8")
    (tmp_path / "other.html").write_text("<p>Η Βουλή για την επόμενη εβδομάδα." * 5, "utf-8")
    (tmp_path / "known.txt").write_text("ομοσπονδιακός προπονητής\n", "utf-8")

    def go(*arguments):
        result = run(
            "topics", "build", "football.txt", "--topic", "ποδόσφαιρο", "--threshold", 0.5, "-o", "list.json", *arguments
        )
        return {
            phrase["text"]: phrase for phrase in json.loads((tmp_path / "list.json").read_text("utf-8"))["phrases"]
        }, result.stderr

    return go


def test_candidates_are_bounded_by_stop_words_and_free_of_them():
    found = Phraser(default_engine().lemmatiser, ["δελτίο"]).parse(
        "the red fox, a very wild green hill of one aa bb cc dd. δελτία καιρού"
    )[1]
    assert [text for _, text in found] == ["red fox", "wild green hill"]


def test_the_four_corpora_and_the_importance_score(build):
    phrases, _ = build("--irrelevant", "other.html", "--known", "known.txt")
    best = phrases["εθνική ομάδα"]
    assert next(iter(phrases)) == "εθνική ομάδα" and best["counts"] == [4, 3, 2, 0]
    assert best["score"] == pytest.approx(math.log(24), abs=0.001)
    assert "επόμενη εβδομάδα" not in phrases


def test_it_proposes_keyphrases_and_notes_an_empty_irrelevant_corpus(build):
    _, notes = build()
    assert "irrelevant corpus is empty" in notes and "proposed and used: εθνική ομάδα" in notes


def test_pruning_survives_a_rebuild(build, run):
    build()
    run("topics", "prune", "list.json", "εθνικής ομάδας")
    assert "εθνική ομάδα" not in run("topics", "export", "list.json").stdout and "εθνική ομάδα" not in build()[0]


@pytest.mark.parametrize("prefix", ["εθνική ο", "ΕΘΝΙΚ", "ethniki om", "e8nikh", "et"])
def test_suggestions(build, run, prefix):
    build()
    assert [row["phrase"] for row in json.loads(run("topics", "suggest", "list.json", prefix, "-f", "json").stdout)] == [
        "εθνική ομάδα"
    ]


def test_clusters_comparison_and_exports(build, run, tmp_path):
    build()
    clustered = json.loads(run("topics", "clusters", "list.json", "-f", "json").stdout)
    assert [row["phrase"] for row in clustered if row["cluster"] == "ομάδα"] == ["εθνική ομάδα", "αντίπαλη ομάδα"]
    assert run("topics", "compare", "list.json", "list.json").stdout.splitlines()[1].count("εθνική ομάδα") == 2
    run("topics", "export", "list.json", "-f", "category", "-o", "ball.txt")
    run("train", "--word-lists", "ball.txt", "-o", "model.json")
    assert Classifier(tmp_path / "model.json").classify("/niki-tis-ethnikis-omadas").category == "ball"


def test_a_crawl_supplies_its_topic_and_both_corpora(run, site, tmp_path):
    server = site({"/": FOOTBALL.replace("\n", "<p>") + "<a href=/b>β</a>", "/b": "<p>Η Βουλή για την επόμενη εβδομάδα."})
    run("crawl", server.url, "--topic", "ποδόσφαιρο", "--max-pages", 5, "--delay", 0, "-o", "crawl")
    assert "empty" not in run("topics", "build", "crawl", "-o", "list.json").stderr
    assert json.loads((tmp_path / "list.json").read_text("utf-8"))["phrases"][0]["text"] == "εθνική ομάδα"
