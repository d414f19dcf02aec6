"""Compile the engine, then use it to compile `lexicon/`, `rules/` and `cache/` into the package's data."""

import os
import platform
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
# No fused multiply-add, so that every processor rounds the costs alike.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
# The walk counts bits at every step. NumPy 2.4 asks the same of a processor.
if FLAGS and platform.machine() == "x86_64":
    FLAGS += ["-msse4.2", "-mpopcnt"]


class BuildEngineAndData(build_ext):
    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()  # an editable install forgets an option of setup()
        super().run()
        packages = ROOT if self.inplace else Path(self.build_lib).resolve()
        command = [sys.executable, "-B", "-m", "greekurl.building", str(ROOT), str(packages / "greekurl" / "data")]
        subprocess.run(command, cwd=packages, check=True)


extensions = [Extension(name, [name.replace(".", "/") + ".py"], language="c++", extra_compile_args=FLAGS) for name in COMPILED]
if __name__ == "__main__":
    setup(
        ext_modules=cythonize(extensions, build_dir="build/cython", nthreads=os.cpu_count(), compiler_directives=DIRECTIVES),
        cmdclass={"build_ext": BuildEngineAndData},
    )
