"""What differs on Windows. `.ci/platforms` runs these under Wine, with cp1253 as the locale."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
COMMAND = [sys.executable, "-m", "greekurl"]
# Each runs in a hidden console of its own, with the command as its arguments.
SHOW = """
import ctypes, msvcrt, os, subprocess, sys
console = os.open("CONOUT$", os.O_RDWR)
subprocess.run(sys.argv[1:], stdout=console, stderr=console)
screen, handle = ctypes.create_unicode_buffer(200), ctypes.c_void_p(msvcrt.get_osfhandle(console))
ctypes.windll.kernel32.ReadConsoleOutputCharacterW(handle, screen, 160, 0, ctypes.byref(ctypes.c_ulong()))
print(ascii(screen.value))
"""
INTERRUPT = """
import ctypes, glob, os, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
process = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
while not any(map(os.path.getsize, glob.glob(".greekurl-*"))) and process.poll() is None:
    time.sleep(0.05)
os.kill(0, signal.CTRL_C_EVENT)
print(process.wait())
"""


@pytest.fixture
def command(tmp_path):
    def run(*arguments, given=b"", inside=None):
        before, flags = ([sys.executable, "-c", inside], subprocess.CREATE_NO_WINDOW) if inside else ([], 0)
        options = {"input": given, "capture_output": True, "cwd": tmp_path, "creationflags": flags, "timeout": 90}
        return subprocess.run([*before, *COMMAND, *arguments], **options)

    return run


def test_greek_goes_through_arguments_and_pipes_as_utf8(command):
    assert command("extract", "/μέλι").stdout == command("extract", given="/μέλι\r\n".encode()).stdout == "/μέλι\tμέλι\n".encode()


def test_a_console_shows_greek(command):
    assert ascii("πάμε διακοπές")[1:-1] in command("extract", "pamediakopes.gr", inside=SHOW).stdout.decode()


def test_wildcards_and_greek_paths(command, tmp_path):
    (tmp_path / "α.csv").write_text("url\nkafes.gr\n", "utf-8")
    (tmp_path / "β.csv").write_text("url\n/μέλι\n", "utf-8")
    assert command("extract", "*.csv", "-o", "έξοδος.txt").returncode == 0
    assert (tmp_path / "έξοδος.txt").read_text("utf-8") == "kafes.gr\tκαφές\n/μέλι\tμέλι\n"


def test_an_output_that_is_open_elsewhere_is_named_and_kept(command, tmp_path):
    (tmp_path / "out.csv").write_text("mine")
    with (tmp_path / "out.csv").open():
        done = command("extract", "kafes.gr", "-o", "out.csv")
    assert done.returncode == 2 and b"cannot write out.csv" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_workers(command, tmp_path):
    (tmp_path / "urls.txt").write_text("".join(f"kafes{number}.gr\n" for number in range(3000)))
    done = command("classify", "urls.txt", "--workers", "2")
    assert done.stdout == command("classify", "urls.txt").stdout and done.stdout.count(b"\n") == 3000


def test_ctrl_c_leaves_nothing(command, tmp_path):
    (tmp_path / "urls.txt").write_text("".join(f"kafes{number}.gr/meli-{number}\n" for number in range(500_000)))
    done = command("classify", "urls.txt", "-o", "out.csv", inside=INTERRUPT)
    assert (done.stdout.strip(), done.stderr, [path.name for path in tmp_path.iterdir()]) == (b"130", b"", ["urls.txt"])
