import contextlib
import os
import random
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greekurl import DataError, Extractor, InputError
from greekurl.building.adapting import adapt
from greekurl.building.compiler import compile_words, write_model
from greekurl.building.model_folder import model_words, write_model_folder
from greekurl.building.rules import read_rules
from greekurl.building.tables import Tables, read_tables, write_tables
from greekurl.model import container, layout
from greekurl.model.automaton import KeyedWord, pack_words
from greekurl.model.container import Container, write_container
from greekurl.model.model import Model, defaults, open_model
from greekurl.model.words import Words

ARRAYS = ("words", "subjects", "records", "patterns", "characters", "pairs", "agreement", "guess endings", "accents")


def test_the_lexicon_is_large_and_clean():
    words = open_model().lexicon
    assert sum(not key.isascii() for key in open_model().arrays.words.keys()) >= 800_000  # noqa: SIM118
    assert "ξανά" in words and "ξανα" not in words


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:10], "cut short"),
        (lambda content: content[:-100], "checksum"),
        (lambda content: b"x" + content[1:], "not a greekurl model"),
        (lambda content: content[:8] + b"\x63" + content[9:], "format 99"),
    ],
)
def test_a_damaged_model_is_refused(small_model, tmp_path, spoil, cause):
    (tmp_path / "model.bin").write_bytes(spoil((small_model / "model.bin").read_bytes()))
    with pytest.raises(DataError, match=cause):
        Extractor(language_model=tmp_path)


@pytest.mark.parametrize("seed", range(25))
def test_damage_that_passes_the_checksum_cannot_lead_outside_the_file(small_model, tmp_path, seed):
    pick, sound = random.Random(seed), Container(small_model / "model.bin")
    sections = {name: bytearray(sound.section(name)) for name in (*ARRAYS, "lemma rules", "public suffixes")}
    for name in pick.sample(ARRAYS, 3):
        for at in pick.sample(range(len(sections[name])), len(sections[name]) // pick.choice((2, 30))):
            sections[name][at] = pick.randrange(256)
        del sections[name][len(sections[name]) - pick.choice((0, 0, 9)) :]
    write_container(tmp_path / "model.bin", sound.facts, sections)
    for url in ("gatosgramata.gr/to-gramma-tis-xoras", "i" * 300, "ΓΕΡΟΣ"):
        with contextlib.suppress(DataError):
            words = Extractor(language_model=tmp_path, alternatives=2).extract(url).words
            assert all(0 <= word.start < word.end <= len(url) for word in words)
            assert len(list(Extractor(language_model=tmp_path).keywords_many([url] * 40))) == 40


@pytest.mark.parametrize(
    ("name", "old", "new", "entry"),
    [
        ("spellings.toml", "{ z = 0 }", '{ "ζ" = 0 }', "letters.ζ"),
        ("spellings.toml", "{ z = 0 }", '{ z = "cheap" }', "letters.ζ.usual.z"),
        ("spellings.toml", "visual = { v = 2 }", "visaul = { v = 2 }", "visaul"),
        ("words.toml", "negations =", "negatives =", "negations"),
        ("search.toml", "\nbeam =", "\nbaem =", "beams.beam"),
        ("features.toml", "\nverb =", "\nvreb =", "vreb"),
        ("features.toml", "\nverb = { weights = [", "\nverb = { weights = [1, ", "verb"),
        ("abbreviations.toml", '"ΔΕΗ"', '"Δεή"', "acronyms.Δεή"),
        ("urls.toml", 'greek_suffixes = "', "greek_suffixes = ", "line"),
    ],
)
def test_a_mistake_in_the_rules_names_its_file_and_entry(project, tmp_path, name, old, new, entry):
    rules = shutil.copytree(project / "rules", tmp_path / "rules")
    (rules / name).write_text((rules / name).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"{name}.*{entry}"):
        read_rules(rules)


def test_the_same_tables_compile_to_the_same_bytes(project, small_model, tmp_path):
    tables, rules = Tables(*model_words(Model(small_model))), read_rules(project / "rules")
    write_tables(tables, tmp_path)
    write_model(compile_words(tables, rules), tables.spellings, rules, tmp_path / "first")
    write_model(compile_words(read_tables(tmp_path), rules), tables.spellings, rules, tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_text_and_titles_teach_words_and_spellings(project, small_model, tmp_path):
    tables, rules = Tables(*model_words(Model(small_model))), read_rules(project / "rules")
    adapt(tables, rules, ["το ζυμπλεχτήρι μου"] * 3, [("/h-xwra", "Η χώρα")])
    assert any(key[1:] == ("ω", "w") for key in tables.spellings)
    write_model_folder(tables, rules, [], tmp_path)
    [word] = Extractor(language_model=tmp_path).extract("zimplextiri").words
    assert (word.text, word.guessed) == ("ζυμπλεχτήρι", False)


def test_the_build_command_needs_only_the_installed_package(run, tmp_path):
    (tmp_path / "text.txt").write_text("Αγόρασα ένα ζυμπλεχτήρι.\n" * 5, "utf-8")
    run("build", "--text", "text.txt", "--output", "mine")
    assert "ζυμπλεχτήρι διακοπές" in run("extract", "--language-model", "mine", "zimplextiri-diakopes.gr").stdout


def test_a_model_that_lacks_a_feature_takes_its_default(small_model, tmp_path):
    sound = Container(small_model / "model.bin")
    sections = {name: bytes(sound.section(name)) for name in (*ARRAYS, "lemma rules", "public suffixes")}
    weights = {**{name: row for name, row in sound.facts["weights"].items() if name != "verb"}, "since removed": [1, 2, 3]}
    write_container(tmp_path / "model.bin", {**sound.facts, "weights": weights, "settings": {}}, sections)
    assert Model(tmp_path).weights["verb"] == [defaults()["features"]["verb"]["default"]] * 3
    assert Extractor(language_model=tmp_path).keywords("gata.gr") == ["γάτα"]


@pytest.mark.parametrize(
    "overflow",
    [
        lambda: layout.pack_record({"pair": 0, "lemmas": 0, "ending": 70_000, "traits": 0, "accent": 0}),
        lambda: layout.checked(2**24, layout.LINK_BITS, "cells of words"),
    ],
)
def test_a_model_that_overflows_a_field_is_refused(overflow):
    with pytest.raises(DataError, match="too large"):
        overflow()


@given(
    st.dictionaries(
        st.text("αοεηιυϊμπγκσ", min_size=1, max_size=12) | st.text("abs", min_size=1, max_size=6), st.integers(0, 255)
    )
)
def test_the_automaton_holds_exactly_its_words_and_their_costs(costs):
    record = layout.pack_record({"pair": 0, "lemmas": 0, "ending": 0, "traits": 0, "accent": 0})
    words = Words(*pack_words(KeyedWord(key, cost, record) for key, cost in costs.items()))
    assert {key: words.with_key(key)[0][0] * layout.TICKS_PER_NAT for key in words.keys()} == costs  # noqa: SIM118


def test_a_large_model_is_checked_once_and_again_after_any_write(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    path, checks, checksum = tmp_path / "model.bin", [], container._checksum
    monkeypatch.setattr(container, "_checksum", lambda path: checks.append(path) or checksum(path))
    container.write_container(path, {}, {"large": bytes(3_000_000)})
    assert container.Container(path).checksum == container.Container(path).checksum and checks == [path]
    with path.open("r+b") as file:
        file.seek(2_000_000)
        file.write(b"x")
    os.utime(path, (1, 1))
    with pytest.raises(DataError, match="checksum"):
        container.Container(path)
