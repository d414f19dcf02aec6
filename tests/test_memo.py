import random
import sqlite3
import time
from contextlib import closing

import pytest

from greekurl import DataError, Extractor
from greekurl.api.extractor import engine_of
from greekurl.engine.engine import default_engine
from greekurl.reading.reader import Reader
from greekurl.search.memo import Memo
from greekurl.text.phrase import Phrase


def searches_for(url, **options):
    engine = engine_of(Extractor(**options))
    return engine.solve_url(engine.split(url)).memo_use()[1]


def write_hosts(path, count, seed):
    pick = random.Random(seed)
    path.write_text("".join("".join(pick.choices("aeiokmnprst", k=9)) + ".gr\n" for _ in range(count)))
    return path


def test_the_seed_answers_for_common_tokens():
    assert searches_for("/nea-metra-gia-tin-oikonomia") == 0
    assert searches_for("/nea-metra-gia-tin-oikonomia", memo=False) == 5


def test_memory_is_bounded_and_keeps_what_is_in_use():
    reader = Reader(default_engine().model, None, Memo(generation_bytes=20_000))

    def searches(token):
        return reader.solve([Phrase("host", token, 0)], 0).memo_use()[1]

    assert searches("hot") == 1
    for number in range(1000):
        assert (searches(f"cold{number}"), searches("hot")) == (1, 0)
    assert searches("cold0") == 1


def test_a_grown_memo_keeps_a_host_from_its_second_search_and_a_slug_from_its_first():
    reader = Reader(default_engine().model, None, Memo())

    def searches(token, part="host"):
        return reader.solve([Phrase(part, token, 0)], 0).memo_use()[1]

    assert all(searches(f"cold{number}") for number in range(2000))
    assert [searches("hot", part) for part in ("host", "host", "host", "path", "path")] == [1, 1, 0, 1, 0]


def test_entries_are_served_only_to_what_made_them(run, tmp_path, small_model):
    memo, lexicon = tmp_path / "memo", tmp_path / "words.txt"
    lexicon.write_text("λέξη", "utf-8")
    makers = ({}, {"lexicon": lexicon}, {"language_model": small_model})
    assert [searches_for("pamediakopes.gr", memo=memo, **maker) for maker in makers * 2] == [1, 1, 1, 0, 0, 0]
    assert "3 entries" in run("memo", "stats", memo).stdout
    assert "πάμε" in run("memo", "export", memo, "--format", "csv").stdout
    assert "removed 2" in run("memo", "clear", memo, "--stale").stdout
    assert "removed 1" in run("memo", "clear", memo).stdout


@pytest.mark.parametrize("content", [b"my notes, which are not a database" * 40, b"x", "CREATE TABLE mine (a)"])
def test_another_file_is_refused_and_left_untouched(tmp_path, content):
    path = tmp_path / "file"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.execute(content)
    before = path.read_bytes()
    with pytest.raises(DataError, match="memo"):
        Extractor(memo=path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_damaged_entry_is_searched_again(tmp_path):
    Extractor(memo=tmp_path / "memo").extract("pamediakopes.gr")
    with closing(sqlite3.connect(tmp_path / "memo")) as database, database:
        database.execute("UPDATE entries SET edges = x'0102'")
    assert Extractor(memo=tmp_path / "memo").keywords("pamediakopes.gr") == ["πάμε", "διακοπές"]


def test_two_processes_at_once_and_a_kill(spawn, run, tmp_path):
    memo, many = tmp_path / "memo", write_hosts(tmp_path / "many.txt", 100_000, 0)
    victim = spawn("extract", "-i", many, "--memo", memo, "-o", tmp_path / "lost")
    while not memo.exists() or memo.stat().st_size < 100_000:
        assert victim.poll() is None
        time.sleep(0.02)
    victim.kill()
    few = write_hosts(tmp_path / "few.txt", 5000, 0)
    pair = [spawn("extract", "-i", few, "--memo", memo, "-o", tmp_path / name) for name in "ab"]
    assert [process.wait() for process in pair] == [0, 0]
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() == run("extract", "-i", few, "--no-memo").stdout_bytes


@pytest.mark.parametrize(
    "damage", ["UPDATE entries SET key = 'pamediakopez'", "UPDATE entries SET words = 'πάμε'", "DELETE FROM makers"]
)
def test_a_damaged_memo_is_not_exported(run, damage):
    run("extract", "pamediakopes.gr", "--memo", "memo")
    with closing(sqlite3.connect("memo")) as database, database:
        database.execute(damage)
    assert run("memo", "export", "memo", status=2).output == "greekurl: memo is a damaged greekurl memo\n"
