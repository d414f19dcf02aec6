"""The manual's `console` and `pycon` blocks run, in a copy of docs/examples. In their output, ... stands for anything."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import records

import greekurl
from greekurl.cli.main import COMMANDS

PROJECT = Path(__file__).parent.parent
PAGES = {str(page.relative_to(PROJECT)): page for page in sorted([*PROJECT.glob("README.md"), *PROJECT.glob("[del]*/*.md")])}


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[name].read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.fixture
def examples(tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "docs/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_commands(examples, name):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(name, "console")), re.MULTILINE):
        printed = subprocess.run(command, shell=True, check=True, capture_output=True, encoding="utf-8-sig").stdout
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE), printed


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "pycon")])
def test_python(examples, name):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(name, "pycon")), {}, name, name, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


def test_the_packages_own_example():
    assert doctest.testmod(greekurl) == (0, 2)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\((?!http)([^)#]+)", PAGES[name].read_text(encoding="utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


def test_every_command_is_listed():
    listed = PAGES["docs/command-line.md"].read_text(encoding="utf-8")
    assert [command for command in COMMANDS if f"| `{command}`" not in listed] == []


def test_the_page_of_records_follows_their_declarations():
    assert records.PAGE.read_text(encoding="utf-8") == records.page()


def test_ci_runs_the_readmes_test_command():
    [command] = [line for block in blocks("README.md", "sh") for line in block.splitlines() if "pytest" in line]
    assert command in (PROJECT / ".ci/run").read_text()
