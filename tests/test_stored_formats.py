"""What users stored with any release must still open. These samples are never regenerated: a new format adds its own."""

import gzip
import json
import shutil
import zlib

import pytest

from greekurl import Classifier, Extractor
from greekurl.building.model_folder import model_words, write_model_folder
from greekurl.building.rules import read_rules
from greekurl.building.tables import Tables
from greekurl.model.container import Container
from greekurl.model.model import Model


@pytest.fixture(autouse=True)
def samples(project, tmp_path):
    shutil.copytree(project / "tests/data/formats", tmp_path, dirs_exist_ok=True)
    for packed in tmp_path.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))


@pytest.mark.parametrize("name", ["memo-1.sqlite", "memo-1-engine-3.sqlite", "memo-2.sqlite"])
def test_a_memo_exports_its_words_and_is_still_of_use(run, name):
    for _ in range(2):  # as it was stored, and as it was left
        entries = json.loads(run("memo", "export", name, "-f", "json").stdout)
        assert (entries[0]["token"], {"πάμε", "διακοπές"} <= set(entries[0]["candidates"].split())) == ("pamediakopes", True)
    assert "πάμε διακοπές" in run("extract", "pamediakopes.gr", "--memo", name).stdout


def test_language_model_1(tmp_path):
    assert Extractor(language_model=tmp_path / "language-model-1").keywords("gatosgramata.gr") == ["γάτος", "γράμματα"]


def test_migrating_a_language_model_keeps_its_words_and_its_file(tmp_path):
    folder = tmp_path / "language-model-1"
    before = (folder / "model.bin").read_bytes()
    assert {entry.written.lower() for entry in Model(folder).lexicon} == set(Container(folder / "model.bin").trie("words"))
    assert (folder / "model.bin").read_bytes() == before


@pytest.mark.parametrize(("version", "size", "checksum"), [(2, 94, 201737280), (3, 102, 3312447002), (4, 102, 3312447002)])
def test_later_language_models(tmp_path, version, size, checksum):
    """Each checksum is of the entries as they were read before the format was replaced."""
    folder = tmp_path / f"language-model-{version}"
    before = (folder / "model.bin").read_bytes()
    assert Extractor(language_model=folder).keywords("gatosgramata.gr") == ["γάτος", "γράμματα"]
    entries = sorted(Model(folder).lexicon)
    assert (len(entries), zlib.crc32(repr(entries).encode()), (folder / "model.bin").read_bytes()) == (size, checksum, before)


def test_rules_1(project, small_model, tmp_path):
    rules = read_rules(tmp_path / "rules-1", read_rules(project / "rules"))
    write_model_folder(Tables(*model_words(Model(small_model))), rules, [], tmp_path / "mine")
    assert Extractor(language_model=tmp_path / "mine").keywords("gatosgramata.gr/el/250gr") == ["γάτος", "γράμματα"]


def test_a_category_model_1_is_brought_under_the_current_lemmas(tmp_path):
    model = json.loads((tmp_path / "category-model-1.json").read_text("utf-8"))
    model["weights"]["=βαρελια"] = model["weights"]["@wine"]
    (tmp_path / "old.json").write_text(json.dumps(model))
    assert Classifier(tmp_path / "old.json").classify("/vareli").category == "wine"


def test_category_model_2(tmp_path):
    assert Classifier(tmp_path / "category-model-2.json").classify("/kremes").category == "cream"


def test_category_model_3(tmp_path):
    verdicts = Classifier(tmp_path / "category-model-3.json").classify_many(["/ta-krasia", "/nea-yorki", "/tis-neas-dimokratias"])
    assert [verdict.category for verdict in verdicts] == ["wine", None, "politics"]


def test_category_model_4(tmp_path):
    verdicts = Classifier(tmp_path / "category-model-4.json").classify_many(["/ta-krasia", "/oi-gates-mas"])
    assert [verdict.category for verdict in verdicts] == ["drink", "animal"]


def test_a_phrase_is_pruned_whatever_lemmas_its_list_holds(run, tmp_path):
    stored = tmp_path / "phrase-list-1.json"
    stored.write_text(stored.read_text("utf-8").replace("εθνικοσ ομαδα", "εθνικη ομαδα"), "utf-8")
    run("topics", "prune", stored, "εθνικές ομάδες")
    assert "εθνική ομάδα" not in run("topics", "export", stored).stdout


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
