"""Map a function over chunks on worker processes, in order, with only a few chunks in memory.

Each worker has a pipe of its own, so its death is the end of that pipe even in the middle of a message.
A pool whose workers share a queue waits for the rest of that message for ever.
"""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from typing import Any, TypeVar

from greekurl.errors import GreekurlError

Chunk = TypeVar("Chunk")
Answer = TypeVar("Answer")

_ENDINGS = {signal.SIGINT, signal.SIGTERM}


def _hold_endings(held: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, _ENDINGS)


def _serve(function: Callable[[Any], Any], pipe: Any, parents_end: Any) -> None:
    parents_end.close()  # or the parent's death would not end the pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _hold_endings(False)
    with suppress(EOFError, OSError):
        while True:
            chunk = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = function(chunk), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)


@contextmanager
def _while_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise GreekurlError("a worker process was killed, perhaps for lack of memory") from error


class _Worker:
    def __init__(self, function: Callable[[Any], Any]) -> None:
        from multiprocessing import Pipe, Process

        self._pipe, own = Pipe()
        self._process = Process(target=_serve, args=(function, own, self._pipe), daemon=True)
        _hold_endings(True)  # until the worker has its own handlers
        try:
            self._process.start()
        finally:
            _hold_endings(False)
        own.close()

    def give(self, chunk: object) -> None:
        with _while_alive():
            self._pipe.send(chunk)

    def answer(self) -> Any:
        with _while_alive():
            answer, error = self._pipe.recv()
        if error is not None:
            raise error
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def map_chunks(function: Callable[[Chunk], Answer], chunks: Iterable[Chunk], workers: int) -> Iterator[Answer]:
    """Each worker gets `function` once, and maps the same model file as the others."""
    if workers == 1:
        yield from map(function, chunks)
        return
    pool: list[_Worker] = []
    busy: deque[_Worker] = deque()
    try:
        pool.extend(_Worker(function) for _ in range(workers))
        for chunk, worker in zip(chunks, cycle(pool), strict=False):
            done = [busy.popleft().answer()] if len(busy) == workers else []
            worker.give(chunk)
            busy.append(worker)
            yield from done
        while busy:
            yield busy.popleft().answer()
    finally:
        for worker in pool:
            worker.stop()
