"""Past one machine: run a task over many files on a Dask cluster."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from greekurl.batch.pipeline import Batch, Encoder, write_batches
from greekurl.batch.workers import map_chunks
from greekurl.errors import GreekurlError, InputError
from greekurl.extras import needs_extra
from greekurl.files.inputs import file_rows
from greekurl.files.outputs import drafts_of, open_output
from greekurl.files.source import InputOptions

JOB_NOTE = "greekurl.job"


class Partition(NamedTuple):
    path: Path
    skipped: bool  # an earlier run finished it


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _write_partition(encoder: Encoder, source: Path, options: InputOptions, target: Path, job: str) -> Path:
    """A partition appears whole under its final name, so a task that is run twice leaves one copy."""
    with open_output(target) as file:
        for _ in write_batches(encoder, map_chunks(encoder, file_rows(source, options), 1), file, {JOB_NOTE: job}):
            pass
    return target


def _is_finished(target: Path, job: str) -> bool:
    import pyarrow.parquet

    try:
        return bool((pyarrow.parquet.read_schema(target).metadata or {}).get(JOB_NOTE.encode()) == job.encode())
    except (OSError, pyarrow.ArrowException):
        return False


def run_on_cluster(
    encoder: Encoder,
    settings: str,
    sources: Sequence[Path],
    options: InputOptions,
    folder: Path,
    scheduler: str,
    workers: int | None,
) -> Iterator[Partition]:
    """One Parquet file in `folder` for each source. A finished one is kept unless its source or `settings` changed."""
    with needs_extra("dask"):
        import pyarrow  # noqa: F401
        from distributed import Client, KilledWorker, LocalCluster, as_completed

    todo = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in dict.fromkeys(source.resolve() for source in sources):
            status = source.stat()
            job = _digest(settings, options, status.st_size, status.st_mtime_ns)
            target = folder.resolve() / f"part-{source.name.partition('.')[0][:60]}-{_digest(str(source))}.parquet"
            if _is_finished(target, job):
                yield Partition(target, True)
            else:
                todo.append((encoder, source, options, target, job))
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
    for _, _, _, target, _ in todo:
        for draft in drafts_of(target):
            draft.unlink(missing_ok=True)


def partition_batch(encoder: Encoder, path: Path) -> Batch:
    """A finished partition's row count and refusals."""
    import pyarrow.compute
    import pyarrow.parquet

    refused = pyarrow.compute.field("error").is_valid()
    rejects = pyarrow.parquet.read_table(path, columns=["url", "error", *encoder.carried], filters=refused)
    return Batch(None, pyarrow.parquet.read_metadata(path).num_rows, rejects.to_pylist())
