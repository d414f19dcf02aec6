import itertools
import json

import dask.dataframe
import duckdb
import msgspec
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

import greekurl
from greekurl import Extractor, InputError
from greekurl.engine.repeats import TRIAL, Repeats
from greekurl.jobs.extract import RESULT
from greekurl.tables.arrow import schema_of

URLS = [
    "pamediakopes.gr/ta-nea-tis-dei",
    None,
    "http://[oops",
    "",
    "https://web.archive.org/web/2020/https://kafes.gr/meli-250gr?q=%CE%BC%CE%AD%CE%BB%CE%B9",
    "skeftomastellinika.com/xkcdq-12",
    "/",
]
BY_SOLUTIONS = Extractor(alternatives=1, memo=False)
OPTIONS = [{}, {"form": "lemma"}, {"min_confidence": 0.9}, {"parts": ["host"]}, {"method": "surface"}, {"alternatives": 2}]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("threads", [1, 3])
def test_batches_give_what_single_urls_give(options, threads):
    extractor, urls = Extractor(**options), URLS * 160
    singly = list(extractor.extract_many(iter(urls)))
    assert list(extractor.keywords_many(iter(urls), threads)) == [result.keywords for result in singly]
    assert list(extractor.extract_many(urls)) == singly
    records = [{**msgspec.to_builtins(RESULT.record(result)), "url": url} for url, result in zip(urls, singly, strict=True)]
    assert extractor.extract_arrow(pyarrow.array(urls), threads).equals(pyarrow.Table.from_pylist(records, schema_of(RESULT)))


@given(st.lists(st.text("aeiostkmnpAK8/.-%?=αά", max_size=40), max_size=5))
def test_any_text_reads_the_same_every_way(urls):
    extractor = Extractor()
    results = list(extractor.extract_many(urls * 3))
    assert list(extractor.keywords_many(urls * 3)) == [result.keywords for result in results]
    # Alternatives come from a whole `Solution`, not from a batch.
    assert [msgspec.structs.replace(result, alternatives=()) for result in BY_SOLUTIONS.extract_many(urls * 3)] == results
    assert extractor.extract_arrow(urls * 3)["keywords"].to_pylist() == [
        None if result.error else list(result.keywords) for result in results
    ]


def test_json_lines_carry_columns_and_list_rejects(run, tmp_path):
    (tmp_path / "in.csv").write_text("url,note\nkafes.gr/\u202e,a\u2028b\nhttp://[oops,c\n", encoding="utf-8")
    output = run("extract", "-i", "in.csv", "--keep", "note", "-f", "jsonl", "--rejects", "rejects.csv").stdout
    assert all(map(str.isprintable, output.split("\n")))
    read, refused = map(json.loads, output.splitlines())
    assert (read["keywords"], read["note"]) == (["καφές"], "a\u2028b")
    assert refused == {"url": "http://[oops", "error": "unclosed [ in the host", "note": "c"}
    assert (tmp_path / "rejects.csv").read_text("utf-8-sig").splitlines()[1] == "http://[oops,unclosed [ in the host,c"


def test_keywords_stay_right_when_the_names_remembered_are_dropped():
    words = ["".join(letters) for letters in itertools.product("абвгдежзиклмнопрстуф", repeat=4)]
    urls = [f"kafes.gr/{'-'.join(words[at : at + 20])}" for at in range(0, len(words), 20)]
    assert [word for found in Extractor().keywords_many(urls) for word in found[1:]] == words


def test_keywords_many_is_lazy_and_checks_its_arguments():
    assert next(Extractor().keywords_many(itertools.repeat("kafes.gr"), threads=2)) == ("καφές",)
    for arguments in (["kafes.gr"], [[], 0]):
        with pytest.raises(InputError):
            Extractor().keywords_many(*arguments)


def test_threads_share_a_stored_memo(tmp_path):
    urls = [f"kafes{'ab'[number % 2] * (number % 30)}.gr" for number in range(600)]
    assert list(Extractor(memo=tmp_path / "memo").keywords_many(urls, 2)) == list(Extractor().keywords_many(urls))


@pytest.mark.parametrize(
    "column",
    [
        pyarrow.chunked_array([["kafes.gr"], [None]], pyarrow.large_string()),
        pyarrow.array(["kafes.gr", None]).dictionary_encode(),
        pyarrow.array([b"kafes.gr", None]),
        pyarrow.array([None] * 11 + ["kafes.gr", None, "a"]).slice(11, 2),
        pyarrow.array([b"\xea\xe1\xf6\xdd\xf2.gr", None]),
        pandas.Series(["kafes.gr", None]),
        pandas.Series(["kafes.gr", 3.5], dtype=object),
        polars.Series(["kafes.gr", None]),
    ],
)
def test_any_column_of_urls_is_read(column):
    table = Extractor().extract_arrow(column)
    assert table["keywords"].to_pylist() == [["καφές"], None] and table["error"].to_pylist() == [None, "the URL is missing"]


def test_arrow_counts_characters_and_not_bytes():
    rows = Extractor().extract_arrow(pyarrow.array(["😀.gr/μέλι", "/" + "α-" * 8000, "α" * 16_385])).to_pylist()
    assert (rows[0]["words"][-1]["start"], rows[0]["words"][-1]["end"]) == (5, 9)
    assert [row["error"] for row in rows] == [None, None, "the URL has 16,385 characters; the limit is 16,384"]


def test_duckdb_reads_the_table_and_an_empty_one_has_its_columns():
    found = duckdb.from_arrow(Extractor().extract_arrow(pyarrow.array(["kafes.gr"])))
    assert found.select("words[1].lemma").fetchall() == [("καφές",)]
    assert Extractor().extract_arrow(pyarrow.array([], pyarrow.string())).schema == schema_of(RESULT)


def test_duckdb_functions_give_null_for_a_bad_url():
    greekurl.register(connection := duckdb.connect())
    urls = "unnest(['odontiatros-larisa.gr', NULL, 'http://[oops', '/']) AS urls(url), range(3000)"
    found = connection.sql(f"SELECT DISTINCT url, greekurl_keywords(url), greekurl_category(url) FROM {urls}").fetchall()
    assert {url: rest for url, *rest in found} == {
        "odontiatros-larisa.gr": [["οδοντίατρος", "Λάρισα"], "health"],
        None: [None, None],
        "http://[oops": [None, None],
        "/": [[], None],
    }
    assert connection.sql("SELECT greekurl_keys('ΜΕΛΙ meli'), greekurl_keys(NULL), greekurl_category(NULL)").fetchall() == [
        (["meli", "meli"], None, None)
    ]


def test_the_parquet_output_is_the_same_table(run, tmp_path):
    urls = [url for url in URLS if url]
    run("extract", "-o", "out.parquet", stdin="\n".join(urls))
    assert pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist() == Extractor().extract_arrow(urls).to_pylist()


def test_a_dask_frame_reads_back_from_parquet(tmp_path):
    frame = dask.dataframe.from_pandas(pandas.DataFrame({"url": ["pamediakopes.gr", None, "/"]}), npartitions=3)
    greekurl.map_dask(frame).to_parquet(tmp_path / "out")
    for read in (pandas.read_parquet(tmp_path / "out"), dask.dataframe.read_parquet(tmp_path / "out").compute()):
        assert list(read["keywords"][0]) == ["πάμε", "διακοπές"] and read["error"][1] == "the URL is missing"


@pytest.mark.parametrize("threads", [1, 2])
def test_a_column_of_repeats_has_a_row_for_each_in_its_place(monkeypatch, threads):
    monkeypatch.setattr("greekurl.tables.arrow.BLOCK_ROWS", 3000)
    urls = [None if number % 700 == 0 else f"meli.gr/{number % 1500}" if number % 3 else "" for number in range(7000)]
    urls += [f"krasi.gr/{number}" for number in range(2000, 7000)]
    table = Extractor().extract_arrow(pyarrow.array(urls), threads)
    assert table["url"].to_pylist() == urls
    assert [words and words[-1]["text"] for words in table["words"].to_pylist()] == [
        url.split("/")[1] if url else None for url in urls
    ]
    verdicts = greekurl.Classifier().classify_arrow(pyarrow.array(urls), threads)
    assert verdicts["url"].to_pylist() == urls and verdicts["error"].is_valid().to_pylist() == [not url for url in urls]


def test_a_recent_url_is_not_read_again_unless_repeats_are_rare():
    asked = []
    upper = Repeats(lambda urls: asked.extend(urls) or [url.upper() for url in urls])
    assert [*upper(["a", "b", "a"]), *upper(["b", "c"])] == ["A", "B", "A", "B", "C"] and asked == ["a", "b", "c"]
    upper([str(number) for number in range(TRIAL)])
    assert upper(["a", "a"]) == ["A", "A"] and asked[-2:] == ["a", "a"]
