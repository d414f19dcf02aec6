"""Keep the slow steps' results between builds, under the hash of what they were made from."""

import hashlib
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

Made = TypeVar("Made")
PACKAGE = Path(__file__).parent.parent


def digest_of(files: Iterable[Path], *values: object) -> str:
    """Of some files and values, and of the code that compiles them."""
    code = (path for folder in ("building", "model", "text") for path in sorted((PACKAGE / folder).iterdir()))
    digest = hashlib.sha256(repr(values).encode())
    for path in (*files, *(path for path in code if path.suffix in (".py", ".pxd"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:20]


def kept(folder: Path, name: str, digest: str, make: Callable[[], Made]) -> Made:
    """The folder is the builder's own, so its pickles are trusted."""
    path = folder / f"{name}-{digest}.pickle"
    if path.exists():
        made: Made = pickle.loads(path.read_bytes())
        return made
    print(f"greekurl: compiling the {name}", flush=True)
    made = make()
    folder.mkdir(parents=True, exist_ok=True)
    for former in folder.glob(f"{name}-*"):
        former.unlink()
    path.with_suffix(".draft").write_bytes(pickle.dumps(made))
    path.with_suffix(".draft").replace(path)
    return made
