import json

from greekurl import Extractor

SURFACE, HIDDEN = Extractor(method="surface"), Extractor(method="hidden")


def test_surface_splits_at_the_longest_words():
    assert SURFACE.keywords("contrastsensitivity.com") == ["contrast", "sensitivity"]


def test_surface_finds_words_around_unknown_stretches_and_keeps_abbreviations():
    assert SURFACE.keywords("qqcontrastzqzsensitivitytv.com") == ["contrast", "sensitivity", "tv"]


def test_surface_keeps_every_valid_transliteration():
    assert {"γέρος", "γερός"} <= set(SURFACE.keywords("geros.gr"))
    assert "γράμματα" in SURFACE.keywords("gramata.gr")
    assert {"γενική", "γενικοί"} <= set(SURFACE.keywords("geniki.gr"))


def test_hidden_finds_words_inside_words_and_ranks_them_low():
    assert {"certifications", "cat"} <= set(HIDDEN.keywords("certifications.com"))
    assert Extractor(method="hidden", min_confidence=0.5).keywords("certifications.com") == ["certifications"]


def test_the_trie_prunes_the_candidates(run):
    [token] = json.loads(run("inspect", "geniki", "--format", "json").stdout)["tokens"]
    assert token["pruned"] > 0 and token["followed"] < 150  # the paper counts 150 candidates without pruning
    assert ["i", "η"] in [rule[:2] for rule in token["choices"][0]["rules"]]


def test_the_papers_hard_examples(project):
    rows = map(json.loads, (project / "tests/data/table1.jsonl").read_text("utf-8").splitlines())
    right = [
        " ".join(word.text for word in Extractor().extract(row["url"]).words).lower() == row["reading"].lower() for row in rows
    ]
    assert sum(right) >= 6
