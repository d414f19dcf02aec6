"""Compile the engine, then use it to compile `lexicon/`, `rules/` and `cache/` into the package's data.

A module is kept under build/ by the hash of its sources. Timestamps would not do, since pip installs Cython afresh each time.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).parent.resolve()
KEPT = ROOT / "build" / "modules"
SHARED = "greekurl._cython"  # the helpers that Cython would otherwise repeat in every module
DIRECTIVES = {"language_level": 3, "cdivision": True, "infer_types": True, "auto_pickle": False, "emit_code_comments": False}
# No fused multiply-add, so that every processor rounds the costs alike. No flag asks for more than a platform's baseline.
FLAGS = ["/std:c++17"] if sys.platform == "win32" else ["-std=c++17", "-O3", "-g0", "-ffp-contract=off"]


def kept_file(extension: Extension, declarations: bytes) -> Path:
    tools = repr((Cython.__version__, sysconfig.get_config_var("EXT_SUFFIX"), os.environ.get("CXX"), DIRECTIVES, FLAGS))
    source = b"".join((ROOT / name).read_bytes() for name in extension.sources)
    return KEPT / f"{extension.name}-{hashlib.sha256(tools.encode() + declarations + source).hexdigest()[:20]}"


def declarations_of(path: Path, seen: set[Path]) -> bytes:
    """The .pxd files that a module reads, directly or not."""
    text = b"" if path in seen or not path.exists() else path.read_bytes()
    seen.add(path)
    names = {word.removeprefix("cython.cimports.") for word in text.decode().split() if "greekurl." in word}
    paths = [path.with_suffix(".pxd"), *(ROOT / f"{name.replace('.', '/')}.pxd" for name in sorted(names))]
    return text + b"".join(declarations_of(each, seen) for each in paths if text and each.parent.is_relative_to(ROOT))


class BuildEngineAndData(build_ext):
    def build_extensions(self) -> None:
        sources = {each.name: ROOT / f"{each.name.replace('.', '/')}.py" for each in self.extensions}
        self.kept = {each.name: kept_file(each, declarations_of(sources[each.name], set())) for each in self.extensions}
        stale = [each for each in self.extensions if not self.kept[each.name].exists()]
        print(f"greekurl: compiling {len(stale)} of {len(self.extensions)} modules", flush=True)
        options = {"build_dir": "build/cython", "force": True, "quiet": True, "shared_utility_qualified_name": SHARED}
        fresh = [Extension(each.name, each.sources, language=each.language) for each in stale]
        made = cythonize(fresh, nthreads=os.cpu_count(), compiler_directives=DIRECTIVES, **options) if stale else []
        self.generated = {each.name: each.sources for each in made}
        self.parallel = os.cpu_count()
        super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        built, kept = Path(self.get_ext_fullpath(extension.name)), self.kept[extension.name]
        built.parent.mkdir(parents=True, exist_ok=True)
        built.unlink(missing_ok=True)
        if kept.exists():
            shutil.copy(kept, built)
            return
        extension.sources = self.generated[extension.name]
        extension.extra_compile_args = FLAGS if extension.language else FLAGS[1:]  # the shared module is C
        super().build_extension(extension)
        KEPT.mkdir(parents=True, exist_ok=True)
        for former in KEPT.glob(f"{extension.name}-*"):
            former.unlink()
        Path(shutil.copy(built, kept.with_name("draft-" + kept.name))).replace(kept)

    def run(self) -> None:
        super().run()
        packages = ROOT if self.inplace else Path(self.build_lib).resolve()
        subprocess.run([sys.executable, "-B", "-m", "greekurl.building", str(ROOT)], cwd=packages, check=True)


def extensions() -> list[Extension]:
    """Every module that imports cython."""
    paths = [path.relative_to(ROOT) for path in sorted(ROOT.glob("greekurl/**/*.py")) if b"\nimport cython" in path.read_bytes()]
    own = [Extension(".".join(path.with_suffix("").parts), [path.as_posix()], language="c++") for path in paths]
    return [Extension(SHARED, []), *own]


if __name__ == "__main__":
    # Quiet, so that `pip install -v` shows the steps and not every command.
    setup(script_args=["--quiet", *sys.argv[1:]], ext_modules=extensions(), cmdclass={"build_ext": BuildEngineAndData})
