"""The command's first lines. They take over Ctrl-C before anything slow is imported."""

import os
import signal
import sys
from types import FrameType


def _end(number: int, frame: FrameType | None) -> None:
    """By an exception, so that drafts are removed. But a compiled module that one interrupts as it loads may crash."""
    while frame:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            os._exit(128 + number)
        frame = frame.f_back
    sys.exit(128 + number)


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _end)
    from greekurl.engine.collector import seldom_collecting

    with seldom_collecting():
        from greekurl.cli.main import main as command

        command()


if __name__ == "__main__":
    main()
