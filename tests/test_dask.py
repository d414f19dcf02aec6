import os
import signal
import time

import dask.dataframe
import pandas
import pyarrow.parquet
from distributed import Client, LocalCluster

import greekurl


def write_inputs(folder, files, rows):
    for number in range(files):
        (folder / f"in{number}.txt").write_text("".join(f"kafes{number}.gr/nea-gia-{row}\n" for row in range(rows)))
    return sorted(folder.glob("in*.txt"))


def test_a_rerun_skips_finished_partitions_and_redoes_changed_ones(spawn, tmp_path):
    inputs = write_inputs(tmp_path, 3, 20)
    command = ("classify", *inputs, "--scheduler", "local", "--workers", 2, "-o", tmp_path / "out")
    assert b"3 partitions written, 0 already" in spawn(*command).communicate()[1]
    inputs[0].write_text("http://[\n")
    report = spawn(*command).communicate()[1]
    assert b"1 partitions written, 2 already" in report and b"1 of 41" in report
    assert pyarrow.parquet.read_table(tmp_path / "out").num_rows == 41


def test_a_worker_killed_in_mid_run_loses_and_doubles_no_row(spawn, tmp_path):
    inputs, out = write_inputs(tmp_path, 6, 15_000), tmp_path / "out"
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster,
        Client(cluster) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        process = spawn("extract", *inputs, "--scheduler", cluster.scheduler_address, "-o", out)
        while len(list(out.glob(".*.draft"))) < 2:
            assert process.poll() is None
            time.sleep(0.01)
        os.kill(victim, signal.SIGKILL)
        assert process.wait() == 0
    urls = pyarrow.parquet.read_table(out, columns=["url"])["url"].to_pylist()
    assert sorted(urls) == sorted(url for path in inputs for url in path.read_text().split())
    assert len(list(out.iterdir())) == 6


def test_a_dask_frame_gains_keywords():
    frame = dask.dataframe.from_pandas(
        pandas.DataFrame({"link": ["pamediakopes.gr", None, "kafes.gr"]}, index=[5, 6, 7]), npartitions=2
    )
    done = greekurl.map_dask(frame, "link").compute(scheduler="threads")
    assert (done["keywords"][5], done["error"][6], done["keywords"][7]) == (["πάμε", "διακοπές"], "the URL is missing", ["καφές"])


def test_a_rerun_removes_only_its_own_partitions_of_inputs_that_are_gone(spawn, tmp_path):
    inputs, options = write_inputs(tmp_path, 2, 5), ("--scheduler", "local", "--workers", 1, "-o", tmp_path / "out")
    spawn("extract", *inputs, *options).wait()
    (tmp_path / "out/_notes.txt").write_text("mine")
    spawn("extract", inputs[0], *options).wait()
    assert pyarrow.parquet.read_table(tmp_path / "out").num_rows == 5 and (tmp_path / "out/_notes.txt").exists()


def test_jobs_by_site_give_the_same_on_dask(spawn, tmp_path):
    for verb in ("classify", "summary"):
        command = (verb, "--by-site", *write_inputs(tmp_path, 3, 400), "-f", "csv")
        here, there = (spawn(*command, *more).communicate()[0] for more in ((), ("--scheduler", "local", "--workers", 2)))
        assert here == there and b"kafes2.gr" in here
