"""What users stored with any release must still open. These samples are never regenerated: a new format adds its own."""

import gzip
import json
import shutil

import pytest

from greekurl import Classifier, Extractor


@pytest.fixture(autouse=True)
def samples(project, tmp_path):
    shutil.copytree(project / "tests/data/formats", tmp_path, dirs_exist_ok=True)
    for packed in tmp_path.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))


def test_memo_1(run):
    assert "pamediakopes" in run("memo", "export", "memo-1.sqlite").stdout
    assert "πάμε διακοπές" in run("extract", "pamediakopes.gr", "--memo", "memo-1.sqlite").stdout


def test_language_model_1(tmp_path):
    assert Extractor(language_model=tmp_path / "language-model-1").keywords("gatosgramata.gr") == ["γάτος", "γράμματα"]


def test_category_model_1(tmp_path):
    assert Classifier(tmp_path / "category-model-1.json").classify("/ta-krasia").category == "wine"


def test_crawl_1(run):
    run("topics", "build", "crawl-1", "-o", "list.json")
    assert "εθνική ομάδα" in run("topics", "export", "list.json").stdout


def test_phrase_list_1(run):
    assert "εθνική ομάδα" in run("topics", "suggest", "phrase-list-1.json", "ethn").stdout


def test_fetched_pages_1(run, tmp_path):
    (tmp_path / "urls.txt").write_text("http://127.0.0.1/kafes\n")
    assert json.loads(run("evaluate", "urls.txt", "--fetch", "--fetched", "fetched-1.sqlite", "-f", "json").stdout)["title"] == 1
