"""Time a fresh process and take its peak memory, on Linux."""

import subprocess
import sys
from typing import NamedTuple

# A child's peak starts from its parent's size, so a small process stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: int
    output: list[str]


def measure_python(*arguments: object, python: str = sys.executable) -> Cost:
    command = [sys.executable, "-c", _LAUNCHER, python, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    *output, seconds, megabytes = done.stdout.split()
    return Cost(float(seconds), int(megabytes), output)


def measure_command(*arguments: object) -> Cost:
    return measure_python("-m", "greekurl", *arguments)
