"""Past one machine: run a task over many files on a Dask cluster."""

import hashlib
import logging
import pickle
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from greekurl.engine.threads import chunks_of
from greekurl.errors import GreekurlError, InputError
from greekurl.extras import needs_extra
from greekurl.files.outputs import open_output, remove_left_drafts
from greekurl.running.road import CHUNK_ROWS, ChunkWork, Piece, written
from greekurl.tables.inputs import file_rows
from greekurl.tables.source import InputOptions

CHUNKS_OF_TASK = 10
JOB_NOTE = "greekurl.job"
_OWN_NAME = re.compile(r"part-.*-[0-9a-f]{16}\.parquet")


class Partition(NamedTuple):
    path: Path
    skipped: bool  # an earlier run finished it


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _write_partition(work: ChunkWork, source: Path, options: InputOptions, target: Path, job: str) -> Path:
    """A partition appears whole under its final name, so a task that is run twice leaves one copy."""
    with open_output(target) as file:
        for _ in written(work.writer, map(work, chunks_of(file_rows(source, options), CHUNK_ROWS)), file, {JOB_NOTE: job}):
            pass
    return target


def _job_of(partition: Path) -> str | None:
    """None if it is not one of ours."""
    import pyarrow.parquet

    try:
        return str((pyarrow.parquet.read_schema(partition).metadata or {})[JOB_NOTE.encode()].decode())
    except (OSError, KeyError, pyarrow.ArrowException):
        return None


@contextmanager
def _client(scheduler: str, workers: int | None) -> Iterator[Any]:
    with needs_extra("dask"):
        from distributed import Client, KilledWorker, LocalCluster

    with ExitStack() as stack:
        try:
            quiet = {"threads_per_worker": 1, "dashboard_address": None, "silence_logs": logging.CRITICAL}
            address = stack.enter_context(LocalCluster(n_workers=workers, **quiet)) if scheduler == "local" else scheduler
            yield stack.enter_context(Client(address, set_as_default=False))
        except KilledWorker as error:
            raise GreekurlError(f"workers kept dying on one task; a rerun skips any finished files ({error})") from error
        except GreekurlError:
            raise
        except (OSError, ValueError) as error:
            raise InputError(f"cannot run on the scheduler {scheduler}: {error}") from error


def _map_packed(function: Callable[[Any], Any], chunks: bytes) -> bytes:
    """Pickled whole, or Dask would search every row for tasks."""
    return pickle.dumps(list(map(function, pickle.loads(chunks))))


def map_on_cluster(function: Callable[[Any], Any], chunks: Iterable[Any], scheduler: str, workers: int | None) -> Iterator[Any]:
    """In order, with only a few tasks in memory. The rows are read here, so the workers need no access to the files."""
    with _client(scheduler, workers) as client:
        # A task, since scattered data is lost with its worker.
        shared, pending = client.submit(pickle.loads, pickle.dumps(function), pure=False), deque[Any]()
        ahead = 2 * max(1, sum(client.nthreads().values()))
        for task in chunks_of(chunks, CHUNKS_OF_TASK):
            pending.append(client.submit(_map_packed, shared, pickle.dumps(task), pure=False))
            if len(pending) > ahead:
                yield from pickle.loads(pending.popleft().result())
        while pending:
            yield from pickle.loads(pending.popleft().result())


def run_on_cluster(
    work: ChunkWork,
    sources: Sequence[Path],
    options: InputOptions,
    folder: Path,
    scheduler: str,
    workers: int | None,
) -> Iterator[Partition]:
    """One Parquet file in `folder` for each source. A finished one is kept unless its source or the job changed.

    When all is done, the partitions that earlier runs wrote from other sources are removed.
    """
    with needs_extra("dask"):
        import pyarrow  # noqa: F401
        from distributed import as_completed

    todo, targets, settings = [], set(), work.job.settings
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source, own in {source.resolve(): options.of_input(at, len(sources)) for at, source in enumerate(sources)}.items():
            status = source.stat()
            job = _digest(settings, work.writer.kept, own, status.st_size, status.st_mtime_ns)
            target = folder.resolve() / f"part-{source.name.partition('.')[0][:60]}-{_digest(str(source))}.parquet"
            targets.add(target)
            if _job_of(target) == job:
                yield Partition(target, True)
            else:
                todo.append((work, source, own, target, job))
    except OSError as error:
        raise InputError(f"cannot run on the scheduler {scheduler}: {error}") from error
    if todo:
        with _client(scheduler, workers) as client:
            futures = [client.submit(_write_partition, *arguments, pure=False) for arguments in todo]
            yield from (Partition(future.result(), False) for future in as_completed(futures, loop=client.loop))
    remove_left_drafts(folder, 0)
    for other in set(folder.resolve().glob("part-*.parquet")) - targets:
        # A copy that the user made has another name than its own, which ends in its source's digest.
        if _job_of(other) and _OWN_NAME.fullmatch(other.name):
            other.unlink()


def partition_piece(kept: Sequence[str], path: Path) -> Piece:
    """A finished partition's row count and refusals."""
    import pyarrow.compute
    import pyarrow.parquet

    rejects = pyarrow.parquet.read_table(path, columns=["url", "error", *kept], filters=pyarrow.compute.field("error").is_valid())
    return Piece(None, pyarrow.parquet.read_metadata(path).num_rows, [tuple(row.values()) for row in rejects.to_pylist()])
