"""Compile the engine, then use it to compile `lexicon/`, `rules/` and `cache/` into the package's data."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).parent.resolve()
COMPILED = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(ROOT.glob("greekurl/**/*.py"))
    if "\nimport cython\n" in path.read_text(encoding="utf-8")
]
DIRECTIVES = {"language_level": 3, "cdivision": True, "infer_types": True}
# No fused multiply-add, so that every processor rounds the costs alike. No flag asks for more than a platform's baseline.
FLAGS = ["/std:c++17"] if sys.platform == "win32" else ["-std=c++17", "-O3", "-g0", "-ffp-contract=off"]
DONE = itertools.count(1)


class BuildEngineAndData(build_ext):
    def build_extension(self, extension: Extension) -> None:
        super().build_extension(extension)
        print(f"greekurl: compiled {next(DONE)} of {len(COMPILED)} modules", flush=True)

    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()  # an editable install forgets an option of setup()
        super().run()
        packages = ROOT if self.inplace else Path(self.build_lib).resolve()
        print("greekurl: compiling the lexicon, which takes about a minute", flush=True)
        command = [sys.executable, "-B", "-m", "greekurl.building", str(ROOT), str(packages / "greekurl" / "data")]
        subprocess.run(command, cwd=packages, check=True)


extensions = [Extension(name, [name.replace(".", "/") + ".py"], language="c++", extra_compile_args=FLAGS) for name in COMPILED]
if __name__ == "__main__":
    print("greekurl: preparing the engine", flush=True)
    setup(
        script_args=["--quiet", *sys.argv[1:]],  # so that `pip install -v` shows the steps, and not every command
        ext_modules=cythonize(
            extensions, build_dir="build/cython", nthreads=os.cpu_count(), quiet=True, compiler_directives=DIRECTIVES
        ),
        cmdclass={"build_ext": BuildEngineAndData},
    )
