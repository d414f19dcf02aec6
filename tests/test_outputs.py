import csv
import gzip
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import click
import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from greekurl import MissingExtraError
from greekurl.cli.main import main
from greekurl.extras import needs_extra
from greekurl.tables.escaping import csv_lines

HOSTILE = "=cmd|' /c calc'!a1.gr/\x1b[31m\x9b\u202enea"


@pytest.fixture
def many(tmp_path):
    (tmp_path / "many.txt").write_text("".join(f"kafes{n}.gr/nea-gia-{n}\n" if n % 50 else "http://[\n" for n in range(4000)))
    return tmp_path / "many.txt"


def test_refusals_stay_in_place_and_are_counted(run, tmp_path):
    result = run("extract", "http://[oops", "pamediakopes.gr", "-f", "jsonl", "--rejects", "bad.csv")
    refused, read = map(json.loads, result.stdout.splitlines())
    assert refused == {"url": "http://[oops", "error": "unclosed [ in the host"} and read["keywords"] == ["πάμε", "διακοπές"]
    assert "1 of 2" in result.stderr and "unclosed" in (tmp_path / "bad.csv").read_text("utf-8")
    run("extract", "http://[oops", "--strict", status=1)


@pytest.mark.parametrize(
    "command",
    [("extract",), ("extract", "-f", "jsonl"), ("extract", "-f", "csv"), ("inspect",), ("classify",), ("transliterate",)],
)
def test_control_characters_do_not_reach_the_terminal(run, command):
    assert not {"\x1b", "\x9b", "\u202e"} & set(run(*command, HOSTILE).output)


def test_csv_opens_in_excel_and_holds_no_formula(run, tmp_path):
    run("extract", HOSTILE, "-o", "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert row["url"].startswith("'=cmd") and "νέα" in row["keywords"]


def test_parquet_has_one_schema_whatever_the_rows(run, tmp_path):
    run("extract", "kafes.gr", "--alternatives", 2, "-o", "a.parquet")
    run("extract", "http://[", "-o", "b.parquet")
    run("extract", "-o", "c.parquet", stdin="")
    tables = [pyarrow.parquet.read_table(tmp_path / f"{name}.parquet") for name in "abc"]
    assert tables[0].schema == tables[1].schema == tables[2].schema
    assert tables[0]["keywords"].to_pylist() == [["καφές"]]


@pytest.mark.parametrize(
    "command", [("extract", "-f", "jsonl"), ("extract", "-f", "parquet"), ("classify", "--by-site"), ("summary",)]
)
def test_workers_give_the_same_bytes(spawn, many, command):
    one, two = (spawn(*command, "-i", many, "--workers", workers).communicate() for workers in (1, 2))
    assert one == two and len(one[0]) > 50


def test_a_failed_run_keeps_the_old_output(run, tmp_path, many):
    many.write_bytes(many.read_bytes() * 3 + b"\xe1\xe8")
    (tmp_path / "out.csv").write_text("precious")
    run("extract", "-i", many, "-o", "out.csv", status=2)
    assert (tmp_path / "out.csv").read_text() == "precious"
    assert {path.name for path in tmp_path.iterdir()} == {"many.txt", "out.csv"}


@pytest.mark.parametrize("workers", [1, 2])
def test_a_closed_pipe_ends_quietly(spawn, many, workers):
    process = spawn("extract", "-i", many, "-f", "jsonl", "--workers", workers)
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.posix
def test_ctrl_c_ends_quietly(spawn):
    process = spawn("transliterate", stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    process.stdin.write(b"kalimera\n")
    process.stdin.flush()
    assert process.stdout.readline().decode() == "καλημέρα\n"
    process.send_signal(signal.SIGINT)
    assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_transliterate_keeps_lines(run):
    assert run("transliterate", "-i", "-", stdin="kalimera\n\n# geia sou\n").stdout == "καλημέρα\n\n# γεια σου\n"


def test_summary_counts_lemmas_by_weight_and_site(run, tmp_path):
    (tmp_path / "pages.csv").write_text("url;clicks\na.gr/to-neo-vivlio;10\nwww.a.gr/ta-kala-vivlia;5\nb.gr/o-kairos-avrio;2,5\n")
    rows = json.loads(run("summary", "pages.csv", "--weight", "Clicks", "--by-site", "--top", 1, "-f", "json").stdout)
    assert [(row["site"], row["urls"], row["weight"]) for row in rows] == [("a.gr", 2, 15), ("b.gr", 1, 2.5)]
    assert rows[0]["lemma"] == "βιβλίο"


def test_inspect_shows_its_reasons(run):
    shown = run("inspect", "--verbose", "geros.gr/kalhmera").stdout
    assert all(piece in shown for piece in ("suffix", "γερός", "h→η", "pruned", "Memo hits", "Readings"))


def test_inspect_leads_with_the_answer_and_fits_80_columns(run):
    slug = "ktima-karditsas.gr/" + "-".join(["plysimo-chalion-kai-moketon"] * 5)
    shown = run("inspect", "moni-agiou-nikolaou.gr", "geros.gr", slug).stdout
    letters, words = shown.splitlines()[:2]
    assert letters.index("agiou") == words.lower().index("αγίου") and "religion, monastery" in shown
    assert "γέρος beats γερός because" in shown and "(from Καρδίτσας)" in shown and "pruned" not in shown
    assert max(map(len, run("inspect", "-v", slug).stdout.splitlines() + shown.splitlines())) <= 80 and "…" not in shown
    assert "γέρος γερός" in run("inspect", "--method", "surface", "geros.gr").stdout


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_columns_decoded_urls_and_colour(run, monkeypatch, no_color):
    monkeypatch.setattr("greekurl.tables.write.is_terminal", lambda: True)
    monkeypatch.setattr("greekurl.tables.terminal.is_terminal", lambda: True)
    for name, value in {"NO_COLOR": no_color, "TERM": "xterm", "COLUMNS": "80", "WT_SESSION": "1"}.items():
        monkeypatch.setenv(name, value)
    shown = run("extract", "a.gr/%CE%BC%CE%AD%CE%BB%CE%B9", "pamediakopes.gr", "a.gr/\x1b[2Jkafes").stdout
    assert ("\x1b[32m" in shown) == (not no_color) and "\x1b[2J" not in shown
    first, second = re.sub("\x1b.*?m", "", shown).splitlines()[:2]
    assert first.startswith("a.gr/μέλι ") and first.rindex("μέλι") == second.index("πάμε")


def test_every_help_has_an_example(run):
    def paths(command, path):
        yield path
        for name in command.list_commands(None) if isinstance(command, click.Group) else ():
            yield from paths(command.get_command(None, name), (*path, name))

    for path in paths(main, ()):
        assert "Example" in run(*path, "--help").stdout, path


def test_shell_completion(run):
    assert "_GREEKURL_COMPLETE" in run("completion", "zsh").stdout


def test_a_missing_extra_gives_a_hint():
    with pytest.raises(MissingExtraError, match=r'pip install ".\[dask\]"'), needs_extra("dask"):
        import no_such_module  # noqa: F401


def test_reading_a_url_loads_no_heavy_library(tmp_path):
    code = "import sys, greekurl; greekurl.keywords('nea.gr'); print(*{'numpy', 'rich', 'click', 'pyarrow'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, cwd=tmp_path).stdout.strip() == b""


@pytest.mark.parametrize(
    "command",
    [
        "extract same.csv -o same.csv",
        "extract same.csv -o link.csv",
        "extract -i same.csv --rejects hard.csv",
        "extract a.gr --lexicon same.csv -o same.csv",
        "extract a.gr --memo new -o new",
        "extract a.gr -o new.csv --rejects ./new.csv",
        "train same.csv -o same.csv",
        "evaluate same.csv --report same.csv",
        "phrases same.csv -o same.csv",
        "extract a.gr -o locked.csv",
    ],
)
def test_no_output_replaces_an_input_or_another_output(run, tmp_path, command):
    for name in ("same.csv", "locked.csv"):
        (tmp_path / name).write_text("kafes\n")
    (tmp_path / "locked.csv").chmod(0o444)
    (tmp_path / "link.csv").symlink_to("same.csv")
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "same.csv")
    assert "cannot write" in run(*command.split(), status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kafes\n"] * 4


def test_the_extension_chooses_the_format(run, tmp_path):
    for name in ("out.json", "out.jsonl.gz", "a" * 245 + ".csv"):
        run("extract", "kafes.gr", "nea.gr", "-o", name)
    assert [row["keywords"] for row in json.loads((tmp_path / "out.json").read_bytes())] == [["καφές"], ["νέα"]]
    assert json.loads(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).splitlines()[1])["url"] == "nea.gr"
    assert "cannot write .pdf" in run("extract", "kafes.gr", "-o", "out.pdf", status=2).stderr


def test_a_workbook_keeps_text_as_text(run, tmp_path):
    (tmp_path / "in.csv").write_text(f"url,Clicks,Code\n{HOSTILE},12,007\n", "utf-8")
    run("extract", "in.csv", "--keep", "Clicks", "--keep", "Code", "-o", "out.xlsx")
    header, cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()
    row = {name.value: cell for name, cell in zip(header, cells, strict=True)}
    assert (row["url"].data_type, row["url"].value[:4], row["Clicks"].value, row["Code"].value) == ("s", "=cmd", 12, "007")
    assert 0 <= row["greek_probability"].value <= 1 and list(row)[-1] == "target"


def test_classify_writes_its_memo(run):
    run("classify", "pamediakopes.gr", "--memo", "memo")
    assert "1 entries" in run("memo", "stats", "memo").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("extract a.gr > /dev/full", "standard output: No space"),
        ("memo --help > /dev/full", "standard output: No space"),
        ("extract a.gr >&-", "standard output: it is closed"),
        ("extract <&-", "standard input: it is closed"),
        ("extract a.gr -o /dev/full --rejects bad.csv", "/dev/full: No space"),
        ("extract -i many.txt -o out.csv --rejects /dev/full", "/dev/full: No space"),
        ("extract -o many.txt < many.txt", "also an input"),
        ("extract many.txt >> many.txt", "also an input"),
    ],
)
def test_a_stream_that_fails_gives_a_message(many, line, cause):
    done = subprocess.run(f"{sys.executable} -m greekurl {line}", shell=True, cwd=many.parent, capture_output=True, text=True)
    assert done.returncode == 2 and cause in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.posix
def test_sigterm_leaves_no_draft(spawn, tmp_path):
    process = spawn("extract", "-o", tmp_path / "out.csv", stdin=subprocess.PIPE)
    while not any(tmp_path.iterdir()):
        time.sleep(0.02)
    process.terminate()
    assert (process.wait(), list(tmp_path.iterdir())) == (143, [])


def children_of(process):
    listed = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while len(children := listed.read_text().split()) < 2:
        time.sleep(0.01)
    return list(map(int, children))


@pytest.mark.skipif(not Path("/proc/self/task").exists() or sys.version_info >= (3, 14), reason="finds forked workers in /proc")
@pytest.mark.parametrize("wait", [0, 0.05, 0.1, 0.2])
@pytest.mark.posix
def test_a_run_ends_with_its_message_when_a_worker_is_killed(spawn, many, wait):
    process = spawn("extract", *[many] * 50, "--workers", 2, "-f", "jsonl", "-o", os.devnull)
    [victim, _] = children_of(process)
    time.sleep(wait)
    os.kill(victim, signal.SIGKILL)
    assert (process.wait(60), process.stderr.read()) == (
        2,
        b"greekurl: a worker process was killed, perhaps for lack of memory\n",
    )


def test_a_later_run_removes_the_draft_of_a_killed_one_but_not_of_a_live_one(spawn, run, tmp_path):
    killed, live = (spawn("extract", "-o", tmp_path / name, stdin=subprocess.PIPE) for name in "ab")
    for process in (killed, live):
        process.stdin.write(b"pamediakopes.gr\n" * 600)
        process.stdin.flush()
    while sum(draft.stat().st_size > 0 for draft in tmp_path.glob(".*")) < 2:
        time.sleep(0.01)
    killed.kill()
    killed.wait()
    run("extract", "kafes.gr", "-o", "c")
    live.communicate()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b", "c"]


def test_a_closed_pipe_keeps_the_rejects_so_far(spawn, many, tmp_path):
    process = spawn("extract", "http://[", many, "--rejects", tmp_path / "rejects.csv")
    process.stdout.close()
    assert b"covers only the first" in process.stderr.read() and process.wait() == 0
    assert "http://[" in (tmp_path / "rejects.csv").read_text("utf-8")


@given(st.lists(st.lists(st.one_of(st.none(), st.floats(0, 1), st.integers(0), st.text('αa ,"\n;')), max_size=4), max_size=4))
def test_csv_lines_are_the_csv_modules(rows):
    csv.writer(wanted := io.StringIO()).writerows(rows)
    assert csv_lines(rows).decode() == wanted.getvalue()
