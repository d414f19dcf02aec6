"""Past one machine: run a task over many files on a Dask cluster."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from greekurl.engine.threads import chunks_of
from greekurl.errors import GreekurlError, InputError
from greekurl.extras import needs_extra
from greekurl.files.outputs import open_output, remove_left_drafts
from greekurl.running.road import CHUNK_ROWS, Piece, Work, written
from greekurl.tables.inputs import file_rows
from greekurl.tables.source import InputOptions

JOB_NOTE = "greekurl.job"


class Partition(NamedTuple):
    path: Path
    skipped: bool  # an earlier run finished it


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _write_partition(work: Work, source: Path, options: InputOptions, target: Path, job: str) -> Path:
    """A partition appears whole under its final name, so a task that is run twice leaves one copy."""
    with open_output(target) as file:
        for _ in written(work.writer, map(work, chunks_of(file_rows(source, options), CHUNK_ROWS)), file, {JOB_NOTE: job}):
            pass
    return target


def _is_finished(target: Path, job: str) -> bool:
    import pyarrow.parquet

    try:
        return bool((pyarrow.parquet.read_schema(target).metadata or {}).get(JOB_NOTE.encode()) == job.encode())
    except (OSError, pyarrow.ArrowException):
        return False


def run_on_cluster(
    work: Work,
    sources: Sequence[Path],
    options: InputOptions,
    folder: Path,
    scheduler: str,
    workers: int | None,
) -> Iterator[Partition]:
    """One Parquet file in `folder` for each source. A finished one is kept unless its source or the job changed."""
    with needs_extra("dask"):
        import pyarrow  # noqa: F401
        from distributed import Client, KilledWorker, LocalCluster, as_completed

    todo, settings = [], work.job.settings
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in dict.fromkeys(source.resolve() for source in sources):
            status = source.stat()
            job = _digest(settings, options, status.st_size, status.st_mtime_ns)
            target = folder.resolve() / f"part-{source.name.partition('.')[0][:60]}-{_digest(str(source))}.parquet"
            if _is_finished(target, job):
                yield Partition(target, True)
            else:
                todo.append((work, source, options, target, job))
        with ExitStack() as stack:
            address: Any = scheduler
            if todo and scheduler == "local":
                quiet = {"threads_per_worker": 1, "dashboard_address": None, "silence_logs": logging.CRITICAL}
                address = stack.enter_context(LocalCluster(n_workers=workers, **quiet))
            if todo:
                client = stack.enter_context(Client(address, set_as_default=False))
                futures = [client.submit(_write_partition, *arguments, pure=False) for arguments in todo]
                yield from (Partition(future.result(), False) for future in as_completed(futures, loop=client.loop))
    except KilledWorker as error:
        raise GreekurlError(f"workers kept dying on one file; run again to go on from the finished ones ({error})") from error
    except GreekurlError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot run on the scheduler {scheduler}: {error}") from error
    remove_left_drafts(folder, 0)


def partition_piece(kept: Sequence[str], path: Path) -> Piece:
    """A finished partition's row count and refusals."""
    import pyarrow.compute
    import pyarrow.parquet

    rejects = pyarrow.parquet.read_table(path, columns=["url", "error", *kept], filters=pyarrow.compute.field("error").is_valid())
    return Piece(None, pyarrow.parquet.read_metadata(path).num_rows, [tuple(row.values()) for row in rejects.to_pylist()])
